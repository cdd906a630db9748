// The form that makes a watch of a reading. It outlives each reading, and so keeps what was typed in it.

/** @import {Draft, DraftRequest} from "./types.js" */
import { call } from "./client.js";
import { form, h, heading, labelled } from "./dom.js";
import { bare } from "./format.js";
import { kindOf, planEditor } from "./plan.js";

/** @param {string} url */
function nameFor(url) {
  const { hostname, pathname } = new URL(url);
  const last = (pathname.split("/").findLast(Boolean) ?? hostname).replace(/\.html?$/, "");
  return (last.match(/[a-z0-9]+/gi) ?? ["page"]).slice(0, 5).join("-").slice(0, 100);
}

/**
 * @param {() => Promise<DraftRequest>} subject returns what to watch
 * @param {(name: string) => void} onSaved
 */
export function saveForm(subject, onSaved) {
  const name = h("input", { id: "watch-name", required: true, maxLength: 100 });
  const [plan, address] = [planEditor(), h("small", "clip")];

  async function save() {
    const spec = { name: name.value.trim(), ...(await subject()), ...plan.value() };
    const { watch } = await call("POST", "watches", spec);
    onSaved(watch.name);
  }

  /** @param {Draft} draft */
  function offer({ reading }) {
    name.defaultValue = nameFor(reading.source); // which leaves a name that was typed as it is
    address.textContent = bare(reading.source);
    plan.showFor(kindOf({ recipe: reading.recipe, text: !reading.recipe }));
    element.hidden = false;
  }

  const element = form("Save as a watch", save, heading("Watch it", address), labelled("Name", name), plan.element);
  element.hidden = true;
  return { element, offer };
}
