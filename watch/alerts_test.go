package watch_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/dowse/dowse/internal/watchtest"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/types"
	"github.com/dowse/dowse/watch"
)

// A design writes a product page. In its templates, {price} and the like stand for the parts.
type design struct{ page, price, stock, button string }

var designs = []design{
	{
		`<header><a href="/">Tarn Outdoor</a> <a href="/basket">Basket: £0.00</a></header><main><h1>Ridge 2 tent</h1>
		<div id="buybox">{price}{extra}{stock}{button}<p class="delivery">Delivery: <span class="fee">£4.95</span></p>
		</div>{about}{others}</main>`,
		`<p><span class="price">{}</span>{beside}</p>`,
		`<p class="stock">{}</p>`,
		`<button class="add">Add to basket</button>`,
	},
	{
		`<nav><a href="/">Tarn Outdoor</a></nav><div class="pdp"><h1 class="pdp-title">Ridge 2 tent</h1>
		<section class="pdp-offer">
		{price}{extra}{button}{stock}<small>Delivery £4.95</small></section>{about}</div><aside>{others}</aside>`,
		`<div class="pdp-cost"><strong class="amount">{}</strong>{beside}</div>`,
		`<div class="avail">{}</div>`,
		`<button>Add to cart</button>`,
	},
	{
		`<div class="x91ka"><a href="/">Tarn Outdoor</a></div><div class="x0d7f"><h1>Ridge 2 tent</h1>
		<div class="x77b2">
		{price}{stock}{extra}{button}</div>{about}{others}</div>`,
		`<div class="x3c1e"><span class="x5aa0">{}</span>{beside}</div>`,
		`<div class="x8e44">{}</div>`,
		`<button class="x2f90">Buy now</button>`,
	},
}

// Amounts under the price that a shop may put by it, in the price's own markup.
var extras = []string{"", "or 3 payments of {} ", "Tent care plan {}", "Footprint, sold separately: {}"}

var outages = []string{
	`<title>Tarn Outdoor</title><h1>We'll be back soon</h1><p>Orders over £20.00 will ship as usual.`,
	`<title>Tarn Outdoor</title><h1>Un instant, s'il vous plaît</h1>`,
	`<title>Ridge 2 tent</title><h1>Hold tight</h1><p>There are 41 people ahead of you.`,
}

const others = `<section class="related"><h2>You may also like</h2>
<div><a href="/p/mat">Sleeping mat</a> <span class="price">£34.00</span> <span class="stock">In stock</span></div>
<div><a href="/p/pegs">Tent pegs</a> <span class="price">£6.50</span> <span class="stock">In stock</span></div>
<div><a href="/p/lamp">Camp lamp</a> <span class="price">£18.00</span> <span class="stock">In stock</span></div>
</section>`

// A shop is the truth about one product.
type shop struct {
	design, extra           int
	price, sale, saleStyle  int // sale is 0 outside of one
	soldOut                 bool
	keepsButton, keepsPrice bool
}

// change makes one thing happen, and says what.
func (s *shop) change(random *rand.Rand) string {
	switch what := []string{"redesign", "new price", "sale", "stock", "extra"}[random.IntN(5)]; what {
	case "redesign":
		s.design = random.IntN(len(designs))
	case "new price":
		s.price, s.sale = 120+random.IntN(80), 0
	case "sale":
		s.sale, s.saleStyle = (90+random.IntN(20))*random.IntN(2), random.IntN(2)
	case "stock":
		s.soldOut, s.keepsButton, s.keepsPrice = !s.soldOut, random.IntN(2) == 0, random.IntN(2) == 0
	case "extra":
		s.extra = random.IntN(len(extras))
	}
	return fmt.Sprintf("%+v", *s)
}

// shownPrice is 0 where the page shows none.
func (s *shop) shownPrice() int {
	switch {
	case s.soldOut && !s.keepsPrice:
		return 0
	case s.sale > 0:
		return s.sale
	}
	return s.price
}

func (s *shop) page() string {
	d := designs[s.design]
	amount := func(pounds int) string { return fmt.Sprintf("£%d.00", pounds) }
	line := func(value, beside string) string {
		return strings.NewReplacer("{}", value, "{beside}", beside).Replace(d.price)
	}
	price, extra, stock, button := line(amount(s.price), ""), "", "In stock", d.button
	switch {
	case s.shownPrice() == 0:
		price = ""
	case s.sale > 0 && s.saleStyle == 0:
		price = line(amount(s.sale), " <del>"+amount(s.price)+"</del>")
	case s.sale > 0:
		price = line(amount(s.price), ` <b class="offer">Now `+amount(s.sale)+"</b>")
	}
	if s.extra > 0 {
		extra = "<p>" + strings.Replace(extras[s.extra], "{}", `<span class="price">£39.00</span>`, 1) + "</p>"
	}
	if s.soldOut {
		stock = "Out of stock"
		if !s.keepsButton {
			button = ""
		}
	}
	return `<!doctype html><html lang="en-GB"><title>Ridge 2 tent | Tarn Outdoor</title>` + strings.NewReplacer(
		"{price}", price, "{extra}", extra, "{button}", button, "{others}", others,
		"{stock}", strings.Replace(d.stock, "{}", stock, 1),
		"{about}", `<h2>About it</h2><p>A light tent for two that goes up in five minutes and stands a storm. `+
			`It has two doors, two porches and a floor that needs no groundsheet.</p>`,
	).Replace(d.page)
}

// interrupt has the site fail in some way.
func interrupt(site *watchtest.Site, random *rand.Rand) {
	switch way := random.IntN(len(outages) + 2); way {
	case len(outages):
		site.Refuse(http.StatusInternalServerError)
	case len(outages) + 1:
		site.Handle(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path != "/" {
				http.Redirect(w, r, "/", http.StatusFound)
				return
			}
			fmt.Fprint(w, `<title>Tarn Outdoor</title><main><h1>Deal of the day</h1>
				<div id="buybox"><p><span class="price">£12.00</span></div></main>`)
		})
	default:
		site.Show(outages[way])
	}
}

func TestAWatchAlertsJustWhenTheTruthChanges(t *testing.T) {
	const steps = 25
	for seed := range uint64(watchtest.Size("DOWSE_SHOP_SEEDS", 12)) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			random, site, service := rand.New(rand.NewPCG(seed, 14)), watchtest.NewSite(t), newService(t)
			truth := shop{design: random.IntN(len(designs)), price: 150}
			site.Show(truth.page())
			want := priceWant()
			stock := read.Field{Name: "stock", Type: types.Boolean, Ask: "whether it is in stock"}
			want.Fields = append(want.Fields, stock)
			add(t, service, watch.Spec{URL: site.URL + "/p/ridge-2-tent", Want: want})
			knownPrice, knownSoldOut, story := truth.price, false, []string{fmt.Sprintf("%+v", truth)}
			for range steps {
				story = append(story, truth.change(random))
				var changed []string
				site.Show(truth.page())
				if random.IntN(6) == 0 {
					interrupt(site, random)
					story[len(story)-1] += " behind an outage"
				} else {
					if price := truth.shownPrice(); price != 0 && price != knownPrice {
						knownPrice, changed = price, append(changed, "price")
					}
					if truth.soldOut != knownSoldOut {
						knownSoldOut, changed = truth.soldOut, append(changed, "stock")
					}
				}
				outcome, err := service.Check(t.Context(), "w")
				must(t, err)
				known := outcome.Watch.Shape().Fields[0].Text(outcome.Watch.Last.Typed)
				told := changedFields(outcome)
				if !slices.Equal(told, changed) || known != fmt.Sprintf("%d.00 GBP", knownPrice) {
					lastSteps := strings.Join(story[max(len(story)-4, 0):], "\n")
					t.Fatalf("alerted of %v with the price %s, want %v and %d; read %v %v after\n%s",
						told, known, changed, knownPrice, outcome.Result.Typed, outcome.Result.Reasons, lastSteps)
				}
			}
		})
	}
}

func changedFields(outcome watch.Outcome) (names []string) {
	for _, alert := range outcome.Alerts {
		if alert.Event == watch.EventChanged {
			names = append(names, alert.Changed...)
		}
	}
	return names
}

func TestLinksThatOnlyTrackTheVisitorAreNoNewRows(t *testing.T) {
	list := func(suffix string, ids ...int) string {
		markup := `<title>Tents</title><h1>Tents</h1><ul>`
		for _, id := range ids {
			markup += fmt.Sprintf(`<li class="tent"><h2><a href="/p?id=%d&%s">Ridge tent, model %[1]d</a></h2>
				<p class="price">£%[1]d0.00</p></li>`, id, suffix)
		}
		return markup
	}
	site, service := watchtest.NewSite(t), newService(t)
	site.Show(list("PHPSESSID=a1&utm_source=x", 1, 2, 3, 4))
	add(t, service, watch.Spec{URL: site.URL, Items: true})
	expect(t, service, site, list("fbclid=9&PHPSESSID=b2", 1, 2, 3, 4))
	outcome := expect(t, service, site, list("sid=c3a09f1e77b24d5c8", 1, 2, 3, 4, 5), watch.EventChanged)
	if rows := outcome.Alerts[0].Rows; len(rows) != 1 {
		t.Errorf("got %d changed rows, want the new one", len(rows))
	}
}
