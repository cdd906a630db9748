package features

import (
	"math"
	"path"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/internal/survey"
	"github.com/dowse/dowse/types"
)

// describeValue adds what a typed value is like.
func (d describer) describeValue(r *Row, m *evidence.Mention) {
	size := evidence.Magnitude(m.Value)
	counted := d.Kind == types.Money || d.Kind == types.Number || d.Kind == types.Duration
	r.Contest("shape fit", d.ShapeFit(m))
	r.Flag("zero", counted && size == 0)
	r.Flag("negative", counted && size < 0)
	r.Flag("has decimals", m.Value.Amount.Exponent() < 0)
	r.Flag("like a year", d.Kind == types.Number && len(m.Text) == 4 && size > 1900 && size < 2100)
	r.Add("size", measure.Flag(counted)*float32(math.Round(math.Log1p(math.Abs(size)))))
	// A relative date is poor evidence only beside an exact one.
	isExact := func(other *evidence.Mention) bool { return !other.Relative && !other.Partial }
	r.Flag("relative", m.Relative && slices.ContainsFunc(d.Mentions, isExact))
	r.Flag("partial", m.Partial)
	r.Flag("joined", m.Joined)
	r.Flag("fragment", m.Fragment)
	length := measure.Flag(m.Source == evidence.Text) * float32(m.End-m.Start)
	r.Add("share of element", length/float32(len(m.Element.Text)+1))

	var lower, higher, sums float32
	if counted && m.Placed() || d.Kind == types.Date {
		lower, higher, sums = d.amongNeighbours(m, size)
	}
	r.Add("lower neighbours", lower)
	r.Add("higher neighbours", higher)
	r.Add("sum of neighbours", sums)
	former := m.Element.Struck || m.Called().Meets(survey.Known().Former)
	r.Add("superseded", measure.Flag(former && lower > 0)*d.formerSign())

	var state types.StockState
	if d.Kind == types.Boolean {
		state, _ = types.Stock(m.Text)
	}
	r.Flag("says yes", m.Value.Bool)
	r.Flag("states stock", state != 0 && state < types.BuyButton)
	r.Flag("buy button", state == types.BuyButton)
	r.Flag("restock sign-up", state == types.NotifyMe)
	r.Flag("disabled", d.Kind == types.Boolean && locator.IsDisabled(m.Element.Node))

	var foreign, here, file bool
	if from := d.Page.Source.URL; d.Kind == types.URL && from != nil {
		foreign = !strings.Contains(m.Value.Text, from.Hostname())
		here = strings.TrimSuffix(m.Value.Text, "/") == strings.TrimSuffix(from.String(), "/")
		file = len(path.Ext(m.Value.Text)) == 4
	}
	r.Flag("other site", foreign)
	r.Flag("this page", here)
	r.Flag("a file", file)
}

// amongNeighbours counts the lower and higher values close to a mention, and
// tells whether it is the sum of two of them, as a total is.
func (d describer) amongNeighbours(m *evidence.Mention, size float64) (lower, higher, sum float32) {
	const reach, most = 90, 8
	var sizes []float64
	for _, other := range d.Mentions {
		inReach := m.Placed() && other.Start > m.End-reach && other.End < m.Start+reach
		near := inReach && other.Shown() && (other.Marked || d.Kind != types.Money)
		if d.Kind == types.Date && !m.Placed() {
			near = other.Source == m.Source
		}
		if near && other.Key != m.Key && !other.Fragment && len(sizes) < most {
			sizes = append(sizes, evidence.Magnitude(other.Value))
		}
	}
	for i, other := range sizes {
		lower, higher = lower+measure.Flag(other < size), higher+measure.Flag(other > size)
		for _, third := range sizes[:i] {
			sum = max(sum, measure.Flag(other+third == size))
		}
	}
	return lower, higher, sum
}

// describeText adds what a value is like as words.
func (d describer) describeText(r *Row, m *evidence.Mention) {
	text := m.Text
	if d.Kind == types.URL {
		text = m.Value.Text
	}
	text = text[:min(len(text), evidence.LongestValue)]
	var ws []lang.Word
	if m.Source == evidence.Text {
		ws = d.WordsIn(m.Start, m.End)
	} else if d.Kind == types.Text || d.Kind == types.URL {
		ws = d.Vocabulary.Read(text)
	}
	own := d.Asked.Compare(ws)
	r.Add("length", measure.LogOf(len(m.Text)))
	r.Add("words", float32(min(strings.Count(text, " "), 30)))
	r.Add("digits", measure.DigitShare(text))
	r.Add("capitalised", measure.Capitalised(text))
	r.Flag("upper case", strings.ToUpper(text) == text)
	r.Flag("a sentence", strings.HasSuffix(text, ".") || strings.HasSuffix(text, "?"))
	r.Flag("holds a colon", strings.Contains(text, ":"))
	r.Flag("holds a separator", measure.HoldsAny(text, " | ", " - ", "•", "·"))
	r.Add("commas", float32(min(strings.Count(text, ","), 4)))
	r.Flag("several lines", m.Source == evidence.Text && strings.Contains(d.Page.All[m.Start:m.End], "\n"))
	r.Flag("whole element", m.Source == evidence.Text && m.Start == m.Element.Start && m.End == m.Element.End)
	r.Flag("whole line", m.Source == evidence.Text && m.Start <= d.Lines[m.Line].Start && m.End >= d.Lines[m.Line].End)
	r.Add("children", float32(min(len(m.Element.Children), 5)))
	for _, form := range [...]locator.Form{
		locator.Segment, locator.Labelled, locator.Byline, locator.Code, locator.Measure, locator.Name,
		locator.Part, locator.Rest, locator.Clock, locator.Hours, locator.Noun, locator.Phone,
		locator.Quoted, locator.Street, locator.Place, locator.Unspaced,
	} {
		r.Flag(string(form), m.Form == form)
	}
	r.Add("own head", d.Asked.Cover(own, d.Asked.Head))
	r.Add("own which", d.Asked.Cover(own, d.Asked.Which))
	r.Add("own precision", own.Precision())
	r.Add("common words", d.Vocabulary.Known(ws))
	inTitle, ofTitle := d.Overlap(ws, d.Subject.Title)
	inAddress, _ := d.Overlap(ws, d.Subject.Address)
	r.Add("in title", inTitle)
	r.Add("of title", ofTitle)
	r.Flag("ends title", d.EndsTitle(m.Text))
	r.Add("like subject", d.Likeness(ws, d.Subject.Heading))
	r.Add("in address", inAddress)
	var letters string
	if d.Kind == types.Text && len(text) < 60 {
		letters = measure.Compact(text)
	}
	r.Flag("part of address", len(letters) > 3 && strings.Contains(d.Subject.Path, letters))
	site := d.Subject.Site
	sharesName := strings.Contains(letters, site) || strings.Contains(site, letters)
	r.Flag("names the site", len(letters) > 2 && site != "" && sharesName)
}

// describeSurroundings adds what the signs beside a value, or its own text,
// make of it: a price, a share, a date or one end of a range.
func (d describer) describeSurroundings(r *Row, m *evidence.Mention) {
	const reach, longest = 12, 40
	var before, after string
	var isMoney, isDate bool
	if m.Source == evidence.Text {
		l := &d.Lines[m.Line]
		from, to := min(max(l.Start, m.Start-reach), m.Start), max(min(l.End, m.End+reach), m.End)
		before, after = strings.TrimRight(d.Page.All[from:m.Start], " "), strings.TrimLeft(d.Page.All[m.End:to], " ")
		if d.Kind == types.Number || d.Kind == types.Text && len(m.Text) < longest {
			isMoney, isDate = d.isPartOf(types.Money, m, from, to), d.isPartOf(types.Date, m, from, to)
		}
	} else if d.Kind == types.Text && len(m.Text) < longest {
		isDate = len(types.Find(types.Date, m.Text, d.Locale)) > 0
	}
	low := startsWith(after, "-", "–", "—", "to ", "~") && measure.DigitShare(after) > 0
	high := endsWith(before, "-", "–", " to") && (measure.DigitShare(before) > 0 || m.LabelStart > m.Start-5)
	k := survey.Known()
	side := measure.Flag(d.Asked.Concepts.Meets(k.Maximum)) - measure.Flag(d.Asked.Concepts.Meets(k.Minimum))
	r.Flag("is money", isMoney)
	r.Flag("is a date", isDate)
	r.Flag("is a share", startsWith(after, "%"))
	r.Flag("is a rate", startsWith(after, "/", "per ", "a month", "each"))
	r.Flag("is a multiple", endsWith(before, "x", "×", "x de"))
	r.Flag("is a bound", endsWith(before, "/", " of"))
	r.Flag("in brackets", strings.HasSuffix(before, "("))
	r.Flag("is added", strings.HasSuffix(before, "+") || strings.HasSuffix(before, "-") && !high)
	r.Add("end of a range", measure.Flag(high)-measure.Flag(low))
	r.Add("asked end of a range", side*(measure.Flag(high)-measure.Flag(low)))
}

// isPartOf reports whether most of a mention reads as another type.
func (d describer) isPartOf(kind types.Kind, m *evidence.Mention, from, to int) bool {
	return slices.ContainsFunc(types.Find(kind, d.Page.All[from:to], d.Locale), func(match types.Match) bool {
		shared := min(from+match.End, m.End) - max(from+match.Start, m.Start)
		return 2*shared >= m.End-m.Start && (match.Marked || kind != types.Money)
	})
}

func startsWith(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

func endsWith(text string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}
