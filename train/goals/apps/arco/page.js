// What the pages share. The library speaks Chinese unless it is told otherwise.
import { english } from "/node_modules/.bundles/arco.js";

ArcoVue.addI18nMessages({ "en-US": english });
ArcoVue.useLocale("en-US");

/** Turns nested names into the nodes that cascaders, trees and transfer lists take. @param {object} names */
export const nodes = (names) =>
  (Array.isArray(names) ? names : Object.keys(names)).map((name) => ({
    key: name, value: name, label: name, title: name, children: names[name] && nodes(names[name]),
  }));
