// The rows in which fields are described.

/** @import {Field} from "./types.js" */
import { h } from "./dom.js";

const types = ["text", "money", "boolean", "number", "date", "duration", "url"];

/** @type {Field[]} */
const product = [
  { name: "name", type: "text", ask: "the product's name" },
  { name: "price", type: "money", ask: "the current price" },
  { name: "available", type: "boolean", ask: "whether it can be ordered now" },
];

/** @param {Field} field */
function fieldRow(field) {
  const name = h("input", { value: field.name, ariaLabel: "Name", placeholder: "name", required: true, spellcheck: false });
  const options = (suffix = "") => types.map((type) => h("option", { selected: !suffix && type === field.type }, type + suffix));
  const type = h("select", { ariaLabel: "Type" }, ...options(), h("optgroup", { label: "Several values" }, ...options("[]")));
  const ask = h("input", { className: "ask", value: field.ask ?? "", ariaLabel: "Description", placeholder: "describe it in plain words" });
  const remove = h("button", { type: "button", className: "quiet remove", ariaLabel: "Remove this field", onclick: () => element.remove() }, "×");
  const element = h("div", "field", name, type, ask, remove);
  /** @returns {Field} */
  const value = () => ({ name: name.value.trim(), type: type.value.replace("[]", ""), ask: ask.value.trim(), many: type.value.endsWith("[]") });
  return { element, name, value };
}

export function fieldEditor() {
  const rows = product.map(fieldRow);
  const list = h("div", "fields", ...rows.map((row) => row.element));
  const add = () => {
    const row = fieldRow({ name: "" });
    rows.push(row);
    list.append(row.element);
    row.name.focus();
  };
  const element = h("fieldset", {}, list, h("button", { type: "button", className: "quiet add", onclick: add }, "+ Add a field"));
  return { element, value: () => rows.filter((row) => list.contains(row.element)).map((row) => row.value()) };
}
