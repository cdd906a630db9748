// Answers a request of the command in this folder with lol-html, which Bun holds as HTMLRewriter.
const { readFileSync } = require("node:fs");

/** @typedef {{name: string, css: string, attr: string}} Field */
/** @typedef {{files: string[], fields: Field[]}} Job */

/**
 * lol-html streams, and so refuses selectors that look ahead or at siblings.
 * @param {Field} field
 */
function isSupported(field) {
  try {
    new HTMLRewriter().on(field.css, {});
    return true;
  } catch {
    return false;
  }
}

/** @param {Job} job */
function select(job) {
  const rewriter = new HTMLRewriter();
  /** @type {Record<string, string[]>} */
  const answer = {};
  for (const { name, css, attr } of job.fields) {
    /** @type {string[]} */
    const texts = (answer[name] = []);
    if (attr) rewriter.on(css, { element: (element) => void texts.push(element.getAttribute(attr) ?? "") });
    else rewriter.on(css, { text: (chunk) => void texts.push(chunk.text) });
  }
  const bytes = readFileSync(job.files[0]);
  rewriter.transform(bytes.buffer.slice(bytes.byteOffset, bytes.byteOffset + bytes.length));
  return [answer];
}

/** @type {{jobs: Job[], rounds: number}} */
const { jobs, rounds } = JSON.parse(readFileSync(0, "utf8"));
for (const job of jobs) job.fields = job.fields.filter(isSupported);
const answers = jobs.map(select);
const start = process.cpuUsage();
for (const job of jobs) {
  for (let round = 0; round < rounds; round++) select(job);
}
const { user, system } = process.cpuUsage(start);
console.log(JSON.stringify({ answers, seconds: (user + system) / 1e6 / rounds }));
