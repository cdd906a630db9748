// The history of each field that is a quantity, as a line that steps at every change.

/** @import {Entry, Field, Money, Watch} from "./types.js" */
import { fill, h, heading } from "./dom.js";
import { moment, own, show } from "./format.js";

/** @typedef {{time: number, value: number, text: string}} Point A value of NaN is a gap. */
/** @typedef {{start: number, end: number, ticks: number[], height: number, isFlag: boolean}} Axes */
/** @typedef {{x: (time: number) => number, y: (value: number) => number, floor: number, right: number}} Scale */

const margin = { top: 12, right: 12, bottom: 26, left: 56 };
const quantities = ["money", "number", "duration", "boolean"];

/**
 * @param {Watch} watch
 * @param {Entry[]} entries
 */
export function charts(watch, entries) {
  const fields = watch.recipe?.row ? [{ name: "rows", type: "number" }] : (watch.recipe?.fields ?? []);
  return fields.flatMap((/** @type {Field} */ field) => {
    if (field.many || !quantities.includes(field.type ?? "")) return [];
    const points = pointsOf(watch, field, entries);
    const isWorthIt = points.length > 1 && points.some((point) => Number.isFinite(point.value));
    return isWorthIt ? chart(field, points, Date.parse(watch.checked ?? "") || 0) : [];
  });
}

/** @param {unknown} typed */
const asMoney = (typed) => /** @type {Partial<Money>} */ (typeof typed === "object" ? typed : {});

/**
 * @param {Watch} watch
 * @param {Field} field
 * @param {Entry[]} entries
 * @returns {Point[]} one for each change
 */
function pointsOf(watch, field, entries) {
  const { currency } = asMoney(own(watch.last?.typed, field.name));
  const points = entries.map((entry) => {
    const typed = watch.recipe?.row ? entry.rows?.length : own(entry.typed, field.name);
    // Amounts in another currency do not belong on this scale.
    const value = asMoney(typed).currency === currency ? Number(asMoney(typed).amount ?? typed) : NaN;
    return { time: Date.parse(entry.at), value, text: show(typed, field) };
  });
  return points.filter((point, index) => point.text !== points[index - 1]?.text);
}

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
  const round = power * ([1, 2, 5].find((times) => times * power >= rough) ?? 10);
  const step = values.every(Number.isInteger) ? Math.max(round, 1) : round;
  const [first, last] = [low === 0 ? 0 : Math.ceil(low / step) - 1, Math.floor(high / step) + 1];
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
}

/**
 * @param {Field} field
 * @param {Point[]} points
 * @param {number} until the time of the last check
 */
function chart({ name, type }, points, until) {
  const isFlag = type === "boolean";
  const known = points.filter((point) => Number.isFinite(point.value)).toSorted((a, b) => a.value - b.value);
  const range = isFlag ? "" : `low ${known[0].text} · high ${known[known.length - 1].text}`;
  const readout = h("span", "muted", range);
  const plot = h("div", { className: "plot", role: "img", ariaLabel: `History of ${name}. ${range}` });
  const [start, last] = [points[0].time, points[points.length - 1].time];
  // The last value gets some width even if it was read a moment ago.
  const end = Math.max(until, last + ((last - start) / 20 || 1000));
  const ticks = isFlag ? [0, 1] : ticksFor(known.map((point) => point.value));
  const axes = { start, end, ticks, isFlag, height: isFlag ? 90 : 200 };
  const tell = (/** @type {Point} */ point) => (readout.textContent = `${point.text} from ${moment(point.time)}`);
  plot.onpointerleave = () => (readout.textContent = range);
  plot.style.height = `${axes.height}px`;
  new ResizeObserver(() => fill(plot, drawing(points, axes, plot.clientWidth, tell))).observe(plot);
  return h("section", "card chart", heading(name, readout), plot);
}

/**
 * @param {Point[]} points
 * @param {Axes} axes
 * @param {number} width
 * @param {(point: Point) => void} tell
 */
function drawing(points, axes, width, tell) {
  const { start, end, ticks, height } = axes;
  const [right, floor] = [width - margin.right, height - margin.bottom];
  /** @type {Scale} */
  const scale = {
    right, floor,
    x: (time) => margin.left + ((time - start) / (end - start)) * (right - margin.left),
    y: (value) => floor - ((value - ticks[0]) / (ticks[ticks.length - 1] - ticks[0])) * (floor - margin.top),
  };
  const steps = points.map((point, index) => {
    const drawn = step(point, points[index + 1] ?? { time: end, value: NaN, text: "" }, scale, points.length <= 60);
    drawn.onpointerenter = () => tell(point);
    return drawn;
  });
  return svg("svg", { width, height }, ...legend(axes, scale), ...steps);
}

/**
 * @param {Axes} axes
 * @param {Scale} scale
 */
function legend({ start, end, ticks, height, isFlag }, { y, right }) {
  /** @param {number} tick */
  const label = (tick) => (isFlag ? show(tick === 1) : tick.toLocaleString("en", { maximumSignificantDigits: 6 }));
  /** @type {Intl.DateTimeFormatOptions} */
  const style = end - start > 86_400_000 ? { dateStyle: "medium" } : { timeStyle: "medium" };
  const [from, to] = [start, end].map((time) => new Date(time).toLocaleString(undefined, style));
  return [
    ...ticks.map((tick) => svg("path", { class: "grid", d: `M${margin.left} ${y(tick)}H${right}` })),
    ...ticks.map((tick) => svg("text", { x: margin.left - 8, y: y(tick) + 4, "text-anchor": "end" }, label(tick))),
    svg("text", { x: margin.left, y: height - 6 }, from),
    svg("text", { x: right, y: height - 6, "text-anchor": "end" }, to),
  ];
}

/**
 * @param {Point} point
 * @param {Point} next
 * @param {Scale} scale
 * @param {boolean} dotted
 */
function step(point, next, { x, y, floor }, dotted) {
  const [from, to, level] = [x(point.time), x(next.time), y(point.value)];
  const band = (/** @type {number} */ top) => `M${from} ${top}H${to}V${floor}H${from}`;
  if (!Number.isFinite(level)) return svg("path", { class: "gap", d: band(margin.top) });
  const rise = Number.isFinite(next.value) ? `V${y(next.value)}` : "";
  return svg(
    "g",
    {},
    svg("path", { class: "area", d: band(level) }),
    svg("path", { class: "line", d: `M${from} ${level}H${to}${rise}` }),
    svg("circle", { cx: from, cy: level, r: dotted ? 3.5 : 0 }),
    svg("path", { class: "reach", d: band(0) }),
  );
}
