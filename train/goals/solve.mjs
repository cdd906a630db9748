// Carries out reference solutions as a person would, with the mouse and the keyboard: node solve.mjs WORK CHROMIUM.
// Each line of input is {start, steps}, and each line of output is {address} or {error}. A step is one line,
// "VERB SELECTOR" or "VERB SELECTOR => TEXT", with a Playwright selector.
import { createRequire } from "node:module";
import { createInterface } from "node:readline";

/** @typedef {import("playwright-core").Page} Page */

const [work, executablePath] = process.argv.slice(2);
const { chromium } = createRequire(`${work}/`)("playwright-core");

/** @type {Record<string, (target: import("playwright-core").Locator, text: string) => Promise<unknown>>} */
const verbs = {
  click: (target) => target.click(),
  hover: (target) => target.hover(),
  see: (target) => target.waitFor(),
  fill: (target, text) => target.fill(text),
  type: (target, text) => target.pressSequentially(text, { delay: 120 }),
  append: async (target, text) => target.fill(`${await target.inputValue()}\n${text}`),
  select: (target, label) => target.selectOption({ label }),
  press: async (target, keys) => {
    for (const key of keys.split(" ")) await target.press(key);
  },
};

/** @param {Page} page @param {string} step */
async function take(page, step) {
  const [, verb, selector, text] = step.match(/^(\w+) (.+?)(?: => ?(.*))?$/) ?? [];
  await verbs[verb](page.locator(selector).filter({ visible: true }).first(), text);
  await page.waitForLoadState();
}

/** @param {{start: string, steps: string}} request */
async function solve({ start, steps }) {
  const page = await browser.newPage({ reducedMotion: "reduce" });
  page.setDefaultTimeout(10_000);
  page.on("dialog", (dialog) => dialog.accept());
  try {
    await page.goto(start, { timeout: 60_000 });
    for (const step of steps.split("\n").filter(Boolean)) await take(page, step);
    return { address: page.url() };
  } catch (error) {
    await page.screenshot({ path: `${work}/failed.png` });
    return { error: `at ${page.url()}: ${String(error).slice(0, 400)}` };
  } finally {
    await page.close();
  }
}

const args = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
const browser = await chromium.launch({ executablePath, args });
for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(await solve(JSON.parse(line))));
}
await browser.close();
