// One field of a draft, or its text, with the ways to correct it.

/** @import {Candidate, Draft, Field, Pick, Point} from "./types.js" */
import { call } from "./client.js";
import { action, attempt, failure, fill, h, pill } from "./dom.js";
import { counted, own, percent, show } from "./format.js";
import { isLarge, prose, sureness, whole } from "./values.js";

/**
 * @typedef {object} Corrector
 * @property {(pick: Pick) => Promise<void>} pick
 * @property {(what: string) => Promise<Point | undefined>} askFor
 */
/** @typedef {{element: HTMLElement, update: (draft: Draft) => void}} Card */

// Text before a value that is longer than this, or has digits, is a neighbour and says nothing of its place.
const longestCaption = 20;

/** @type {Record<string, string>} */
const reasons = {
  absent: "The page does not seem to hold it.",
  ambiguous: "Several values or readings fit.",
  invalid: "What stands there is not of this type.",
  drifted: "The selector lands on something else.",
};

/** @param {Candidate} candidate */
function place({ label, heading, region }) {
  const caption = label && label.length <= longestCaption && !label.match(/\d/);
  const parts = [caption && `after “${label}”`, heading && `under “${heading}”`, region && `in ${region}`];
  return parts.filter(Boolean).join(" · ");
}

/**
 * @param {string} path the field's name or, for one inside another, both names
 * @param {Field} field
 * @param {Draft} draft
 */
function summary(path, field, { reading }) {
  const reason = own(reading.reasons, path) ?? (field.absent ? "absent" : undefined);
  const badge = reason && !field.absent ? pill("missing") : sureness(field);
  const head = h("div", "heading", h("h3", {}, path), badge);
  const isDeclined = field.absent && field.picked;
  if (reason) return [head, h("p", "muted", isDeclined ? "The page does not hold it." : reasons[reason])];
  const where = h("p", "where", h("code", {}, own(reading.selectors, path) || field.selector || "the row itself"));
  if (path !== field.name) return [head, where];
  if (reading.rows) {
    const filled = reading.rows.filter((row) => own(row.typed, field.name) !== undefined).length;
    where.append(h("span", "muted", `in ${filled} of ${counted(reading.rows.length, "row")}`));
    return [head, where];
  }
  const [typed, written] = [own(reading.typed, path), show(own(reading.values, path))];
  const quote = !isLarge(typed, field) && written !== show(typed, field) && h("span", "muted", `“${written}”`);
  return [head, h("div", "shown", whole(typed, field), quote), where];
}

/**
 * @param {Field} field
 * @param {Candidate} candidate
 */
function candidateButton(field, candidate) {
  const evidence = [
    ...(candidate.for ?? []).map((text) => h("span", "for", text)),
    ...(candidate.against ?? []).map((text) => h("span", "against", text)),
  ];
  const isPart = field.fields || field.type === "markdown" || field.type === "pairs";
  return h(
    "button",
    { type: "button", className: "candidate", disabled: !isPart && (!candidate.rule || candidate.typed === null) },
    h("strong", {}, show(candidate.typed ?? candidate.value, field)),
    h("span", "muted", percent(candidate.probability)),
    h("span", "where", h("code", {}, candidate.selector), h("span", "muted", place(candidate))),
    h("span", "evidence", ...evidence),
  );
}

/**
 * A line in which to type what is meant.
 * @param {Record<string, (text: string) => Promise<void>>} ways by name
 * @param {HTMLElement} messages
 */
function typedPick(ways, messages) {
  const names = Object.keys(ways);
  const way = h("select", { ariaLabel: "What you type" }, ...names.map((name) => h("option", {}, name)));
  const text = h("input", { required: true, spellcheck: false, ariaLabel: names.join(" or ") });
  const use = h("button", {}, "Use");
  const element = h("form", "typed-pick", way, text, use);
  way.onchange = () => (text.placeholder = way.value === "Example" ? "as the page shows it" : "a CSS selector");
  way.onchange(new Event("change"));
  way.hidden = names.length === 1;
  element.onsubmit = (event) => {
    event.preventDefault();
    attempt(use, messages, () => ways[way.value](text.value.trim()));
  };
  return element;
}

/**
 * @param {string} what
 * @param {Corrector["askFor"]} askFor
 * @param {(pick: Pick) => Promise<void>} pick
 * @param {HTMLElement} messages
 */
function clickPick(what, askFor, pick, messages) {
  const element = action("Click on the picture", messages, async () => {
    const point = await askFor(what);
    element.closest("article")?.scrollIntoView({ block: "nearest" });
    if (point) await pick({ point });
  });
  return element;
}

/**
 * Returns the card of a field, followed by those of the fields inside it.
 * @param {Field} field
 * @param {string} id of the draft
 * @param {Corrector} corrector
 * @param {string[]} owners the names of the fields that it stands in
 * @returns {Card[]}
 */
export function fieldCards(field, id, corrector, owners = []) {
  const names = [...owners, field.name];
  const inner = (field.fields ?? []).flatMap((one) => fieldCards(one, id, corrector, names));
  return [fieldCard(field, names, id, corrector), ...inner];
}

/**
 * @param {Field[] | undefined} fields
 * @param {string[]} names
 * @returns {Field | undefined}
 */
function fieldAt(fields, [name, ...rest]) {
  const field = fields?.find((one) => one.name === name);
  return rest.length ? fieldAt(field?.fields, rest) : field;
}

/**
 * @param {Field} field
 * @param {string[]} names that lead to it
 * @param {string} id
 * @param {Corrector} corrector
 * @returns {Card}
 */
function fieldCard(field, names, id, corrector) {
  const path = names.join(".");
  const [top, list, messages] = [h("div", "top-line"), h("div", "candidates"), h("div", "messages")];
  const pick = (/** @type {Pick} */ how) => corrector.pick({ field: path, ...how });
  /** @type {{typed?: string, selector?: string}} */
  let picked = {};

  function markPicked() {
    for (const one of list.querySelectorAll("button")) {
      const { typed, selector } = one.dataset;
      const hasValue = typed !== "null" && picked.typed;
      one.ariaPressed = String(hasValue ? typed === picked.typed : selector === picked.selector);
    }
  }

  async function listCandidates() {
    fill(list, h("p", "muted waiting", "Looking for candidates…"));
    /** @type {{candidates: Candidate[]}} */
    const { candidates } = await call("GET", `drafts/${id}/candidates?field=${encodeURIComponent(path)}`);
    fill(list, ...candidates.map((candidate) => {
      const one = candidateButton(field, candidate);
      const { typed, rule, selector } = candidate;
      Object.assign(one.dataset, { typed: JSON.stringify(typed), selector });
      one.onclick = () => attempt(one, messages, () => pick(rule ? { rule } : { selector }));
      return one;
    }));
    markPicked();
  }

  const ways = h(
    "div",
    "ways",
    h("div", "actions", clickPick(path, corrector.askFor, pick, messages),
      action("None of these", messages, () => pick({ none: true }))),
    typedPick({ Example: (example) => pick({ example }), Selector: (selector) => pick({ selector }) }, messages),
    messages,
    list,
  );
  const details = h("details", {}, h("summary", {}, "Not right? Pick again"), ways);
  details.ontoggle = () => {
    if (!details.open || list.querySelector("button")) return;
    listCandidates().catch((error) => fill(list, failure(error)));
  };

  /** @param {Draft} draft */
  function update(draft) {
    const { recipe, rows, typed } = draft.reading;
    const now = fieldAt(recipe?.fields, names) ?? field;
    const column = rows?.flatMap((row) => own(row.typed, path) ?? []);
    picked = { typed: JSON.stringify(column ?? own(typed, path)), selector: now.selector };
    fill(top, ...summary(path, now, draft));
    markPicked();
  }
  const className = names.length > 1 ? "value inner" : "value";
  // An object that stands in no one element is corrected by its fields.
  const isLoose = field.fields && !field.many && !field.selector;
  return { element: h("article", { className, ariaLabel: path }, top, !isLoose && details), update };
}

/**
 * @param {Corrector} corrector
 * @returns {Card}
 */
export function textCard({ pick, askFor }) {
  const [top, messages] = [h("div", "top-line"), h("div", "messages")];
  let around = "";
  const wider = action("Widen", messages, () => pick({ selector: around }));
  const main = action("The main content", messages, () => pick({ selector: "" }));
  const actions = h("div", "actions", clickPick("the text to watch", askFor, pick, messages), wider, main);
  const ways = h("div", "ways", actions, typedPick({ Selector: (selector) => pick({ selector }) }, messages), messages);

  /** @param {Draft} draft */
  function update({ reading, selector, wider: outer = "" }) {
    const text = String(reading.typed.text);
    const words = h("span", "muted", counted(text.split(/\s+/).length, "word"));
    around = outer;
    wider.hidden = !around;
    main.hidden = !selector;
    fill(top, h("p", "where", selector ? h("code", {}, selector) : "The main content", words), prose(text));
  }
  return { element: h("article", { className: "value", ariaLabel: "text" }, top, ways), update };
}
