// A draft: what was found on one load of a page, beside its picture.

/** @import {Draft, DraftRequest, Pick, Reading} from "./types.js" */
import { call, spreadsheet } from "./client.js";
import { action, download, fill, h, heading, notice } from "./dom.js";
import { counted } from "./format.js";
import { fieldCards, textCard } from "./picks.js";
import { pictureFrame } from "./picture.js";
import { rowsTable } from "./values.js";

/** @param {Reading} reading */
const redirect = ({ final_url }) => (final_url ? `The address led on to ${final_url}` : "");

/**
 * Reads a page, and throws why if it cannot be read.
 * @param {DraftRequest | {watch: string}} request
 * @param {AbortSignal} signal
 * @returns {Promise<Draft>}
 */
export async function newDraft(request, signal) {
  const draft = await call("POST", "drafts", request, signal);
  if (!draft.id) throw new Error([draft.reading.error, redirect(draft.reading)].filter(Boolean).join(". "));
  return draft;
}

/** @param {Draft} draft */
function remarks({ reading }) {
  return [
    reading.final_url && notice(redirect(reading), "note"),
    ...(reading.warnings ?? []).map((warning) => notice(warning, "warn")),
  ];
}

/** @param {Draft} draft */
function rows({ reading: { recipe, rows }, more }) {
  if (!recipe || !rows?.length) return [];
  const count = `${counted(rows.length, "row")}${more ? " on the first page" : ""}`;
  const where = h("p", "where", h("strong", {}, count), h("code", {}, recipe.row));
  return [where, rowsTable(recipe.fields, rows.map((row) => row.typed))];
}

/**
 * @param {() => Promise<Draft>} settled
 * @param {Reading} reading
 * @param {HTMLElement} messages
 */
function downloads(settled, { recipe }, messages) {
  if (!recipe) return undefined;
  /** @param {unknown} value */
  const json = (value) => new Blob([JSON.stringify(value, null, 2)]);
  const noun = recipe.row ? "rows" : "values";
  /** @type {[string, string, (draft: Draft) => Blob | Promise<Blob>][]} */
  const files = [
    ["CSV", `${noun}.csv`, ({ id }) => spreadsheet(`drafts/${id}/rows`)],
    ["JSON", `${noun}.json`, ({ reading }) => json(reading.rows?.map((row) => row.typed) ?? reading.typed)],
    ["Recipe", "recipe.json", ({ reading }) => json(reading.recipe)],
  ];
  const buttons = files.map(([text, name, make]) =>
    action(text, messages, async () => download(await make(await settled()), name), "quiet"));
  return h("div", "downloads", h("small", {}, "Download"), ...buttons);
}

/**
 * @param {Draft} draft
 * @param {(draft: Draft) => void} [onPick]
 */
export function draftPanel(draft, onPick) {
  const [picture, list, messages] = [pictureFrame(draft), h("div", "list"), h("div", "messages")];
  /** @type {Promise<unknown>} */
  let picking = Promise.resolve();
  let isClosed = false;
  /** Returns the draft once the picks that are under way have been made. */
  const settled = () => picking.then(() => draft);

  /** @param {Pick} how */
  function pick(how) {
    const made = picking.then(async () => {
      draft = await call("POST", `drafts/${draft.id}/pick`, how);
      if (isClosed) return;
      update(how.field);
      onPick?.(draft);
    });
    picking = made.catch(() => {});
    return made;
  }

  /** @param {string} [name] of the field that was picked */
  function update(name) {
    fill(list, ...rows(draft));
    for (const card of cards) card.update(draft);
    picture.update(draft, name);
  }

  function close() {
    isClosed = true;
    picture.close();
  }

  const corrector = { pick, askFor: picture.askFor };
  const fields = draft.reading.recipe?.fields;
  const cards = fields?.flatMap((field) => fieldCards(field, draft.id, corrector)) ?? [textCard(corrector)];
  const title = heading("What it found", downloads(settled, draft.reading, messages));
  const element = h("section", "card found", title, messages, ...remarks(draft), list, ...cards.map((c) => c.element));
  update();
  return { element, picture: picture.element, settled, close };
}
