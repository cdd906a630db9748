// The controls for when a watch is checked and whom it tells.

/** @import {Watch} from "./types.js" */
import { h, labelled } from "./dom.js";

/** @param {HTMLTextAreaElement} area */
const lines = (area) => area.value.split("\n").map((line) => line.trim()).filter(Boolean);

/** @param {Watch} [watch] the one to edit */
export function planEditor(watch) {
  const schedule = h("input", { id: "schedule", required: true, value: watch?.cron ?? watch?.every ?? "1h" });
  const when = h("textarea", { id: "when", rows: 2, placeholder: "price drops 10%", value: watch?.when?.join("\n") ?? "" });
  const notify = h("textarea", { id: "notify", rows: 2, placeholder: "ntfy://my-topic", spellcheck: false });
  const targets = watch?.notify?.length ? `Leave it empty to keep ${watch.notify.join(", ")}` : "Webhook, email, ntfy or chat; one a line";
  const controls = [
    labelled("Check every", schedule, "Such as 15m, 6h or 1d, or a cron line"),
    labelled("Alert when", when, "One rule a line; by default, any change"),
    labelled("Send alerts to", notify, targets),
  ];

  function value() {
    const text = schedule.value.trim();
    const zone = watch?.cron ? watch.zone : Intl.DateTimeFormat().resolvedOptions().timeZone;
    const timing = /^@|\*|(\S+\s+){4}/.test(text) ? { cron: text, zone } : { every: text };
    return { ...timing, when: lines(when), notify: lines(notify).length ? lines(notify) : undefined };
  }

  return { controls, value };
}
