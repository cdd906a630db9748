/** Installs PrimeVue with each component as p-name, and the links of the menu bar. */
export function library(app) {
  app.use(PrimeVue.Config, { theme: { preset: PrimeUIX.Themes.Aura } });
  app.use(PrimeVue.ToastService).use(PrimeVue.ConfirmationService);
  for (const [name, component] of Object.entries(PrimeVue)) {
    if (component?.extends) app.component(`P${name}`, component);
  }
  app.config.globalProperties.links = [
    { label: "Stock", url: "/" },
    { label: "New order", url: "order.html" },
    { label: "Supplier", url: "supplier.html" },
  ];
}
