package evidence

import (
	"cmp"
	"slices"

	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/internal/regions"
	"github.com/dowse/dowse/internal/survey"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// A Comparison holds what the mentions of an inquiry say of each other.
type Comparison struct {
	*Inquiry
	// Mentions are the shortlist, best first, which whoever gathered them fills in.
	Mentions []*Mention
	Rivals   []int                 // sorted offsets of the mentions that a reader would take for the type
	Values   map[uint64]*Agreement // by key
	Peers    map[uint32]*Peers     // by signature
}

// An Agreement is all the evidence for one value.
type Agreement struct {
	Replaced, Replaces               bool
	Count, Shown, Struck, Former     int
	Linked, Meta, State, Attribute   float32 // how well the best such mention is named
	Label, Name, NearSubject, InLink float32
	InHeading                        bool
}

// Peers are the mentions that play the same part in the page's template.
type Peers struct {
	Count, Changes int
	previous       uint64
	First, Last    *Mention
	Least, Most    *Mention
}

// Compare compares weighed mentions, and raises the rough score of those whose value others vouch for.
func Compare(q *Inquiry, all []*Mention) *Comparison {
	c := &Comparison{Inquiry: q, Values: make(map[uint64]*Agreement, len(all)/2), Peers: map[uint32]*Peers{}}
	c.findDiscounts(all)
	var agreements measure.Slab[Agreement]
	for _, m := range all {
		a := c.Values[m.Key]
		if a == nil {
			a = agreements.New()
			c.Values[m.Key] = a
		}
		c.agree(a, m)
		if c.isRival(m) {
			c.Rivals = append(c.Rivals, m.Start)
			c.addPeer(m)
		}
	}
	slices.Sort(c.Rivals)
	c.Rivals = slices.Compact(c.Rivals)
	for _, m := range all {
		a := c.Values[m.Key]
		m.RoughScore += 0.7*max(a.Linked, a.Meta) + 0.3*a.Label
	}
	return c
}

// Release lets go of all but the shortlist, so that many fields cost little more memory than one.
// No mention can be weighed or given features after it.
func (c *Comparison) Release() {
	values := make(map[uint64]*Agreement, len(c.Mentions))
	for i, m := range c.Mentions {
		if a := c.Values[m.Key]; a != nil {
			values[m.Key] = new(*a)
		}
		c.Mentions[i] = new(*m)
		c.Mentions[i].Whole, c.Mentions[i].clues = nil, new(*m.clues)
	}
	c.Values, c.Peers, c.valueLines, c.headerMatches = values, nil, nil, nil
}

// Sample returns a comparison with one mention, on which features can be named.
func Sample() *Comparison {
	source, _ := page.FromHTML("<p>x", "")
	p, _ := source.Parse()
	all := []*Mention{{Text: p.All, Element: p.Body, Source: Text, End: len(p.All), clues: &clues{}}}
	c := Compare(Inquire(Scene{survey.New(p, false)}, Query{Kind: types.Text}), all)
	c.Mentions = all
	return c
}

func (c *Comparison) isRival(m *Mention) bool {
	isWhole := m.Source == Text && !m.Fragment && (c.Kind != types.Text || m.Form == "")
	return isWhole || c.Kind == types.URL && m.Placed()
}

func (c *Comparison) agree(a *Agreement, m *Mention) {
	a.Count++
	named := max(m.nameFit, 0.05)
	switch m.Source {
	case LinkedData:
		a.Linked = max(a.Linked, named)
	case Meta, Microdata:
		a.Meta = max(a.Meta, named)
	case State:
		a.State = max(a.State, named)
	case Attribute:
		a.Attribute = max(a.Attribute, named)
	case Text:
		a.Label, a.Name = max(a.Label, m.labelFit), max(a.Name, m.nameCover)
	}
	if m.isFormer {
		a.Former++
	}
	if !m.Shown() {
		return
	}
	a.Shown++
	a.Replaced, a.Replaces = a.Replaced || m.Replaced, a.Replaces || m.Replaces
	if m.Element.Struck {
		a.Struck++
	}
	inside := c.About[m.Element.Index].Inside
	a.InHeading = a.InHeading || inside.Has(regions.Heading)
	a.InLink = max(a.InLink, measure.Flag(inside.Has(regions.Link)))
	if subject := c.Subject.Element; subject != nil {
		a.NearSubject = max(a.NearSubject, measure.Nearness(m.Start-subject.Start, 300))
	}
}

func (c *Comparison) addPeer(m *Mention) {
	signature := c.About[m.Element.Index].Signature
	p := c.Peers[signature]
	if p == nil {
		p = &Peers{First: m, Least: m, Most: m, previous: m.Key}
		c.Peers[signature] = p
	}
	p.Count, p.Last = p.Count+1, m
	if m.Key != p.previous {
		p.Changes, p.previous = p.Changes+1, m.Key
	}
	if size := Magnitude(m.Value); size < Magnitude(p.Least.Value) {
		p.Least = m
	} else if size > Magnitude(p.Most.Value) {
		p.Most = m
	}
}

// AgreementOn returns the evidence for a mention's value, which is empty for a list.
func (c *Comparison) AgreementOn(m *Mention) *Agreement { return cmp.Or(c.Values[m.Key], &Agreement{}) }
