// The list of watches.

/** @import {Field, View, Watch, Watches} from "./types.js" */
import { call, latestOnly, watchPath } from "./client.js";
import { arrange, button, failure, fill, h, pill, redraw } from "./dom.js";
import { bare, own, relative, show, timing } from "./format.js";
import { kindOf } from "./plan.js";
import { plainly } from "./words.js";

const stretch = 50;
const mostValues = 3;
const storageKey = "dowse-list";
const healths = ["locked", "failing", "stuck", "retrying", "new", "ok", "paused"];
const orders = { health: "Trouble first", name: "By name", changed: "Last changed", checked: "Last checked" };

/** @typedef {{search: string, health: string, sort: string, offset: number}} Place */

/**
 * @param {string} label
 * @param {string} text
 * @param {{stale?: boolean, short?: boolean}} marks
 */
function glance(label, text, { stale, short }) {
  const value = h("span", { className: stale ? "clip stale" : "clip", title: text }, text);
  return h("span", short ? "short" : "", h("small", "clip", stale ? `${label}, last known` : label), value);
}

/** @param {Field} field */
const isShort = ({ type = "", many }) => !many && ["money", "boolean", "number", "date", "duration"].includes(type);

/** @param {Watch} watch */
function glances(watch) {
  const kind = kindOf(watch);
  if (kind !== "values") {
    const size = glance(kind, watch.summary || "–", { stale: Boolean(watch.stale), short: true });
    return [size, watch.last_change && glance(`changed ${relative(watch.changed)}`, watch.last_change, {})];
  }
  // Where not all fit, an amount says more than a name.
  const fields = watch.recipe?.fields ?? [];
  const chosen = fields.toSorted((a, b) => Number(isShort(b)) - Number(isShort(a))).slice(0, mostValues);
  return chosen.map((field) => {
    const marks = { stale: watch.stale?.includes(field.name), short: isShort(field) };
    return glance(field.name, show(own(watch.last?.typed, field.name), field), marks);
  });
}

/** @param {Watch} watch */
function rowContent(watch) {
  const problem = watch.problem ?? Object.values(watch.undelivered ?? {})[0];
  return [
    h("span", "who", h("strong", "clip", watch.name), h("small", "clip", bare(watch.url))),
    h("span", "latest", ...glances(watch)),
    h("span", "timing", h("span", {}, `checked ${relative(watch.checked)}`), h("small", {}, timing(watch))),
    pill(watch.sold_out && watch.health === "ok" ? "sold out" : watch.health),
    problem && h("small", "problem", plainly(problem)),
  ];
}

/** The rows. Each watch keeps its element, and so the focus, while its content changes. */
function rowList() {
  const element = h("div", "card rows");
  /** @type {Map<string, HTMLElement>} */
  let rows = new Map();

  /** @param {Watch[]} watches */
  function update(watches) {
    rows = new Map(watches.map((watch) => {
      const row = rows.get(watch.name) ?? h("a", { className: "watch", href: `#/${watchPath(watch.name)}` });
      redraw(row, [watch, relative(watch.checked)], () => rowContent(watch));
      return [watch.name, row];
    }));
    arrange(element, [...rows.values()]);
    element.hidden = watches.length === 0;
  }
  return { element, update };
}

/**
 * The totals, each of which is a filter.
 * @param {(health: string) => void} choose
 */
function totalsBar(choose) {
  const buttons = new Map(["", ...healths].map((health) => [health, button("", () => choose(health), "total")]));

  /**
   * @param {Record<string, number>} totals
   * @param {string} chosen
   */
  function update(totals, chosen) {
    const all = Object.values(totals).reduce((sum, count) => sum + count, 0);
    for (const [health, one] of buttons) {
      const count = health ? (totals[health] ?? 0) : all;
      redraw(one, count, () => [h("b", {}, count.toLocaleString("en")), " ", pill(health || "all")]);
      one.hidden = count === 0 && health !== chosen;
      one.ariaPressed = String(health === chosen);
    }
  }
  const element = h("div", { className: "totals", role: "group", ariaLabel: "Health" }, ...buttons.values());
  return { element, update };
}

/** @param {boolean} isFiltered */
function emptyCard(isFiltered) {
  const [title, hint] = isFiltered
    ? ["No watch matches", "Try other words, or show all."]
    : ["No watches yet", "Read a page, then save it as a watch to keep its history and get alerts."];
  return h("div", "card empty", h("h2", {}, title), h("p", "muted", hint));
}

/** @returns {View} */
export function watchesView() {
  /** @type {Place} */
  let place = { search: "", health: "", sort: "health", offset: 0, ...JSON.parse(sessionStorage[storageKey] ?? "{}") };
  const [rows, totals, nextSignal] = [rowList(), totalsBar((health) => move({ health })), latestOnly()];
  const [empty, range, messages] = [h("div"), h("span", "muted"), h("div", "messages")];
  const search = h("input", { type: "search", value: place.search, ariaLabel: "Search", placeholder: "Search" });
  const options = Object.entries(orders).map(([value, text]) => h("option", { value }, text));
  const sort = h("select", { ariaLabel: "Order", onchange: () => move({ sort: sort.value }) }, ...options);
  const [back, on] = [button("Previous", () => turn(-stretch)), button("Next", () => turn(stretch))];
  const pager = h("div", { className: "actions pager", hidden: true }, back, range, on);

  /** @param {Partial<Place>} changes */
  function move(changes) {
    place = { ...place, offset: 0, ...changes };
    sessionStorage.setItem(storageKey, JSON.stringify(place));
    return refresh().then(() => fill(messages), (error) => fill(messages, failure(error)));
  }

  /** @param {number} by */
  const turn = (by) => move({ offset: place.offset + by }).then(() => scrollTo(0, 0));

  /** @param {Watches} list */
  function draw({ watches, totals: counts, matches }) {
    const isFiltered = Boolean(place.search || place.health);
    rows.update(watches);
    totals.update(counts, place.health);
    redraw(empty, [matches, isFiltered], () => [matches === 0 && emptyCard(isFiltered)]);
    range.textContent = `${place.offset + 1}–${place.offset + watches.length} of ${matches}`;
    pager.hidden = matches <= stretch;
    back.disabled = place.offset === 0;
    on.disabled = place.offset + stretch >= matches;
  }

  /** @returns {Promise<void>} */
  async function refresh() {
    const signal = nextSignal();
    const query = new URLSearchParams({ ...place, offset: `${place.offset}`, limit: `${stretch}`, brief: "true" });
    /** @type {Watches | undefined} */
    const list = await call("GET", `watches?${query}`, undefined, signal).catch((error) => {
      if (!signal.aborted) throw error;
    });
    if (list && place.offset > 0 && list.watches.length === 0) return move({}); // the list has shrunk
    if (list) draw(list);
  }

  sort.value = place.sort;
  search.oninput = () => move({ search: search.value });
  const add = h("a", { className: "button primary", href: "#/new" }, "New watch");
  const tools = h("div", "tools", totals.element, search, sort);
  const parts = [h("div", "heading", h("h1", {}, "Watches"), add), tools, messages, rows.element, empty, pager];
  return { element: h("div", { id: "watches", className: "stack wide" }, ...parts), refresh };
}
