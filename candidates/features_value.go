package candidates

import (
	"math"
	"path"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/types"
)

// magnitude orders amounts, durations and dates. It is evidence, never a result.
func magnitude(v types.Value) float64 {
	switch v.Kind {
	case types.Money, types.Number:
		return float64(v.Amount.CoefficientInt64()) * math.Pow10(int(v.Amount.Exponent()))
	case types.Duration:
		return float64(v.Seconds)
	case types.Date:
		return float64(v.Time.Unix())
	}
	return 0
}

// describeValue adds what a typed value is like.
func (o *Offer) describeValue(r *row, m *Mention) {
	size := magnitude(m.Value)
	counted := o.Kind == types.Money || o.Kind == types.Number || o.Kind == types.Duration
	r.contest("shape fit", o.shapeFit(m))
	r.flag("zero", counted && size == 0)
	r.flag("negative", counted && size < 0)
	r.flag("has decimals", m.Value.Amount.Exponent() < 0)
	r.flag("like a year", o.Kind == types.Number && len(m.Text) == 4 && size > 1900 && size < 2100)
	r.add("size", flag(counted)*float32(math.Round(math.Log1p(math.Abs(size)))))
	// A relative date is poor evidence only beside an exact one.
	r.flag("relative", m.relative && slices.ContainsFunc(o.Mentions, func(other *Mention) bool { return !other.relative && !other.partial }))
	r.flag("partial", m.partial)
	r.flag("joined", m.joined)
	r.flag("fragment", m.fragment)
	r.add("share of element", flag(m.Source == Text)*float32(m.end-m.start)/float32(len(m.Element.Text)+1))

	var lower, higher, sums float32
	if counted && m.placed() || o.Kind == types.Date {
		lower, higher, sums = o.amongNeighbours(m, size)
	}
	r.add("lower neighbours", lower)
	r.add("higher neighbours", higher)
	r.add("sum of neighbours", sums)
	former := m.Element.Struck || m.said.Or(m.named).Meets(known().former)
	r.add("superseded", flag(former && lower > 0)*(1-2*flag(o.ask.Concepts.Meets(known().former))))

	var state types.StockState
	if o.Kind == types.Boolean {
		state, _ = types.Stock(m.Text)
	}
	r.flag("says yes", m.Value.Bool)
	r.flag("states stock", state != 0 && state < types.BuyButton)
	r.flag("buy button", state == types.BuyButton)
	r.flag("restock sign-up", state == types.NotifyMe)
	r.flag("disabled", o.Kind == types.Boolean && locator.IsDisabled(m.Element.Node))

	var foreign, here, file bool
	if from := o.Page.Source.URL; o.Kind == types.URL && from != nil {
		foreign, here = !strings.Contains(m.Value.Text, from.Hostname()), strings.TrimSuffix(m.Value.Text, "/") == strings.TrimSuffix(from.String(), "/")
		file = len(path.Ext(m.Value.Text)) == 4
	}
	r.flag("other site", foreign)
	r.flag("this page", here)
	r.flag("a file", file)
}

// amongNeighbours counts the lower and higher values close to a mention, and
// tells whether it is the sum of two of them, as a total is.
func (o *Offer) amongNeighbours(m *Mention, size float64) (lower, higher, sum float32) {
	const reach, most = 90, 8
	var sizes []float64
	for _, other := range o.Mentions {
		near := other.Shown() && m.placed() && other.start > m.end-reach && other.end < m.start+reach && (other.marked || o.Kind != types.Money)
		if o.Kind == types.Date && !m.placed() {
			near = other.Source == m.Source
		}
		if near && other.Key != m.Key && !other.fragment && len(sizes) < most {
			sizes = append(sizes, magnitude(other.Value))
		}
	}
	for i, other := range sizes {
		lower, higher = lower+flag(other < size), higher+flag(other > size)
		for _, third := range sizes[:i] {
			sum = max(sum, flag(other+third == size))
		}
	}
	return lower, higher, sum
}

// describeText adds what a value is like as words.
func (o *Offer) describeText(r *row, m *Mention) {
	text := m.Text
	if o.Kind == types.URL {
		text = m.Value.Text
	}
	text = text[:min(len(text), longestValue)]
	var ws []lang.Word
	if m.Source == Text {
		ws = o.wordsIn(m.start, m.end)
	} else if o.Kind == types.Text || o.Kind == types.URL {
		ws = o.vocabulary.Read(text)
	}
	own := o.ask.Compare(ws)
	r.add("length", logOf(len(m.Text)))
	r.add("words", float32(min(strings.Count(text, " "), 30)))
	r.add("digits", digitShare(text))
	r.add("capitalised", capitalised(text))
	r.flag("upper case", strings.ToUpper(text) == text)
	r.flag("a sentence", strings.HasSuffix(text, ".") || strings.HasSuffix(text, "?"))
	r.flag("holds a colon", strings.Contains(text, ":"))
	r.flag("holds a separator", strings.Contains(text, " | ") || strings.Contains(text, " - ") || strings.ContainsAny(text, "•·"))
	r.add("commas", float32(min(strings.Count(text, ","), 4)))
	r.flag("several lines", m.Source == Text && strings.Contains(o.Page.All[m.start:m.end], "\n"))
	r.flag("whole element", m.Source == Text && m.start == m.Element.Start && m.end == m.Element.End)
	r.flag("whole line", m.Source == Text && m.start <= o.lines[m.line].start && m.end >= o.lines[m.line].end)
	r.add("children", float32(min(len(m.Element.Children), 5)))
	for _, form := range [...]locator.Form{
		locator.Segment, locator.Labelled, locator.Byline, locator.Code, locator.Measure, locator.Name, locator.Part, locator.Rest,
		locator.Clock, locator.Hours, locator.Noun, locator.Phone, locator.Quoted, locator.Street, locator.Place, locator.Unspaced,
	} {
		r.flag(string(form), m.form == form)
	}
	r.add("own head", o.ask.Cover(own, o.ask.Head))
	r.add("own which", o.ask.Cover(own, o.ask.Which))
	r.add("own precision", own.Precision())
	r.add("common words", o.vocabulary.Known(ws))
	inTitle, ofTitle := o.overlap(ws, o.subject.title)
	inAddress, _ := o.overlap(ws, o.subject.address)
	r.add("in title", inTitle)
	r.add("of title", ofTitle)
	r.flag("ends title", o.endsTitle(m.Text))
	r.add("like subject", o.likeness(ws, o.subject.heading))
	r.add("in address", inAddress)
	var letters string
	if o.Kind == types.Text && len(text) < 60 {
		letters = compact(text)
	}
	r.flag("part of address", len(letters) > 3 && strings.Contains(o.subject.path, letters))
	r.flag("names the site", len(letters) > 2 && o.subject.site != "" && (strings.Contains(letters, o.subject.site) || strings.Contains(o.subject.site, letters)))
}

// describeSurroundings adds what the signs beside a value, or its own text,
// make of it: a price, a share, a date or one end of a range.
func (o *Offer) describeSurroundings(r *row, m *Mention) {
	const reach, longest = 12, 40
	var before, after string
	var isMoney, isDate bool
	if m.Source == Text {
		l := &o.lines[m.line]
		from, to := min(max(l.start, m.start-reach), m.start), max(min(l.end, m.end+reach), m.end)
		before, after = strings.TrimRight(o.Page.All[from:m.start], " "), strings.TrimLeft(o.Page.All[m.end:to], " ")
		if o.Kind == types.Number || o.Kind == types.Text && len(m.Text) < longest {
			isMoney, isDate = o.isPartOf(types.Money, m, from, to), o.isPartOf(types.Date, m, from, to)
		}
	} else if o.Kind == types.Text && len(m.Text) < longest {
		isDate = len(types.Find(types.Date, m.Text, o.Locale)) > 0
	}
	startsWith := func(text string, prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
	}
	low := startsWith(after, "-", "–", "—", "to ", "~") && digitShare(after) > 0
	high := (strings.HasSuffix(before, "-") || strings.HasSuffix(before, "–") || strings.HasSuffix(before, " to")) && (digitShare(before) > 0 || m.labelStart > m.start-5)
	k := known()
	side := flag(o.ask.Concepts.Meets(k.maximum)) - flag(o.ask.Concepts.Meets(k.minimum))
	r.flag("is money", isMoney)
	r.flag("is a date", isDate)
	r.flag("is a share", startsWith(after, "%"))
	r.flag("is a rate", startsWith(after, "/", "per ", "a month", "each"))
	r.flag("is a multiple", strings.HasSuffix(before, "x") || strings.HasSuffix(before, "×") || strings.HasSuffix(before, "x de"))
	r.flag("is a bound", strings.HasSuffix(before, "/") || strings.HasSuffix(before, " of"))
	r.flag("in brackets", strings.HasSuffix(before, "("))
	r.flag("is added", strings.HasSuffix(before, "+") || strings.HasSuffix(before, "-") && !high)
	r.add("end of a range", flag(high)-flag(low))
	r.add("asked end of a range", side*(flag(high)-flag(low)))
}

// isPartOf reports whether most of a mention reads as another type.
func (o *Offer) isPartOf(kind types.Kind, m *Mention, from, to int) bool {
	return slices.ContainsFunc(types.Find(kind, o.Page.All[from:to], o.Locale), func(match types.Match) bool {
		shared := min(from+match.End, m.end) - max(from+match.Start, m.start)
		return 2*shared >= m.end-m.start && (match.Marked || kind != types.Money)
	})
}
