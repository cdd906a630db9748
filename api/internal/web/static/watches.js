// The list of watches.

/** @import {Values, View, Watch} from "./types.js" */
import { call, watchPath } from "./client.js";
import { fill, h } from "./dom.js";
import { own, relative, show, timing } from "./format.js";

const stretch = 100;

/** @type {Record<string, string>} */
const tones = { ok: "good", recovered: "good", healed: "good", retrying: "warn", failed: "warn", failing: "bad", changed: "note" };

/** @param {string} word a health or an event */
export const pill = (word) => h("span", `pill ${tones[word] ?? ""}`, word);

/**
 * Returns each field's name with its value in words, or the count of a list's rows.
 * @param {Watch} watch
 * @param {Values | undefined} values
 */
export function described(watch, values) {
  if (watch.recipe?.row) return [["rows", show(values?.rows?.length)]];
  return (watch.recipe?.fields ?? []).map(({ name, type }) => [name, show(own(values?.typed, name), type)]);
}

/** @param {Watch} watch */
function watchRow(watch) {
  const values = described(watch, watch.last).slice(0, 4).map(([name, value]) => h("span", {}, h("small", {}, name), h("span", "clip", value)));
  return h(
    "a",
    { className: "watch", href: `#/${watchPath(watch.name)}` },
    h("span", "who", h("strong", "clip", watch.name), h("small", "clip", watch.url.replace(/^https?:\/\//, ""))),
    h("span", "latest", ...values),
    h("span", "timing", h("span", {}, `checked ${relative(watch.checked)}`), h("small", {}, timing(watch))),
    pill(watch.health),
    watch.problem && h("small", "problem", watch.problem),
  );
}

/** @returns {View} */
export function watchesView() {
  const list = h("div", { id: "watches" });
  const tally = h("span", "muted");
  const pager = h("div", "actions");
  const starts = [""];
  let shown = "";

  /** @param {{watches: Watch[], next?: string}} stretch */
  function render({ watches, next }) {
    const troubled = watches.filter((watch) => watch.health === "failing" || watch.health === "retrying").length;
    const whole = !next && starts.length === 1;
    tally.textContent = troubled ? `${troubled} of ${watches.length} in trouble${whole ? "" : " on this page"}` : "";
    const empty = h("div", "card empty", h("h2", {}, "No watches yet"), h("p", "muted", "Read a page, then save it as a watch to keep its history and get alerts."));
    fill(list, watches.length ? h("div", "card rows", ...watches.map(watchRow)) : empty);
    const back = starts.length > 1 && h("button", { onclick: () => (starts.pop(), refresh()) }, "Previous");
    fill(pager, back, next && h("button", { onclick: () => (starts.push(next), refresh()) }, "Next"));
  }

  async function refresh() {
    const answer = await call("GET", `watches?limit=${stretch}&after=${encodeURIComponent(starts.at(-1) ?? "")}`);
    // Drawing again would take the focus from whoever is moving through the list by keyboard.
    if (list.querySelector(":focus-visible") && shown === starts.at(-1)) return;
    shown = starts.at(-1) ?? "";
    render(answer);
  }

  const head = h("div", "heading", h("h1", {}, "Watches"), tally, h("a", { className: "button primary", href: "#/" }, "New watch"));
  return { element: h("div", "stack wide", head, list, pager), refresh };
}
