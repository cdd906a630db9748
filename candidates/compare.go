package candidates

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/types"
)

// An agreement is all the evidence for one value.
type agreement struct {
	replaced, replaces               bool
	count, shown, struck, former     int
	linked, meta, state, attribute   float32 // how well the best such mention is named
	label, name, nearSubject, inLink float32
	inHeading                        bool
}

// peers are the mentions that play the same part in the page's template.
type peers struct {
	count, changes int
	previous       uint64
	first, last    *Mention
	least, most    *Mention
}

// compare gathers what the mentions say of each other.
func (o *Offer) compare() {
	o.values, o.peers = make(map[uint64]*agreement, len(o.all)), map[uint32]*peers{}
	slab := make([]agreement, len(o.all))
	for i, m := range o.all {
		a := o.values[m.Key]
		if a == nil {
			a = &slab[i]
			o.values[m.Key] = a
		}
		o.agree(a, m)
		if o.isRival(m) {
			o.rivals = append(o.rivals, m.start)
			o.addPeer(m)
		}
	}
	slices.Sort(o.rivals)
	o.rivals = slices.Compact(o.rivals)
	for _, m := range o.all {
		a := o.values[m.Key]
		m.promise += 0.7*max(a.linked, a.meta) + 0.3*a.label
	}
}

func (o *Offer) isRival(m *Mention) bool {
	return m.Source == Text && !m.fragment && (o.Kind != types.Text || m.form == "") || o.Kind == types.URL && m.placed()
}

func (o *Offer) agree(a *agreement, m *Mention) {
	a.count++
	named := max(o.fit(m.name), 0.05)
	switch m.Source {
	case LinkedData:
		a.linked = max(a.linked, named)
	case Meta, Microdata:
		a.meta = max(a.meta, named)
	case State:
		a.state = max(a.state, named)
	case Attribute:
		a.attribute = max(a.attribute, named)
	case Text:
		a.label, a.name = max(a.label, o.fit(m.label)), max(a.name, o.ask.Cover(m.name, o.ask.All))
	}
	if m.named.Or(m.said).Meets(known().former) {
		a.former++
	}
	if !m.Shown() {
		return
	}
	a.shown++
	a.replaced, a.replaces = a.replaced || m.replaced, a.replaces || m.replaces
	if m.Element.Struck {
		a.struck++
	}
	inside := o.about[m.Element.Index].inside
	a.inHeading, a.inLink = a.inHeading || inside&heading != 0, max(a.inLink, flag(inside&link != 0))
	if subject := o.subject.element; subject != nil {
		a.nearSubject = max(a.nearSubject, nearness(m.start-subject.Start, 300))
	}
}

func (o *Offer) addPeer(m *Mention) {
	signature := o.about[m.Element.Index].signature
	p := o.peers[signature]
	if p == nil {
		p = &peers{first: m, least: m, most: m, previous: m.Key}
		o.peers[signature] = p
	}
	if p.count, p.last = p.count+1, m; m.Key != p.previous {
		p.changes, p.previous = p.changes+1, m.Key
	}
	if size := magnitude(m.Value); size < magnitude(p.least.Value) {
		p.least = m
	} else if size > magnitude(p.most.Value) {
		p.most = m
	}
}

// Repeats reports whether this page has the same value in the same place as a
// mention on another page, with no label that names the ask.
func (o *Offer) Repeats(other *Offer, m *Mention) bool {
	signature := other.about[m.Element.Index].signature
	return (m.label.Precision() < 1 || m.form != locator.Labelled && !strings.HasSuffix(strings.TrimSpace(other.Page.All[:m.start]), ":")) &&
		slices.ContainsFunc(o.Mentions, func(own *Mention) bool { return own.Key == m.Key && o.about[own.Element.Index].signature == signature })
}
