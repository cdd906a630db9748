// The history of each field that is a quantity, as a line that steps at every change.

/** @import {Entry, Typed, Watch} from "./types.js" */
import { fill, h } from "./dom.js";
import { moment, own, show } from "./format.js";

/** @typedef {{time: number, value: number, text: string}} Point A value of NaN is a gap. */

const margin = { top: 12, right: 12, bottom: 26, left: 56 };

/**
 * @param {Watch} watch
 * @param {Entry[]} entries
 */
export function charts(watch, entries) {
  const list = Boolean(watch.recipe?.row);
  const fields = list ? [{ name: "rows", type: "number" }] : (watch.recipe?.fields ?? []).filter((field) => !field.many);
  return fields.flatMap(({ name, type = "text" }) => {
    if (!["money", "number", "duration", "boolean"].includes(type)) return [];
    const currency = currencyOf(own(watch.last?.typed, name));
    const points = entries.map((entry) => {
      const typed = list ? entry.rows?.length : own(entry.typed, name);
      // Amounts in another currency do not belong on this scale.
      const value = currencyOf(typed) === currency ? Number(typeof typed === "object" && "amount" in typed ? typed.amount : typed) : NaN;
      return { time: Date.parse(entry.at), value, text: show(typed, type) };
    });
    const changes = points.filter((point, index) => point.text !== points[index - 1]?.text);
    const until = Date.parse(watch.checked ?? "") || 0;
    return points.some((point) => Number.isFinite(point.value)) ? chart(name, type, changes, until) : [];
  });
}

/** @param {Typed | undefined} typed */
const currencyOf = (typed) => (typeof typed === "object" && "amount" in typed ? typed.currency : undefined);

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * Returns round numbers that span the values.
 * @param {number[]} values
 */
function ticksFor(values) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const rough = (high - low || Math.abs(high) / 5 || 3) / 3;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((times) => times * power >= rough) ?? 10);
  const [first, last] = [low === 0 ? 0 : Math.ceil(low / step) - 1, Math.floor(high / step) + 1];
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
}

/**
 * @param {string} name
 * @param {string} type
 * @param {Point[]} points
 * @param {number} until the time of the last check
 */
function chart(name, type, points, until) {
  const known = points.filter((point) => Number.isFinite(point.value));
  const sorted = known.toSorted((a, b) => a.value - b.value);
  const range = type === "boolean" ? "" : `low ${sorted[0].text} · high ${sorted[sorted.length - 1].text}`;
  const readout = h("span", "muted", range);
  const plot = h("div", { className: "plot", role: "img", ariaLabel: `History of ${name}. ${range}`, onpointerleave: () => (readout.textContent = range) });
  const [start, last] = [points[0].time, points[points.length - 1].time];
  // The last value gets some width even if it was read a moment ago.
  const end = Math.max(until, last + ((last - start) / 20 || 1000));
  const ticks = type === "boolean" ? [0, 1] : ticksFor(known.map((point) => point.value));
  const height = type === "boolean" ? 90 : 220;
  const label = (/** @type {number} */ tick) => (type === "boolean" ? show(tick === 1) : tick.toLocaleString("en", { maximumSignificantDigits: 6 }));

  /** @param {number} width */
  function draw(width) {
    const [right, floor] = [width - margin.right, height - margin.bottom];
    const x = (/** @type {number} */ time) => margin.left + ((time - start) / (end - start)) * (right - margin.left);
    const y = (/** @type {number} */ value) => floor - ((value - ticks[0]) / (ticks[ticks.length - 1] - ticks[0])) * (floor - margin.top);
    const grid = ticks.flatMap((tick) => [
      svg("path", { class: "grid", d: `M${margin.left} ${y(tick)}H${right}` }),
      svg("text", { x: margin.left - 8, y: y(tick) + 4, "text-anchor": "end" }, label(tick)),
    ]);
    const steps = points.map((point, index) => {
      const next = points[index + 1];
      const [from, to, level] = [x(point.time), x(next?.time ?? end), y(point.value)];
      if (!Number.isFinite(level)) return svg("path", { class: "gap", d: `M${from} ${margin.top}H${to}V${floor}H${from}` });
      const step = svg(
        "g",
        {},
        svg("path", { class: "area", d: `M${from} ${level}H${to}V${floor}H${from}` }),
        svg("path", { class: "line", d: `M${from} ${level}H${to}${Number.isFinite(next?.value) ? `V${y(next.value)}` : ""}` }),
        svg("circle", { cx: from, cy: level, r: known.length > 60 ? 0 : 3.5 }),
        svg("path", { class: "reach", d: `M${from} 0H${to}V${height}H${from}` }),
      );
      step.onpointerenter = () => (readout.textContent = `${point.text} from ${moment(point.time)}`);
      return step;
    });
    const stamp = (/** @type {number} */ time) => new Date(time).toLocaleString(undefined, end - start > 86_400_000 ? { dateStyle: "medium" } : { timeStyle: "medium" });
    const times = [svg("text", { x: margin.left, y: height - 6 }, stamp(start)), svg("text", { x: right, y: height - 6, "text-anchor": "end" }, stamp(end))];
    fill(plot, svg("svg", { width, height }, ...grid, ...steps, ...times));
  }

  plot.style.height = `${height}px`;
  new ResizeObserver(() => draw(plot.clientWidth)).observe(plot);
  return h("section", "card chart", h("div", "heading", h("h2", {}, name), readout), plot);
}
