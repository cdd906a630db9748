// The frame and the fields that the pages share.
import { html, mount } from "/shared/react.js";

const { AdapterDayjs, Autocomplete, Container, CssBaseline, Link, LocalizationProvider, MenuItem } = mui;
const { Stack, TextField, Typography } = mui;

export const depots = ["Bristol", "Cardiff", "Leeds", "Norwich"];
export const vehicles = [
  "Ford Transit", "Renault Master", "Iveco Daily", "Fiat Ducato", "Nissan Townstar", "Mercedes Sprinter",
  "Peugeot Boxer", "Toyota Proace", "Vauxhall Vivaro", "Citroen Berlingo", "Maxus Deliver", "Volkswagen Crafter",
].map((name, i) => ({ id: name, name, depot: depots[i % 4], mileage: 12000 + ((i * 37) % 11) * 8300 + i * 70 }));

/** @param {string} title @param {Function} Page */
export const show = (title, Page) => mount(html`<${LocalizationProvider} dateAdapter=${AdapterDayjs}>
  <${CssBaseline} /><${Container} maxWidth="md" sx=${{ py: 2 }}><${Stack} spacing=${2}>
    <${Stack} component="nav" direction="row" spacing=${2}>
      <${Link} href="/">Vehicles<//><${Link} href="service.html">Book a service<//>
      <${Link} href="policy.html">Fleet policy<//>
    <//>
    <${Typography} variant="h5" component="h1">${title}<//><${Page} />
  <//><//><//>`);

/** A select, of several options if its value is a list. */
export const Choice = ({ options, onChange, ...field }) => html`<${TextField} select ...${field}
  slotProps=${{ select: { multiple: Array.isArray(field.value) } }} onChange=${({ target }) => onChange(target.value)}>
  ${options.map((name) => html`<${MenuItem} key=${name} value=${name}>${name}<//>`)}<//>`;

/** An autocomplete with a label. */
export const Lookup = ({ label, onChange, ...rest }) => html`<${Autocomplete} ...${rest}
  onChange=${(_, value) => onChange(value)} renderInput=${(input) => html`<${TextField} ...${input} label=${label} />`}
/>`;
