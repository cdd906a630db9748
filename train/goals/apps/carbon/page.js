// Reads and writes the values of Carbon controls, each of which is named by its id.

const property = (name) => (["cds-toggle", "cds-checkbox"].includes(control(name).localName) ? "checked" : "value");

/** @param {string} name @returns {any} */
export const control = (name) => document.getElementById(name);

/** @param {string} name */
function value(name) {
  const now = control(name)[property(name)];
  return control(name).localName === "cds-multi-select" ? now.split(",").filter(Boolean) : now;
}

/** @param {Record<string, unknown>} values names the controls to read */
export const read = (values) => Object.fromEntries(Object.keys(values).map((name) => [name, value(name)]));

/** @param {Record<string, unknown>} values */
export function write(values) {
  for (const [name, now] of Object.entries(values)) {
    control(name)[property(name)] = Array.isArray(now) ? now.join(",") : now;
  }
}

/** @param {Record<string, string[]>} lists the options of each control */
export function offer(lists) {
  for (const [name, list] of Object.entries(lists)) {
    for (const text of list) {
      const item = document.createElement(`${control(name).localName}-item`);
      item.setAttribute("value", text);
      item.textContent = text;
      control(name).append(item);
    }
  }
}

/** @param {string} text */
export const tell = (text) => (document.querySelector("[role=status]").textContent = text);
