package web_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/dowse/dowse/internal/watchtest"
)

const priceCard = "[aria-label=price] "

// points clicks with the mouse on a place of the page in the picture.
func (u *user) points(x, y float64) {
	u.Helper()
	u.sees(".prompt", "Click on")
	var left, top float64
	_, err := fmt.Sscanf(u.eval(`((image, canvas) => {
		const scale = image.width / image.naturalWidth;
		canvas.scrollTo(%f * scale - 100, %f * scale - 100);
		canvas.scrollIntoView();
		const { left, top } = image.getBoundingClientRect();
		return [left + %[1]f * scale, top + %[2]f * scale];
	})(document.querySelector(".stage img"), document.querySelector(".canvas"))`, x, y), "%f,%f", &left, &top)
	u.must(err)
	u.must(chromedp.Do(u.tab, chromedp.MouseClickXY(left, top)))
}

// seesBox waits until the first box of a field is within the view of the picture's frame.
func (u *user) seesBox(field string) {
	u.Helper()
	u.finds(fmt.Sprintf(`((box, view) => !!box && box.top >= view.top && box.bottom <= view.bottom &&
		box.left >= view.left && box.left < view.right)(...["[data-field=%s]", ".canvas"].map(
		(css) => document.querySelector(css)?.getBoundingClientRect()))`, field), "true")
}

// withFee is the shop with another amount at a known place.
func withFee(t *testing.T) string {
	return shop(t, "</main>", `<b class="wrap" style="position:absolute;left:1000px;top:500px">€2.75</b></main>`)
}

func TestEveryWayToCorrectAPick(t *testing.T) {
	for _, width := range []int64{desktop, smallest} {
		t.Run(fmt.Sprint(width), func(t *testing.T) { correctsInEveryWay(newUser(t, width)) })
	}
}

func correctsInEveryWay(u *user) {
	u.site.Show(withFee(u.T))
	u.open("#token=" + token)
	u.reads(u.site.URL + "/p/orvane-kettle")
	u.sees(priceCard+".typed", "59.90 EUR")
	u.sees(priceCard+".gauge", "%")
	u.seesBox("name")
	u.finds("document.querySelector('.stage img').width >= 600", "true") // and so can be read
	u.looks(fmt.Sprint("read-at-", u.width))

	u.clicks(priceCard+"summary", "Pick again")
	u.clicks(priceCard+".candidate", "4.95 EUR")
	u.downloads("Recipe", "recipe.json", ".fee") // while the pick is still under way
	u.sees(priceCard+".pill", "your pick")
	u.clicks(priceCard+"button", "Click on the picture")
	u.points(1020, 515)
	u.sees(priceCard+".typed", "2.75 EUR")
	u.seesBox("price")
	u.types(priceCard+"input", "€1.11")
	u.clicks(priceCard+"button", "Use")
	u.sees(priceCard+"[role=alert]", "copy it from the page")
	u.looks(fmt.Sprint("corrected-at-", u.width))
	u.types(priceCard+"input", "€44.90")
	u.clicks(priceCard+"button", "Use")
	u.sees(priceCard+".typed", "44.90 EUR")
	u.chooses(priceCard+"select", "Selector")
	u.types(priceCard+"input", ".fee")
	u.clicks(priceCard+"button", "Use")
	u.sees(priceCard+".typed", "4.95 EUR")
	u.clicks("[aria-label=available] summary", "Pick again")
	u.clicks("[aria-label=available] button", "None of these")
	u.sees("[aria-label=available] p", "does not hold it")

	u.types("#watch-name", "my kettle")
	u.types("#when", "price < 3")
	hits := u.site.Hits()
	u.clicks("button", "Read the page") // which recalls the stored recipe
	watchtest.Eventually(u, "the page is read again", func() bool { return u.site.Hits() > hits })
	u.sees(priceCard+".typed", "4.95 EUR")
	u.sees("[aria-label=available] p", "does not hold it")
	u.has("#watch-name", "my kettle")
	u.has("#when", "price < 3")

	u.reloads()
	u.has("#url", u.site.URL+"/p/orvane-kettle")
	u.sees(priceCard+".typed", "4.95 EUR")
	u.eval(`sessionStorage["dowse-reading"] = sessionStorage["dowse-reading"].replace(/"id":"/, '"id":"gone')`)
	u.reloads()
	u.sees(priceCard+".typed", "4.95 EUR")
	u.clicks("button", "Save as a watch")
	u.sees("dd", "4.95 EUR")
	u.clicks("nav a", "Watches")
	u.clicks("a", "New watch")
	u.has("#url", "")
	u.seesNo("#watch-name, .found")
}

func TestASlowOrFailedReadMisleadsNobody(t *testing.T) {
	u := newUser(t, phone)
	asked, abandoned := make(chan bool, 4), make(chan bool, 4)
	u.site.Handle(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/slow":
			asked <- true
			<-r.Context().Done()
			abandoned <- true
		case "/500", "/503":
			w.WriteHeader(map[string]int{"/500": 500, "/503": 503}[r.URL.Path])
		case "/members":
			w.WriteHeader(http.StatusUnauthorized)
		case "/old/orvane-kettle":
			http.Redirect(w, r, "/p/orvane-kettle", http.StatusFound)
		default:
			fmt.Fprint(w, shop(t))
		}
	})
	u.open("#token=" + token)
	for address, want := range map[string]string{
		u.site.URL + "/500": "answered 500", u.site.URL + "/503": "answered 503",
		u.site.URL + "/members": "give its cookies", "http://" + watchtest.FreeAddress(t): "cannot be reached",
		strings.Replace(u.site.URL, "127.0.0.1", "localhost", 1): "whoever runs this server",
	} {
		u.reads(address)
		said := u.eval("%s.textContent", u.sees("[role=alert]", want))
		if strings.Contains(said, " --") || strings.Contains(said, "tcp") {
			t.Errorf("%s says %q", address, said)
		}
	}

	u.reads(u.site.URL + "/slow")
	<-asked
	u.clicks("button", "Cancel")
	<-abandoned
	u.seesNo("[role=alert], .found")
	u.clicks("button", "Read the page")
	<-asked
	u.types("#url", u.site.URL+"/old/orvane-kettle")
	u.eval("document.querySelector('#url').form.requestSubmit()")
	<-abandoned
	u.sees(priceCard+".typed", "59.90 EUR")
	u.sees(".found .notice", "led on to "+u.site.URL+"/p/orvane-kettle")
}

// colourAt is script for the colour of the picture at a place, as three bits.
const colourAt = `((image, canvas) => (canvas.drawImage(image, -%d, -%d), [...canvas.getImageData(0, 0, 1, 1).data]
	.slice(0, 3).map((part) => +(part > 127)).join("")))(document.querySelector(".stage img"),
	document.createElement("canvas").getContext("2d"))`

func TestThePictureIsOfTheLoadThatWasReadAndNothingCoversIt(t *testing.T) {
	u := newUser(t, desktop)
	const dialog = `<div style="position:fixed;inset:0;background:#000"></div><div role="dialog" ` +
		`style="position:fixed;left:0;top:0;width:500px;height:300px;background:#f00">We use cookies</div>`
	var served atomic.Bool
	held, release := make(chan bool, 1), make(chan bool)
	u.site.Handle(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/late.css":
			held <- true
			<-release
		case "/late":
			fmt.Fprint(w, `<link rel="stylesheet" href="/late.css">`, watchtest.Product("€1.00"))
		case "/style.css":
			w.Header().Set("Content-Type", "text/css")
			fmt.Fprint(w, "body { background: #0f0; padding-top: 3000px }")
		case "/scripted":
			fmt.Fprint(w, `<link rel="stylesheet" href="/style.css">`, watchtest.Product(""), dialog,
				`<script>price.textContent = "€70.00"</script>`)
		case "/served":
			if !served.Swap(true) { // a second load would find no page
				fmt.Fprint(w, `<link rel="stylesheet" href="/style.css">`, watchtest.Product("€100.00"), dialog)
			}
		}
	})
	seesTheTallGreenPage := func(price string) {
		u.sees(priceCard+".typed", price)
		u.seesBox("name")
		u.finds(fmt.Sprintf(colourAt, 100, 100), "010")
	}
	u.open("#token=" + token)
	u.reads(u.site.URL + "/late")
	<-held
	u.clicks("summary", "How to reach")
	u.clicks("label", "Render it")
	u.reads(u.site.URL + "/scripted")
	u.sees(priceCard+".typed", "70.00 EUR")
	close(release)
	seesTheTallGreenPage("70.00 EUR")
	u.clicks("label", "Render it")
	u.reads(u.site.URL + "/served")
	seesTheTallGreenPage("100.00 EUR")
}

// lamps lists some lamps four a page, each with a page of its own.
func lamps(prices ...int) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var number int
		if _, err := fmt.Sscanf(r.URL.Path, "/lamp/%d", &number); err == nil {
			fmt.Fprint(w, watchtest.Product(fmt.Sprintf("€%d.00", prices[number])))
			return
		}
		_, _ = fmt.Sscan(r.FormValue("from"), &number) // the first page has none
		fmt.Fprint(w, `<html lang="en"><title>Lamps</title><body style="font:20px sans-serif"><main><h1>Lamps</h1>`)
		for i := number; i < min(number+4, len(prices)); i++ {
			fmt.Fprintf(w, `<div class="lamp" style="position:absolute;top:%dpx"><h2 style="margin:0">`+
				`<a href="/lamp/%d">Reading lamp %c</a></h2><span class="price">€%d.00</span> `+
				`<i class="maker" style="position:absolute;left:400px;top:0;width:200px">Maker %[3]c</i></div>`,
				100+i%4*100, i, 'A'+i, prices[i])
		}
		if number+4 < len(prices) {
			fmt.Fprintf(w, `</main><nav><a rel="next" href="/lamps?from=%d">Next</a></nav>`, number+4)
		}
	}
}

func TestAListWithColumnsOfOnesOwnIsDownloadedAndWatched(t *testing.T) {
	u := newUser(t, desktop)
	u.site.Handle(lamps(20, 21, 22, 23, 24, 25))
	u.open("#token=" + token)
	u.clicks("label", "List")
	for i, column := range [][2]string{{"title", "text"}, {"price", "money"}, {"extra", "text"}} {
		u.clicks("button", "Add a column")
		row := fmt.Sprintf("#columns > div > .fields > :nth-child(%d) > ", i+1)
		u.types(row+"input", column[0])
		u.chooses(row+"select", column[1])
	}
	u.reads(u.site.URL + "/lamps")
	u.sees(".found strong", "4 rows on the first page")
	u.seesBox("price")
	u.clicks("[aria-label=extra] summary", "Pick again")
	u.clicks("[aria-label=extra] button", "Click on the picture")
	u.points(430, 210)
	u.sees(".found tr:last-child td", "Maker D")
	u.looks("list")
	u.downloads("CSV", "rows.csv", "\uFEFFtitle,price,price_currency,extra", "Reading lamp D,23.00,EUR,Maker D")

	u.clicks("button", "Save as a watch")
	u.sees("#latest h2", "6 rows")
	u.site.Handle(lamps(20, 21, 22, 23, 19, 25, 26))
	u.clicks("button", "Check now")
	u.sees("#change h2", "1 new, 1 changed")
	u.sees("#change del", "24.00 EUR")
	u.sees("#change tr:last-child", "Reading lamp G")
	u.looks("list-watch")
}

func TestNestedRecordsAreReadCorrectedAndWatched(t *testing.T) {
	u := newUser(t, desktop)
	u.site.Show(shop(t, "</main>", kettleParts))
	u.open("#token=" + token)
	for i, field := range [][3]string{
		{"description", "markdown", "the product's description"}, {"specs", "pairs", "the specifications"},
		{"variants", "record[]", "each variant"},
	} {
		row := fmt.Sprintf("#fields > div > .fields > :nth-child(%d) > ", i+1)
		u.types(row+"input", field[0])
		u.chooses(row+"select", field[1])
		u.types(row+".ask", field[2])
	}
	u.types(".nest:not([hidden]) input", "colour")
	u.clicks("button", "Add a field inside it")
	u.types(".nest .field:nth-child(2) input", "price")
	u.chooses(".nest .field:nth-child(2) select", "money")
	u.reads(u.site.URL + "/p/orvane-kettle")
	u.sees("[aria-label=specs] dd", "0.9 l")
	u.sees("[aria-label=description] .prose", "gooseneck")
	u.sees("[aria-label=variants] td", "64.90 EUR")
	const inner = `[aria-label="variants.price"] `
	u.clicks(inner+"summary", "Pick again")
	u.clicks(inner+".candidate", "84.90 EUR")
	u.sees("[aria-label=variants] td", "84.90 EUR")
	u.chooses(inner+"select", "Selector")
	u.types(inner+"input", ".now")
	u.clicks(inner+"button", "Use")
	u.sees("[aria-label=variants] td", "64.90 EUR")
	u.sees(".stage [data-field='variants.price']", "")
	u.looks("nested")

	u.clicks("button", "Save as a watch")
	u.sees(".tiles td", "Copper")
	u.site.Show(strings.NewReplacer("64.90", "61.00", "0.9 l", "1.0 l", "steady", "slow").
		Replace(shop(t, "</main>", kettleParts)))
	u.clicks("button", "Check now")
	u.sees(".passage", "variants: Copper, 64.90 61.00 EUR")
	u.sees(".passage", "specs: Capacity: 0.9 1.0 l")
	u.sees(".passage", "pours a steady slow stream")
	u.looks("nested-watch")
}

const kettleParts = `<section class="description"><h2>Description</h2>
<p>Its gooseneck spout pours a steady stream just where you want it, and the handle stays cool in your hand.
<p>The body is <b>brushed steel</b>, and works on gas, electric and induction hobs alike.</section>
<h2>Specifications</h2><table class="specs"><tr><th>Capacity<td>0.9 l<tr><th>Weight<td>620 g
<tr><th>Material<td>Steel<tr><th>Height<td>15 cm</table>
<h2>Variants</h2><table class="variants"><thead><tr><th>Colour<th>Price<th>List price<tbody>
<tr><td>Slate<td class="now">€59.90<td>€79.90<tr><td>Copper<td class="now">€64.90<td>€84.90
<tr><td>Cream<td class="now">€62.50<td>€82.50</table></main>`
