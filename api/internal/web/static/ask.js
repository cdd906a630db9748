// The controls that say what to read.

/** @import {Access, DraftRequest, Field, Subject} from "./types.js" */
import { accessEditor } from "./access.js";
import { h, labelled } from "./dom.js";
import { fieldEditor, productFields } from "./fields.js";

/** @typedef {{url: string, mode: string, fields: Field[], columns: Field[], selector: string, access: Access}} Ask */

/** @type {Ask} */
const blank = { url: "", mode: "Values", fields: productFields, columns: [], selector: "", access: {} };

/**
 * @param {Record<string, HTMLFieldSetElement>} panes by mode
 * @param {string} first
 */
function modeSwitch(panes, first) {
  let mode = first;
  /** @param {string} chosen */
  function choose(chosen) {
    mode = chosen;
    for (const [name, pane] of Object.entries(panes)) pane.hidden = pane.disabled = name !== mode;
  }
  const labels = Object.keys(panes).map((name) => {
    const radio = h("input", { type: "radio", name: "mode", checked: name === first, onchange: () => choose(name) });
    return h("label", {}, radio, name);
  });
  choose(first);
  const element = h("div", { className: "modes", role: "radiogroup", ariaLabel: "What to read" }, ...labels);
  return { element, value: () => mode };
}

/** @param {Ask} ask */
export function askEditor(ask = blank) {
  const url = h("input", {
    id: "url", inputMode: "url", required: true, spellcheck: false, value: ask.url,
    placeholder: "https://shop.example.com/kettle",
  });
  const selector = h("input", { id: "text-selector", value: ask.selector, placeholder: "the main content" });
  const [fields, columns] = [fieldEditor(ask.fields), fieldEditor(ask.columns, "column of your own")];
  const usual = h("small", "usual", "With no columns of your own, a row has its title, link, price and image.");
  const panes = {
    Values: h("fieldset", { id: "fields" }, fields.element),
    List: h("fieldset", { id: "columns" }, usual, columns.element),
    Text: h("fieldset", {}, labelled("Part of the page", selector, "A CSS selector, or pick it on the picture later")),
  };
  const [mode, access] = [modeSwitch(panes, ask.mode), accessEditor(ask.access, false)];

  /** @returns {Ask} */
  const value = () => ({
    url: url.value, mode: mode.value(), fields: fields.value(), columns: columns.value(),
    selector: selector.value.trim(), access: access.value(),
  });

  /** @returns {DraftRequest} */
  function request() {
    url.value = url.value.trim().replace(/^(?![a-z]+:\/\/)/i, "https://");
    return { url: url.value, ...subjectOf(value()), ...access.value() };
  }

  const controls = [labelled("Page", url), mode.element, ...Object.values(panes), access.element];
  return { controls, value, request, selector };
}

/**
 * @param {Ask} ask
 * @returns {Subject}
 */
function subjectOf({ mode, fields, columns, selector }) {
  if (mode === "Text") return { text: true, selector };
  if (mode === "List") return columns.length ? { want: { fields: columns, container: true } } : { items: true };
  if (fields.length === 0) throw new Error("Add a field to read.");
  return { want: { fields } };
}
