package candidates

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/internal/regions"
	"github.com/dowse/dowse/types"
)

func (o *Offer) asksStock() bool { return o.ask.Concepts.Meets(known().stock) }

// takeCountBelow takes the line after a bare label such as "In stock:", where that line is the label's answer.
func (o *Offer) takeCountBelow(at int) bool {
	const longestAnswer = 6
	if !o.asksStock() || at+1 == len(o.lines) || o.lines[at+1].end-o.lines[at+1].start > longestAnswer {
		return false
	}
	label, next := &o.lines[at], &o.lines[at+1]
	const nearest = 2 // a label and its answer are siblings, or nearly
	if next.element.Depth-label.element.CommonAncestor(next.element).Depth > nearest || next.element.Node.Data == "option" {
		return false
	}
	text, tag := o.Page.All[label.start:label.end], cellOf(label.element).Node.Data
	if !strings.HasSuffix(text, ":") && tag != "dt" && tag != "th" && tag != "td" {
		return false
	}
	if state, _ := types.Stock(strings.TrimSuffix(text, ":") + ": 1"); state != types.InStock || digitShare(text) > 0 {
		return false
	}
	m := o.span(next.element, at+1, next.start, next.end)
	value, err := locator.Parse(types.Boolean, m.Text, next.element.Node, o.Locale)
	if err == nil {
		m.Value = value
		o.add(m)
	}
	return err == nil
}

// otherStock returns a test for a yes or a no that is not the stock of the page's own product.
func (o *Offer) otherStock() func(*Mention) bool {
	if !o.asksStock() {
		return nil
	}
	// A pre-order has a buy button too, and data that often says "InStock".
	awaited := o.Locale.Stock == types.IsOnHand && o.states(types.StockState.Awaited) &&
		!o.states(func(state types.StockState) bool { return state == types.InStock })
	return func(m *Mention) bool {
		_, isStock := types.Stock(m.Text)
		return !isStock && !m.named.Or(m.said).Meets(known().stockWords) ||
			awaited && m.Value.Bool || o.isPlain() && o.ofOtherProduct(m)
	}
}

// states reports whether a line of its own, near the main heading, gives a state of stock.
func (o *Offer) states(isMeant func(types.StockState) bool) bool {
	const mostWords = 6
	return slices.ContainsFunc(o.all, func(m *Mention) bool {
		state, _ := types.Stock(m.Text)
		return isMeant(state) && m.Shown() && o.NearSubject(m) && m.start > o.subject.element.Start &&
			strings.Count(m.Text, " ") < mostWords && o.about[m.Element.Index].inside&(link|choice) == 0 && !o.ofOtherProduct(m)
	})
}

// ofOtherProduct reports whether a mention follows a link in a small block that is called a successor or a suggestion.
func (o *Offer) ofOtherProduct(m *Mention) bool {
	const longest, introduction = 400, 12
	if !m.placed() || o.subject.element == nil {
		return false
	}
	for e := m.Element.Parent; e != nil && len(e.Text) < longest && !e.Contains(o.subject.element); e = e.Parent {
		if o.about[e.Index].holds&link == 0 {
			continue
		}
		for _, inner := range o.Page.Elements[e.Index:m.Element.Index] {
			if regions.IsLink(inner) && inner.Text != "" {
				opening := o.vocabulary.Concepts(last(o.wordsIn(e.Start, inner.Start), introduction))
				if opening.Or(o.about[e.Index].concepts).Meets(known().related) {
					return true
				}
				break
			}
		}
	}
	return false
}

// isCount knows a number over 1, which is an answer only right after its label.
func isCount(text string) bool {
	return text != "0" && text != "1" && strings.Trim(text, "0123456789+") == ""
}
