package ground

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/wording"
)

// A filling is one claim of a plan, with how much of its control's label the request has.
type filling struct {
	Claim
	value
	label float32
}

// An oddity is something about a claim that speaks for or against its plan.
type oddity struct {
	name  string
	holds func(*planning, filling) bool
}

var oddities = []oddity{
	{"+named fields", func(_ *planning, f filling) bool { return f.label >= 0.5 }},
	{"+named options", func(_ *planning, f filling) bool { return !f.isText && f.credit[f.At()] > 0.9 }},
	{"+values of a shape", func(_ *planning, f filling) bool { return f.isShaped }},
	{"+given values", func(p *planning, f filling) bool { return f.own&p.given != 0 }},
	{"+texts in their place", func(p *planning, f filling) bool {
		return f.isProse && f.Control.IsLongText() || f.isTitle && f.Control == p.chief
	}},
	{"+values that replace a named one", func(p *planning, f filling) bool {
		return f.Control.Filled && p.Request.Naming(f.Control.Value)&p.rest != 0 && p.is(f.At()-1, leading)
	}},
	{"-texts in unnamed fields", func(_ *planning, f filling) bool { return f.isText && !f.isCued && !f.isShaped }},
	{"-figures in unnamed fields", func(_ *planning, f filling) bool { return f.isShaped && !f.isCued }},
	{"-options of unnamed fields", func(_ *planning, f filling) bool { return !f.isText && !f.isCued }},
	{"-fields named in part", func(_ *planning, f filling) bool { return f.isCued && f.label < 0.45 }},
	{"-options named in part", func(_ *planning, f filling) bool { return !f.isText && f.credit[f.At()] < 0.8 }},
	{"-unnamed texts replaced", func(_ *planning, f filling) bool {
		return f.isText && f.Control.Filled && f.label < 0.5 && !f.adds && !f.renames
	}},
	{"-values replaced for a new thing", func(p *planning, f filling) bool {
		return p.Makes && p.isOld && f.Control.Filled && !f.Control.Multiple && !f.adds
	}},
	{"-loose texts", func(p *planning, f filling) bool {
		return f.isText && f.shape == loose && !f.isProse && !f.isTitle && !f.isSure() &&
			!slices.Contains(p.parted, f.own)
	}},
	{"-texts that run on", func(p *planning, f filling) bool {
		stops := f.own &^ f.own.Last() & p.where(isStopped)
		return f.isText && f.shape == loose && !f.isProse && !f.isSure() && stops|p.tailOf(f) != 0 &&
			(stops != 0 || !slices.Contains(p.parted, f.own) || p.tailOf(f)&p.names != 0 || f.isTitle)
	}},
	{"-texts that take in a name or an option", func(p *planning, f filling) bool {
		tail := p.tailOf(f)
		isOffered := func(c *controls.Control) bool {
			return c.IsField() && c != f.Control &&
				p.Spelling(c.Label+" | "+strings.Join(c.Labels(), " | "))&tail&p.telling != 0
		}
		return f.isText && !f.isProse && tail != 0 && (tail&p.names != 0 || slices.ContainsFunc(p.form, isOffered))
	}},
	{"+texts that end the clause", func(p *planning, f filling) bool {
		return f.isText && !f.isShaped && (p.words[f.own.last()].Stop != "" || p.is(f.own.last()+1, " and "))
	}},
	{"-texts broken off", func(p *planning, f filling) bool {
		last, next := p.words[f.own.last()], f.own.last()+1
		return f.isText && !f.isShaped && last.Stop == "" && !last.Quoted && !p.parts(next) && !f.isSure() &&
			p.Request.Naming(f.Control.Label)&(1<<next) == 0
	}},
	{"-parts of a given value", func(p *planning, f filling) bool {
		given := p.stretch(f.At()) & p.given
		return f.isText && f.own&given != 0 && given.from(f.At())&^p.Plan.Values()&^p.about.Spelled != 0
	}},
	{"+values as the grammar parts them", func(p *planning, f filling) bool {
		return slices.Contains(p.parted, f.own)
	}},
	{"-values that the grammar has longer", func(p *planning, f filling) bool {
		return f.isText && slices.ContainsFunc(p.parted, func(whole Set) bool {
			return f.own&^whole == 0 && whole&^f.own != 0 && whole&^f.own&p.names == 0
		})
	}},
	{"-texts over a colon", func(p *planning, f filling) bool {
		return f.own&^f.own.Last()&p.where(func(w word) bool { return w.Stop == ":" }) != 0
	}},
	{"-plain words as a text", func(p *planning, f filling) bool {
		return f.isText && !f.isShaped && !f.isProse && !f.isTitle && f.label < 0.3 && f.own&p.names == 0
	}},
	{"+values after their label's last word", func(p *planning, f filling) bool {
		label := " " + strings.ToLower(strings.TrimRight(f.Control.Label, " *:"))
		return p.is(f.At()-1, " from to ") && strings.HasSuffix(label, " "+p.words[f.At()-1].plain)
	}},
	{"+outcomes", func(_ *planning, f filling) bool { return f.isOutcome }},
	{"+replacements", func(_ *planning, f filling) bool { return f.Old != "" }},
	{"-bold claims", func(_ *planning, f filling) bool { return f.isBold }},
	{"+values changed", func(p *planning, f filling) bool { return p.Alters && f.Control.Filled && f.isCued }},
	{"-the thing's name replaced", func(p *planning, f filling) bool {
		old := wording.Read(f.Control.Value)
		return len(old) > 0 && f.Old == "" && !f.renames && f.label < 0.5 && old.Share(wording.Read(p.thing.Own)) == 1
	}},
	{"-texts that hold a field's name", func(p *planning, f filling) bool {
		return f.isText && f.own.Len() > 1 && !f.isProse && slices.ContainsFunc(p.form, func(c *controls.Control) bool {
			return c.IsField() && p.Request.Naming(c.Label)&f.own&^p.names != 0
		})
	}},
	{"-texts cut short", func(p *planning, f filling) bool {
		last := p.words[f.own.last()]
		return f.isText && last.Stop == "" && !last.Quoted && f.own.Last()<<1&(p.own|p.common)&^p.way.Meant != 0
	}},
	{"-texts begun late", func(p *planning, f filling) bool {
		return f.isText && f.At() > 0 && p.words[f.At()-1].Stop == "" && !p.words[f.At()].Quoted &&
			(p.own | p.common).has(f.At()-1) && !p.way.Meant.has(f.At()-1)
	}},
	{"-texts for a shape", func(_ *planning, f filling) bool {
		return f.isShaped && f.shape != shapeTakenBy(f.Control) && f.shape != moment && f.shape != period
	}},
	{"-long texts in a line", func(_ *planning, f filling) bool {
		return f.isProse && !f.Control.IsLongText() && f.label < 0.5
	}},
	{"-names in a long text", func(_ *planning, f filling) bool { return f.isTitle && f.Control.IsLongText() }},
	{"-unlisted values", func(_ *planning, f filling) bool { return f.isUnlisted }},
	{"-fields aside", func(_ *planning, f filling) bool { return f.Control.Aside || f.Control.IsSearchBox() }},
	{"-closed fields", func(_ *planning, f filling) bool { return f.Control.Closed }},
	{"-values held already", func(_ *planning, f filling) bool { return f.changesNothing() }},
	{"-values that name the page", func(p *planning, f filling) bool {
		return f.own&p.telling != 0 && f.own&p.telling&^p.subject.Spelled == 0 && !p.Makes
	}},
	{"-values that are the object", func(p *planning, f filling) bool {
		return !p.Makes && !p.Views && f.Control.Role != controls.Checkbox && p.isObject(f.own) && !f.isCued
	}},
	{"-values from a remark", func(p *planning, f filling) bool { return f.own&(p.aside|p.remarks|p.contrast) != 0 }},
	{"-values too loose", func(p *planning, f filling) bool { return p.isTooLoose(f.Claim) }},
	{"-boxes of a related word", func(p *planning, f filling) bool {
		return f.Control.Role == controls.Checkbox && p.Spelling(f.Control.Label)&f.own == 0
	}},
	{"marks", func(_ *planning, f filling) bool { return f.isMark }},
}

// tailOf returns the words of a text from the first that may begin something else.
func (p *planning) tailOf(f filling) Set {
	for i := range (f.own &^ (1 << f.At())).all() {
		if p.parts(i) && f.Old == "" {
			return f.own.from(i)
		}
	}
	return 0
}

func (c Claim) changesNothing() bool {
	if c.Control.Role == controls.Checkbox || c.Control.Role == controls.Radio {
		return c.Control.Checked != (c.Value == "no")
	}
	return !c.Removes && c.Value != "" && wording.Same(c.Control.Value, c.Value)
}

// describeClaims counts the claims that have each oddity.
func (p *planning) describeClaims(linked Set) {
	var fillings []filling
	var linkedValues Set
	least := float32(1)
	for _, c := range p.Claims {
		f := filling{Claim: c}
		if at := slices.IndexFunc(p.values, func(v value) bool { return v.words == c.own }); at >= 0 && c.isText {
			f.value = p.values[at]
		}
		f.label, _ = p.Cover(strings.TrimRight(c.Control.Label, " *:"), p.rest|c.own*Set(one(!c.isText)))
		f.label = max(f.label, float32(f.hints.Cover(labelOf(c.Control.Label))))
		if c.own&p.telling&^linked == 0 && !c.isCued {
			linkedValues |= c.own.Last()
		}
		fillings, least = append(fillings, f), min(least, f.label)
	}
	for _, o := range oddities {
		count := 0
		for _, f := range fillings {
			count += one(o.holds(p, f))
		}
		p.Add(o.name, float32(min(count, 2)))
	}
	p.Add("+least label asked", least)
	p.count("-values that name a link", linkedValues)
	p.Flag("-changes nothing", len(p.Claims) > 0 && !slices.ContainsFunc(p.Claims, func(c Claim) bool {
		return !c.changesNothing()
	}))
}
