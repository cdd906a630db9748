// One field of a reading, with the candidates that could replace it.

/** @import {Candidate, Field, Reading} from "./types.js" */
import { attempt, fill, h } from "./dom.js";
import { counted, own, percent, show } from "./format.js";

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
  return [caption && `after “${label}”`, heading && `under “${heading}”`, region && `in ${region}`].filter(Boolean).join(" · ");
}

/** @param {number} confidence */
function gauge(confidence) {
  const meter = h("meter", { value: confidence, low: 0.5, high: 0.8, optimum: 1, ariaLabel: "Confidence" });
  return h("span", { className: "gauge", title: "The chance that this is the right value" }, meter, percent(confidence));
}

/**
 * @param {Field} field
 * @param {Reading} reading
 * @param {HTMLElement} badge
 * @param {string | undefined} selector
 * @param {Candidate | undefined} candidate
 */
function summary(field, reading, badge, selector, candidate) {
  const head = h("div", "heading", h("h3", {}, field.name), badge);
  const reason = own(reading.reasons, field.name);
  if (reason) return [head, h("p", "muted", reasons[reason])];
  const typed = show(reading.typed[field.name], field.type);
  const written = show(reading.values[field.name]);
  const where = candidate && place(candidate);
  return [
    head,
    h("p", "shown", h("strong", "typed", typed), written !== typed && h("span", "muted", `“${written}”`)),
    h("p", "where", h("code", {}, selector), where && h("span", "muted", where)),
  ];
}

/**
 * @param {Field} field
 * @param {Candidate} candidate
 */
function candidateButton(field, candidate) {
  return h(
    "button",
    { type: "button", className: "candidate", disabled: !candidate.rule || candidate.typed === null },
    h("strong", {}, show(candidate.typed ?? candidate.value, field.type)),
    h("span", "muted", percent(candidate.probability)),
    h("span", "where", h("code", {}, candidate.selector), h("span", "muted", place(candidate))),
    h("span", "evidence", ...(candidate.for ?? []).map((text) => h("span", "for", text)), ...(candidate.against ?? []).map((text) => h("span", "against", text))),
  );
}

/**
 * @param {Field} field
 * @param {Reading} reading
 * @param {(field: Field) => Promise<Reading>} correct
 */
export function valueCard(field, reading, correct) {
  const candidates = own(reading.candidates, field.name) ?? [];
  const selector = own(reading.selectors, field.name);
  const same = candidates.filter((candidate) => JSON.stringify(candidate.typed) === JSON.stringify(own(reading.typed, field.name)));
  const picked = same.find((candidate) => candidate.selector === selector) ?? same[0];
  const badge = selector === undefined ? h("span", "pill warn", "missing") : gauge(reading.confidence[field.name]);
  const top = h("div", {}, ...summary(field, reading, badge, selector, picked));
  const messages = h("div", "messages");

  const buttons = candidates.map((candidate) => {
    const button = candidateButton(field, candidate);
    button.ariaPressed = String(candidate === picked);
    button.onclick = () =>
      attempt(button, messages, async () => {
        const proof = await correct({ ...field, ...candidate.rule });
        fill(top, ...summary(field, proof, h("span", "pill good", "your pick"), candidate.selector, candidate));
        for (const other of buttons) other.ariaPressed = String(other === button);
      });
    return button;
  });
  const invitation = h("summary", {}, `${picked ? "Not this one? " : ""}Choose from ${counted(candidates.length, "candidate")}`);
  const choice = candidates.length > (picked ? 1 : 0) && h("details", {}, invitation, h("div", "candidates", ...buttons));
  return h("article", { className: "value", ariaLabel: field.name }, top, choice, messages);
}
