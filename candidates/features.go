package candidates

import (
	"slices"
	"sync"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// A row collects the features of one mention.
type row struct {
	values    []float32
	names     []string // only when naming
	naming    bool
	contested []int
}

func (r *row) add(name string, value float32) {
	if r.values = append(r.values, value); r.naming {
		r.names = append(r.names, name)
	}
}

func (r *row) flag(name string, holds bool) { r.add(name, flag(holds)) }

// contest adds a feature that is also given against the best of the offer.
func (r *row) contest(name string, value float32) {
	if r.naming {
		r.contested = append(r.contested, len(r.values))
	}
	r.add(name, value)
}

// sampleOffer has one mention, for naming features.
func sampleOffer() *Offer {
	source, _ := page.FromHTML("<p>x", "")
	p, _ := source.Parse()
	o := &Offer{Survey: New(p, Options{}), Want: Want{Kind: types.Text}, nameMatches: map[string]nameMatch{}}
	o.ask = o.vocabulary.Ask("")
	o.matchText()
	o.gather()
	o.compare()
	return o
}

var layout = sync.OnceValue(func() *row {
	o, r := sampleOffer(), &row{naming: true}
	o.describeAsk(r)
	o.describeMention(r, o.all[0])
	for _, at := range r.contested {
		r.names = append(r.names, r.names[at]+" less best", "best "+r.names[at])
	}
	return r
})

// FeatureNames returns the names of [Mention.Features].
func FeatureNames() []string { return slices.Clone(layout().names) }

func (o *Offer) describe() {
	width, contested := len(layout().names), layout().contested
	all, best := make([]float32, width*len(o.Mentions)), make([]float32, len(contested))
	var ask row
	o.describeAsk(&ask)
	for i, m := range o.Mentions {
		r := row{values: append(all[i*width:i*width:(i+1)*width], ask.values...)}
		o.describeMention(&r, m)
		m.Features = r.values
		for j, at := range contested {
			best[j] = max(best[j], m.Features[at])
		}
	}
	for _, m := range o.Mentions {
		for j, at := range contested {
			m.Features = append(m.Features, m.Features[at]-best[j], best[j])
		}
	}
}

// describeAsk adds what is the same for every mention.
func (o *Offer) describeAsk(r *row) {
	ask, k := o.ask, known()
	for _, kind := range types.Kinds() {
		r.flag("wants "+string(kind), o.Kind == kind)
	}
	r.flag("wants many", o.listed())
	for _, shape := range []string{"title", "person", "name", "code", "measure"} {
		r.flag("wants a "+shape, o.Kind == types.Text && ask.Shape == shape)
	}
	r.flag("wants a pattern", o.Kind == types.Text && slices.Contains([]string{"phone", "email", "web", "place", "barcode"}, ask.Shape))
	qualifiers := ask.WithRole(lang.Qualifier)
	r.add("qualifiers", countOf(qualifiers))
	r.add("which terms", countOf(ask.Which))
	r.flag("has head", ask.Head != 0)
	r.flag("plain ask", o.isPlain())
	r.flag("asks former", ask.Concepts.Meets(k.former))
	r.flag("asks first", ask.Concepts.Meets(k.first))
	r.flag("asks published", ask.Concepts.Meets(k.published))
	r.flag("asks updated", ask.Concepts.Meets(k.updated))
	r.flag("asks count", ask.Concepts.Meets(k.count))
	r.flag("asks rating", ask.Concepts.Meets(k.rating))
	r.flag("asks latest", ask.Concepts.Meets(k.latest))
	r.flag("asks stock", o.asksStock())
	r.add("qualifiers absent", countOf(qualifiers&^(o.holds[0].Found()|o.holds[0].Related)))
	r.add("page covers which", o.coverOrOne(o.holds[0], ask.Which))
	r.add("page covers head", o.coverOrOne(o.holds[0], ask.Head))
	var title, anchor float32
	if e := o.subject.element; e != nil {
		title = ask.Cover(o.holds[e.Index], qualifiers)
	}
	if len(o.anchors) > 0 {
		anchor = o.anchors[0].score
	}
	r.add("subject covers qualifiers", title)
	r.add("best anchor", anchor)
	r.add("rivals", logOf(len(o.rivals)))
	r.flag("has subject", o.subject.element != nil)
	r.add("page text", float32(int(logOf(len(o.Page.Text)))))
	r.flag("page sells", len(o.actions) > 0)
	o.describeAskMeaning(r)
}

// isPlain reports whether the ask names an attribute of the page's subject and no particular one.
func (o *Offer) isPlain() bool {
	k := known()
	return o.ask.WithRole(lang.Qualifier) == 0 && o.ask.Concepts.And(k.modifiers).Without(k.current.Or(k.published).Or(k.total)).Len() == 0
}

func (o *Offer) coverOrOne(m lang.Match, terms lang.Terms) float32 {
	if terms == 0 {
		return 1
	}
	return o.ask.Cover(m, terms)
}

func countOf(terms lang.Terms) (count float32) {
	for ; terms != 0; terms &= terms - 1 {
		count++
	}
	return count
}

func (o *Offer) describeMention(r *row, m *Mention) {
	r.contest("promise", m.promise)
	var around surroundings
	o.describeLabels(r, m, &around)
	o.describeCell(r, m)
	o.describeNeighbours(r, m, &around)
	o.describeConflicts(r, m)
	o.describeSurroundings(r, m)
	o.describeScope(r, m, &around)
	o.describeMeaning(r, m, &around)
	o.describePlace(r, m)
	o.describeSubject(r, m)
	o.describeValue(r, m)
	o.describeText(r, m)
	o.describeAgreement(r, m)
	o.describeData(r, m)
	o.describeList(r, m)
}
