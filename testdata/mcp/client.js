// Lists and calls the tools of dowse with an official TypeScript client, and fails on a wrong reply.
//
//   node client.js 1|2 SITE [ENDPOINT]
//
// 1 and 2 are the major versions of the client, which speak the two generations of the protocol.
// Without an endpoint it starts `dowse mcp`.
import assert from "node:assert/strict";

const [generation, site, endpoint] = process.argv.slice(2);
const identity = { name: "test", version: "1" };
const capabilities = { elicitation: { form: {} } };
const child = {
  command: "dowse",
  args: ["mcp", "--allow-private", "--allow-host", "127.0.0.1"],
  env: /** @type {Record<string, string>} */ (process.env),
};
const remote = { requestInit: { headers: { Authorization: `Bearer ${process.env.DOWSE_API_TOKEN}` } } };

let questions = 0;

/**
 * A user who says no and then yes.
 * @param {{params: {message: string}}} request
 */
function answer(request) {
  assert.match(request.params.message, /click button "Order"/);
  return { action: /** @type {const} */ ("accept"), content: { approve: ++questions > 1 } };
}

async function connectFirst() {
  const { Client } = await import("@modelcontextprotocol/sdk/client/index.js");
  const { StdioClientTransport } = await import("@modelcontextprotocol/sdk/client/stdio.js");
  const { StreamableHTTPClientTransport } = await import("@modelcontextprotocol/sdk/client/streamableHttp.js");
  const { ElicitRequestSchema } = await import("@modelcontextprotocol/sdk/types.js");
  const client = new Client(identity, { capabilities });
  client.setRequestHandler(ElicitRequestSchema, answer);
  await client.connect(endpoint ? new StreamableHTTPClientTransport(new URL(endpoint), remote) : new StdioClientTransport(child));
  return client;
}

async function connectSecond() {
  const { Client, StreamableHTTPClientTransport } = await import("@modelcontextprotocol/client");
  const { StdioClientTransport } = await import("@modelcontextprotocol/client/stdio");
  const client = new Client(identity, { capabilities, versionNegotiation: { mode: { pin: "2026-07-28" } } });
  client.setRequestHandler("elicitation/create", answer);
  await client.connect(endpoint ? new StreamableHTTPClientTransport(new URL(endpoint), remote) : new StdioClientTransport(child));
  return client;
}

const client = await (generation === "1" ? connectFirst() : connectSecond());

/**
 * Calls a tool whose reply must match.
 * @param {string} name
 * @param {Record<string, unknown>} input
 * @param {RegExp} expected
 */
async function call(name, input, expected) {
  const result = await client.callTool({ name, arguments: input });
  const [{ text }] = /** @type {{text: string}[]} */ (result.content);
  assert.match(text, expected);
  assert.equal(result.isError === true, text.startsWith("cancelled"), text);
  return text;
}

try {
  const names = (await client.listTools()).tools.map((tool) => tool.name);
  for (const name of ["read", "extract", "items", "markdown", "browse", "snapshot", "act", "run_plan", "watch_add"]) {
    assert.ok(names.includes(name), `no ${name} among ${names}`);
  }

  const html = `<h1>Kettle</h1><p class="price">€49.90</p><button>Add to basket</button>`;
  const found = await call("read", { html, want: { fields: [{ name: "price", type: "money" }] }, with_recipe: true }, /"amount":"49.90"/);
  const { recipe } = JSON.parse(found.split("\n")[1]);
  await call("extract", { html: html.replace("49", "39"), recipe }, /"amount":"39.90"/);
  await call("markdown", { html }, /# Kettle/);
  const rows = ["Red", "Green", "Blue"].map((colour) => `<li><a href="/${colour}">${colour} teapot</a> <b>€12.00</b></li>`);
  await call("items", { html: `<main><ul>${rows.join("")}</ul></main>`, base_url: site }, /"title":"Blue teapot"/);

  const tab = (await call("snapshot", { url: site }, /\[1\] textbox "Voucher"/)).match(/Tab (t\d+)/)?.[1];
  await call("act", { tab, op: "type", control: 1, text: "TEA" }, /= "TEA"/);
  await call("act", { tab, op: "click", control: 2 }, /^cancelled/);
  await call("browse", { tab, goal: "click Order" }, /^done[^]*Thank you/);
  assert.equal(questions, 2);
} finally {
  await client.close();
}
