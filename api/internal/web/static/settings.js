// The form in which a watch is edited.

/** @import {Watch} from "./types.js" */
import { accessEditor } from "./access.js";
import { Problem, call, watchPath } from "./client.js";
import { action, fill, form, h, notice } from "./dom.js";
import { planEditor } from "./plan.js";

/**
 * Returns those keys of an object whose values differ from another's.
 * @param {Record<string, unknown>} now
 * @param {Record<string, unknown>} before
 */
function differences(now, before) {
  const differ = (/** @type {string} */ key) => JSON.stringify(now[key]) !== JSON.stringify(before[key]);
  return Object.fromEntries(Object.keys(now).filter(differ).map((key) => [key, now[key]]));
}

/** @param {() => Promise<void>} onSaved */
export function settings(onSaved) {
  const [holder, messages] = [h("div"), h("div", "messages")];
  let edition = 0;
  let isUntouched = () => true;

  /** @param {Watch} watch */
  function open(watch) {
    const [plan, access, path] = [planEditor(watch), accessEditor(watch, true), watchPath(watch.name)];
    const value = () => ({ ...plan.value(), ...access.value() });
    const before = value();
    async function save() {
      fill(messages);
      const changes = { edition: watch.edition, ...differences(value(), before) };
      const saved = await call("PATCH", path, changes).catch((error) => offerNewer(error, path));
      if (!saved) return;
      open(saved);
      fill(messages, notice("Saved.", "good"), ...(saved.warnings ?? []).map(warning));
      await onSaved();
    }
    const element = form("Save changes", save, h("h2", {}, "Schedule and alerts"), plan.element, access.element);
    element.append(messages);
    element.oninput = () => fill(messages);
    edition = watch.edition;
    isUntouched = () => !element.contains(document.activeElement) && isAsBefore(value, before);
    fill(messages);
    fill(holder, element);
  }

  /**
   * @param {unknown} error
   * @param {string} path
   */
  function offerNewer(error, path) {
    if (!(error instanceof Problem && error.status === 409)) throw error;
    const reload = action("Show the newer settings", messages, async () => open(await call("GET", path)));
    const text = "This watch was edited elsewhere after this form was opened, so nothing was saved.";
    fill(messages, notice(text), h("div", "actions", reload));
  }

  /** Follows an edit that was made elsewhere, unless that would lose what was typed. @param {Watch} watch */
  function follow(watch) {
    if (watch.edition > edition && isUntouched()) open(watch);
  }
  return { element: holder, follow };
}

/** @param {string} text */
export const warning = (text) => notice(text, "warn");

/**
 * @param {() => Record<string, unknown>} value
 * @param {Record<string, unknown>} before
 */
function isAsBefore(value, before) {
  try {
    return Object.keys(differences(value(), before)).length === 0;
  } catch {
    return false; // a header is half typed
  }
}
