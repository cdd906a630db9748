package ground

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/wording"
)

// Fill returns the best reading of the request as values for one of the page's forms.
func (r *Request) Fill(p Place) (best Reading) {
	around := r.context(p)
	for _, form := range formsOf(p.Controls) {
		if !r.mayFill(p, form) {
			continue
		}
		if g := r.fills(p, form, around)[0]; (len(g.Claims) > 0 || p.Spent != 0) && g.IsBetter(best) {
			best = g
		}
	}
	return best
}

// fills returns the readings of the request as values for one form, the best first.
func (r *Request) fills(p Place, form []*controls.Control, around credit) []Reading {
	claims := r.claimsIn(p, form)
	if len(claims) == 0 && p.Spent == 0 {
		return []Reading{{}}
	}
	r.creditForm(&around, form)
	readings := r.weigh(p, around, claims)
	for i := range readings {
		g := &readings[i]
		r.keepOnly(g, form)
		g.exceptLast()
		g.Score -= 0.4 * float32(lacking(form, g.Claims))
		r.doubt(g, p, form)
		r.doubtWants(g, form, p.Spent)
		r.spareRows(g, form)
	}
	return readings
}

// spareRows lets a filter leave over the one word that says what its rows are, as "plants" in "plants that are sold
// out".
func (r *Request) spareRows(g *Reading, form []*controls.Control) {
	plural := g.Loose & r.where(func(w word) bool { return strings.HasSuffix(w.plain, "s") })
	isOffered := func(c *controls.Control) bool {
		return (c.IsField() || IsChip(c)) && r.Naming(strings.Join(append(c.Labels(), c.Label), " "))&plural != 0 ||
			slices.ContainsFunc(c.Labels(), func(label string) bool { return r.Spelling(label)&plural != 0 })
	}
	if r.MayBeAPage() && plural.Len() == 1 && !saves(form) && !slices.ContainsFunc(form, isOffered) {
		g.Loose, g.Doubtful = g.Loose&^plural, g.Doubtful&^plural
	}
}

// claimsIn returns the claims that the controls of a form may make.
func (r *Request) claimsIn(p Place, form []*controls.Control) []Claim {
	var claims []Claim
	for _, f := range fieldsOf(form) {
		claims = append(claims, r.claimsOn(f, r.everything()&^p.Spent)...)
	}
	var offered Set
	for _, c := range claims {
		if !c.isText && c.Control.Role != controls.Checkbox && c.credit[c.At()] > 0.9 {
			offered |= c.own
		}
	}
	heading, led := r.Spelling(p.Heading())|r.Spelling(p.Page.Title)&r.where(isListed), Set(0)
	for _, lead := range p.Leads {
		led |= r.Spelling(lead.Label) & r.names
	}
	way := r.Spelling(p.Way+" | "+p.lead()+" | "+p.Page.Title) &^ r.given
	return slices.DeleteFunc(append(claims, r.orders(form, p.Spent)...), func(c Claim) bool {
		isSubject := !c.isText && !c.isCued && !r.Makes && c.own&^heading == 0 ||
			c.own&^(led|r.names&heading) == 0 && (c.isText || p.Sought) && !r.is(c.At()-1, leading)
		isSubject = isSubject || p.Sought && !c.isText && c.Control.Role != controls.Checkbox && !r.Views &&
			r.isObject(c.own) && (c.own&^way == 0 || r.Alters && span(0, c.At())&r.among(" of ") != 0)
		return isSubject && !c.isAnswer || !c.isOutcome && !c.isAnswer && c.Old == "" && r.isNoValue(c) ||
			c.isBold && (!p.isFree || c.changesNothing()) ||
			p.Sought && r.Views && r.isTooLoose(c) || c.isUnlisted && c.own&offered != 0 ||
			r.overwrites(p, c) || p.Admits != nil && !p.Admits(c)
	})
}

// isObject reports whether some words say what the verb is done to, as no preposition stands between them.
func (r *Request) isObject(words Set) bool {
	verb := r.verbs.first()
	return verb < words.first() && span(verb, words.first())&r.among(" to as in into under with on from for ") == 0
}

// isNoValue knows a claim on an owner, on the noun after "this", on a description such as "the trash", on mere
// chatter, on what the grammar takes for a field's name, or on more than it takes for a value.
func (r *Request) isNoValue(c Claim) bool {
	return c.isText && (r.words[c.own.last()].owns() || c.own&r.contrast != 0) ||
		r.is(c.At()-1, " this ") && c.own&r.where(isKind) != 0 ||
		c.isText && r.is(c.At(), " the a an ") && !r.isCapital(c.At()) && !r.bringsText(c.At()-1) ||
		c.own&(r.telling|r.aside|r.among(quantifiers)) == 0 ||
		c.own&^r.fields == 0 && c.Control.Role != controls.Checkbox ||
		c.isText && c.own&r.given != 0 && c.own&r.names&^r.given != 0
}

// isTooLoose knows a claim that will not do on a page that has been sought. A filter there is used only for what it
// plainly offers, and a bare statement is not typed there.
func (r *Request) isTooLoose(c Claim) bool {
	switch {
	case !r.Views:
		return r.verbs == 0 && c.isText && c.own&r.names == 0 && c.own.Len() > 3
	case c.isText:
		return c.own&^r.names != 0
	}
	return c.own&r.telling&^r.where(isKind) == 0 || c.credit[c.At()] < 0.9
}

// overwrites reports whether a request for a new thing or a comment would replace the text of an old one.
func (r *Request) overwrites(p Place, c Claim) bool {
	adds := r.Makes || r.asks(goal.Comments) >= sure
	return adds && c.isText && c.Control.Filled && shapeTakenBy(c.Control) == loose &&
		(!c.isCued || p.Sought && !makes(p, c.Control.Form))
}

// formsOf groups controls by their form or, where they have none, by their dialog.
func formsOf(list []*controls.Control) (forms [][]*controls.Control) {
	type key struct {
		form     *controls.Form
		inDialog bool
	}
	places := map[key]int{}
	for _, c := range list {
		k := key{c.Form, c.Form == nil && c.Dialog != nil}
		if controls.HeadsColumn(c) {
			k = key{}
		}
		if _, known := places[k]; !known {
			places[k], forms = len(forms), append(forms, nil)
		}
		forms[places[k]] = append(forms[places[k]], c)
	}
	return forms
}

// mayFill keeps a wish to look out of a form that saves, a change out of a filter, a change to something that exists
// out of the form for a new one, and a new thing out of the editor of an old one.
func (r *Request) mayFill(p Place, form []*controls.Control) bool {
	f := form[0].Form
	if slices.ContainsFunc(form, controls.HeadsColumn) {
		f = nil
	}
	switch {
	case r.opens:
		return false
	case r.Views:
		return f == nil && !p.Sought || f != nil && !saves(form) && (f.Default != nil || !p.Sought)
	case f != nil && f.Default != nil && !saves(form):
		return !p.Sought && r.firm&r.verbs == 0 && !r.Makes
	case !p.Sought:
		return true
	case f != nil && !saves(form) && !strings.EqualFold(f.Element.Attr("method"), "post") &&
		f.Element.Attr("action") != "":
		return false
	case f != nil && saves(form) && r.isBareName(), r.makesAnother(p):
		return false
	case makes(p, f):
		return !r.Alters && r.Spelling(p.lead()+" | "+p.Heading()+" | "+p.Page.Title)&r.existing() == 0
	}
	return !p.isEditor() || !r.Makes && !r.is(r.verbs.first(), " reply comment answer respond ")
}

// isBareName reports whether a request only names something, with no figure or quotation that a form could want.
func (r *Request) isBareName() bool {
	return r.isPhrase && r.names&^r.named()|r.where(isQuoted)|r.among(" new to as into ") == 0
}

func isQuoted(w word) bool  { return w.Quoted }
func isStopped(w word) bool { return w.Stop != "" }

// makesAnother knows the form behind a link such as "New version", where some other kind of thing is to be made.
func (r *Request) makesAnother(p Place) bool {
	kind := wording.Read(p.lead())
	if len(p.Leads) > 0 {
		kind = wording.Read(p.Leads[0].Own)
	}
	return r.Makes && r.Kind() != 0 && len(kind) == 2 && kind[:1].Has("new", "add", "create") &&
		r.Mentions(kind[1:])&(r.Kind().Last()|r.verbs) == 0
}

// saves reports whether the controls of one form change something on the site, and not only what a list shows.
func saves(form []*controls.Control) bool {
	if f := form[0].Form; f != nil && f.Default != nil {
		return f.Default.Effect == controls.Commits && (!strings.EqualFold(f.Element.Attr("method"), "get") ||
			wording.Read(f.Default.Label).Has("save"))
	}
	return slices.ContainsFunc(form, func(c *controls.Control) bool {
		return c.Role == controls.Button && !c.Aside && !c.Closed && wording.Read(c.Label).Has("save", "submit")
	})
}

func makes(p Place, f *controls.Form) bool {
	labels := []string{p.Heading(), p.Page.Title}
	if f != nil && f.Default != nil {
		labels = append(labels, f.Default.Label)
	}
	return slices.ContainsFunc(labels, func(label string) bool { return opensWith(label, "add", "new", "create") })
}

// creditForm credits the words that a form's buttons have, and that its fields hold already.
func (r *Request) creditForm(into *credit, form []*controls.Control) {
	for _, c := range form {
		switch {
		case c.Role == controls.Button && c.Means&controls.Destroy == 0 && !c.Closed && (c.Submits || c.Row == "") &&
			!IsChip(c) && !controls.HeadsColumn(c) && !c.Toggles && c.Means&controls.Close == 0:
			r.mention(into, termsOf(c.Label), r.telling&^r.names&^r.given&^r.deleting(), 0.5)
			r.mention(into, termsOf(c.Heading), r.telling&^r.names&^r.given&^r.verbs, 0.5)
		case c.Filled && !c.Multiple && !c.IsSearchBox() && !c.IsLongText() && !r.Makes && !r.Views &&
			shapeOf(c.Value) == "" && !controls.TakesDate(c):
			r.creditValue(into, c)
		}
	}
}

// creditValue credits the words that say what a field holds, which tell the thing that the form is for.
func (r *Request) creditValue(into *credit, c *controls.Control) {
	held := r.find(labelOf(c.Value), r.telling&^r.days, same)
	if c.Role != controls.Select || held.cover < 0.99 {
		r.mention(into, termsOf(c.Value), r.telling&^r.given&^r.verbs, 0.75)
		return
	}
	into.merge(&held.credit)
	r.mention(into, labelOf(c.Label), r.telling&^r.names, 0.9)
}

// lacking returns how many fields that a form requires would stay empty, at most 2.
func lacking(form []*controls.Control, claims []Claim) (count int) {
	for _, c := range form {
		isClaimed := slices.ContainsFunc(claims, func(claim Claim) bool { return claim.Control == c })
		isPlain := c.Editable && c.Role != controls.Combobox || c.Role == controls.Select
		if (c.Required || strings.HasSuffix(c.Label, "*")) && isPlain && !c.Filled && !c.Closed && !isClaimed &&
			!wording.Read(c.Label).Has("slug", "identifier") { // a script makes those from the name
			count++
		}
	}
	return min(count, 2)
}
