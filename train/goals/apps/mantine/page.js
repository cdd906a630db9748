// The frame that the pages share.
import { html, mount } from "/shared/react.js";

const { Anchor, Container, Group, MantineProvider, Stack, Title } = mantine;

/** @param {string} title @param {Function} Page */
export const show = (title, Page) => mount(html`<${MantineProvider}><${Container} size="xs" py="md"><${Stack}>
  <${Group}><${Anchor} href="/">Spending<//><${Anchor} href="claim.html">New claim<//><//>
  <${Title} order=${2}>${title}<//><${Page} />
<//><//><//>`);
