// The view in which a watch's fields, or its text, are picked again.

/** @import {View} from "./types.js" */
import { call, latestOnly, watchPath } from "./client.js";
import { action, failure, fill, h } from "./dom.js";
import { draftPanel, newDraft } from "./draft.js";

/**
 * @param {string} name
 * @returns {View}
 */
export function correctView(name) {
  const [path, nextSignal] = [watchPath(name), latestOnly()];
  const [messages, body] = [h("div", "messages"), h("div", {}, h("p", "caption waiting", "Reading the page…"))];
  const actions = h("div", "actions", h("a", { className: "button", href: `#/${path}` }, "Cancel"));

  /** @param {AbortSignal} signal */
  async function open(signal) {
    const { edition } = await call("GET", path, undefined, signal);
    const panel = draftPanel(await newDraft({ watch: name }, signal));
    async function save() {
      const { reading: { recipe }, selector = "" } = await panel.settled();
      await call("PATCH", path, { edition, ...(recipe ? { recipe } : { selector }) });
      location.hash = `#/${path}`;
    }
    signal.onabort = panel.close;
    actions.prepend(action("Save the picks", messages, save, "primary"));
    fill(body, h("div", "columns", panel.element, h("div", "stack beside", panel.picture)));
  }

  open(nextSignal()).catch((error) => fill(body, failure(error)));
  const hint = h("p", "muted", "The watch keeps its history, and a value that you correct is no alert.");
  const head = h("div", "heading", h("div", "title", h("h1", {}, `Pick again for ${name}`), hint), actions);
  return { element: h("div", "stack", head, messages, body), leave: () => void nextSignal() };
}
