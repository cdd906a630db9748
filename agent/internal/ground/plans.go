package ground

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
)

// A Plan is one of the readings that a request may have on a page. Plans are listed freely, and a model chooses.
type Plan struct {
	Reading
	Place Place

	form     []*controls.Control // nil for one that only presses
	lag      float32             // how far its score is behind the best of its form, or of the page's buttons
	ties     int                 // how many of its form score the same with earlier fields
	isUsual  bool                // its form or its button is of the sort that such a request is for
	hasRival bool                // a button like its own has as much of the request
}

// Plans returns the ways in which a page could carry out the request.
func (r *Request) Plans(p Place) (plans []Plan) {
	around := r.context(p)
	p.isFree = true
	for _, form := range formsOf(p.Controls) {
		if !r.mayPlan(p, form) {
			continue
		}
		readings := r.fills(p, form, around)
		for i, g := range readings {
			ties := slices.IndexFunc(readings, func(other Reading) bool { return other.Score < g.Score+tie })
			if len(g.Claims) > 0 && r.Covers(g) {
				g.Claims = withRadios(g.Claims, form)
				plans = append(plans, Plan{
					Reading: g, Place: p, form: form, lag: readings[0].Score - g.Score, ties: i - min(ties, i),
					isUsual: r.mayFill(p, form),
				})
			}
		}
	}
	if !r.Views {
		plans = append(plans, r.presses(p, around)...)
	}
	const mostMissing, mostLag = 2, 1.6
	return slices.DeleteFunc(plans, func(plan Plan) bool {
		return plan.Missing.Len() > mostMissing+one(plan.Press != nil) || plan.lag > mostLag || r.forbids(plan)
	})
}

// mayPlan keeps a wish to look, or a bare name, out of a form that saves, and a change out of a search.
func (r *Request) mayPlan(p Place, form []*controls.Control) bool {
	f := form[0].Form
	searches := f != nil && f.Default != nil && f.Default.Effect == controls.Searches
	switch {
	case r.opens || r.Views || searches && !r.MayBeAPage():
		return r.mayFill(p, form)
	case p.Sought && r.isBareName(), r.unknownVerbs()<<1&r.among(" by ") != 0: // "triage by urgency" may only sort
		return !saves(form)
	}
	return true
}

// forbids knows the plans that no probability makes right: a form that is sent without a quotation or a figure of the
// request, a button that deletes or changes one of several things and not surely the named one, the making of another
// thing than the one asked for, and a chip's cross by itself.
func (r *Request) forbids(plan Plan) bool {
	left := (plan.Missing | plan.Loose) &^ r.remarks
	if r.Makes && r.among(" this ")&(r.verbs<<1) != 0 && plan.Place.Links > 1 {
		return true // "create this page" is not for another that is missing too
	}
	if r.Makes && !plan.Place.Sought && r.elsewhere(plan.Place, plan.Loose&r.Kind()) != 0 {
		return true // the form at hand is for something else than a link is named after
	}
	if plan.Press == nil {
		return !plan.OnlyMarks() && left&(r.where(isQuoted)|r.names&^r.named()) != 0
	}
	if controls.ChipOf(plan.Press) != "" {
		return true // its cross changes a field, and the form is still to be sent
	}
	particular := r.unusual() & r.telling &^ r.verbs &^ r.given &^ r.contrast
	isUnnamed := particular != 0 && particular&plan.Explained == 0
	if plan.Destroys() {
		if r.names&^r.remarks == 0 { // as in "the Smugglers show is off, so remove it"
			left |= r.named() &^ plan.Explained &^ r.contrast
		}
		return isUnnamed || left&r.names&^r.Owed(plan.Reading) != 0 || r.namesAnother(plan)
	}
	return isUnnamed && slices.ContainsFunc(plan.Place.Controls, plan.Press.IsInAnotherRow)
}

// namesAnother reports whether a thing of the request is none that a button's row or page is called by. That the page
// only lists it is not enough.
func (r *Request) namesAnother(plan Plan) bool {
	at, names := plan.Place, []string{plan.Press.Label, plan.Press.Row, plan.Press.Heading, plan.Place.Way}
	for _, lead := range at.Leads {
		names = append(names, lead.Label, lead.Beside)
	}
	for _, c := range at.Controls {
		if c.Editable && c.Filled && !c.IsSearchBox() && !c.IsLongText() {
			names = append(names, c.Value)
		}
	}
	called := r.Echo(strings.Join(append(names, at.subject()), " | ")).Near
	return slices.ContainsFunc(r.phrases, func(p phrase) bool {
		own := p.words & r.unusual() &^ r.contrast
		return (p.Role == goal.Thing || p.Role == goal.Removed) && own != 0 && own&called == 0
	})
}

// withRadios adds the radio button that a field goes with, as in "( ) resolve as [fixed]".
func withRadios(claims []Claim, form []*controls.Control) (all []Claim) {
	for _, c := range claims {
		radio := form[max(slices.Index(form, c.Control)-1, 0)]
		isClaimed := slices.ContainsFunc(claims, func(other Claim) bool { return other.Control.Name == radio.Name })
		if radio.Leads(c.Control) && !radio.Checked && !isClaimed {
			all = append(all, Claim{Control: radio, own: c.own, credit: c.credit, isCued: true})
		}
		all = append(all, c)
	}
	return all
}

// Destroys reports whether the plan is to press a button that deletes something.
func (plan Plan) Destroys() bool { return plan.Press != nil && plan.Press.Means&controls.Destroy != 0 }

// Key is the same for plans that do the same, although their pages may have other addresses.
func (plan Plan) Key() string {
	parts := []string{plan.Place.Page.Title}
	if c := plan.Press; c != nil {
		if c.Href != "" {
			return c.Href
		}
		if c.Form != nil && c.Form.Element.Attr("action") != "" {
			parts[0] = c.FormIdentity()
		}
		return strings.Join(append(parts, c.Label, c.Row), "|")
	}
	for _, c := range plan.form {
		if c.IsField() && c.Form != nil {
			parts = append(parts, c.Value)
		}
	}
	for _, c := range plan.Claims {
		field := c.Control
		parts = append(parts, fmt.Sprint(field.Name, field.Label, field.Row, "=", c.Old, c.Value, c.Removes))
	}
	return strings.Join(parts, "|")
}

// On returns a reading with the controls of another view of its page, if that has them all.
func (g Reading) On(list []*controls.Control) (_ Reading, ok bool) {
	if g.Press != nil {
		g.Press = twinOf(g.Press, list)
		return g, g.Press != nil
	}
	g.Claims = slices.Clone(g.Claims)
	for i, claim := range g.Claims {
		if g.Claims[i].Control = twinOf(claim.Control, list); g.Claims[i].Control == nil {
			return g, false
		}
	}
	return g, true
}

// twinOf returns the control of a list that stands for one of another view, or nil. A script may have put a widget in
// its place, which then has its label.
func twinOf(c *controls.Control, list []*controls.Control) (twin *controls.Control) {
	most := 0
	for _, other := range list {
		isBox := c.Role == controls.Checkbox || c.Role == controls.Radio
		isNamed := c.Name != "" && c.Name == other.Name &&
			(!isBox || c.Element.Attr("value") == other.Element.Attr("value"))
		isLabelled := c.Label == other.Label && c.Href == other.Href &&
			(c.Row == other.Row || c.Href != "" || !slices.ContainsFunc(list, other.IsInAnotherRow))
		if !isNamed && !isLabelled || c.IsField() != other.IsField() {
			continue
		}
		likeness := 0
		for _, holds := range []bool{
			isNamed, isLabelled, c.FormIdentity() == other.FormIdentity(), c.Row == other.Row, !other.Closed,
			!other.Disabled,
		} {
			likeness += one(holds)
		}
		if likeness > most {
			twin, most = other, likeness
		}
	}
	return twin
}

// Accepted returns a reading whose words left over are known not to matter.
func (g Reading) Accepted() Reading {
	g.Explained |= g.Missing | g.Loose | g.Values()
	g.Missing, g.Loose, g.Doubtful, g.Torn = 0, 0, 0, false
	return g
}

// Owed returns the values that a reading leaves for a form which its button may bring up.
func (r *Request) Owed(g Reading) Set {
	if g.Press == nil {
		return 0
	}
	return (g.Missing | g.Loose) & (r.given | r.where(isQuoted) | r.prose())
}

// prose returns the words of the texts that the request brings in as such.
func (r *Request) prose() (words Set) {
	for _, v := range r.values {
		if v.isProse || v.isTitle {
			words |= 1 << v.words.first()
		}
	}
	return words
}

func one(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
