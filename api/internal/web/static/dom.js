// Elements are built node by node, so that no text is ever parsed as markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<HTMLElementTagNameMap[Tag]>} properties or a class name
 * @param {Child[]} children
 */
export function h(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
}

/**
 * @param {string} text
 * @param {HTMLElement} control
 * @param {string} [hint]
 */
export const labelled = (text, control, hint) => h("label", "labelled", h("span", {}, text), control, hint && h("small", {}, hint));

/**
 * Links to another site only by http or https.
 * @param {string} address
 */
export function outLink(address, text = address) {
  return /^https?:\/\//i.test(address) ? h("a", { href: address, target: "_blank", rel: "noopener noreferrer" }, text) : h("span", {}, text);
}

/**
 * @param {string} text
 * @param {"bad" | "warn" | "good"} tone
 */
export const notice = (text, tone = "bad") => h("p", { className: `notice ${tone}`, role: tone === "bad" ? "alert" : "status" }, text);

/**
 * @param {string[]} headers
 * @param {Child[][]} rows
 */
export function table(headers, rows) {
  const head = h("thead", {}, h("tr", {}, ...headers.map((header) => h("th", {}, header))));
  const body = h("tbody", {}, ...rows.map((cells) => h("tr", {}, ...cells.map((cell) => h("td", {}, cell)))));
  return h("div", { className: "scroll", tabIndex: 0 }, h("table", {}, head, body));
}

/**
 * Does work while a button shows that it is busy. What goes wrong is put in messages.
 * @param {HTMLButtonElement} button
 * @param {HTMLElement} messages
 * @param {() => Promise<unknown>} work
 */
export async function attempt(button, messages, work) {
  if (button.ariaBusy) return;
  button.ariaBusy = "true";
  fill(messages);
  try {
    await work();
  } catch (error) {
    fill(messages, failure(error));
  } finally {
    button.ariaBusy = null;
  }
}

/** @param {unknown} error */
export const failure = (error) => notice(error instanceof Error ? error.message : String(error));

/**
 * A form with its main button, and room for what goes wrong.
 * @param {string} action
 * @param {() => Promise<unknown>} submit
 * @param {Child[]} children
 */
export function form(action, submit, ...children) {
  const button = h("button", "primary", action);
  const messages = h("div", "messages");
  const element = h("form", "card stack", ...children, h("div", "actions", button), messages);
  element.onsubmit = (event) => {
    event.preventDefault();
    attempt(button, messages, submit);
  };
  return element;
}

/**
 * @param {Blob} content
 * @param {string} name
 */
export function download(content, name) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
