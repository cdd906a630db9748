package parts

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/survey"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

var reviews = Want{Ask: "reviews", Fields: []Want{{Ask: "author"}, {Kind: types.Date, Ask: "date"}}}

func offerOf(t *testing.T, markup string, want Want) *Offer {
	t.Helper()
	source, _ := page.FromHTML(markup, "")
	p, err := source.Parse()
	if err != nil {
		t.Fatal(err)
	}
	return Gather(evidence.Scene{Survey: survey.New(p, false)}, want)
}

func TestEveryPartHasAllFeaturesAndItsRulesFindItAgain(t *testing.T) {
	markup, err := os.ReadFile("../../testdata/lamp.html")
	if err != nil {
		t.Fatal(err)
	}
	wants := []Want{{Kind: types.Markdown, Ask: "description"}, {Kind: types.Pairs, Ask: "specs"}, reviews}
	for _, want := range wants {
		o, ruled := offerOf(t, string(markup), want), 0
		for _, p := range o.Parts {
			if len(p.Features) != len(FeatureNames()) {
				t.Fatalf("%s has %d features of %d", o.Brief(p), len(p.Features), len(FeatureNames()))
			}
			if rules := o.Rules(p); len(rules) > 0 && o.Run(&rules[0]).Start == p.Start {
				ruled++
			}
		}
		if ruled == 0 || 10*ruled < 9*len(o.Parts) {
			t.Errorf("%s: %d of %d parts have a rule", want.Ask, ruled, len(o.Parts))
		}
	}
}

func TestPartsThatNoElementHoldsAreOffered(t *testing.T) {
	const first = "Wash it by hand in cold water, and dry it flat in the shade."
	const second = "Never iron the print on its front."
	comment := func(name, replies string) string {
		return `<li class="c"><article><b>` + name + `</b><p>Thanks a lot</p></article><ul>` + replies + `</ul></li>`
	}
	care := Want{Kind: types.Markdown, Ask: "care"}
	for name, c := range map[string]struct {
		markup, text string
		want         Want
	}{
		"a section": {
			"<h2>Care</h2><p>" + first + "</p><p>" + second + "</p><h2>Returns</h2><p>None.</p>",
			first + "\n" + second, care,
		},
		"after a bold line": {"<b>Care</b><br>" + first + "<br><b>Returns</b><br>None.", first, care},
		"paragraphs": {
			"<div>By Ada</div><p>" + first + "</p><p>" + second + "</p><div>Share</div>", first + "\n" + second, care,
		},
		"a thread": {
			"<ul>" + comment("Ada", comment("Tom", "")) + "</ul>", "Ada\nThanks a lot\nTom\nThanks a lot", reviews,
		},
	} {
		o := offerOf(t, "<main>"+c.markup+"</main>", c.want)
		if !slices.ContainsFunc(o.Parts, func(p *Part) bool {
			return o.Page.All[p.Start:p.End] == c.text && len(p.Rows) == strings.Count(c.text, "Thanks") &&
				o.Rules(p) != nil
		}) {
			t.Errorf("%s is not offered with a rule", name)
		}
	}
}
