// The first view: read a page, correct the picks, and save it as a watch.

/** @import {Ask} from "./ask.js" */
/** @import {Draft, DraftRequest, Subject, View} from "./types.js" */
import { askEditor } from "./ask.js";
import { Problem, call, latestOnly, watchPath } from "./client.js";
import { crawlForm } from "./crawls.js";
import { button, failure, fill, h } from "./dom.js";
import { draftPanel, newDraft } from "./draft.js";
import { saveForm } from "./save.js";

/** @typedef {{id: string, request: DraftRequest, picked?: Subject}} Held A reading, with what its picks made of it. */

const storageKey = "dowse-reading";

export const forgetReading = () => sessionStorage.removeItem(storageKey);

/** @returns {{ask?: Ask, held?: Held}} */
const recall = () => JSON.parse(sessionStorage.getItem(storageKey) ?? "{}");

/** @param {() => {ask?: Ask, held?: Held}} changes */
function remember(changes) {
  try {
    sessionStorage.setItem(storageKey, JSON.stringify({ ...recall(), ...changes() }));
  } catch {
    // A header is half typed, or the storage is full: a reload finds what was kept before.
  }
}

function welcome() {
  const steps = [
    ["Paste an address", "and describe the values in plain words, or take its list or its text."],
    ["Check what it found.", "Each value gets a box on a picture of the page. If a pick is wrong, choose another."],
    ["Save it as a watch", "to keep its history and be told when it changes."],
  ].map(([lead, rest]) => h("li", {}, h("strong", {}, lead), ` ${rest}`));
  return h("div", "welcome", h("h1", {}, "Describe a value. Get a selector that holds."), h("ol", {}, ...steps));
}

/**
 * @param {Draft} draft
 * @returns {Subject}
 */
const subjectOf = ({ reading: { recipe }, selector }) => (recipe ? { recipe, items: false } : { selector });

/**
 * Returns the draft of an earlier reading. If the server has let it go, the page is read again with its picks.
 * @param {Held} held
 * @param {AbortSignal} signal
 * @returns {Promise<Draft>}
 */
function reopen({ id, request, picked }, signal) {
  return call("GET", `drafts/${id}`, undefined, signal).catch((error) => {
    if (error instanceof Problem && error.status === 404) return newDraft({ ...request, ...picked }, signal);
    throw error;
  });
}

/**
 * @param {() => void} onSaved
 * @returns {View}
 */
export function readView(onSaved) {
  const earlier = recall();
  const [ask, nextSignal] = [askEditor(earlier.ask), latestOnly()];
  const [messages, results, beside] = [h("div", "messages"), h("div", "stack"), h("div", "stack", welcome())];
  const [submit, cancel] = [h("button", "primary", "Read the page"), button("Cancel", () => clear())];
  const asking = h("form", "card stack", ...ask.controls, h("div", "actions", submit, cancel), messages);
  const saving = saveForm(watched, (name) => {
    onSaved();
    location.hash = `#/${watchPath(name)}`;
  });
  /** @type {{held: Held, panel: ReturnType<typeof draftPanel>} | undefined} */
  let shown;

  /** Stops what is being read and takes the last reading away. It returns the signal for the next. */
  function clear() {
    shown?.panel.close();
    shown = undefined;
    fill(messages);
    fill(results);
    fill(beside, welcome());
    saving.element.hidden = cancel.hidden = true;
    submit.ariaBusy = null;
    return nextSignal();
  }

  /** @param {(signal: AbortSignal) => Promise<[Draft, Omit<Held, "id">]>} get */
  async function load(get) {
    const signal = clear();
    submit.ariaBusy = "true";
    cancel.hidden = false;
    const outcome = await get(signal).catch(failure);
    if (signal.aborted) return;
    clear();
    if (Array.isArray(outcome)) present(outcome[0], { ...outcome[1], id: outcome[0].id });
    else fill(messages, outcome);
  }

  /**
   * @param {Draft} draft
   * @param {Held} held
   */
  function present(draft, held) {
    const panel = draftPanel(draft, (corrected) => {
      held.picked = subjectOf(corrected);
      if (held.request.text) ask.selector.value = corrected.selector ?? "";
      remember(() => ({ held, ask: ask.value() }));
    });
    shown = { held, panel };
    remember(() => ({ held }));
    fill(results, panel.element, Boolean(draft.reading.rows?.length) && crawlForm(held.request));
    fill(beside, panel.picture);
    saving.offer(draft);
    panel.element.firstElementChild?.scrollIntoView({ block: "nearest", behavior: "smooth" });
  }

  /** A main list that needed no correction is watched as such, which can find it again after a redesign. */
  async function watched() {
    if (!shown) throw new Error("Read a page first.");
    const { held, panel } = shown;
    const draft = await panel.settled();
    return { ...held.request, want: undefined, ...(held.request.items && !held.picked ? {} : subjectOf(draft)) };
  }

  asking.onsubmit = (event) => {
    event.preventDefault();
    load(async (signal) => {
      const request = ask.request();
      remember(() => ({ ask: ask.value(), held: undefined }));
      return [await newDraft(request, signal), { request }];
    });
  };
  asking.oninput = asking.onclick = () => remember(() => ({ ask: ask.value() }));
  cancel.hidden = true;
  const { held } = earlier;
  if (held) load(async (signal) => [await reopen(held, signal), held]);
  const right = h("div", "stack beside", beside, saving.element);
  return { element: h("div", "columns", h("div", "stack", asking, results), right) };
}
