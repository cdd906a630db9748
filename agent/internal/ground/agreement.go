package ground

import (
	"slices"

	"github.com/dowse/dowse/internal/features"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/wording"
)

// Work is what a page, a plan or a finished task amounts to, in the terms that the tagger has of a goal.
type Work struct {
	Entries []Entry
	// Each echo includes the one before: the controls used, what the page is called, its thing, and the way there.
	Deed, Called, About, Way Echo
	Shown                    Set      // the words that stand somewhere on the page
	Links                    []string // the labels of those that were followed
	Button                   string   // that sends the entries

	Saves, IsNew, IsOld, Destroys, IsFiltered bool
}

// An Entry is a value that goes to a field.
type Entry struct {
	Words          Set
	Label          string
	IsText, IsLong bool
	IsBox, Denies  bool // it is cleared, or taken out of a list
}

// DescribeAgreement adds the features that hold some work against what the tagger has made of the request.
func (r *Request) DescribeAgreement(row *features.Row, w Work) {
	r.describeAct(row, w)
	r.describeRoles(row, w)
	r.describeEntries(row, w)
}

func (r *Request) describeAct(row *features.Row, w Work) {
	against := func(name string, holds bool, acts ...goal.Act) {
		row.Add("-"+name, float32(one(holds))*r.asks(acts...))
	}
	fills := len(w.Entries) > 0
	isLong := func(e Entry) bool { return e.IsLong }
	against("saves for a look", w.Saves, goal.Views, goal.Narrows)
	against("looks for a change", !w.Saves, goal.Creates, goal.Comments, goal.Edits, goal.Does, goal.Deletes)
	against("makes unasked", w.IsNew, goal.Edits, goal.Does, goal.Deletes)
	against("alters for a new thing", w.IsOld, goal.Creates)
	against("destroys for another act", w.Destroys, goal.Creates, goal.Comments, goal.Edits, goal.Does)
	against("keeps what is to go", !w.Destroys, goal.Deletes)
	against("fills for a deed", fills, goal.Does)
	against("presses for values", w.Saves && !fills, goal.Creates, goal.Comments, goal.Edits)
	against("whole for some rows", !w.IsFiltered && !fills, goal.Narrows)
	against("some rows for a page", w.IsFiltered || fills, goal.Views)
	against("more than a comment", len(w.Entries) > 1 || !slices.ContainsFunc(w.Entries, isLong), goal.Comments)
}

// mass returns how many of some words are likely to have one of some roles.
func (r *Request) mass(words Set, roles ...goal.Role) (sum float32) {
	for i := range (words & r.everything()).all() {
		sum += r.words[i].chance(roles...)
	}
	return sum
}

func (r *Request) describeRoles(row *features.Row, w Work) {
	var entered Set
	for _, e := range w.Entries {
		entered |= e.Words
	}
	all := recalled(r.listed, "content", func(string) Set {
		return r.where(func(w word) bool { return w.Quoted || len(w.own) > 0 && !lang.IsGrammar(w.plain) })
	}) &^ entered
	plain := all &^ recalled(r.listed, "chatter", func(string) Set {
		return r.where(func(w word) bool { return isChatter(w.plain) })
	})
	left := func(name string, words Set, roles ...goal.Role) { row.Add("-"+name, min(r.mass(words, roles...), 2)) }
	left("thing not called", plain&^w.Called.Meant, goal.Thing)
	left("thing not its subject", plain&^w.About.Meant, goal.Thing)
	left("thing nowhere", plain&^w.Way.Meant&^w.Shown, goal.Thing)
	left("sort not spelled", plain&^w.Called.Spelled, goal.Sort)
	left("sort not near", plain&^w.Called.Near, goal.Sort)
	left("sort not on the way", all&^w.Way.Near, goal.Sort)
	left("place not on the way", plain&^w.Way.Meant, goal.Place)
	left("field not used", plain&^w.Deed.Near, goal.Field)
	left("value not entered", all&^w.Deed.Spelled, goal.Value, goal.Removed)
	left("value not its subject", all&^w.Called.Spelled, goal.Value, goal.Removed)
	left("setting not used", plain&^w.Deed.Near, goal.On, goal.Off)
	left("qualifier not met", all&^w.Called.Near, goal.Qualifier)
	left("deed not near", plain&^w.Called.Near, goal.Deed)
	var unmet, parted, things float32
	for _, p := range r.phrases {
		switch words := p.words & plain; {
		case p.Role == goal.Chatter || p.Role == goal.Former || p.Role == goal.Deed || words == 0:
		case words&w.Way.Near == 0 && p.words&entered == 0:
			unmet += p.Sureness
		case words&^w.Way.Near != 0:
			parted += p.Sureness
		case p.Role == goal.Thing && words&^w.About.Meant == 0:
			things += p.Sureness
		}
	}
	row.Add("-phrases unmet", min(unmet, 2))
	row.Add("-phrases met in part", min(parted, 2))
	row.Add("+things met", min(things, 1))
	row.Flag("-a thing with a longer name", slices.ContainsFunc(w.Links, r.namesMore))
}

// namesMore knows a label such as "Garden committee", where the request names the thing "Garden".
func (r *Request) namesMore(label string) bool {
	const longest = 3 // words; a longer label is a title, of which people say only a part
	terms := labelOf(label)
	_, strays := r.Cover(terms.Strange().String(), r.everything())
	return len(terms) <= longest && strays > 0 && r.Spelling(label)&r.tagged(goal.Thing, goal.Place)&r.unusual() != 0
}

func (r *Request) describeEntries(row *features.Row, w Work) {
	var noText, noChoice, whole, cut, reversed, paired, misplaced, glossed, unglossed float32
	for _, e := range w.Entries {
		if e.Words == 0 {
			continue
		}
		share := func(roles ...goal.Role) float32 { return r.mass(e.Words, roles...) / float32(e.Words.Len()) }
		if e.IsText {
			noText += share(goal.Chatter, goal.Thing, goal.Sort, goal.Place, goal.Field, goal.Deed, goal.On, goal.Off)
		} else {
			noChoice += share(goal.Chatter, goal.Thing, goal.Sort)
		}
		if e.Denies {
			reversed += share(goal.On, goal.Value)
		} else {
			reversed += share(goal.Off, goal.Removed, goal.Former)
		}
		at := slices.IndexFunc(r.phrases, func(p phrase) bool { return p.Role == goal.Value && p.words&e.Words != 0 })
		if at < 0 {
			continue
		}
		p := r.phrases[at]
		whole += p.Sureness * float32(one(p.words == e.Words))
		cut += p.Sureness * float32(one(p.words != e.Words && e.IsText))
		isPaired := (r.Echo(e.Label).Near|r.among(" line sentence text words paragraph ")*Set(one(e.IsLong)))&
			r.wordsOf(p.Field) != 0
		isGlossed := glossesOf(p.Phrase).Cover(wording.Read(e.Label)) > 0
		paired, glossed = paired+float32(one(isPaired)), glossed+float32(one(isGlossed))
		misplaced += float32(one(p.Field != nil && !isPaired && !e.IsBox))
		unglossed += float32(one(p.Field == nil && !isGlossed && len(p.Glosses) > 0 && e.IsText))
	}
	// "Subscribe" and "Add owner" say what their form is for, as "Save" does not.
	purpose := wording.Read(w.Button).Without(func(t wording.Term) bool {
		return isChatter(t.Word) || wording.Among(" apply ok go changes post ", t.Word) ||
			wording.Terms{t}.Mean("save", "send", "create", "edit", "next", "search", "filter")
	})
	row.Flag("-sent for something else", len(purpose) > 0 && r.Mentions(purpose) == 0)
	row.Add("-texts that are no values", min(noText, 2))
	row.Add("-choices that are no values", min(noChoice, 2))
	row.Add("+values whole", min(whole, 2))
	row.Add("-values cut otherwise", min(cut, 2))
	row.Add("-values reversed", min(reversed, 2))
	row.Add("+values in their field", min(paired, 2))
	row.Add("-values in another field", min(misplaced, 2))
	row.Add("+values in a usual field", min(glossed, 2))
	row.Add("-values in an unusual field", min(unglossed, 2))
}
