package candidates

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// A model is shown the mentions with the best rough scores, and only a few of each value.
const (
	mostMentions = 120
	mostPerValue = 8
)

func (o *Offer) isExample(m *Mention) bool {
	if m.Members != nil {
		return slices.ContainsFunc(m.Members, o.isExample)
	}
	if m.Text == o.Example || o.Kind == types.Text && evidence.TextKey(m.Text) == evidence.TextKey(o.Example) {
		return true
	}
	value, err := types.Parse(o.Kind, o.Example, o.Locale)
	return err == nil && m.Key == evidence.KeyOf(value)
}

func (o *Offer) shortlist(all []*Mention) {
	taken, most, perValue := map[uint64]int{}, mostMentions, mostPerValue
	if o.Kind == types.Text && (!o.IsPlain() || o.Asked.Shape == "") {
		most, perValue = 2*most, perValue/2 // any text of the page could be meant
	}
	if o.Kind == types.Boolean {
		perValue = mostMentions / 4
	}
	for _, rank := range byRoughScore(all) {
		if len(o.Mentions) == most {
			break
		}
		if m := all[rank.index]; taken[m.Key] < perValue && o.settle(m) {
			taken[m.Key]++
			o.Mentions = append(o.Mentions, m)
		}
	}
}

type rank struct {
	score float32
	index int32
}

// byRoughScore sorts the mentions' indexes, best first. That is several times quicker than a stable sort of mentions.
func byRoughScore(all []*Mention) []rank {
	ranks := make([]rank, len(all))
	for i, m := range all {
		ranks[i] = rank{m.RoughScore, int32(i)}
	}
	slices.SortFunc(ranks, func(a, b rank) int {
		if a.score == b.score {
			return int(a.index - b.index)
		}
		return cmp.Compare(b.score, a.score)
	})
	return ranks
}

// settle gives a text mention its clues and its value, which most of them never need.
func (o *Offer) settle(m *Mention) bool {
	o.Complete(m)
	for _, member := range m.Members {
		o.settle(member)
	}
	if o.Kind != types.Text || m.Source != Text {
		return true
	}
	var err error
	m.Text = page.Line(m.Text)
	m.Value, err = locator.Parse(types.Text, m.Text, m.Element.Node, o.Locale)
	isWording := func(r rune) bool { return r >= '0' && r != '|' && r != ':' }
	return err == nil && (evidence.IsPriceBand(m.Text) || strings.ContainsFunc(m.Text, isWording))
}

// recallLookalikes adds the mentions that stand as the portrayed value did, however low their rough score.
func (o *Offer) recallLookalikes(all []*Mention) {
	const most = 6
	full := len(o.Mentions) + most
	for _, m := range all {
		if len(o.Mentions) < full && o.StandsAs(o.Like, m) && !slices.Contains(o.Mentions, m) && o.settle(m) {
			o.Mentions = append(o.Mentions, m)
		}
	}
}
