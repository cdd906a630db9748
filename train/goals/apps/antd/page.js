// The frame that the pages share.
import { html, mount } from "/shared/react.js";

const { Layout, Menu, Typography } = antd;
const links = { "/": "Shipments", "/pickup.html": "Request a pickup", "/account.html": "Account" };

/** @param {string[]} names */
export const options = (names) => names.map((name) => ({ value: name, label: name }));

/** @param {Function} Page */
export function show(Page) {
  const items = Object.entries(links).map(([key, name]) => ({ key, label: html`<a href=${key}>${name}</a>` }));
  mount(html`<${Layout}>
    <${Layout.Header}><${Menu} theme="dark" mode="horizontal" items=${items} selectedKeys=${[location.pathname]} /><//>
    <${Layout.Content} style=${{ padding: "16px 48px", background: "white" }}>
      <${Typography.Title} level=${3}>${links[location.pathname]}<//><${Page} />
    <//>
  <//>`);
}
