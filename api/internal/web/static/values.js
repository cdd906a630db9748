// Typed values, rows and changes as elements.

/** @import {Child} from "./dom.js" */
/** @import {Field, Passage, RowChange, Values} from "./types.js" */
import { h, outLink, pill, table } from "./dom.js";
import { bare, own, partsOf, percent, show } from "./format.js";

const longestLine = 80;

/**
 * Reports whether a value needs more room than a line.
 * @param {unknown} typed
 * @param {Field} field
 */
export const isLarge = (typed, field) =>
  typed !== undefined && (Boolean(field.fields) || field.type === "pairs" || field.type === "markdown" ||
    show(typed, field).length > longestLine);

/**
 * Shows a value whole: records as a table, one record or pairs as a list, and a long text with its line breaks.
 * @param {unknown} typed
 * @param {Field} field
 * @returns {HTMLElement}
 */
export function whole(typed, field) {
  if (!isLarge(typed, field)) return h("strong", "typed", show(typed, field));
  if (Array.isArray(typed) && field.fields) return rowsTable(field.fields, typed);
  if (Array.isArray(typed) || typeof typed !== "object" || typed === null) return prose(show(typed, field));
  const parts = partsOf(typed, field).flatMap(([part, value]) => [
    h("dt", {}, part.name),
    h("dd", {}, cell(value, part)),
  ]);
  return h("dl", "parts", ...parts);
}

/** @param {string} text */
export function prose(text) {
  const paragraphs = text.split(/\n+/).map((line) => h("p", {}, line));
  return h("div", { className: "prose", tabIndex: 0 }, ...paragraphs);
}

/**
 * @param {unknown} typed
 * @param {Field} field
 * @returns {Child}
 */
function cell(typed, field) {
  if (field.type === "url" && typeof typed === "string") return h("span", "clip link", outLink(typed, bare(typed)));
  if (isLarge(typed, field)) return whole(typed, field);
  return h("span", field.type && field.type !== "text" && !field.many ? "unbroken" : "", show(typed, field));
}

/**
 * A row's first text stands for its link, and the addresses of pictures are left to the download.
 * @param {Field[]} fields
 * @param {Values[]} rows
 * @param {RowChange[]} changes to mark
 */
export function rowsTable(fields, rows, changes = []) {
  const links = fields.filter((field) => field.type === "url" && !field.many);
  const title = fields.find((field) => (field.type ?? "text") === "text" && !field.many && !field.fields);
  const link = title && links.find((field) => field.name !== "image");
  const columns = fields.filter((field) => field !== link && !(title && field.name === "image"));
  const changeOf = new Map(changes.map((change) => [JSON.stringify(change.after ?? change.before), change]));
  const cells = rows.map((row) => {
    const change = changeOf.get(JSON.stringify(row));
    const address = link && own(row, link.name);
    return columns.map((field, index) => {
      const typed = own(row, field.name);
      const shown = field === title && address ? outLink(String(address), show(typed)) : cell(typed, field);
      const was = change?.changed?.includes(field.name) && h("del", {}, show(own(change.before, field.name), field));
      return h("div", "cell", index === 0 && change && fate(change), was, shown);
    });
  });
  return table(columns.map((field) => field.name), cells);
}

/** @param {RowChange} change */
function fate({ before, after }) {
  if (!before) return pill("new", "good");
  return pill(after ? "changed" : "gone");
}

/**
 * @param {Field[]} fields
 * @param {RowChange[]} changes
 */
export const changedRows = (fields, changes) =>
  rowsTable(fields, changes.map((change) => change.after ?? change.before ?? {}), changes);

/**
 * Shows changed words among those around them.
 * @param {Passage} passage
 * @param {boolean} named
 */
export function passage({ field, before, removed, added, after }, named) {
  const words = [before, removed && h("del", {}, removed), added && h("ins", {}, added), after];
  return h("p", "passage", named && h("b", {}, `${field}: `), ...words.flatMap((part) => (part ? [part, " "] : [])));
}

/**
 * Says how sure the pick of a field is.
 * @param {Field} field
 */
export function sureness({ absent, picked, confidence }) {
  if (picked) return pill("your pick");
  if (absent) return pill("missing");
  if (confidence === undefined) return undefined;
  const meter = h("meter", { value: confidence, low: 0.5, high: 0.8, optimum: 1, ariaLabel: "Confidence" });
  const title = "The chance that this is the right value";
  return h("span", { className: "gauge", title }, meter, percent(confidence));
}
