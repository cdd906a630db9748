package ground

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/features"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/meaning"
	"github.com/dowse/dowse/internal/moves"
	"github.com/dowse/dowse/internal/pattern"
	"github.com/dowse/dowse/internal/wording"
	"github.com/dowse/dowse/page"
)

// A landing is a page as the one that a request may ask to be on, with the words that each part of it has.
type landing struct {
	*Request
	Place
	Site
	*features.Row

	lead    Lead
	address *url.URL
	opening string

	// Each echo includes the one before: what the page is called, what it says first, and the way to it.
	called, opened, way Echo
	link, title, rest   Echo // the link to it, its title and heading, and its address
	onward              Set  // what its own links have
	finer               Set  // and what they add to its own words, as "All tickets" does to "Tickets"

	own, common, said Set // the request's names, its other words, and those of its remarks
}

// A Site holds what the other pages that have been read say of a request.
type Site struct {
	Linked Set // the words that are the whole label of some link
	// Fullest is how many words the page accounts for that has the most, and Further is the same among those that this
	// one leads to.
	Fullest, Further int
}

// Accounted returns how many of the request's words a page is called by, or has been reached by.
func (r *Request) Accounted(p Place) int {
	called := r.Echo(p.Page.Title + " | " + p.Heading() + " | " + wordsOf(p.URL))
	for _, lead := range p.Leads {
		called = called.Or(r.Echo(lead.Label))
	}
	if p.Searched {
		return (called.Meant & r.telling &^ r.unusual()).Len()
	}
	return ((called.Meant | r.Spelling(p.Way)) & r.telling &^ r.contrast).Len()
}

// MayBeAPage reports whether being on some page could be all that the request asks.
func (r *Request) MayBeAPage() bool { return r.Views || r.isPhrase }

// DescribeLanding adds the features by which a model judges whether a page is the one asked for. A name that starts
// with + or - may only speak for or against.
func (r *Request) DescribeLanding(row *features.Row, p Place, site Site) {
	l := r.landingOn(p)
	l.Row, l.Site = row, site
	l.describeRequest()
	l.describeWords()
	l.describeNames()
	l.describeWay()
	l.describeKind()
	r.DescribeAgreement(row, Work{
		Deed: l.link, Called: l.called, About: l.opened, Way: l.way, Shown: l.Showing(l.Page.Text),
		Links: p.links(), IsFiltered: l.address.RawQuery != "",
	})
}

// RulesOut reports whether a page lacks what no likeness makes up for: an order that the request asks for, or a name
// or a figure, which must be on it or on the way to it, and not only on a further link.
func (r *Request) RulesOut(p Place) bool {
	if cues, _ := r.ordering(); cues != 0 && r.Echo(p.subject()+" | "+wordsOf(p.URL)).Near&cues&^r.verbs == 0 {
		return true
	}
	around := r.Echo(p.Way + " | " + p.Before + " | " + p.subject() + " | " + wordsOf(p.URL))
	isOwner := r.where(func(w word) bool { return w.owns() && w.said == w.plain })
	left := r.names & r.telling &^ isOwner &^ r.remarks &^ r.aside &^ around.Meant
	return left&^(r.Showing(p.Page.Text)&r.named()) != 0 || r.opens && r.elsewhere(p, left) != 0
}

func (r *Request) landingOn(p Place) *landing {
	const openingBytes = 600
	l := &landing{Request: r, Place: p, address: &url.URL{}}
	if address, err := url.Parse(p.URL); err == nil {
		l.address = address
	}
	if len(p.Leads) > 0 {
		l.lead = p.Leads[0]
	}
	l.said = (r.remarks | r.aside) &^ r.where(func(w word) bool { return isChatter(w.plain) && !w.Quoted })
	l.own, l.common = r.names&r.telling&^l.said, r.telling&^r.names&^l.said
	l.said &^= r.contrast
	l.opening = clip.Bytes(p.Page.Text[max(strings.Index(p.Page.Text, p.Heading()), 0):], openingBytes)
	l.link, l.title, l.rest = r.Echo(l.lead.Own), r.Echo(p.Page.Title+" | "+p.Heading()), r.Echo(wordsOf(p.URL))
	var echoed Set // a page of results repeats its query, whatever it has found
	if p.Searched {
		echoed = r.Spelling(wordsOf("?"+l.address.RawQuery)) &^ r.searched()
	}
	l.title, l.rest = l.title.without(echoed), l.rest.without(echoed)
	l.called = l.link.Or(l.title).Or(l.rest).Or(l.Echo(l.lead.Label))
	l.opened = l.called.Or(r.Echo(p.Subject().String() + " | " + l.lead.Label + " | " + l.lead.Beside)).without(echoed)
	l.way = l.opened.Or(r.Echo(p.Way + " | " + p.Before))
	for _, c := range p.Controls {
		if c.Href != "" && c.Href != p.URL && len(c.Label) < openingBytes/4 {
			named := r.Naming(c.Label)
			l.onward |= named
			if cover, _ := r.Cover(c.Label, named); named&l.called.Spelled != 0 && cover > 0.99 && !c.Aside {
				l.finer |= named &^ l.called.Spelled &^ r.verbs &^ r.among(" the a of to and in ")
			}
		}
	}
	return l
}

func (l *landing) count(name string, words Set) { l.Add(name, float32(words.Len())) }

func (l *landing) describeRequest() {
	cues, _ := l.ordering()
	isUnfiltered := l.address.RawQuery == ""
	l.Flag("+opens", l.opens)
	l.Flag("+views", l.Views)
	l.Flag("+phrase", l.isPhrase)
	l.Flag("-order not met", cues != 0 && cues&^l.verbs&l.link.Near == 0)
	l.Flag("-some of a list", isUnfiltered && l.asksMany() && l.qualifies())
	l.Flag("-about this page", l.among(" this these here ")&^l.said != 0 && l.Links > 1)
	l.Flag("-denies", l.among(denying+"haven't ")&^l.said != 0)
	l.Flag("-narrows", l.among(" only just filter containing contain contains ")&^l.said != 0 && isUnfiltered)
	l.Flag("-opens with a deed", !l.Views && l.unknownVerbs() != 0 && controls.IsCommand(l.words[0].terms))
	l.Flag("-gives values", l.given != 0 && !l.Views)
}

// qualifies reports whether the request goes on to say which rows it wants, in words that the page is not called by.
func (l *landing) qualifies() bool {
	all := l.own | l.common
	goesOn := l.among(" that who which whose with by to in haven't aren't ").from(l.headWord(all).first() % mostWords)
	return goesOn != 0 && all&^l.called.Near|l.among(" haven't aren't not ") != 0
}

// describeWords says how much of the request the page has, and where.
func (l *landing) describeWords() {
	all, shown, first := l.own|l.common, l.Showing(l.Page.Text), l.Showing(l.opening)
	l.count("-names not called", l.own&^l.called.Meant)
	l.count("-names not opened", l.own&^l.opened.Meant&^first)
	l.count("-names not on the way", l.own&^l.way.Meant&^first)
	l.count("-words not spelled", l.common&^l.called.Spelled)
	l.count("-words not near", l.common&^l.called.Near)
	l.count("-words not on the way", l.common&^l.way.Near)
	l.count("-nowhere", all&^l.way.Near&^shown)
	l.count("-onward", all&^l.called.Spelled&l.onward)
	l.count("-onward and not near", all&^l.way.Near&l.onward)
	l.Add("+share in link", Share(all, l.link.Near))
	l.Add("+share in title", Share(all, l.title.Near))
	l.Add("+share spelled", Share(all, l.called.Spelled))
	l.Add("+share meant", Share(all, l.opened.Meant|first))
	l.Add("+share on the way", Share(all, l.way.Near))
	l.count("+remarks called", l.said&(l.link.Near|l.title.Near))
	l.count("+remarks opened", l.said&(l.opened.Meant|first))
	l.count("-names of remarks unmet", l.said&l.names&^l.way.Meant&^first)
	l.count("+others shown", (all|l.said)&l.unusual()&^l.way.Meant&shown)
	l.Flag("-remarks unmet", l.said != 0 && l.said&(l.opened.Meant|first) == 0)
	row := l.Echo(l.lead.Label + " | " + l.lead.Beside)
	l.Add("+share in row", Share(all|l.said&l.unusual(), row.Meant|l.title.Meant))
	l.Flag("+quotation in row", l.where(isQuoted)&row.Spelled != 0)
	l.count("-linked elsewhere", l.Site.Linked&(all|l.said)&^l.called.Spelled&^l.Spelling(l.lead.Label))
	l.count("-linked and not on the way", l.Site.Linked&(all|l.said)&^l.way.Spelled)
	l.count("-unusual words left", all&l.unusual()&^l.way.Meant&^first)
	l.Flag("-any word left", all&^l.way.Near&^first != 0)
	l.Flag("+small words met", l.among(" all my new recent open ")&^l.verbs&l.Spelling(l.lead.Own) != 0)
	l.Flag("-contrast", l.contrasted()&l.link.Or(l.title).Spelled != 0)
	head := l.headWord(all)
	l.Add("+head word called", nearness(head, l.called))
	l.Add("+head word in link", nearness(head, l.link))
	l.Flag("+head word in address's end", head&l.Echo(path.Base(l.address.Path)).Meant != 0)
	l.Flag("-a link says more", l.finer != 0)
	l.Flag("-head word onward", head&l.onward&^l.called.Spelled != 0)
}

// headWord returns the one that says what is wanted, as "history" does in "the change history of Dracula".
func (l *landing) headWord(words Set) Set {
	for i := range words.all() {
		if !words.has(i+1) || l.words[i].Stop != "" {
			return 1 << i
		}
	}
	return 0
}

// nearness says how near a text comes to a word, from 0 to 3.
func nearness(word Set, e Echo) float32 {
	return float32((word & e.Spelled).Len() + (word & e.Meant).Len() + (word & e.Near).Len())
}

var titleParts = pattern.Lazy(` [-|–—·:/]+ |: `)

// describeNames says how much of what the page is called the request has.
func (l *landing) describeNames() {
	everything := l.everything()
	link, strays := l.Cover(l.lead.Own, everything)
	heading, _ := l.Cover(l.Heading(), everything)
	parts := titleParts().Split(l.Page.Title, -1)
	first, firstStrays := l.Cover(parts[0], everything)
	end, _ := l.Cover(path.Base(l.address.Path), everything)
	g, asked := l.Arrive(l.Place), l.own|l.common|l.said
	l.Add("+link asked", link)
	l.Add("-words of link unasked", float32(min(strays, 4)))
	l.Add("+heading asked", heading)
	l.Add("+title asked", first)
	l.Add("-words of title unasked", float32(min(firstStrays, 4)))
	l.Add("+address asked", end)
	l.Add("+aptness", l.aptness(l.Place))
	l.Add("+score", g.Score/float32(max(l.telling.Len(), 1)))
	l.Flag("+complete", g.IsComplete())
	l.Flag("+exact", g.IsExact())
	l.Add("+link's meaning", l.likeness(asked, l.lead.Own))
	l.Add("+title's meaning", max(l.likeness(asked, parts[0]), l.likeness(asked, l.Heading())))
	l.Add("+opening's meaning", l.likeness(asked, l.opening))
	l.Add("+row's meaning", l.likeness(asked, l.lead.Label+" "+l.lead.Beside))
}

// likeness returns how near a text is in meaning to some words.
func (r *Request) likeness(words Set, text string) float32 {
	vectors := meaning.EmbeddedVectors()
	asked, other := make([]float32, meaning.Width), make([]float32, meaning.Width)
	for i := range words.all() {
		for _, term := range r.words[i].own {
			vectors.AddWord(asked, term.Word)
		}
	}
	for _, term := range wording.Read(text) {
		vectors.AddWord(other, term.Word)
	}
	return meaning.Dot(meaning.Unit(asked), meaning.Unit(other))
}

// describeWay says whether the last link has brought the page nearer to the request, since one too many is the
// commonest way to miss.
func (l *landing) describeWay() {
	all, before := l.own|l.common|l.said, l.Echo(l.Before)
	l.count("+gains", all&(l.link.Near|l.title.Meant|l.rest.Meant)&^before.Meant)
	l.count("-loses", all&before.Spelled&^l.opened.Near)
	l.Flag("-gains nothing", l.Before != "" && all&l.called.Near&^before.Near|all&l.called.Spelled&^before.Spelled == 0)
	own := l.Accounted(l.Place)
	l.Add("-another page has more", float32(min(max(l.Fullest-own, 0), 3)))
	l.Add("-a further page has more", float32(min(max(l.Further-own, 0), 2)))
	views := l.common & l.where(func(w word) bool {
		return wording.Among(facets, w.plain) || w.terms.Senses().Meets(wording.Places())
	})
	l.Flag("-view not met", views&^l.called.Meant != 0)
	l.Flag("-view only offered", views&^l.called.Spelled&^l.link.Meant&l.onward != 0)
	l.Flag("-view unasked", l.link.Near == 0 && slices.ContainsFunc(wording.Read(l.lead.Own), isFacetOrDeed))
	l.Flag("+view in link", views&l.link.Meant != 0)
	unusual := all & l.unusual()
	l.Flag("+found by a search", !l.Searched && controls.Mentions(l.Before)&controls.Search != 0 && unusual != 0 &&
		unusual&^l.Showing(l.Page.Text) == 0)
	l.Flag("-same page narrowed", l.address.RawQuery != "" && l.link.Spelled&all == 0 &&
		strings.Contains(l.Before, l.address.Path+"?"))
	l.Add("-links", float32(l.Links))
}

func isFacetOrDeed(t wording.Term) bool {
	return wording.Among(facets, t.Word) ||
		t.Senses.Meets(wording.Verbs()) && !t.Senses.Meets(wording.Sense("view", "edit"))
}

func (l *landing) asksMany() bool {
	head := l.headWord(l.own | l.common)
	return head&l.common != 0 && strings.HasSuffix(l.words[head.first()].plain, "s") ||
		l.among(" list all every ")&^l.said != 0
}

// describeKind holds the sort of page against the sort that is asked for.
func (l *landing) describeKind() {
	asksMany := l.asksMany()
	isOne := slices.ContainsFunc(strings.Split(l.address.Path, "/"), wording.IsNumeral)
	edits := opensWith(l.lead.Own, "edit", "change", "add", "new") || opensWith(l.Page.Title, "edit")
	unasked := 0
	for name, values := range controls.Parameters(l.address.RawQuery) {
		if l.Echo(name+" "+values[0]).Near&l.telling == 0 {
			unasked++
		}
	}
	l.Flag("asks for many", asksMany)
	l.Flag("-one for many", asksMany && isOne && wording.IsNumeral(path.Base(l.address.Path)))
	l.Flag("-many for one", !asksMany && l.lead.Own != "" && strings.HasSuffix(l.lead.Own, "s") &&
		l.Spelling(l.lead.Own)&l.where(func(w word) bool { return strings.HasSuffix(w.plain, "s") }) == 0)
	l.Flag("-figures unasked", len(wording.Numbers(l.lead.Own)) > 0 && l.link.Near == 0)
	l.Flag("+numbered for one", !asksMany && isOne)
	asksForm := l.among(" edit editor editing change add new create form upload ") != 0
	l.Flag("-editor", edits && !asksForm)
	end := wording.Read(path.Base(l.address.Path))
	l.Flag("-form by its address", !asksForm && end.Has("edit", "change", "create", "update"))
	l.Flag("-results", l.Searched || controls.Mentions(l.Page.Title+" "+l.Heading())&controls.Search != 0)
	l.Flag("+results asked", l.Searched && l.among(" filter containing contain contains matching search results ") != 0)
	l.Flag("+results for a text", l.Searched && l.searched() != 0 && l.searched()&^l.rest.Spelled == 0)
	l.Add("-query unasked", float32(min(unasked, 3)))
}

// LandingNames returns the names of the features of [Request.DescribeLanding].
func LandingNames() []string {
	row := features.Row{Naming: true}
	New(goal.Parse("open it"), nil).DescribeLanding(&row, nowhere(), Site{})
	return row.Names
}

// nowhere is a place that is only good for listing the names of features.
func nowhere() Place {
	source, _ := page.FromHTML("<p>a", "") // it is well formed
	p, _ := source.Parse()
	return Place{Scene: moves.Scene{Page: p}}
}
