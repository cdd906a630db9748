// Mounts a page made of a Vue library, and connects its values to the harness.
import { kept, sender } from "/shared/state.js";

/**
 * The row "view" is a set of filters, which apply as they change. Any other is sent by the template's submit().
 * @param {object} library
 * @param {"PUT" | "POST"} method
 * @param {string} row
 * @param {Record<string, unknown>} defaults the template's `form`
 * @param {Record<string, unknown>} data whatever else the template uses
 */
export function mount(library, method, row, defaults, data = {}) {
  const send = sender(method, row, defaults);
  const form = Vue.reactive({ ...defaults, ...kept(row) });
  const sent = Vue.ref(false);
  if (row === "view") Vue.watch(form, send);
  const submit = () => {
    send(form);
    sent.value = true;
  };
  Vue.createApp({ setup: () => ({ form, sent, submit, ...data }) }).use(library).mount("#app");
}
