package parts

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/features"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/lists"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// A column holds the signs of one wanted field, wherever they stand on the page.
type column struct {
	ask *lang.Ask
	// named is, by element, the best score of a name or a short line in it.
	named []float32
	// values counts those of the field's type before each line. It is nil for a text.
	values []int
}

func (o *Offer) columnClues() []column {
	columns := make([]column, len(o.Want.Fields))
	for i, field := range o.Want.Fields {
		c, scores := column{ask: o.Vocabulary.Ask(field.Ask)}, make([]float32, len(o.About))
		for at := range o.About {
			if names := o.About[at].Names; len(names) > 0 {
				scores[at] = scoreOf(c.ask, c.ask.Compare(names))
			}
		}
		if field.Kind == types.Money || field.Kind == types.Date || field.Kind == types.Number {
			c.values = o.countValues(field.Kind)
		}
		c.named = bestInside(o.Page, scores)
		columns[i] = c
	}
	return columns
}

func (o *Offer) countValues(kind types.Kind) []int {
	const longest = 200
	counts, locale := make([]int, len(o.Lines)+1), o.Locale
	for i, l := range o.Lines {
		counts[i+1] = counts[i]
		if l.End-l.Start <= longest {
			for _, match := range types.Find(kind, o.Page.All[l.Start:l.End], locale) {
				counts[i+1] += int(measure.Flag(kind != types.Money || match.Marked))
			}
		}
	}
	return counts
}

// describeRows adds what the rows are like, and whether they could hold the wanted fields.
func (o *Offer) describeRows(r *features.Row, p *Part, columns []column) {
	const sampled = 12
	sample := lists.Spread(p.Rows, sampled)
	var length, runs, alike, distinct, hidden, repeats, pictured float32
	texts, each := map[string]bool{}, 1/float32(max(len(sample), 1))
	for _, row := range sample {
		head, last := row[0], row[len(row)-1]
		for _, e := range row {
			length, runs = length+each*float32(len(e.Text)), runs+each*float32(o.text.runsIn(e))
		}
		typical := sample[len(sample)/2][0]
		alike += each * likeness(o.stylesIn(head), o.stylesIn(typical))
		distinct += each * measure.Flag(!texts[head.Text+last.Text])
		texts[head.Text+last.Text] = true
		hidden, repeats = hidden+each*measure.Flag(head.Hidden), repeats+each*o.repeatsIn(head)
		pictured += each * measure.Flag(slices.ContainsFunc(o.opening(head), isImage))
	}
	r.Contest("rows", measure.LogOf(len(p.Rows)))
	r.Add("row length", measure.LogOf(int(length)))
	r.Add("row runs", measure.LogOf(int(runs)))
	r.Add("+rows alike", alike)
	r.Add("+rows distinct", distinct)
	r.Add("rows hidden", hidden)
	r.Add("repeats in a row", repeats)
	r.Add("rows pictured", pictured)
	r.Add("+rows fill their span", length*float32(len(p.Rows))/float32(max(p.End-p.Start, 1)))
	r.Add("span", float32(p.Span))
	r.Flag("table rows", p.Holder.Node.Data == "tr")
	r.Flag("rows are siblings", len(p.Rows) > 1 && p.Rows[0][0].Parent == p.Rows[len(p.Rows)-1][0].Parent)
	r.Flag("-named as a list", o.isNamedAsList(p.Holder))
	listTags := []string{"ul", "ol", "table", "tbody", "dl", "section"}
	r.Flag("-is a list's tag", slices.Contains(listTags, p.Holder.Node.Data))
	r.Flag("+in a list", p.Holder.Parent != nil && o.isNamedAsList(p.Holder.Parent) || p.Holder.Node.Data == "li")
	o.describeOpening(r, p)
	o.describeColumns(r, p, sample, columns)
}

// isNamedAsList reports whether the last word of a name calls an element a container, or is the ask in the plural.
func (o *Offer) isNamedAsList(e *page.Element) bool {
	containers := []string{"list", "section", "area", "grid", "items", "table", "feed"}
	return slices.ContainsFunc(append([]string{e.Attr("id")}, e.Classes...), func(name string) bool {
		words := measure.Last(lang.Split(name), 1)
		return len(words) > 0 &&
			(slices.Contains(containers, words[0]) || strings.HasSuffix(words[0], "s") && o.MatchOf(words[0]).Hits > 0)
	})
}

func isImage(e *page.Element) bool { return e.Node.Data == "img" }

// opening returns as much of an element as tells what it is like.
func (o *Offer) opening(e *page.Element) []*page.Element {
	const most = 120
	return measure.First(o.Page.Subtree(e), most)
}

func (o *Offer) stylesIn(e *page.Element) map[uint32]bool {
	styles := map[uint32]bool{}
	for _, inner := range o.opening(e) {
		styles[o.About[inner.Index].Style] = true
	}
	return styles
}

func likeness(a, b map[uint32]bool) (shared float32) {
	for style := range a {
		shared += measure.Flag(b[style])
	}
	return 2 * shared / float32(max(len(a)+len(b), 1))
}

// repeatsIn returns the share of a row that a list of its own takes up, as it does if the row is only a container.
func (o *Offer) repeatsIn(row *page.Element) (share float32) {
	for _, e := range o.opening(row) {
		if next := e.Sibling(1); e != row && next != nil && o.text.runsIn(e) > 1 && o.text.runsIn(next) > 1 &&
			o.About[e.Index].Style == o.About[next.Index].Style {
			share = max(share, float32(len(e.Parent.Text))/float32(max(len(row.Text), 1)))
		}
	}
	return min(share, 1)
}

// describeOpening adds whether the first row is set apart, and whether it was left out.
func (o *Offer) describeOpening(r *features.Row, p *Part) {
	first, second := p.Opening, p.Holder
	if first == nil && len(p.Rows) > 1 {
		first, second = p.Holder, p.Rows[1][0]
	}
	var marked, before float32
	if first != nil {
		marked = measure.Flag(openingClass(first, second) != "")
		if subject := o.Subject.Element; subject != nil {
			before = measure.LogOf(int(o.text.mixOf(subject.End, first.Start)[proseText]))
		}
	}
	r.Flag("opening left out", p.Opening != nil)
	r.Add("opening marked", marked)
	r.Add("prose before opening", before)
	// Where nothing stands between the subject and the rows, the first of them is what the others answer.
	isOpening := first != nil && (o.asksAnswers() && (marked > 0 || before == 0) || isHeaderOf(first, second))
	r.Flag("+opening rightly treated", isOpening == (p.Opening != nil))
}

// openingClass returns the class that calls a row the first of a thread and that the next lacks, or "".
func openingClass(first, next *page.Element) string {
	for _, class := range first.Classes {
		isOpening := slices.ContainsFunc(lang.Split(class), func(word string) bool {
			return slices.Contains([]string{"first", "op", "original", "question", "starter", "topic", "lead"}, word)
		})
		if isOpening && !slices.Contains(next.Classes, class) {
			return class
		}
	}
	return ""
}

func (o *Offer) describeColumns(r *features.Row, p *Part, sample [][]*page.Element, columns []column) {
	var meanNamed, meanHeaded, typed, perRow float32
	leastNamed, leastTyped, each := float32(1), float32(1), 1/float32(max(len(sample), 1))
	var header *page.Element
	if len(p.Rows) > 0 {
		header = lists.List{Rows: []*page.Element{p.Holder}}.Header()
	}
	for _, c := range columns {
		var named, filled, count float32
		for _, row := range sample {
			head, last := row[0], row[len(row)-1]
			named += each * max(c.named[head.Index], c.named[last.Index])
			if c.values != nil {
				values := c.values[min(o.LineAt(last.End-1)+1, len(o.Lines))] - c.values[o.LineAt(head.Start)]
				filled, count = filled+each*measure.Flag(values > 0), count+each*float32(values)
			}
		}
		if c.values != nil {
			leastTyped, perRow, typed = min(leastTyped, filled), max(perRow, count), 1
		}
		if header != nil {
			meanHeaded += scoreOf(c.ask, c.ask.Compare(o.WordsIn(header.Start, header.End))) / float32(len(columns))
		}
		meanNamed, leastNamed = meanNamed+named/float32(len(columns)), min(leastNamed, named)
	}
	r.Contest("+fields named", meanNamed)
	r.Add("+least field named", leastNamed)
	r.Contest("+fields headed", meanHeaded)
	r.Add("wants typed fields", typed)
	r.Add("+least typed field filled", leastTyped)
	r.Add("typed values in a row", perRow)
}
