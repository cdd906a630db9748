package ground

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/features"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/wording"
)

// A planning is a plan with the words of the request that each of its parts has.
type planning struct {
	*Request
	Plan
	*features.Row

	button *controls.Control // that it ends with, or nil
	chief  *controls.Control // the first short text of its form, which names the thing, or nil
	thing  Lead              // the link to what its page is about
	isOld  bool              // its form is for a thing that exists
	isNew  bool              // its form is for a new thing

	// Each of these echoes includes the one before: the controls that it uses, what its page is called, the thing
	// that it works on, and the way there.
	deed, called, about, way Echo
	subject, links           Echo // the page's title and its own link alone; the links since the thing's

	rest, own, common Set // the words that are no values; of those, the names and the others
}

// DescribePlan adds the features by which a model judges whether a plan does what is asked. Linked are the words that
// are the whole label of some link of the site. A name that starts with + or - may only speak for or against.
func (r *Request) DescribePlan(row *features.Row, plan Plan, linked Set) {
	p := r.planningOf(plan)
	p.Row = row
	p.describeLeftovers()
	p.describeVerb()
	p.describeThing(linked)
	p.describeForm()
	p.describeNewThing()
	p.describeClaims(linked)
	p.describePress()
	r.DescribeAgreement(row, p.work())
}

func (p *planning) work() Work {
	w := Work{
		Deed: p.deed, Called: p.called, About: p.about, Way: p.way, Shown: p.Showing(p.Place.Page.Text),
		Links: p.Place.links(),
		Saves: p.Plan.Press != nil || len(p.form) > 0 && saves(p.form), IsNew: p.isNew, IsOld: p.isOld,
		Destroys: p.button != nil && p.button.Means&controls.Destroy != 0,
	}
	if p.button != nil && p.Plan.Press == nil {
		w.Button = p.button.Label
	}
	for _, c := range p.Claims {
		isBox := c.Control.Role == controls.Checkbox || c.isAnswer
		if !c.isMark && !c.isOutcome && c.Old == "" {
			w.Entries = append(w.Entries, Entry{
				c.own, c.Control.Label + " | " + c.Control.Group, c.isText, c.Control.IsLongText(), isBox,
				c.Removes || isBox && wording.IsNo(cmp.Or(c.Value, c.Control.Label)),
			})
		} else {
			w.Entries = append(w.Entries, Entry{})
			w.Deed = w.Deed.Or(Echo{c.own, c.own, c.own})
		}
	}
	w.Called, w.About, w.Way = w.Called.Or(w.Deed), w.About.Or(w.Deed), w.Way.Or(w.Deed)
	return w
}

func (r *Request) planningOf(plan Plan) *planning {
	p, at := &planning{Request: r, Plan: plan, button: plan.Press}, plan.Place
	p.rest = r.everything() &^ plan.Values() &^ r.contrast &^ at.Spent
	telling := p.rest & r.telling &^ r.verbs
	p.own, p.common = telling&r.names, telling&^r.names
	for _, lead := range at.Leads {
		p.thing, p.links = lead, p.links.Or(r.Echo(lead.Own))
		p.about = p.about.Or(r.Echo(lead.Label + " | " + lead.Beside))
	}
	p.hearForm()
	if p.button != nil {
		p.deed = p.deed.Or(r.Echo(p.button.Label))
		p.about = p.about.Or(r.Echo(p.button.Heading))
	}
	if plan.Press != nil {
		p.about = p.about.Or(r.Echo(plan.Press.Row))
	}
	p.subject = r.Echo(at.Page.Title + " | " + at.Heading()).Or(p.links)
	p.called = p.deed.Or(p.subject).Or(r.Echo(wordsOf(at.URL)))
	p.about = p.about.Or(p.called).Or(r.Echo(at.Subject().String()))
	p.way = p.about.Or(r.Echo(at.Way + " | " + at.Before))
	return p
}

func (p *planning) hearForm() {
	for _, c := range p.Claims {
		p.deed = p.deed.Or(p.Echo(c.Control.Label + " | " + c.Control.Group))
		p.about = p.about.Or(p.Echo(c.Control.Row + " | " + c.Control.Hints + " | " + c.Control.Heading))
	}
	for _, c := range p.form {
		if c.Form != nil {
			p.button = c.Form.Default
		}
		if c.IsField() && c.Filled && !c.IsLongText() && !c.IsSearchBox() && !p.Makes {
			p.about = p.about.Or(Echo{Meant: p.Spelling(c.Value), Near: p.Spelling(c.Value)})
		}
		if p.chief == nil && c.Editable && shapeTakenBy(c) == loose && !c.IsLongText() && !c.IsSearchBox() {
			p.chief = c
		}
	}
	p.isNew = len(p.form) > 0 && makes(p.Place, p.form[0].Form) && (p.chief == nil || !p.chief.Filled)
	edits := func(text string) bool { return opensWith(text, "edit", "change") }
	p.isOld = len(p.form) > 0 && (p.chief != nil && p.chief.Filled || p.Place.isEditor() ||
		slices.ContainsFunc([]string{p.Place.Heading(), path.Base(p.Place.URL)}, edits))
}

// count adds how many words there are, up to a number from which more say nothing.
func (p *planning) count(name string, words Set) { p.Add(name, float32(min(words.Len(), 3))) }

// describeLeftovers counts the words that the plan does not account for.
func (p *planning) describeLeftovers() {
	shown, all := p.Showing(p.Place.Page.Text), p.own|p.common
	figures := p.own &^ p.named()
	p.Flag("+complete", p.IsComplete())
	p.Flag("+exact", p.IsExact())
	p.Flag("+usual", p.isUsual)
	p.Flag("-torn", p.Torn)
	p.Add("+score", p.Score/float32(max(p.telling.Len(), 1)))
	p.Add("-lag", p.lag)
	p.Add("-ties ahead", float32(min(p.ties, 2)))
	p.count("-missing", p.Missing)
	p.Flag("-misses any", p.Missing != 0)
	p.count("-loose", p.Loose)
	p.count("-doubtful", p.Doubtful)
	p.count("-vague", p.Vague)
	p.count("-names not called", p.own&^p.called.Meant)
	p.count("-names not of the thing", p.own&^p.about.Meant)
	p.count("-names not on the way", p.own&^p.way.Meant)
	p.count("-names nowhere", p.own&^p.way.Meant&^shown)
	p.count("-figures left", figures&^p.about.Meant&^p.remarks)
	p.Flag("-value left", p.rest&(p.given|p.prose())&^p.called.Spelled != 0)
	p.Flag("-quotation left", p.rest&p.where(isQuoted)&^p.about.Meant != 0)
	p.count("-words not spelled", p.common&^p.called.Spelled)
	p.count("-words not meant", p.common&^p.about.Meant)
	p.count("-words not near", p.common&^p.way.Near)
	p.count("-words nowhere", p.common&^p.way.Near&^shown)
	p.count("-fields not named", p.rest&p.fields&p.telling&^p.deed.Meant&^p.subject.Meant)
	p.Add("+share in the deed", Share(all, p.deed.Meant))
	p.Add("+share called", Share(all, p.called.Spelled))
	p.Add("+share near", Share(all, p.way.Near))
	p.count("+remarks met", (p.aside|p.remarks)&p.unusual()&p.about.Meant)
	p.count("-names of remarks left", p.rest&p.aside&p.names&^p.way.Meant)
	p.Flag("-name in part", p.cutsName())
	p.Flag("-contrast", p.contrasted()&p.subject.Or(p.deed).Spelled != 0)
	p.Add("+meaning", p.likeness(p.rest, p.labels()+" "+p.Place.lead()+" "+p.Place.Heading()))
}

// cutsName reports whether the thing has some words of a name, as "Winter closure" has of "Winter lectures", and not
// the one beside them.
func (p *planning) cutsName() bool {
	met := p.own & p.subject.Spelled
	return (met&^p.where(isStopped))<<1&p.unusual()&p.rest&p.telling&^p.about.Meant != 0
}

// labels returns those of the controls that the plan uses.
func (p *planning) labels() (labels string) {
	for _, c := range p.Claims {
		labels += " " + c.Control.Label
	}
	if p.button != nil {
		labels += " " + p.button.Label
	}
	return labels
}

func (p *planning) describeVerb() {
	deeds, unknown := p.verbs&p.firm&p.rest, p.unknownVerbs()&p.rest
	used := p.deed.Or(p.links)
	p.Flag("-deed not done", deeds&^used.Meant&^p.claimed() != 0)
	p.Flag("+deed spelled", (deeds|unknown)&used.Spelled != 0)
	p.Flag("+deed is a value", p.verbs&p.firm&p.Plan.Values() != 0)
	p.Flag("+verb spelled", p.verbs&^p.firm&used.Spelled != 0)
	p.Flag("+verb meant", (p.verbs|unknown)&used.Meant != 0)
	p.Flag("-unknown verb left", unknown&^p.called.Near != 0)
	p.Flag("-may be a page", p.isPhrase)
	p.Flag("views", p.Views)
	p.Flag("-statement", p.verbs == 0)
}

// describeThing says whether the page is about the very thing that the request speaks of.
func (p *planning) describeThing(linked Set) {
	isThis, isMine := p.among(" this here these ")&p.rest&^p.aside != 0, p.among(" my me i i'm ")&p.rest != 0
	unusual := p.unusual() & (p.own | p.common)
	homes := wording.Read(p.Place.lead() + " " + p.Place.Page.Title + " " + p.Place.Way).Senses()
	asked, unasked := p.Cover(p.thing.Own, p.rest)
	isParticular := len(wording.Read(p.thing.Own).Strange()) > 0 || p.thing.Label != p.thing.Own
	isMet := (unusual|p.aside&p.unusual())&p.about.Meant != 0
	held := float32(0)
	if p.chief != nil && p.chief.Filled && !p.Makes {
		held, _ = p.Cover(p.chief.Value, p.rest)
	}
	p.Add("+link asked", asked)
	p.Add("-words of link unasked", float32(min(unasked, 3)*one(isParticular)))
	p.Add("+name held", held)
	p.Flag("+thing named", unusual&p.subject.Spelled != 0)
	p.Flag("-thing unasked", p.Place.Sought && p.isOld && isParticular && !isMet && !isThis)
	p.Flag("-only in the row", unusual&p.about.Meant != 0 && unusual&p.called.Meant == 0 && p.Plan.Press == nil &&
		p.thing.Label == p.thing.Own)
	p.count("-linked elsewhere", linked&(p.own|p.common)&^p.called.Spelled&^p.Spelling(p.thing.Label))
	p.count("-linked and not on the way", linked&(p.own|p.common)&^p.way.Spelled)
	p.count("-linked from here", p.elsewhere(p.Place, (p.own|p.common)&^p.called.Spelled))
	p.Add("-links", float32(p.Place.Links))
	p.Flag("+first page", !p.Place.Sought)
	p.Flag("+this page", isThis && (!p.Place.Sought || p.Place.Links == 1 && p.Place.Way == ""))
	p.Flag("-leaves this", p.ChangesThis() && p.Place.Sought && p.Place.Way != "")
	p.Add("-links from this", float32(min(p.Place.Links, 3)*one(isThis)))
	p.Flag("+my account", isMine && homes.Meets(wording.Sense("account")))
	p.Flag("-account unasked", !isMine && !isMet && wording.Read(p.Place.lead()).Mean("account"))
	p.Flag("+at home", homes.Meets(p.Homes()))
	address, _ := url.Parse(p.Place.URL)
	p.Flag("-link denies", wording.Read(p.thing.Own).Has("non", "not", "no") && p.among(denying) == 0)
	p.Flag("-query", address != nil && address.RawQuery != "" && p.Place.Sought)
}

func (p *planning) describeForm() {
	isForm := len(p.form) > 0
	isFilter := isForm && !p.Views && !saves(p.form)
	isDestructive := isForm && p.button != nil && p.button.Means&controls.Destroy != 0
	lacks := lacking(p.form, p.Claims)
	p.Add("-lacks", float32(lacks))
	p.Flag("-does not save", isFilter)
	p.Flag("-has no button", isForm && p.button == nil)
	p.Flag("-searches", isFilter && p.button != nil && p.button.Effect == controls.Searches)
	p.Flag("-destroys unasked", isDestructive && p.deleting() == 0)
	p.Flag("-new for a change", p.isNew && p.Alters)
	p.Flag("-new for a statement", p.isNew && !p.Alters && !p.Makes)
	p.Flag("+old for a change", isForm && !p.isNew && p.Alters)
	p.Flag("-old for a new", p.isOld && p.Makes && !p.Comments())
	p.Flag("-name left empty", p.isNew && p.chief != nil && !slices.ContainsFunc(p.Claims, func(c Claim) bool {
		return c.Control == p.chief
	}))
	var unused Set
	for _, c := range p.form {
		if !slices.ContainsFunc(p.Claims, func(claim Claim) bool { return claim.Control == c }) && c.IsField() {
			unused |= p.Echo(wording.Head(c.Label)).Meant
		}
	}
	p.count("-fields passed over", unused&(p.common|p.rest&p.among(quantifiers))&^p.called.Spelled)
}

// describeNewThing holds what a form makes against what is to be made.
func (p *planning) describeNewThing() {
	var kind Set
	if p.Makes && p.Plan.Press == nil {
		kind = p.Kind()
	}
	says := p.subject.Or(p.deed)
	if p.button != nil {
		says = says.Or(p.Echo(p.button.Heading))
	}
	offer, unasked := wording.Read(p.thing.Own), 0
	if len(offer) > 1 && offer[:1].Has("new", "add", "create") {
		_, unasked = p.Cover(offer[1:].String(), p.everything())
	}
	p.Flag("+new for a new", p.isNew && p.Makes)
	p.Flag("+kind spelled", kind.Last()&says.Spelled != 0)
	p.Flag("+kind meant", kind&(says.Meant|p.Plan.Values()) != 0)
	p.Flag("-kind not called", kind.Last()&^p.called.Meant&^p.Plan.Values() != 0)
	p.Flag("-kind not near", kind != 0 && kind&(p.way.Near|p.Plan.Values()) == 0)
	p.Flag("-makes another", unasked > 0)
	p.Flag("-makes what exists", p.isNew && p.subject.Spelled&p.existing() != 0)
}

// describePress is for a plan that is one click.
func (p *planning) describePress() {
	c, cover, strays, row := p.Plan.Press, float32(0), 0, Set(0)
	if c == nil {
		c = &controls.Control{}
	} else {
		cover, strays = p.Cover(c.Label, p.everything()&^p.contrast)
		row = p.Spelling(c.Row) &^ p.Spelling(c.Label) & p.unusual() &^ p.subject.Spelled
	}
	hasTwins := p.Plan.Press != nil && slices.ContainsFunc(p.Place.Controls, c.IsInAnotherRow)
	opening := strings.Fields(c.Row)
	opening = opening[:min(len(opening), 6)]
	p.Flag("presses", p.Plan.Press != nil)
	p.Add("+button asked", cover)
	p.Add("-words of button unasked", float32(min(strays, 3)))
	p.Flag("-button rivalled", p.hasRival)
	p.Flag("-row unasked", hasTwins && row == 0)
	p.Flag("+row named", row != 0)
	p.Flag("+row opens with the name", row&p.Spelling(strings.Join(opening, " ")) != 0)
	p.Flag("-button in a menu", c.Aside)
	p.Flag("-plain link", c.Effect == controls.Navigates)
	p.Flag("-sends an empty form", c.Submits && slices.ContainsFunc(c.Form.Controls, (*controls.Control).IsField))
	p.Flag("-presses for a new thing", p.Plan.Press != nil && p.Makes && p.Owed(p.Reading) == 0)
	p.Flag("+opens a form", p.Plan.Press != nil && p.Missing != 0 && !c.Submits && c.Means&controls.Destroy == 0)
	_, kind, _ := strings.Cut(strings.ReplaceAll(c.Label, " this ", " "), " ")
	p.Flag("-destroys another kind", c.Means&controls.Destroy != 0 && kind != "" && p.Echo(kind).Meant == 0)
	p.Flag("-destroys another", c.Means&controls.Destroy != 0 && (p.own|p.common)&p.unusual()&^p.about.Meant != 0)
}

// PlanNames returns the names of the features of [Request.DescribePlan].
func PlanNames() []string {
	row := features.Row{Naming: true}
	New(goal.Parse("open it"), nil).DescribePlan(&row, Plan{Place: nowhere()}, 0)
	return row.Names
}
