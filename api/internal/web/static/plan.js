// The controls for when a watch is checked, what is worth an alert and whom it tells.

/** @import {Watch} from "./types.js" */
import { h, labelled, linesOf } from "./dom.js";
import { targetsEditor } from "./targets.js";

/** @typedef {"values" | "list" | "text"} Kind */

const sampleRules = { values: "price drops 10%", list: "new rows", text: "text contains sale" };

/**
 * @param {{text?: boolean, items?: boolean, recipe?: {row?: string}}} subject
 * @returns {Kind}
 */
export function kindOf({ text, items, recipe }) {
  if (text) return "text";
  return items || recipe?.row ? "list" : "values";
}

/**
 * @param {string} text an interval or a cron line
 * @param {Partial<Watch>} watch
 */
function timingOf(text, watch) {
  const zone = watch.cron ? watch.zone : Intl.DateTimeFormat().resolvedOptions().timeZone;
  return /^@|\*|(\S+\s+){4}/.test(text) ? { cron: text, zone } : { every: text };
}

/** @param {Partial<Watch>} watch the one to edit */
export function planEditor(watch = {}) {
  const schedule = h("input", { id: "schedule", required: true, value: watch.cron ?? watch.every ?? "1h" });
  const when = h("textarea", { id: "when", rows: 2, value: watch.when?.join("\n") ?? "" });
  const ignore = h("textarea", { id: "ignore", rows: 2, value: watch.ignore?.join("\n") ?? "" });
  const pageCount = watch.pages ?? (watch.name ? 1 : 5);
  const pages = h("input", { id: "pages", type: "number", min: "1", max: "50", value: String(pageCount) });
  const targets = targetsEditor(watch.notify ?? []);
  const forText = labelled("Ignore lines with", ignore, "Words, or a /pattern/; one a line");
  const forList = labelled("Pages to follow", pages, "The most that a check reads");
  const controls = [
    labelled("Check every", schedule, "Such as 15m, 6h or 1d, or a cron line"),
    labelled("Alert when", when, "One rule a line; by default, any change"),
  ];

  /** @param {Kind} kind */
  function showFor(kind) {
    forText.hidden = kind !== "text";
    forList.hidden = kind !== "list";
    when.placeholder = sampleRules[kind];
  }

  const value = () => ({
    ...timingOf(schedule.value.trim(), watch),
    when: linesOf(when),
    ignore: forText.hidden ? undefined : linesOf(ignore),
    pages: forList.hidden ? undefined : Number(pages.value),
    ...targets.value(),
  });
  showFor(kindOf(watch));
  const element = h("div", "stack", h("div", "pairs", ...controls, forText, forList), targets.element);
  return { element, value, showFor };
}
