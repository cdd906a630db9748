package main

import (
	"fmt"
	"net/http"
	"os"
	"testing"
)

func TestScriptBuiltPagesReadRight(t *testing.T) {
	chromiumPath(t)
	_, err := os.Stat(webFixtures)
	needInstalled(t, err)
	pages := map[string]string{
		"/react": `<div id=root></div><script src="/npm/react/umd/react.production.min.js"></script>
			<script src="/npm/react-dom/umd/react-dom.production.min.js"></script><script>
			const h = React.createElement;
			function Product() {
				const [price, setPrice] = React.useState();
				React.useEffect(() => void fetch("/api").then((r) => r.json()).then(setPrice), []);
				return h("main", null, h("h1", null, "Steel kettle"), price ? h("p", {className: "price"}, "$",
					price.toFixed(2)) : "Loading");
			}
			ReactDOM.createRoot(root).render(h(Product))</script>`,
		"/vue": `<div id=app></div><script src="/npm/vue/dist/vue.global.prod.js"></script><script>
			Vue.createApp({data: () => ({price: 0}), async mounted() {
				this.price = await (await fetch("/api")).json() },
				template: '<h1>Steel kettle</h1><p v-if="price" class="price">${{ price.toFixed(2) }}</p>',
			}).mount("#app")</script>`,
		"/shadow": `<h1>Steel kettle</h1><buy-box></buy-box>
			<script>customElements.define("buy-box", class extends HTMLElement {
			connectedCallback() {
				this.attachShadow({mode: "closed"}).innerHTML =
					"<p class=price>$" + (65 / 2).toFixed(2) + "</p>" } })</script>`,
		"/frame": `<h1>Steel kettle</h1><iframe src="OTHER/widget"></iframe>`,
		"/late": `<h1>Steel kettle</h1><p class=price></p><script>setTimeout(() => ` +
			`document.querySelector(".price").textContent = "$" + (65 / 2).toFixed(2), 800)</script>`,
		"/styled": `<link rel=stylesheet href="/style.css"><h1>Steel kettle</h1>
			<p class="price first">$19.00</p><p class="price second">$40.00</p><p class="price third">$32.50</p>`,
		"/widget": `<p class=price>$32.50</p>`,
	}
	mux, site := serveScripted(t, pages)
	mux.HandleFunc("/api", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, 32.5) })
	mux.HandleFunc("/style.css", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/css")
		fmt.Fprint(w, ".first {display:none} .second {text-decoration:line-through}")
	})
	for name, flags := range map[string][]string{
		"react": nil, "vue": nil, "shadow": nil, "late": nil, "frame": {"--allow-private"},
		"styled": {"--render=always"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got := newShell(t).read(append(flags, site+"/"+name, priceField, "--allow-host=127.0.0.1,localhost")...)
			if got.Values["price"] != "$32.50" || !got.Recipe.Render {
				t.Errorf("got %+v, want $32.50 and a recipe that renders", got)
			}
		})
	}
}
