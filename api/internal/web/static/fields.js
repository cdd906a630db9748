// The rows in which fields are described.

/** @import {Field} from "./types.js" */
import { button, h } from "./dom.js";

/** @typedef {{element: HTMLElement, value: () => Field[]}} Editor */

const listable = ["text", "money", "boolean", "number", "date", "duration", "url"];

/** @type {Field[]} */
export const productFields = [
  { name: "name", type: "text", ask: "the product's name" },
  { name: "price", type: "money", ask: "the current price" },
  { name: "available", type: "boolean", ask: "whether it can be ordered now" },
];

/**
 * @param {Field} field
 * @param {boolean} nests whether it may be a record with fields of its own
 */
function typeChoice(field, nests) {
  const record = nests ? ["record"] : [];
  const one = [...listable, "markdown", "pairs", ...record].map((type) => h("option", {}, type));
  const several = [...listable, ...record].map((type) => h("option", {}, `${type}[]`));
  const select = h("select", { ariaLabel: "Type" }, ...one, h("optgroup", { label: "Several values" }, ...several));
  select.value = (field.fields ? "record" : (field.type ?? "text")) + (field.many ? "[]" : "");
  return select;
}

/**
 * @param {Field} field
 * @param {boolean} nests
 */
function fieldRow(field, nests) {
  const name = h("input", { value: field.name, ariaLabel: "Name", placeholder: "name", required: true });
  const type = typeChoice(field, nests);
  const ask = h("input", {
    className: "ask", value: field.ask ?? "", ariaLabel: "Description", placeholder: "describe it in plain words",
  });
  const remove = button("×", () => element.remove(), "quiet remove");
  const inner = nests ? fieldEditor(field.fields ?? [{ name: "" }], "field inside it", false) : undefined;
  const nest = h("fieldset", "nest", inner?.element);
  const element = h("div", "field", name, type, ask, remove, nest);
  const showNest = () => (nest.hidden = nest.disabled = !type.value.startsWith("record"));
  type.onchange = showNest;
  remove.ariaLabel = "Remove this field";
  name.spellcheck = false;
  showNest();

  /** @returns {Field} */
  function value() {
    const kind = nest.hidden ? { type: type.value.replace("[]", "") } : { fields: inner?.value() };
    return { name: name.value.trim(), ...kind, ask: ask.value.trim(), many: type.value.endsWith("[]") };
  }
  return { element, name, value };
}

/**
 * @param {Field[]} fields
 * @returns {Editor}
 */
export function fieldEditor(fields, noun = "field", nests = true) {
  const rows = fields.map((field) => fieldRow(field, nests));
  const list = h("div", "fields", ...rows.map((row) => row.element));
  function add() {
    const row = fieldRow({ name: "" }, nests);
    rows.push(row);
    list.append(row.element);
    row.name.focus();
  }
  return {
    element: h("div", {}, list, button(`+ Add a ${noun}`, add, "quiet add")),
    value: () => rows.filter((row) => list.contains(row.element)).map((row) => row.value()),
  };
}
