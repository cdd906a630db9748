// Shows the view that the address names, or asks for the token.

/** @import {View} from "./types.js" */
import { hasToken, signIn, signOut } from "./client.js";
import { correctView } from "./correct.js";
import { crawlsView } from "./crawls.js";
import { failure, fill, form, h, labelled, notice } from "./dom.js";
import { forgetReading, readView } from "./read.js";
import { watchView } from "./watch.js";
import { watchesView } from "./watches.js";

const refreshMilliseconds = 3000;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const trouble = h("div", "messages");
const tokenView = newTokenView();
/** @type {{read?: View, watches?: View}} the views that keep their place while another is on show */
let kept = {};
/** @type {WeakMap<View, number>} */
const scrolled = new WeakMap();
/** @type {View | undefined} */
let current;
let showings = 0;

/** @returns {View} */
function newTokenView() {
  const token = h("input", {
    id: "token", type: "password", required: true, autocomplete: "current-password", pattern: "\\s*[ -~]+\\s*",
  });
  async function enter() {
    if (!(await signIn(token.value.trim()))) throw new Error("That is not this server's token.");
    token.value = "";
    route();
  }
  const command = h("code", {}, "dowse token");
  const hint = h("p", "muted", "Run ", command, " where the server runs, and paste what it prints.");
  const card = form("Sign in", enter, h("h1", {}, "Sign in"), hint, labelled("Token", token));
  return { element: h("div", "narrow", card) };
}

/** @param {string} token */
async function followLink(token) {
  history.replaceState(null, "", "#/");
  const taken = await signIn(token).catch(() => false);
  route();
  const stale = `That sign-in link is out of date${hasToken() ? ", but you are still signed in" : ""}.`;
  if (!taken) fill(trouble, notice(stale, "warn"));
}

function route() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token) return void followLink(token);
  if (location.hash === "#/new") {
    dropReading();
    history.replaceState(null, "", "#/");
  }
  const [, section, name, part] = location.hash.split("?")[0].split("/");
  const place = section === "watches" || section === "crawls" ? section : "read";
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.id === `to-${place}` ? "page" : null;
  byId("sign-out").hidden = !hasToken();
  show(hasToken() ? viewAt(place, name && decodeURIComponent(name), part) : tokenView);
}

/**
 * @param {string} place
 * @param {string | undefined} name of a watch
 * @param {string | undefined} part
 */
function viewAt(place, name, part) {
  if (place === "read") return (kept.read ??= readView(dropReading));
  if (place === "crawls") return crawlsView();
  if (!name) return (kept.watches ??= watchesView());
  return part === "pick" ? correctView(name) : watchView(name);
}

function dropReading() {
  forgetReading();
  kept.read = undefined;
}

/** @param {View} view */
function show(view) {
  if (view === current) return;
  if (current) scrolled.set(current, scrollY);
  current?.leave?.();
  current = view;
  fill(trouble);
  fill(byId("view"), trouble, view.element);
  scrollTo(0, scrolled.get(view) ?? 0);
  keepFresh(view, ++showings);
}

/**
 * @param {View} view
 * @param {number} showing
 */
async function keepFresh(view, showing) {
  while (showing === showings && view.refresh) {
    const began = performance.now();
    const problem = document.hidden ? undefined : await view.refresh().catch(failure);
    if (showing === showings) fill(trouble, problem ?? undefined);
    // A server with very many watches is asked less often.
    const pause = Math.max(refreshMilliseconds, 5 * (performance.now() - began));
    await new Promise((done) => setTimeout(done, pause));
  }
}

byId("sign-out").onclick = () => {
  dropReading();
  kept = {};
  signOut();
};
history.scrollRestoration = "manual";
addEventListener("signedout", route);
addEventListener("hashchange", route);
route();
