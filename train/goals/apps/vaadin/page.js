// Reads and writes the values of Vaadin controls, each of which is named by its id.

const properties = { "vaadin-checkbox": "checked", "vaadin-multi-select-combo-box": "selectedItems" };
const property = (name) => properties[control(name).localName] ?? "value";

/** @param {string} name @returns {any} */
export const control = (name) => document.getElementById(name);

/** @param {Record<string, unknown>} values names the controls to read */
export const read = (values) =>
  Object.fromEntries(Object.keys(values).map((name) => [name, control(name)[property(name)]]));

/** @param {Record<string, unknown>} values */
export function write(values) {
  for (const [name, value] of Object.entries(values)) control(name)[property(name)] = value;
}

/** @param {Record<string, string[]>} lists the options of each control */
export function offer(lists) {
  for (const [name, list] of Object.entries(lists)) {
    const select = control(name).localName === "vaadin-select";
    control(name).items = select ? list.map((value) => ({ label: value, value })) : list;
  }
}

/** @param {string} text */
export const tell = (text) => (document.querySelector("[role=status]").textContent = text);
