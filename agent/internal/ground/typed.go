package ground

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/meaning"
	"github.com/dowse/dowse/internal/wording"
)

// A typed is a value with a field that it may be typed into.
type typed struct {
	*field
	value  value
	cued   float32 // how surely the words round it name the field
	hinted float32 // and its own hints
}

// typing claims a value for a field that it is typed into.
func (r *Request) typing(f *field, v value, free Set) []Claim {
	v = r.fromHeld(f, v)
	c := Claim{Value: v.text, own: v.words, isText: true}
	t := typed{f, v, r.cue(&c, f, free), float32(v.hints.Cover(f.name, f.end))}
	if v.hasSlot() {
		t.hinted = max(t.hinted, float32(v.hints.Cover(f.around))/2)
		c.Field = strings.TrimSpace(c.Field + " " + v.hints.String())
		r.mention(&c.credit, v.hints, free&r.telling&^r.names, 0.3)
	}
	if len(v.field) > 0 && v.field.Cover(f.name) >= 0.5 && f.name.Cover(v.field) >= 0.5 {
		t.cued, c.isCued = max(t.cued, 0.7), true // however far from the value its name stands
	}
	if unit := r.unitOf(f, v) & free; unit != 0 {
		t.cued, c.isCued = max(t.cued, 0.6), true
		c.credit.raise(unit, 0.9)
	}
	worth := r.worth(t)
	if worth == 0 && r.isTaggedFor(t) {
		worth, c.isBold = 0.5, true
	}
	if worth == 0 && r.mayBelong(t) {
		worth, c.isBold = 0.35, true
	}
	if worth == 0 || isOtherEnd(f, v) || v.words&r.former != 0 {
		return nil
	}
	if v.isTitle && v.shape == loose && v.words&r.among(" that which ") != 0 { // the rest may describe the thing
		worth /= 2
	}
	if v.phrase == nil && r.mayGoOn(t) &&
		(c.credit[v.words.last()+1] == 0 || v.isTitle || r.given.has(v.words.last()+1)) {
		worth /= 2
	}
	r.creditTyped(&c, v, worth)
	c.bonus, c.isCued = t.hinted/2, c.isCued || t.hinted > 0
	c.isShaped, c.isUnlisted = f.takes != loose && f.takes != "", f.takes == ""
	if at, denies := r.stance(v.words); f.IsTree && denies && at < v.words.first() {
		c.Removes = true
		c.credit.raise(1<<at, 0.5)
	}
	if f.IsTree { // it takes several
		c.key = "=" + v.text
	}
	c.runsOn = v.shape == loose && !v.isProse && (v.words&r.among(joining))<<1&r.names&v.words != 0
	if v.isSure() && (v.shape == loose || v.shape == name) { // it wins a tie with a part of itself
		c.bonus += 2 * tie
	}
	if whole := wording.Read(f.Label); len(whole) > len(f.name) && r.find(whole, free, synonym).cover < 0.7 {
		c.bonus -= 1.5 * tie // "Menu title" loses one with "Title"
	}
	if v.isTitle && f.name.Mean("name", "title") {
		c.bonus += 0.2
	}
	if v.shape == period && f.end != nil { // one calendar may take both days, and drop a first that is typed alone
		c.bonus += 0.8
	}
	if v.renames && f.Filled && r.Naming(f.Value)&^v.words != 0 { // it holds the old name
		c.bonus += 0.2
	}
	return []Claim{c}
}

// mayBelong reports whether a text might be for a field although nothing says so: it is the verb's object and the
// field is the form's first, or it is the new value for an old one that the request has.
func (r *Request) mayBelong(t typed) bool {
	v, before := t.value, t.value.words.first()-1
	switch {
	case v.shape == number: // as in "add version 2.0"
		return r.Makes && t.isChief && !t.Filled && r.Kind().has(before)
	case t.takes != loose || t.Private != "" || t.Effect == controls.Searches || t.IsLongText() || r.Views ||
		v.words.Len() > 3 ||
		v.shape != name && v.shape != loose || v.words&r.among(joining+"the this ") != 0:
		return false
	case t.Filled:
		return r.is(before, leading) && r.Naming(t.Value)&^v.words&r.unusual() != 0
	}
	isBroughtIn := r.verbs.has(before) || r.unknownVerbs().has(before) || v.isTopic || r.is(before, " by ")
	return isBroughtIn && v.words&r.unusual() != 0 && (t.isAlone || t.isChief || t.cued > 0.3)
}

func (r *Request) creditTyped(c *Claim, v value, worth float32) {
	marked := v.words
	isMarkedOff := v.isProse || v.isTitle && v.words&r.among(joining) == 0 || len(v.field) > 0 || v.phrase != nil
	if v.shape == loose && !isMarkedOff {
		marked &= r.names
	}
	c.credit.raise(v.words, 0.05)
	c.credit.raise(v.words&r.telling, 0.7*worth)
	c.credit.raise(marked&r.telling, worth)
	c.credit.raise(v.unit, 0.5)
}

// mayGoOn reports whether a name may go on in small letters, as in "rename it to Oak Road house".
func (r *Request) mayGoOn(t typed) bool {
	v, last := t.value, r.words[t.value.words.last()]
	isBroughtIn := v.isTitle || v.isProse || t.takes == "" || r.is(v.words.first()-1, leading)
	return v.shape != loose && (t.takes == loose || t.takes == "") && isBroughtIn && last.Stop == "" && !last.Quoted &&
		r.telling.has(v.words.last()+1)
}

// worth returns the credit of each word of a value in a field, or 0 where it does not belong.
func (r *Request) worth(t typed) float32 {
	v := t.value
	isNamed := t.cued >= 0.45 || t.hinted > 0 && v.hasSlot()
	isSeenList := t.takes == "" && len(t.Options) > 0
	isFigure := v.shape == number || v.shape == date || v.shape == clock
	switch {
	case t.IsSearchBox() && (t.Aside || v.shape == loose && t.cued < 0.8):
	case t.takes != loose && t.takes != "":
		return t.worthByShape(isNamed)
	case v.shape == loose && isSeenList && (v.words.Len() > 2 || r.among(denying)&v.words != 0):
	case v.shape == loose:
		return r.worthOfWords(t)
	case isFigure && !v.isTitle && t.hinted == 0 && (t.IsLongText() || t.cued < 0.7):
	case isSeenList && r.is(v.words.first(), " the a an "):
	case (v.shape == email || v.shape == link) && t.cued+t.hinted < 0.8 && !v.isTitle && !v.isProse &&
		t.takes == loose && t.name.Mean("name"):
	case isNamed:
		return 0.7
	case t.Multiple && t.takes == loose && r.resembles(v, t.Chosen):
		return 0.5
	case t.takes == "":
		return r.worthUnlisted(t)
	default:
		return r.worthUnnamed(t)
	}
	return 0
}

// worthByShape is for a field that takes a date, a number or the like.
func (t typed) worthByShape(isNamed bool) float32 {
	v := t.value
	isSecret := len(goal.Slots(v.said)) > 0
	mayTakeAny := t.Type == "text" && t.takes != clock && t.takes != date && v.shape != loose
	switch {
	case v.shape == number && t.takes == number && !t.holds(wording.Numbers(v.said)[0]):
	case v.shape == clock && t.takesHours():
		return 0.7
	case v.shape == period && t.takes == date && t.Type != "date" && (t.isAlone || t.end.Has("minimum")):
		return 0.9
	case v.shape == number && t.takes == number && !t.isAlone && t.cued+t.hinted == 0:
		return 0.5
	case v.shape == t.takes, v.shape == moment && t.takes == date && (t.isOnlyTime || v.hasSlot()):
		return 0.75
	case isNamed && (isSecret || v.shape == number && t.takes == phone || mayTakeAny && t.cued >= 0.8):
		return 0.7
	}
	return 0
}

// worthOfWords is for a value with nothing to mark it off, which must stand by its field's name or by a word that
// brings it in.
func (r *Request) worthOfWords(t typed) float32 {
	v := t.value
	before := v.words.first() - 1
	isBroughtIn := v.isTitle || v.isProse || r.is(before, leading)
	// In "phone number to 555 0100" the first word still belongs to the field's name.
	opensWithName := !isBroughtIn && r.is(before+2, " to is ") && r.words[before+1].Stop == "" && v.words.has(before+3)
	runsOn := strings.Contains(v.said, " with ") && !v.isProse
	switch {
	case opensWithName, r.find(t.name, v.words, same).words == v.words&r.telling:
	case r.precedesName(t), r.followsName(t) && (!runsOn || t.IsLongText() || r.is(before, " to ")):
		return 0.6
	case !runsOn && t.takes != "" && (v.isTitle || v.isProse || v.isTopic):
		return r.worthUnnamed(t)
	}
	return 0
}

func (r *Request) followsName(t typed) bool {
	before := t.value.words.first() - 1
	if before < 0 {
		return false
	}
	stop := r.words[before].Stop
	isBeside := r.find(t.name, 1<<before&^r.verbs, synonym).words != 0 && stop == ""
	return t.cued >= 0.45 && (isBeside || stop == ":" || r.is(before, leading))
}

// precedesName knows "ravi as the owner" and "add paint to the goods".
func (r *Request) precedesName(t typed) bool {
	before, after := t.value.words.first()-1, t.value.words.last()+1
	return (r.verbs.has(before) || r.is(before, " with and ")) && r.is(after, " as to in into ") &&
		r.find(t.name, r.stretch(after).from(after), synonym).cover > 0.6
}

// worthUnlisted is for a name that a dropdown has not shown, and may have further in.
func (r *Request) worthUnlisted(t typed) float32 {
	v := t.value
	mayHaveIt := t.isTree() || !t.Multiple && (t.Required || len(t.Options) == 0 && t.Editable) || r.instance(t) > 0
	if v.shape != name || v.isTitle || v.isProse || r.Views || t.Closed || !mayHaveIt {
		return 0
	}
	return 0.3
}

// instance returns how likely a name is to be an answer to a field's label, as "France" is to "Country", or 0.
func (r *Request) instance(t typed) float32 {
	const least = 0.22
	vector := r.words[t.value.words.first()].vector
	if len(t.name) == 0 || len(t.name) > 2 || vector == nil || t.value.words.Len() > 1 {
		return 0
	}
	answers := meaning.Unit(meaning.EmbeddedVectors().Instance(vectorOf(t.name[len(t.name)-1].Word)))
	if cosine := meaning.Dot(answers, vector); cosine >= least {
		return cosine
	}
	return 0
}

// resembles reports whether a name is of a kind with some others, as "Korean" is with "French" and "Thai".
func (r *Request) resembles(v value, others []string) bool {
	const least = 0.3
	vector := r.words[v.words.first()].vector
	return v.words.Len() == 1 && vector != nil && slices.ContainsFunc(others, func(other string) bool {
		return !wording.Same(other, v.said) && meaning.Dot(vectorOf(strings.ToLower(other)), vector) >= least
	})
}

// rewriting are the words without which a new text never takes the place of one that is there.
const rewriting = " edit change correct fix replace rewrite reword update set instead should "

// worthUnnamed is for a text whose field the request does not name.
func (r *Request) worthUnnamed(t typed) float32 {
	v, isEmpty := t.value, !t.Filled && (!r.Alters || t.Required && t.isChief && r.remarks&t.value.words != 0)
	isName := t.name.Mean("name", "title", "user name") && len(t.name) <= 2 && !t.IsLongText()
	isRenamed := isName && (v.renames || !r.Makes && r.is(v.words.first()-2, " now be "))
	switch {
	case t.Private != "" || t.IsSearchBox() || r.Views || v.shape != name && v.shape != loose && !v.isTitle:
	case v.isTitle && (isRenamed || isEmpty && (t.isChief || isName && len(t.name) == 1)):
		return 0.7
	case v.isProse && t.IsLongText() && (!t.Filled || v.adds || r.among(rewriting) != 0):
		return 0.7
	case v.isTitle || v.isProse || !isEmpty:
	case t.isChief && (v.shape == name || v.isTopic && (t.Required || t.isAlone)):
		return 0.5
	case v.shape == name && !t.IsLongText() && r.instance(t) > 0:
		return 0.3 + r.instance(t)/4
	case t.IsLongText() && r.words[v.words.first()].Quoted:
		return 0.4
	}
	return 0
}
