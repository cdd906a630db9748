// One watch: its values, history and settings.

/** @import {Entry, Field, View, Watch} from "./types.js" */
import { charts } from "./chart.js";
import { call, send, spreadsheet, watchPath } from "./client.js";
import { action, download, fill, h, heading, notice, outLink, pill, redraw } from "./dom.js";
import { counted, moment, own, relative, timing } from "./format.js";
import { changesOf, historyList } from "./history.js";
import { kindOf } from "./plan.js";
import { settings, warning } from "./settings.js";
import { changedRows, isLarge, prose, rowsTable, sureness, whole } from "./values.js";

// Each entry of a list or a text holds all of it, so fewer of those are fetched.
const entriesFetched = { values: 500, list: 60, text: 60 };

/** @param {Watch} watch */
function facts(watch) {
  return [
    `${timing(watch)}, ${counted(watch.checks ?? 0, "check")}`,
    `checked ${relative(watch.checked)}`,
    watch.due && `next ${relative(watch.due)}`,
    watch.changed && `changed ${relative(watch.changed)}`,
  ].filter(Boolean).join(" · ");
}

/** @param {Watch} watch */
function troubles({ problem, health, undelivered = {}, warnings = [], sold_out }) {
  return [
    problem && notice(problem, health === "retrying" ? "warn" : "bad"),
    sold_out && notice("The product is sold out, and the page shows no price. The watch goes on.", "note"),
    ...Object.values(undelivered).map((why) => notice(`Alerts are waiting: ${why}`)),
    ...warnings.map(warning),
  ];
}

/**
 * @param {Watch} watch
 * @param {Field} field
 */
function tile({ last, stale }, field) {
  const [typed, isStale] = [own(last?.typed, field.name), stale?.includes(field.name)];
  const name = h("dt", {}, field.name, isStale && pill("last known"));
  const value = h("dd", isStale ? "stale" : "", whole(typed, field));
  return h("div", isLarge(typed, field) ? "card large" : "card", name, value);
}

/**
 * Shows what the watch last read and, for a list or a text, what last changed in it.
 * @param {Watch} watch
 * @param {Entry[]} entries
 */
function latest(watch, entries) {
  const [fields, kind] = [watch.recipe?.fields ?? [], kindOf(watch)];
  if (!watch.last) return [];
  if (kind === "values") return [h("dl", "tiles", ...fields.map((field) => tile(watch, field)))];
  const change = entries.findLast((entry) => entry.change);
  const rowChanges = change?.row_changes;
  const title = `${watch.summary}${watch.last.more ? ", and the list goes on" : ""}`;
  const content = watch.text ? prose(String(watch.last.typed?.text)) : rowsTable(fields, watch.last.rows ?? []);
  return [
    change && h(
      "section",
      { id: "change", className: "card" },
      heading(rowChanges ? `Last change: ${change.change}` : "Last change", h("small", {}, moment(change.at))),
      ...(rowChanges ? [changedRows(fields, rowChanges)] : changesOf(watch, change, [])),
    ),
    h("section", { id: "latest", className: "card" }, heading(title, watch.stale && pill("last known")), content),
  ];
}

/**
 * Shows where each value is read from.
 * @param {Watch} watch
 */
function sources({ name, text, selector, recipe, healed }) {
  const pick = h("a", { className: "button", href: `#/${watchPath(name)}/pick` }, "Pick again");
  /** @type {(label: string, css: string | undefined, ...rest: import("./dom.js").Child[]) => HTMLElement} */
  const line = (label, css, ...rest) =>
    h("li", {}, h("b", {}, label), h("span", {}, css && h("code", {}, css)), h("span", "state", ...rest));
  /** @type {(fields: Field[], owner: string) => HTMLElement[]} */
  const lines = (fields, owner) => fields.flatMap((field) => {
    const path = owner + field.name;
    const when = own(healed, path);
    const healing = (when || !owner) && h("small", {}, when ? `healed ${relative(when)}` : "never healed");
    return [line(path, field.selector, healing, sureness(field)), ...lines(field.fields ?? [], `${path}.`)];
  });
  const fields = lines(recipe?.fields ?? [], "");
  const part = text && line("text", selector, !selector && h("small", {}, "the main content"));
  const list = h("ul", "sources", part, recipe?.row && line("each row", recipe.row), ...fields);
  return [heading("Where it reads", pick), list];
}

/**
 * @param {string} name
 * @param {HTMLElement} messages
 * @param {() => Promise<void>} refresh
 */
function controls(name, messages, refresh) {
  const path = watchPath(name);
  const post = (/** @type {string} */ verb) => send("POST", `${path}/${verb}`).then(refresh);
  const tested = () => fill(messages, notice("Every target took the test alert.", "good"));
  async function remove() {
    if (!confirm(`Remove ${name} with all of its history?`)) return;
    await send("DELETE", path);
    location.hash = "#/watches";
  }
  const check = action("Check now", messages, () => post("check"));
  const pause = action("Pause", messages, () => post(pause.textContent === "Pause" ? "pause" : "resume"));
  const test = action("Send a test alert", messages, () => post("test").then(tested));
  const all = [check, pause, test, action("Remove", messages, remove, "danger")];
  const element = h("div", { className: "actions", hidden: true }, ...all);

  /** @param {Watch} watch */
  function update({ paused, notify }) {
    pause.textContent = paused ? "Resume" : "Pause";
    test.hidden = !notify?.length;
    element.hidden = false;
  }
  return { element, update };
}

/**
 * @param {string} name
 * @returns {View}
 */
export function watchView(name) {
  const path = watchPath(name);
  const [health, address, timeline, messages] = [h("span"), h("p", "clip"), h("p", "muted"), h("div", "messages")];
  const [notices, values, plots, history] = [h("div", "messages"), h("div", "stack"), h("div", "stack"), h("div")];
  const where = h("section", { id: "sources", className: "card" });
  const [buttons, editor] = [controls(name, messages, refresh), settings(refresh)];
  /** @type {Entry[]} */
  let entries = [];
  let requests = 0;

  /** @param {Watch} watch */
  function draw(watch) {
    const newest = entries.at(-1)?.number;
    timeline.textContent = facts(watch);
    redraw(health, watch.health, () => [pill(watch.health)]);
    redraw(address, watch.url, () => [outLink(watch.url)]);
    redraw(notices, troubles(watch).map((one) => one && one.textContent), () => troubles(watch));
    redraw(values, [watch.last, watch.stale, newest], () => latest(watch, entries));
    redraw(plots, [watch.checked, newest], () => charts(watch, entries));
    redraw(where, [watch.recipe, watch.selector, watch.healed], () => sources(watch));
    redraw(history, newest, () => historyList(watch, entries));
    buttons.update(watch);
    editor.follow(watch);
    body.hidden = false;
  }

  async function refresh() {
    const request = ++requests;
    /** @type {Watch} */
    const watch = await call("GET", path);
    const isCurrent = watch.entries === entries.at(-1)?.number;
    const limit = entriesFetched[kindOf(watch)];
    const fetched = isCurrent ? { entries } : await call("GET", `${path}/history?limit=${limit}`);
    if (request < requests) return; // a later answer says more
    ({ entries } = fetched);
    draw(watch);
  }

  const exportHistory = async () => download(await spreadsheet(`${path}/history?format=csv`), `${name}.csv`);
  const exporter = action("Export as CSV", messages, exportHistory, "quiet");
  const past = h("section", { id: "history", className: "card" }, heading("History", exporter), history);
  const parts = [timeline, notices, values, plots, past, where, editor.element];
  const body = h("div", { className: "stack", hidden: true }, ...parts);
  const head = h("div", "heading", h("div", "title", h("h1", {}, name), health, address), buttons.element);
  return { element: h("div", "stack wide", head, messages, body), refresh };
}
