// One watch: its values, history and settings.

/** @import {Entry, View, Watch} from "./types.js" */
import { charts } from "./chart.js";
import { call, send, watchPath } from "./client.js";
import { attempt, download, fill, form, h, notice, outLink, table } from "./dom.js";
import { counted, moment, relative, timing } from "./format.js";
import { planEditor } from "./plan.js";
import { described, pill } from "./watches.js";

const chartEntries = 500;
const tableEntries = 50;

/** @param {Watch} watch */
function overview(watch) {
  const facts = [
    `${timing(watch)}, ${counted(watch.checks ?? 0, "check")}`,
    `checked ${relative(watch.checked)}`,
    watch.due && `next ${relative(watch.due)}`,
    watch.changed && `changed ${relative(watch.changed)}`,
  ];
  const waiting = Object.entries(watch.undelivered ?? {}).map(([target, why]) => notice(`Alerts to ${target} are waiting: ${why}`, "warn"));
  return [
    h("p", "muted", facts.filter(Boolean).join(" · ")),
    watch.problem && notice(watch.problem, watch.health === "failing" ? "bad" : "warn"),
    ...waiting,
    h("dl", "tiles", ...described(watch, watch.last).map(([name, value]) => h("div", "card", h("dt", {}, name), h("dd", {}, value)))),
  ];
}

/**
 * @param {Watch} watch
 * @param {Entry[]} entries
 * @param {HTMLElement} exporter
 */
function historyCard(watch, entries, exporter) {
  const names = described(watch, undefined).map(([name]) => name);
  const cell = (/** @type {string} */ text) => h("span", { className: "clip", title: text }, text);
  const rows = entries.slice(-tableEntries).reverse().map((entry) => [
    cell(moment(entry.at)),
    pill(entry.event),
    ...described(watch, entry).map(([, value]) => cell(value)),
    cell([entry.alerts && `alert: ${entry.alerts.join(", ")}`, entry.problem].filter(Boolean).join("; ")),
  ]);
  const rest = entries.length > tableEntries && h("p", "muted", `These are the last ${tableEntries} entries. The export has all of them.`);
  return h("section", { id: "history", className: "card" }, h("div", "heading", h("h2", {}, "History"), exporter), table(["time", "event", ...names, "note"], rows), rest);
}

/**
 * @param {string} name
 * @returns {View}
 */
export function watchView(name) {
  const path = watchPath(name);
  const [health, address, messages] = [h("span"), h("p", "clip"), h("div", "messages")];
  const [summary, plots, history, settings] = [h("div", "stack"), h("div", "stack"), h("div"), h("div")];
  /** @type {Entry[]} */
  let entries = [];
  /** @type {Watch | undefined} */
  let watch;

  /**
   * @param {string} label
   * @param {() => Promise<unknown>} work
   */
  function action(label, work, className = "") {
    const button = h("button", { className, onclick: () => attempt(button, messages, work) }, label);
    return button;
  }
  const post = (/** @type {string} */ verb) => send("POST", `${path}/${verb}`).then(refresh);
  const pause = action("Pause", () => post(watch?.paused ? "resume" : "pause"));
  const test = action("Send a test alert", () => post("test").then(() => fill(messages, notice("Every target took the test alert.", "good"))));
  const exporter = action("Export as CSV", exportHistory, "quiet");
  const actions = h("div", { className: "actions", hidden: true }, action("Check now", () => post("check")), pause, test, action("Remove", remove, "danger"));

  async function exportHistory() {
    const response = await send("GET", `${path}/history?format=csv`);
    // Without the byte order mark, Excel does not read the file as UTF-8.
    download(new Blob(["\uFEFF", await response.blob()], { type: "text/csv" }), `${name}.csv`);
  }

  async function remove() {
    if (!confirm(`Remove ${name} with all of its history?`)) return;
    await send("DELETE", path);
    location.hash = "#/watches";
  }

  /** @param {Watch} edited */
  function showSettings(edited) {
    const plan = planEditor(edited);
    const save = async () => {
      showSettings(await call("PATCH", path, plan.value()));
      settings.querySelector(".messages")?.append(notice("Saved.", "good"));
      await refresh();
    };
    fill(settings, form("Save changes", save, h("h2", {}, "Schedule and alerts"), h("div", "pairs", ...plan.controls)));
  }

  async function refresh() {
    /** @type {Watch} */
    const now = await call("GET", path);
    if (now.entries !== watch?.entries) {
      ({ entries } = await call("GET", `${path}/history?limit=${chartEntries}`));
      fill(history, historyCard(now, entries, exporter));
    }
    if (now.checked !== watch?.checked) fill(plots, ...charts(now, entries));
    if (!watch) {
      showSettings(now);
      fill(address, outLink(now.url));
    }
    watch = now;
    fill(health, pill(now.health));
    fill(summary, ...overview(now));
    pause.textContent = now.paused ? "Resume" : "Pause";
    test.hidden = !now.notify?.length;
    actions.hidden = false;
  }

  const head = h("div", "heading", h("div", "title", h("h1", {}, name), health, address), actions);
  return { element: h("div", "stack wide", head, messages, summary, plots, history, settings), refresh };
}
