package watch_test

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/dowse/dowse/internal/watchtest"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/types"
	"github.com/dowse/dowse/watch"
)

func events(t *testing.T, s *watch.Service) string {
	var all []string
	for _, entry := range watchtest.History(t, s, "w") {
		all = append(all, fmt.Sprint(entry.Event, entry.Alerts))
	}
	return strings.ReplaceAll(strings.Join(all, " "), "[]", "")
}

func TestACorrectionKeepsTheHistoryAndIsNoChange(t *testing.T) {
	s, site := newService(t), watchtest.NewSite(t)
	withFee := func(price, fee string) string { return watchtest.Product(price) + `<p id="fee">` + fee }
	site.Show(withFee("€100.00", "€4.00"))
	recipe := watchtest.Recipe()
	recipe.Fields[0].Selector = "#fee"
	add(t, s, watch.Spec{URL: site.URL, Recipe: recipe})
	expect(t, s, site, withFee("€100.00", "€5.00"), watch.EventChanged)
	_, err := s.Correct(t.Context(), "w", watchtest.Recipe())
	must(t, err)
	site.Refuse(http.StatusBadGateway)
	expect(t, s, site, "")
	expect(t, s, site, withFee("€100.00", "€6.00"))
	alert := expect(t, s, site, withFee("€90.00", "€6.00"), watch.EventChanged).Alerts[0]
	const want = "first changed failed corrected changed" // and no alert, for there is no target
	if got := events(t, s); got != want || alert.Text != "price: 100.00 EUR → 90.00 EUR" {
		t.Errorf("history %q, want %q; the alert says %q", got, want, alert.Text)
	}
}

func TestChangesAreMadeToTheLatestEditionAndAllOrNone(t *testing.T) {
	s, site := newService(t), watchtest.NewSite(t)
	seen := add(t, s, watch.Spec{URL: site.URL, Recipe: watchtest.Recipe()}).Watch.Edition
	expect(t, s, site, watchtest.Product("€90.00"), watch.EventChanged) // a check is no edit
	_, err := s.Apply(t.Context(), "w", watch.Changes{Edition: seen, Confirm: new(2)})
	must(t, err)
	for want, changes := range map[error]watch.Changes{
		watch.ErrEdited:     {Edition: seen, Confirm: new(3)},
		watch.ErrNoInterval: {Confirm: new(3), Every: new(watch.Duration(0))},
		watch.ErrInvalid:    {Confirm: new(3), RemoveNotify: []string{"ntfy://other"}},
	} {
		if _, err := s.Apply(t.Context(), "w", changes); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	if w, _ := s.Get(t.Context(), "w"); w.Confirm != 2 || w.Edition != seen+1 {
		t.Errorf("edition %d has confirm %d", w.Edition, w.Confirm)
	}
}

func TestARuleThatWillNotFireGetsAWord(t *testing.T) {
	s, site := newService(t), watchtest.NewSite(t)
	add(t, s, watch.Spec{URL: site.URL, Recipe: watchtest.Recipe()})
	for rule, want := range map[string]string{
		"price below €150": "holds already", "price < £50": "in GBP and the page's price is in EUR",
		"price drops 5 USD": "cannot fire", "price < 50": "",
	} {
		w, err := s.Apply(t.Context(), "w", watch.Changes{When: &[]string{rule}})
		must(t, err)
		if got := strings.Join(w.Warnings, ""); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%q gave %q, want %q", rule, got, want)
		}
	}
}

func TestASoldOutPageWithNoPriceIsNoFailure(t *testing.T) {
	withStock := priceWant()
	withStock.Fields = append(withStock.Fields,
		read.Field{Name: "stock", Type: types.Boolean, Ask: "whether it is in stock"})
	for _, want := range []*read.Want{priceWant(), withStock} {
		s, site, truth := newService(t), watchtest.NewSite(t), shop{price: 150}
		site.Show(truth.page())
		add(t, s, watch.Spec{URL: site.URL, Want: want, Plan: watch.Plan{When: []string{"price changes"}}})
		truth.soldOut = true
		for range 4 {
			w := expect(t, s, site, truth.page()).Watch
			if w.Health != watch.OK || !w.SoldOut || !slices.Equal(w.Stale, []string{"price"}) ||
				!strings.Contains(w.Standing(), "last known") {
				t.Fatalf("it is %s with %s: %s", w.Health, w.Standing(), w.Problem)
			}
		}
		truth.soldOut = false
		priceless := strings.NewReplacer(`<span class="price">£150.00</span>`, "",
			`£6.50</span> <span class="stock">In stock`, `£6.50</span> <span class="stock">Sold out`)
		if w := expect(t, s, site, priceless.Replace(truth.page())).Watch; w.Health != watch.Retrying {
			t.Errorf("with another product sold out it is %s", w.Health)
		}
		if w := expect(t, s, site, truth.page()).Watch; w.SoldOut || w.Stale != nil {
			t.Errorf("back in stock it has %s", w.Standing())
		}
	}
}

// showPages shows a list four rows a page, of which one may be refused.
func showPages(site *watchtest.Site, refused int, numbers ...int) {
	site.Handle(func(w http.ResponseWriter, r *http.Request) {
		number, _ := strconv.Atoi(r.FormValue("page"))
		number = max(number, 1)
		if number == refused {
			w.WriteHeader(http.StatusInternalServerError)
		}
		rest := numbers[(number-1)*4:]
		fmt.Fprint(w, list("card", rest[:min(len(rest), 4)]...))
		if len(rest) > 4 {
			fmt.Fprintf(w, `<nav><a rel="next" href="?page=%d">Next</a></nav>`, number+1)
		}
	})
}

func TestAListIsFollowedOverItsPages(t *testing.T) {
	s, site := newService(t), watchtest.NewSite(t)
	changes := func(numbers ...int) string {
		showPages(site, 0, numbers...)
		return expect(t, s, site, "", watch.EventChanged).Watch.LastChange
	}
	showPages(site, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9)
	if got := add(t, s, watch.Spec{URL: site.URL, Items: true}).Watch.Summary(); got != "9 rows" {
		t.Errorf("it has %s", got)
	}
	showPages(site, 2, 1, 2, 3, 4, 5, 6, 7, 8, 9)
	if w := expect(t, s, site, "").Watch; !strings.Contains(w.Problem, "page 2") {
		t.Errorf("with a page refused, the problem is %q", w.Problem)
	}
	if got := changes(1, 2, 3, 4, 5, 6, 7, 8, 10); got != "1 new, 1 gone" {
		t.Errorf("a change on the last page is %q", got)
	}
	_, err := s.Apply(t.Context(), "w", watch.Changes{Pages: new(2)})
	must(t, err)
	expect(t, s, site, "")
	if got := changes(11, 1, 2, 3, 4, 5, 6, 7, 8, 10); got != "1 new" {
		t.Errorf("a row that pushes another past the last page is %q", got)
	}
	if got := changes(11, 1, 3, 4, 5, 6, 7, 8, 10); got != "1 gone" {
		t.Errorf("a row that lets another onto the last page is %q", got)
	}
}
