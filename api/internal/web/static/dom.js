// Elements are built node by node, so that no text is ever parsed as markup.

import { plainly } from "./words.js";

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

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Fills an element anew only if what it shows has changed, so that focus, selection and scrolling stay.
 * @param {Element} element
 * @param {unknown} data
 * @param {() => Child[]} draw
 */
export function redraw(element, data, draw) {
  const key = JSON.stringify(data) ?? "";
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  fill(element, ...draw());
}

/**
 * Makes some elements the children of another. The one with the focus is not moved, and so keeps it.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function arrange(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  if (children.every((child, index) => parent.children[index] === child)) return;
  const at = children.findIndex((child) => child.contains(document.activeElement));
  if (at < 0) return parent.replaceChildren(...children);
  children[at].before(...children.slice(0, at));
  children[at].after(...children.slice(at + 1));
}

/**
 * @param {string} text
 * @param {HTMLElement} control
 * @param {string} [hint]
 */
export const labelled = (text, control, hint) =>
  h("label", "labelled", h("span", {}, text), control, hint && h("small", {}, hint));

/**
 * @param {string} title
 * @param {Child[]} beside
 */
export const heading = (title, ...beside) => h("div", "heading", h("h2", {}, title), ...beside);

/**
 * @param {string} text
 * @param {() => unknown} onclick
 */
export const button = (text, onclick, className = "") => h("button", { type: "button", className, onclick }, text);

/** @param {HTMLTextAreaElement} area */
export const linesOf = (area) => area.value.split("\n").map((line) => line.trim()).filter(Boolean);

/**
 * Links to another site only by http or https.
 * @param {string} href
 */
export function outLink(href, text = href) {
  if (!/^https?:\/\//i.test(href)) return h("span", {}, text);
  return h("a", { href, target: "_blank", rel: "noopener noreferrer" }, text);
}

/** @type {Record<string, string>} */
const tones = {
  ok: "good", recovered: "good", healed: "good", done: "good", "your pick": "good", changed: "note",
  corrected: "note", running: "note", retrying: "warn", failed: "warn", missing: "warn", "sold out": "warn",
  "last known": "warn", failing: "bad", stuck: "bad", locked: "bad", gone: "bad",
};

/** @param {string} word such as a health or an event */
export function pill(word, tone = tones[word.replace("_", " ")] ?? "") {
  return h("span", `pill ${tone}`, word === "stuck" ? "alerts stuck" : word.replace("_", " "));
}

/**
 * @param {string} text
 * @param {"bad" | "warn" | "good" | "note"} tone
 */
export const notice = (text, tone = "bad") =>
  h("p", { className: `notice ${tone}`, role: tone === "bad" ? "alert" : "status" }, plainly(text));

/** @param {unknown} error */
export const failure = (error) => notice(error instanceof Error ? error.message : String(error));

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
 * @param {HTMLButtonElement} pressed
 * @param {HTMLElement} messages
 * @param {() => Promise<unknown>} work
 */
export async function attempt(pressed, messages, work) {
  if (pressed.ariaBusy) return;
  pressed.ariaBusy = "true";
  fill(messages);
  try {
    await work();
  } catch (error) {
    fill(messages, failure(error));
  } finally {
    pressed.ariaBusy = null;
  }
}

/**
 * A button that attempts some work.
 * @param {string} text
 * @param {HTMLElement} messages
 * @param {() => Promise<unknown>} work
 */
export function action(text, messages, work, className = "") {
  const element = button(text, () => attempt(element, messages, work), className);
  return element;
}

/**
 * A form with its main button, and room for what goes wrong.
 * @param {string} text
 * @param {() => Promise<unknown>} submit
 * @param {Child[]} children
 */
export function form(text, submit, ...children) {
  const main = h("button", "primary", text);
  const messages = h("div", "messages");
  const element = h("form", "card stack", ...children, h("div", "actions", main), messages);
  element.onsubmit = (event) => {
    event.preventDefault();
    attempt(main, messages, submit);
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
