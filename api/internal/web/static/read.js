// The first view: read a page, correct the picks, and save it as a watch.

/** @import {Field, List, Reading, View} from "./types.js" */
import { call, watchPath } from "./client.js";
import { download, fill, form, h, labelled, notice, outLink, table } from "./dom.js";
import { fieldEditor } from "./fields.js";
import { counted, own, show } from "./format.js";
import { pictureFrame } from "./picture.js";
import { planEditor } from "./plan.js";
import { valueCard } from "./value.js";

/** @type {Record<string, string>} */
const advice = {
  blocked: "The site refused the request or asked for a challenge.",
  login: "The site asks for a sign-in. Start dowse serve with --profile or --cookies.",
  gone: "The site says that this page does not exist.",
};

/** @returns {View} */
export function readView() {
  const url = h("input", { id: "url", inputMode: "url", required: true, placeholder: "https://shop.example.com/kettle", spellcheck: false });
  const fields = fieldEditor();
  const [results, saving] = [h("div", "stack"), h("div", "stack")];
  const picture = pictureFrame();
  const modes = ["Values that I describe", "The main list"].map((text, index) => {
    const onchange = () => (fields.element.hidden = fields.element.disabled = index > 0);
    const radio = h("input", { type: "radio", name: "mode", checked: index === 0, onchange });
    return h("label", {}, radio, text);
  });

  async function read() {
    const address = (url.value = url.value.trim().replace(/^(?![a-z]+:\/\/)/i, "https://"));
    fill(results);
    fill(saving);
    picture.clear();
    const draw = (/** @type {Record<string, string>} */ selectors) => picture.draw(address, selectors);
    const { card, subject } = await (fields.element.hidden ? readList(address, draw) : readValues(address, fields.value(), draw));
    fill(results, card);
    fill(saving, watchForm(address, subject));
    card.scrollIntoView({ block: "nearest", behavior: "smooth" });
  }

  const mode = h("div", { className: "modes", role: "radiogroup", ariaLabel: "What to read" }, ...modes);
  const ask = form("Read the page", read, labelled("Page", url), mode, fields.element);
  return { element: h("div", "columns", h("div", "stack", ask, results), h("div", "stack beside", picture.element, saving)) };
}

/** @param {{status: string, error?: string}} result */
function insistRead(result) {
  if (result.status !== "ok") throw new Error(advice[result.status] ?? result.error);
}

/** @typedef {(selectors: Record<string, string>) => void} Draw */

/**
 * @param {string} url
 * @param {Field[]} fields
 * @param {Draw} draw
 */
async function readValues(url, fields, draw) {
  // Any max_age has the page kept, so that corrections need not fetch it again.
  /** @type {Reading} */
  const reading = await call("POST", "read", { url, want: { fields }, explain: true, max_age: 1 });
  insistRead(reading);
  const { recipe } = reading;
  const selectors = new Map(Object.entries(reading.selectors));
  const redraw = () => draw(Object.fromEntries(selectors));

  /** A correction counts only once a reread has proven it. @param {Field} field */
  async function correct(field) {
    /** @type {Reading} */
    const proof = await call("POST", "extract", { url, recipe: { ...recipe, fields: [field] }, no_heal: true, max_age: 600 });
    insistRead(proof);
    const reason = own(proof.reasons, field.name);
    if (reason) throw new Error(`That value is ${reason} on a second reading. Read the page again, or choose another.`);
    recipe.fields = recipe.fields.map((was) => (was.name === field.name ? field : was));
    selectors.set(field.name, field.selector ?? "");
    redraw();
    return proof;
  }

  redraw();
  const save = () => download(new Blob([JSON.stringify(recipe, null, 2)]), "recipe.json");
  const title = h("div", "heading", h("h2", {}, "What it found"), h("button", { className: "quiet", onclick: save }, "Download the recipe"));
  const warnings = (reading.warnings ?? []).map((warning) => notice(warning, "warn"));
  return { card: h("section", "card", title, ...warnings, ...fields.map((field) => valueCard(field, reading, correct))), subject: { recipe } };
}

/**
 * @param {string} url
 * @param {Draw} draw
 */
async function readList(url, draw) {
  /** @type {List} */
  const list = await call("POST", "items", { url });
  insistRead(list);
  if (list.items.length === 0) throw new Error("This page has no main list. Describe its values instead.");
  draw({ row: list.row });
  const columns = [...new Set(list.items.flatMap(Object.keys))].filter((name) => name !== "link" && name !== "image");
  const rows = list.items.map((item) => columns.map((name) => (name === "title" && item.link ? outLink(show(item.link), show(item.title)) : show(own(item, name)))));
  const title = h("div", "heading", h("h2", {}, counted(rows.length, "row")), h("code", {}, list.row));
  return { card: h("section", "card", title, table(columns, rows)), subject: { items: true } };
}

/**
 * @param {string} url
 * @param {object} subject
 */
function watchForm(url, subject) {
  const { hostname, pathname } = new URL(url);
  const words = (pathname.split("/").findLast(Boolean) ?? hostname).replace(/\.html?$/, "").match(/[a-z0-9]+/gi) ?? [];
  const name = h("input", { id: "watch-name", required: true, maxLength: 100, value: words.slice(0, 5).join("-").slice(0, 100) });
  const plan = planEditor();
  async function save() {
    const { watch } = await call("POST", "watches", { name: name.value.trim(), url, ...subject, ...plan.value() });
    location.hash = `#/${watchPath(watch.name)}`;
  }
  return form("Save as a watch", save, h("h2", {}, "Watch it"), h("div", "pairs", labelled("Name", name), ...plan.controls));
}
