// Typed values and times in words.

/** @import {Field, Money, Typed, Values, Watch} from "./types.js" */

/**
 * Puts a value on one line.
 * @param {unknown} typed
 * @param {Partial<Field>} field
 * @returns {string}
 */
export function show(typed, field = {}) {
  if (typed === null || typed === undefined) return "–";
  if (Array.isArray(typed)) return typed.map((one) => show(one, field)).join(field.fields ? "; " : ", ");
  if (typeof typed === "boolean") return typed ? "yes" : "no";
  if (typeof typed !== "object") return field.type === "duration" ? duration(Number(typed)) : String(typed);
  if (field.type !== "money") {
    return partsOf(typed, field).map(([part, value]) => `${part.name}: ${show(value, part)}`).join(", ");
  }
  const { amount, currency = "" } = /** @type {Money} */ (typed);
  return `${amount} ${currency}`.trim();
}

/**
 * Returns the fields of a record, or the labels of pairs, each with its value.
 * @param {object} typed
 * @param {Partial<Field>} field
 * @returns {[Field, Typed | undefined][]}
 */
export function partsOf(typed, field) {
  const values = /** @type {Values} */ (typed);
  const parts = field.fields ?? Object.keys(values).map((name) => ({ name }));
  return parts.map((part) => [part, own(values, part.name)]);
}

/** @param {number} seconds */
function duration(seconds) {
  const parts = { h: Math.floor(seconds / 3600), min: Math.floor(seconds / 60) % 60, s: seconds % 60 };
  const words = Object.entries(parts).flatMap(([unit, count]) => (count ? `${count} ${unit}` : []));
  return words.join(" ") || "0 s";
}

/** @param {number} probability */
export const percent = (probability) =>
  probability < 0.005 ? "<1%" : `${Math.min(Math.round(probability * 100), 99)}%`;

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const units = [["day", 86400], ["hour", 3600], ["minute", 60]];

/** @param {string | undefined} time */
export function relative(time) {
  if (!time) return "never";
  const seconds = (Date.parse(time) - Date.now()) / 1000;
  const [unit, size] = units.find(([, size]) => Math.abs(seconds) >= size) ?? ["second", 1];
  return new Intl.RelativeTimeFormat("en", { numeric: "auto" }).format(Math.round(seconds / size), unit);
}

/** @param {string | number} time */
export const moment = (time) =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** @param {Watch} watch */
export const timing = (watch) => (watch.cron ? `${watch.cron} ${watch.zone ?? "UTC"}` : `every ${watch.every}`);

/**
 * A field's value, whatever the field is called: "constructor" too.
 * @template T
 * @param {Record<string, T> | null | undefined} record
 * @param {string} name
 */
export const own = (record, name) => (record && Object.hasOwn(record, name) ? record[name] : undefined);

/** @param {string} address */
export const bare = (address) => address.replace(/^https?:\/\//, "");
