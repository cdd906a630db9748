package heirs_test

import (
	"slices"
	"testing"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/heirs"
	"github.com/dowse/dowse/internal/pagetest"
	"github.com/dowse/dowse/types"
)

const before = `<h1>Mug</h1><p>Our price <b class=now>£15</b> with tax<p>Elsewhere about <i class=rival>£18</i> or more`

func offer(t *testing.T, markup string) *candidates.Offer {
	t.Helper()
	s := candidates.New(pagetest.Parse(t, `<html lang=en-GB>`+markup, ""), candidates.Options{})
	return s.Offer(candidates.Want{Kind: types.Money, Ask: "the price"})
}

// past returns what is known of the price of £15 once it is lost.
func past(t *testing.T) heirs.Past {
	t.Helper()
	o := offer(t, before)
	at := slices.IndexFunc(o.Mentions, func(m *evidence.Mention) bool { return m.Text == "£15" })
	return heirs.Past{Rule: o.Rules(o.Mentions[at], 1)[0].Rule, Portrait: o.Portray(o.Mentions[at:at+1], o.Mentions)}
}

// succession returns the features, by name, of each amount that may succeed.
func succession(t *testing.T, lost heirs.Past, markup string) map[string]map[string]float32 {
	t.Helper()
	o, names := offer(t, markup), heirs.FeatureNames()
	var all []*heirs.Heir
	for _, m := range o.Mentions {
		all = append(all, &heirs.Heir{Mentions: []*evidence.Mention{m}, Probability: 0.3})
	}
	_, q := o.Succession(lost, all, 0.1)
	described := map[string]map[string]float32{}
	for _, option := range q.Options {
		if len(option.Features) != len(names) {
			t.Fatalf("got %d features for %d names", len(option.Features), len(names))
		}
		described[option.Text] = map[string]float32{}
		for i, name := range names {
			described[option.Text][name] = option.Features[i]
		}
	}
	return described
}

func TestAPortraitTellsAValueFromItsRival(t *testing.T) {
	for name, tt := range map[string]struct{ view, markup string }{
		"renamed": {
			"label", `<h1>Mug</h1><div>Elsewhere about <u class=a>£19</u></div><div>Our price <u class=b>£16</u></div>`,
		},
		"reworded": {"markup", `<h1>Mug</h1><p>Others <i class=rival>£19</i><p>Yours for <b class=now>£16</b>`},
	} {
		got := succession(t, past(t), tt.markup)
		own, rival := "+own "+tt.view, "-rival "+tt.view
		if got["£16"][own] != 1 || got["£16"][rival] != 0 || got["£19"][own] != 0 || got["£19"][rival] != 1 {
			t.Errorf("%s: got %v; want the %s of the value at £16 and of the rival at £19", name, got, tt.view)
		}
	}
}

func TestSomeValuesCannotSucceed(t *testing.T) {
	corrected := past(t)
	corrected.Portrait = corrected.Portrait.Rejected()
	for name, tt := range map[string]struct {
		lost   heirs.Past
		markup string
	}{
		"struck out":           {past(t), `<h1>Mug</h1><p>Our price <del>£15</del><p>£18`},
		"only in data":         {past(t), `<h1>Mug</h1><meta itemprop=price content="£15"><p>£18`},
		"rejected by the user": {corrected, before},
	} {
		if got := succession(t, tt.lost, tt.markup); len(got) != 1 || got["£18"] == nil {
			t.Errorf("%s: got the heirs %v; want only £18", name, got)
		}
	}
}

func TestACorrectionIsInherited(t *testing.T) {
	rejected := past(t).Portrait.Rejected()
	var next heirs.Portrait
	next.Inherit(rejected)
	if !next.Corrected || len(next.Rivals) == 0 || !slices.Equal(next.Rivals, rejected.Rivals) {
		t.Errorf("got %+v; want the correction in %+v", next, rejected)
	}
}
