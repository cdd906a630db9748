package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// The values that every speed job must find.
const (
	speedAddress  = "https://shop.example.com/kettle"
	speedPrice    = "59.90"
	speedAnswer   = "The warranty lasts 36 months from delivery."
	speedLastItem = "Walnut tea tray with handles"
	speedQuestion = "How long is the warranty?"
	speedWant     = `{"fields": [{"name": "name", "type": "text", "ask": "the product name"},
		{"name": "price", "type": "money", "ask": "the current price"},
		{"name": "stock", "type": "boolean", "ask": "whether it is in stock"}]}`
)

// A shopWriter writes the same pages each time. As on real shop pages, about half
// of their bytes are styles and script data, and much of the rest is menus and attributes.
type shopWriter struct {
	strings.Builder
	random *rand.Rand
	words  []string
}

// shopPage returns a page of about 300 KB times scale, whose main part is written by content.
func shopPage(scale float64, content func(*shopWriter, float64)) []byte {
	w := &shopWriter{random: rand.New(rand.NewPCG(1, 2)),
		words: strings.Fields(`the a and with for of it is very this that water steel glass lid handle
		boils quickly kitchen morning tea coffee filter quiet light heavy pours well cable base clean easy family cups
			daily spout copper matte finish design`)}
	w.printf(`<!doctype html><html lang="en-GB"><head><meta charset="utf-8"><title>Aurora steel kettle | Example ` +
		`Shop</title><style>`)
	for i := range int(800 * scale) {
		w.printf(".u-%x .c%d:hover{margin:0 %dpx;color:#%06x;display:flex}\n",
			w.random.Uint32(), i, i%24, w.random.IntN(1<<24))
	}
	w.printf(`</style></head><body><header class="site-header"><a class="logo" href="/">Example Shop</a>` +
		`<nav class="mega-menu"><ul>`)
	for i := range int(200 * scale) {
		w.printf(`<li class="menu-item level-2"><a class="menu-link" data-track="nav-%d" href="/c/%[1]d">`+
			`<span>%s</span></a></li>`, i, w.phrase(2))
	}
	w.printf(`</ul></nav><a class="basket" href="/basket">Basket £0.00</a></header><main>`)
	content(w, scale)
	w.printf(`</main><footer class="site-footer"><p>Free delivery over £50.00</p><a href="/terms">Terms</a> <a ` +
		`href="/privacy">Privacy</a></footer>`)
	w.printf(`<script type="application/json" id="state">{"content":[`)
	for i := range int(750 * scale) {
		w.printf(`{"id":%d,"slot":"%x","label":"%s","image":"/img/%[2]x.webp","visible":true},`,
			i, w.random.Uint64(), w.phrase(12))
	}
	w.printf(`{}]}</script></body></html>`)
	return []byte(w.String())
}

func (w *shopWriter) product(scale float64) {
	w.printf(`<div class="product"><h1 class="product-title">Aurora steel kettle</h1>
		<div id="buybox"><s class="was">£79.90</s> <span class="price">£%s</span>
		<p class="stock">In stock</p><button>Add to basket</button></div>
			<section class="description"><h2>Description</h2>`,
		speedPrice)
	for range int(12 * scale) {
		w.printf(`<p>%s. %s. <b>%s</b>.</p>`, w.phrase(25), w.phrase(30), w.phrase(5))
	}
	w.printf(`<h2>Warranty</h2><p>%s</p><h2>Specifications</h2><table>`, speedAnswer)
	for i := range int(20 * scale) {
		w.printf(`<tr><th>%s</th><td>%d mm</td></tr>`, w.phrase(2), 10+i)
	}
	w.printf(`</table></section></div><section class="reviews"><h2>Reviews</h2>`)
	for i := range int(100 * scale) {
		w.printf(`<article class="review" id="r%d"><h3>%s</h3><span class="stars">%d out of 5</span> <time>%d March `+
			`2026</time><p>%s.</p></article>`,
			i, w.phrase(4), 1+i%5, 1+i%28, w.phrase(50))
	}
	w.printf(`</section><aside class="related"><h2>You may also like</h2><ul>`)
	w.cards(10000, int(130*scale))
	w.printf(`</ul></aside>`)
}

func (w *shopWriter) listing(scale float64) {
	w.printf(`<h1>Kettles</h1><ul class="grid">`)
	w.cards(10000, int(240*scale))
	w.printf(`</ul><nav class="pagination"><a rel="next" href="?page=2">Next</a></nav>`)
}

func (w *shopWriter) cards(first, count int) {
	for i := range count {
		title := w.phrase(5)
		if i == count-1 {
			title = speedLastItem
		}
		w.printf(`<li class="card col-6 col-md-3" data-sku="%d"><div class="card-media">
			<img src="/img/%[1]d.jpg" srcset="/img/%[1]d@2x.jpg 2x" alt="" loading="lazy"></div>
			<div class="card-body"><h3 class="card-title"><a href="/p/%[1]d">%[2]s</a></h3>
			<span class="card-price">£%[3]d.99</span>
			<button class="btn btn-icon" aria-label="Save"><svg viewBox="0 0 24 24">
				<path d="M12 21l-8-8a5 5 0 018-6 5 5 0 018 6z"/></svg></button></div></li>`,
			first+i, title, 5+w.random.IntN(200))
	}
}

func (w *shopWriter) printf(format string, args ...any) { fmt.Fprintf(w, format, args...) }

func (w *shopWriter) phrase(length int) string {
	words := make([]string, length)
	for i := range words {
		words[i] = w.words[w.random.IntN(len(w.words))]
	}
	text := strings.Join(words, " ")
	return strings.ToUpper(text[:1]) + text[1:]
}
