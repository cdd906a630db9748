// The history of a watch, newest first.

/** @import {Entry, Watch} from "./types.js" */
import { button, fill, h, pill } from "./dom.js";
import { counted, moment, own, show } from "./format.js";
import { changedRows, passage } from "./values.js";
import { plainly } from "./words.js";

const stretch = 20;

/**
 * @param {Watch} watch
 * @param {Entry} entry
 */
function readingOf(watch, { typed, rows }) {
  if (rows) return counted(rows.length, "row");
  if (watch.text) return typed?.text ? counted(String(typed.text).split(/\s+/).length, "word") : "";
  const fields = (watch.recipe?.fields ?? []).filter(({ name }) => own(typed, name) !== undefined);
  return fields.map((field) => `${field.name}: ${show(own(typed, field.name), field)}`).join(" · ");
}

/**
 * Shows what an entry changed.
 * @param {Watch} watch
 * @param {Entry} entry
 * @param {Entry[]} earlier
 */
export function changesOf(watch, entry, earlier) {
  const fields = watch.recipe?.fields ?? [];
  if (entry.row_changes) {
    return [h("details", {}, h("summary", {}, entry.change), changedRows(fields, entry.row_changes))];
  }
  const diff = entry.diff ?? [];
  const short = fields.filter(({ name }) => entry.changed?.includes(name) && !diff.some((one) => one.field === name));
  const wholes = short.map((field) => {
    const before = earlier.findLast(({ typed }) => own(typed, field.name) !== undefined);
    const removed = before && show(own(before.typed, field.name), field);
    return { field: field.name, removed, added: show(own(entry.typed, field.name), field) };
  });
  return [...wholes, ...diff].map((one) => passage(one, !watch.text));
}

/**
 * @param {Watch} watch
 * @param {Entry} entry
 * @param {Entry[]} earlier
 */
function entryItem(watch, entry, earlier) {
  const [changes, reading] = [changesOf(watch, entry, earlier), readingOf(watch, entry)];
  const notes = [
    entry.healed?.length && `found again: ${entry.healed.join(", ")}`,
    entry.rules && `rule: ${entry.rules.join("; ")}`,
    entry.alerts && `alert: ${entry.alerts.join(", ")}`,
  ].filter(Boolean);
  const what = h(
    "div",
    "what",
    ...(changes.length ? changes : [reading && h("p", "reading", reading)]),
    entry.problem && h("p", "problem", plainly(entry.problem)),
    notes.length > 0 && h("small", {}, notes.join(" · ")),
  );
  return h("li", {}, h("time", { dateTime: entry.at }, moment(entry.at)), pill(entry.event), what);
}

/**
 * @param {Watch} watch
 * @param {Entry[]} entries oldest first
 */
export function historyList(watch, entries) {
  const [list, foot] = [h("ol", "entries"), h("div")];
  let end = entries.length;
  function showMore() {
    for (const stop = Math.max(end - stretch, 0); end > stop; end--) {
      list.append(entryItem(watch, entries[end - 1], entries.slice(0, end - 1)));
    }
    const rest = entries[0]?.number > 1 && h("small", {}, "The export has all entries that are kept.");
    fill(foot, end > 0 ? button("Show older", showMore, "quiet add") : rest);
  }
  showMore();
  return [list, foot];
}
