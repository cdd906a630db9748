// The page that was read, as a picture: nothing of it can run here.

/** @import {Box, Draft, Picture, Point} from "./types.js" */
import { call, latestOnly } from "./client.js";
import { button, fill, h } from "./dom.js";
import { bare } from "./format.js";
import { plainly } from "./words.js";

const inks = 6;
// In a frame narrower than this, a whole page is too small to read.
const leastFitWidth = 560;

/**
 * @param {Box} box
 * @param {Picture} picture
 * @param {string[]} names of the fields that have boxes
 */
function boxElement(box, { width, height, boxes }, names) {
  const isFirst = boxes.find((other) => other.field === box.field) === box;
  const element = h("div", `box ink${names.indexOf(box.field) % inks}`, isFirst && h("span", {}, box.field));
  const share = (/** @type {number} */ part, /** @type {number} */ all) => `${(100 * part) / all}%`;
  Object.assign(element.style, {
    left: share(box.x, width), top: share(box.y, height),
    width: share(box.width, width), height: share(box.height, height),
  });
  element.dataset.field = box.field;
  element.classList.toggle("topmost", box.y < 30);
  return element;
}

/** The picture itself, which scrolls and zooms. */
function canvas() {
  const image = h("img", { alt: "The page, with a labelled box round each value", draggable: false });
  const marks = h("div");
  const stage = h("div", "stage", image, marks);
  const element = h("div", { className: "canvas", tabIndex: 0, ariaLabel: "Picture of the page" }, stage);

  /** @param {string} [name] of a field; by default the first */
  function reveal(name) {
    const boxes = [...marks.querySelectorAll("div")];
    const box = boxes.find((one) => one.dataset.field === name) ?? boxes[0];
    if (!box) return;
    const left = box.offsetLeft - Math.max((element.clientWidth - box.offsetWidth) / 2, 12);
    const isInFirstView = box.offsetTop + box.offsetHeight < element.clientHeight * 0.9;
    element.scrollTo(left, isInFirstView ? 0 : box.offsetTop - element.clientHeight / 3);
  }

  /** @param {Picture} picture */
  async function draw(picture) {
    const names = [...new Set(picture.boxes.map((box) => box.field))];
    fill(marks, ...picture.boxes.map((box) => boxElement(box, picture, names)));
    image.src ||= `data:image/jpeg;base64,${picture.jpeg}`;
    await image.decode();
    return names;
  }

  /** @param {MouseEvent} click */
  function pointOf({ clientX, clientY }) {
    const { left, top, width } = image.getBoundingClientRect();
    const scale = image.naturalWidth / width;
    return { x: (clientX - left) * scale, y: (clientY - top) * scale };
  }
  return { element, stage, draw, reveal, pointOf };
}

/**
 * A frame belongs to one draft, so a late picture cannot land beside another's values.
 * @param {Draft} draft
 */
export function pictureFrame({ id, reading }) {
  const [view, nextSignal] = [canvas(), latestOnly()];
  const [body, keys] = [h("div", {}, h("p", "caption waiting", "Drawing the page…")), h("div", "keys")];
  const prompt = h("div", { className: "prompt", role: "status" });
  const zoom = button("", () => setZoom(!view.stage.classList.contains("zoomed")), "quiet");
  const bar = h("div", "address", h("span", "clip", bare(reading.final_url ?? reading.source)), zoom);
  const element = h("aside", { id: "picture", className: "card frame" }, bar, prompt, body);
  /** @type {((point?: Point) => void) | undefined} */
  let answer;
  /** @type {boolean | undefined} */
  let isNarrow;

  /** @param {boolean} zoomed */
  function setZoom(zoomed) {
    view.stage.classList.toggle("zoomed", zoomed);
    zoom.textContent = zoomed ? "Fit" : "Zoom in";
    view.reveal();
  }

  /** Zooms in when the frame becomes narrow, as when a phone is turned, and out again. */
  function suitWidth() {
    const was = isNarrow;
    isNarrow = element.clientWidth < leastFitWidth;
    if (isNarrow !== was) setZoom(isNarrow);
  }

  /**
   * @param {Picture} picture
   * @param {string[]} expected the fields that have a selector
   */
  async function show(picture, expected) {
    if (!picture.jpeg) throw new Error(picture.error);
    const names = await view.draw(picture);
    const undrawn = expected.filter((name) => !names.includes(name));
    const jumps = names.map((name, index) => button(name, () => view.reveal(name), `key ink${index % inks}`));
    fill(keys, ...jumps, undrawn.length > 0 && h("small", {}, `Not drawn on the page: ${undrawn.join(", ")}`));
    if (body.contains(view.element)) return;
    fill(body, view.element, keys);
    suitWidth();
    new ResizeObserver(() => element.isConnected && suitWidth()).observe(element);
  }

  /**
   * Draws the boxes of the draft as it now stands.
   * @param {Draft} draft
   * @param {string} [name] of the field to bring into view
   */
  async function update(draft, name) {
    const signal = nextSignal();
    element.ariaBusy = "true";
    try {
      const picture = await call("GET", `drafts/${id}/picture`, undefined, signal);
      await show(picture, Object.keys(draft.reading.selectors ?? {}));
      view.reveal(name);
    } catch (error) {
      const why = error instanceof Error ? plainly(error.message) : "";
      if (!signal.aborted) fill(body, h("p", "caption", `There is no picture: ${why}`));
    }
    if (!signal.aborted) element.ariaBusy = null;
  }

  /**
   * Waits for a click on the picture, or for the user to think again.
   * @param {string} what
   * @returns {Promise<Point | undefined>}
   */
  function askFor(what) {
    answer?.();
    if (!body.contains(view.element)) throw new Error("There is no picture to click on yet.");
    fill(prompt, h("span", {}, `Click on ${what}.`), button("Cancel", () => answer?.(), "quiet"));
    element.scrollIntoView({ block: "nearest" });
    view.element.focus({ preventScroll: true });
    return new Promise((resolve) => {
      answer = (point) => {
        answer = undefined;
        fill(prompt);
        resolve(point);
      };
    });
  }

  view.stage.onclick = (click) => answer?.(view.pointOf(click));
  element.onkeydown = ({ key }) => void (key === "Escape" && answer?.());
  return { element, update, askFor, close: () => void (nextSignal(), answer?.()) };
}
