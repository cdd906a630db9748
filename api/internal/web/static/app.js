// Shows the view that the address names, or asks for the token.

/** @import {View} from "./types.js" */
import { call, hasToken, signIn, signOut } from "./client.js";
import { failure, fill, form, h, labelled } from "./dom.js";
import { readView } from "./read.js";
import { watchView } from "./watch.js";
import { watchesView } from "./watches.js";

const refreshMilliseconds = 3000;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const trouble = h("div", "messages");
const tokenView = newTokenView();
/** @type {View | undefined} kept, so that a look at the watches loses no reading */
let reading;
/** @type {View | undefined} */
let current;

/** @returns {View} */
function newTokenView() {
  const token = h("input", { id: "token", type: "password", required: true, autocomplete: "current-password", pattern: "\\s*[ -~]+\\s*" });
  const enter = async () => {
    signIn(token.value.trim());
    await call("GET", "watches?limit=1").catch((error) => {
      throw hasToken() ? error : new Error("That is not this server's token.");
    });
    token.value = "";
    route();
  };
  const hint = h("p", "muted", "Run ", h("code", {}, "dowse token"), " where the server runs, and paste what it prints.");
  return { element: h("div", "narrow", form("Sign in", enter, h("h1", {}, "Sign in"), hint, labelled("Token", token))) };
}

function route() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token) {
    signIn(token);
    history.replaceState(null, "", "#/");
  }
  const [, section, name] = location.hash.split("/");
  const watching = section === "watches";
  byId("to-read").ariaCurrent = watching ? null : "page";
  byId("to-watches").ariaCurrent = watching ? "page" : null;
  byId("sign-out").hidden = !hasToken();
  if (!hasToken()) show(tokenView);
  else if (watching) show(name ? watchView(decodeURIComponent(name)) : watchesView());
  else show((reading ??= readView()));
}

/** @param {View} view */
function show(view) {
  if (view === current) return;
  current = view;
  fill(trouble);
  fill(byId("view"), trouble, view.element);
  scrollTo(0, 0);
  keepFresh(view);
}

/** @param {View} view */
async function keepFresh(view) {
  while (view === current && view.refresh) {
    const problem = document.hidden ? undefined : await view.refresh().catch(failure);
    if (view === current) fill(trouble, problem ?? undefined);
    await new Promise((done) => setTimeout(done, refreshMilliseconds));
  }
}

byId("sign-out").onclick = () => {
  reading = undefined;
  signOut();
};
addEventListener("signedout", route);
addEventListener("hashchange", route);
route();
