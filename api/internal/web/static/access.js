// The controls for how a page is reached.

/** @import {Access} from "./types.js" */
import { h, labelled } from "./dom.js";

/**
 * @param {Record<string, string> | undefined} values
 * @param {string} mark
 */
const written = (values, mark) => Object.entries(values ?? {}).map((pair) => pair.join(mark)).join("\n");

/**
 * @param {string[]} lines
 * @param {string} mark between a name and its value
 * @param {string} advice
 */
function parsed(lines, mark, advice) {
  const pairs = lines.filter((line) => line.trim()).map((line) => {
    const at = line.indexOf(mark);
    if (at < 1) throw new Error(advice);
    return [line.slice(0, at).trim(), line.slice(at + 1).trim()];
  });
  return Object.fromEntries(pairs);
}

/**
 * @param {Access} access
 * @param {boolean} stored whether its secrets are masked
 */
export function accessEditor(access, stored) {
  const plain = { spellcheck: false, autocapitalize: "off", autocomplete: /** @type {const} */ ("off") };
  const render = h("input", { id: "render", type: "checkbox", checked: Boolean(access.render) });
  const headers = h("textarea", { ...plain, id: "headers", rows: 2, value: written(access.headers, ": ") });
  const cookies = h("textarea", { ...plain, id: "cookies", rows: 2, value: written(access.cookies, "=") });
  const proxy = h("input", { ...plain, id: "proxy", value: access.proxy ?? "" });
  const profile = h("input", { ...plain, id: "profile", value: access.profile ?? "" });
  const isUsed = render.checked || [headers, cookies, proxy, profile].some((control) => control.value);
  const controls = [
    labelled("Headers", headers, "One a line, like Accept-Language: de"),
    labelled("Cookies", cookies, "Like session=123; lang=de"),
    labelled("Proxy", proxy, "Like http://user:password@host:3128"),
    labelled("Profile", profile, "A login that this server lends"),
  ];
  const body = h(
    "div",
    "stack",
    h("label", "check", render, "Render it in a browser, with its scripts"),
    h("div", "pairs", ...controls),
    stored && h("small", {}, "These are stored encrypted. Leave xxxxx as it is to keep a value."),
  );

  /** @returns {Required<Access>} */
  const value = () => ({
    render: render.checked,
    headers: parsed(headers.value.split("\n"), ":", "Write each header like Accept-Language: de"),
    cookies: parsed(cookies.value.split(/[;\n]/), "=", "Write each cookie like session=123"),
    proxy: proxy.value.trim(),
    profile: profile.value.trim(),
  });
  return { element: h("details", { open: isUsed }, h("summary", {}, "How to reach the page"), body), value };
}
