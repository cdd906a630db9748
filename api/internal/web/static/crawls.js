// Crawls: starting one from a list, and following them.

/** @import {Crawl, DraftRequest, View} from "./types.js" */
import { call, send, spreadsheet } from "./client.js";
import { action, arrange, download, form, h, labelled, notice, pill, redraw } from "./dom.js";
import { fieldEditor, productFields } from "./fields.js";
import { bare, counted, relative } from "./format.js";

/** @param {DraftRequest} request that read the list */
export function crawlForm({ url, headers, cookies, proxy, profile, render }) {
  const fields = fieldEditor(productFields);
  const most = h("input", { id: "max-pages", type: "number", min: "1", value: "1000", required: true });
  async function start() {
    if (proxy || profile) throw new Error("A crawl takes no proxy or profile of its own. Read the list without them.");
    const want = { fields: fields.value() };
    const loading = { headers, cookies, render: render ? "always" : "auto" };
    await call("POST", "crawls", { url, want, max_pages: Number(most.value), ...loading });
    location.hash = "#/crawls";
  }
  const hint = h("p", "muted", "Follow each row's link, over all pages of the list, and read these there.");
  const body = form("Start the crawl", start, hint, fields.element, labelled("The most pages", most));
  body.classList.remove("card");
  return h("details", { id: "crawl", className: "card" }, h("summary", {}, "Crawl the page of each row"), body);
}

/** @param {Crawl} crawl */
function progress({ status, pages, failed, queued, filled = {}, error, notes = [] }) {
  const counts = [`${counted(pages, "page")} read`, failed && `${failed} failed`, queued && `${queued} to go`];
  const fields = Object.entries(filled).map(([name, count]) => `${name} on ${count}`);
  return [
    status === "running" && h("progress", { max: Math.max(pages + queued, 1), value: pages, ariaLabel: "Progress" }),
    h("p", {}, counts.filter(Boolean).join(" · ")),
    fields.length > 0 && h("small", {}, fields.join(" · ")),
    ...notes.map((note) => notice(note, "note")),
    error && notice(error),
  ];
}

/**
 * @param {Crawl} first
 * @param {() => Promise<void>} refresh
 */
function crawlCard({ id, start }, refresh) {
  const path = `crawls/${encodeURIComponent(id)}`;
  const [state, body, messages] = [h("span", "state"), h("div", "progress"), h("div", "messages")];
  const cancel = action("Cancel", messages, () => send("POST", `${path}/cancel`).then(refresh));
  const asTable = async () => download(await spreadsheet(`${path}/results?format=csv`), "crawl.csv");
  const asLines = async () => download(await (await send("GET", `${path}/results?format=jsonl`)).blob(), "crawl.jsonl");
  async function remove() {
    if (confirm("Remove this crawl with its results?")) await send("DELETE", path).then(refresh);
  }
  const afterwards = [
    action("Download CSV", messages, asTable),
    action("Download JSON lines", messages, asLines),
    action("Remove", messages, remove, "danger"),
  ];

  /** @param {Crawl} crawl */
  function update(crawl) {
    const began = relative(crawl.created_at);
    redraw(state, [crawl.status, began], () => [h("small", {}, `began ${began}`), pill(crawl.status)]);
    redraw(body, crawl, () => progress(crawl));
    cancel.hidden = crawl.status !== "running";
    for (const one of afterwards) one.hidden = !cancel.hidden;
  }
  const head = h("div", "heading", h("h2", "title clip", bare(start)), state);
  const actions = h("div", "actions", cancel, ...afterwards);
  return { element: h("section", "card stack crawl", head, body, actions, messages), update };
}

/** @returns {View} */
export function crawlsView() {
  const list = h("div", "stack");
  const hint = h("p", "muted", "Read a list, then crawl the page of each of its rows.");
  const empty = h("div", "card empty", h("h2", {}, "No crawls yet"), hint);
  /** @type {Map<string, ReturnType<typeof crawlCard>>} */
  const cards = new Map();

  async function refresh() {
    /** @type {{crawls: Crawl[]}} */
    const { crawls } = await call("GET", "crawls");
    const elements = crawls.map((crawl) => {
      const card = cards.get(crawl.id) ?? crawlCard(crawl, refresh);
      cards.set(crawl.id, card);
      card.update(crawl);
      return card.element;
    });
    arrange(list, elements.length ? elements : [empty]);
  }
  return { element: h("div", "stack wide", h("h1", {}, "Crawls"), list), refresh };
}
