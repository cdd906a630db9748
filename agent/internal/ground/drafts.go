package ground

import (
	"cmp"
	"slices"
)

// Every claim has this cost, so that none is made for words that are explained as well without it.
const claimCost = 0.15

// A draft is some claims that do not clash.
type draft struct {
	claims []*Claim
	own    Set
	credit credit
	score  float32
}

// weigh finds the sets of claims that together explain the most, and returns the best first.
func (r *Request) weigh(p Place, base credit, claims []Claim) (readings []Reading) {
	const width, mostReadings = 60, 8
	slices.SortStableFunc(claims, func(a, b Claim) int { return cmp.Compare(b.credit.sum(), a.credit.sum()) })
	drafts := []*draft{{credit: base, score: base.sum()}}
	for i := range claims[:min(len(claims), 4*width)] {
		for _, d := range drafts {
			if next := d.with(&claims[i]); next != nil {
				drafts = append(drafts, next)
			}
		}
		slices.SortStableFunc(drafts, func(a, b *draft) int { return cmp.Compare(b.score, a.score) })
		drafts = drafts[:min(len(drafts), width)]
	}
	for _, d := range drafts[:min(len(drafts), mostReadings)] {
		g := r.judge(p, &d.credit, d.score)
		for _, c := range d.claims {
			g.Claims = append(g.Claims, *c)
			g.Claims[len(g.Claims)-1].Words &^= d.own &^ c.own
		}
		slices.SortStableFunc(g.Claims, func(a, b Claim) int { return a.Control.Number - b.Control.Number })
		g.Torn = slices.ContainsFunc(drafts, func(other *draft) bool {
			return max(d.score-other.score, other.score-d.score) < tie && len(other.claims) == len(d.claims) &&
				!other.isLike(d)
		})
		readings = append(readings, g)
	}
	return readings
}

func (d *draft) isLike(other *draft) bool {
	return !slices.ContainsFunc(d.claims, func(c *Claim) bool {
		isTwin := func(twin *Claim) bool { return twin.Control == c.Control && twin.Value == c.Value }
		return !slices.ContainsFunc(other.claims, isTwin)
	})
}

// with returns the draft with one more claim, or nil if they clash or it explains nothing more.
func (d *draft) with(c *Claim) *draft {
	if c.own&d.own != 0 || slices.ContainsFunc(d.claims, func(other *Claim) bool { return other.key == c.key }) {
		return nil
	}
	next := &draft{claims: append(slices.Clip(d.claims), c), own: d.own | c.own, credit: d.credit}
	next.credit.merge(&c.credit)
	for _, each := range next.claims {
		// A word is a value or names a field, and never both.
		for i := range each.own.all() {
			next.credit[i] = each.credit[i]
		}
		next.score += each.bonus - claimCost
	}
	next.score += next.credit.sum()
	if next.score <= d.score-claimCost {
		return nil
	}
	return next
}
