// The page that was read, as a picture: nothing of it can run here.

/** @import {Picture} from "./types.js" */
import { call } from "./client.js";
import { fill, h } from "./dom.js";

function welcome() {
  const steps = [
    ["Paste an address", "and describe the values in plain words."],
    ["Check what it found.", "Each value gets a box on a picture of the page. If a pick is wrong, choose another."],
    ["Save it as a watch", "to keep its history and be told when it changes."],
  ];
  return h("div", "welcome", h("h1", {}, "Describe a value. Get a selector that holds."), h("ol", {}, ...steps.map(([lead, rest]) => h("li", {}, h("strong", {}, lead), ` ${rest}`))));
}

/** @param {Picture} picture */
function drawn({ png, undrawn, error }) {
  if (!png) throw new Error(error);
  const image = h("img", { src: `data:image/png;base64,${png}`, alt: "The page, with a labelled box round each value" });
  const zoom = h("button", { className: "zoom", title: "Zoom in or out", onclick: () => zoom.classList.toggle("zoomed") }, image);
  return [h("div", "canvas", zoom), undrawn && h("p", "caption", `No box for ${undrawn.join(", ")}: that part of the page is not drawn.`)];
}

export function pictureFrame() {
  const element = h("aside", { id: "picture" }, welcome());
  let drawing = new AbortController();

  /**
   * @param {string} url
   * @param {Record<string, string>} selectors
   */
  async function draw(url, selectors) {
    drawing.abort();
    const { signal } = (drawing = new AbortController());
    const bar = h("p", "address", url);
    const frame = (/** @type {import("./dom.js").Child[]} */ ...parts) => fill(element, h("div", "card frame", bar, ...parts));
    frame(element.querySelector(".canvas") ?? h("p", "caption waiting", "Drawing the page…"));
    element.ariaBusy = "true";
    const parts = await call("POST", "picture", { url, selectors }, signal)
      .then(drawn)
      .catch((error) => [h("p", "caption", `There is no picture: ${error.message}`)]);
    if (signal.aborted) return;
    element.ariaBusy = null;
    frame(...parts);
  }

  function clear() {
    drawing.abort();
    element.ariaBusy = null;
    fill(element, welcome());
  }

  return { element, draw, clear };
}
