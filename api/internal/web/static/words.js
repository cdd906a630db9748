// The server's messages, which may name the command line's remedies, as this page says them.

/** @type {[RegExp, string][]} */
const rewordings = [
  [/pass --cookies, or use dowse login and --profile/, "give its cookies under “How to reach the page”"],
  [/pass --allow-private[^;]*|add it with --allow-host|pass --ignore-robots if[^;]*/,
    "whoever runs this server can allow it"],
  [/check (the password in )?--proxy/, "check the proxy"],
  [/ with "dowse watch edit"| \(--[a-z, -]+\)/g, ""],
  [/(; |, or |, and )[^;,]*(\s--[a-z]|dowse (watch|doctor|recipes)|openapi\.json)[^;]*/g, ""],
  [/\b(fetch|load) https?:\/\/\S+: /, ""],
  [/(proxyconnect tcp: )?dial tcp \S+: (connect: )?/, "it cannot be reached: "],
  [/^notify target/, "target"],
];

/** @param {string} message */
export const plainly = (message) => rewordings.reduce((text, [from, to]) => text.replace(from, to), message);
