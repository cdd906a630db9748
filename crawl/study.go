package crawl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/read"
)

// sure is the confidence that a value needs on a page that fits a template but
// for that value's rule. Such a page most often does lack it.
const sure = 0.9

// familiar is the share of new names up to which a page is of a template, however many of its fields it lacks.
const familiar = 0.05

// A Lesson is a template that a study has made or changed, with its place among those of the crawl.
type Lesson struct {
	Slot int `json:"slot"`
	Template
}

// A study asks the model about a page that no template explains, and about its samples.
type study struct {
	*visit
	names shape
	usage decide.Usage
	// completes says that the new recipe only adds rules to the nearest one, and so takes its place.
	completes bool
}

func (v *visit) study(ctx context.Context) error {
	source, err := v.load(ctx, len(v.Templates) > 0 && v.Templates[0].Recipe.Render)
	if err != nil {
		return err
	}
	s := study{visit: v, names: shapeOf(source)}
	tried := v.try(ctx, s.names)
	if tried != nil && (tried.stands || tried.result.Status != page.OK) {
		v.Record = tried.result
		return nil
	}
	recipe, err := s.choose(ctx, tried)
	if err != nil {
		return err
	}
	v.Record = v.reread(ctx, recipe, v.Address)
	if v.Record.Status == page.OK {
		v.Lesson = s.lesson(ctx, recipe, tried)
	}
	v.Record.Usage = s.usage
	return nil
}

// choose returns the recipe for the page: that of the nearest template, unless a new one reads it better.
func (s *study) choose(ctx context.Context, nearest *trial) (*read.Recipe, error) {
	if nearest == nil {
		return s.find(ctx, s.Want, 0)
	}
	known, before := s.Templates[nearest.slot].Recipe, nearest.result
	novelty := s.names.novelty(s.Templates[nearest.slot].Names)
	want, least := s.Want, read.HealConfidence
	switch {
	case novelty > strange:
		least = 0
	case mostlyFits(known, before) || novelty <= familiar && len(before.Values) > 0:
		want, least = reopened(known, s.Want, before.Missing), sure
		s.keeper.sparesTheBrowser = known.Static
	}
	found, err := s.find(ctx, want, least)
	if err != nil {
		return nil, err
	}
	after := s.reread(ctx, found, s.Address)
	gained := slices.DeleteFunc(slices.Clone(before.Missing), func(name string) bool {
		return lacks(after.Missing, name)
	})
	switch {
	case novelty <= strange/2 && s.contradicts(ctx, found, known, gained):
		return known, nil
	case len(gained) > 0:
		unruled := absentIn(known.Fields, "")
		hadRule := func(name string) bool { return !lacks(unruled, name) }
		s.completes = least == sure && !slices.ContainsFunc(gained, hadRule)
		return found, nil
	case novelty > strange && !sameValues(after, before):
		return found, nil
	}
	return known, nil
}

// contradicts reports whether a new recipe gives a field another value than the known one does, on a page that
// has it. Its rule then reads something that stands on both pages, such as a menu or another product's price.
func (s *study) contradicts(ctx context.Context, found, known *read.Recipe, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		witness := s.Witnesses[name]
		if witness == "" {
			return false
		}
		got, want := s.reread(ctx, found, witness).Typed[name], s.reread(ctx, known, witness).Typed[name]
		return got != nil && want != nil && fmt.Sprint(got) != fmt.Sprint(want)
	})
}

func sameValues(a, b *read.Result) bool {
	same := func(a, b read.Record) bool { return reflect.DeepEqual(a.Values, b.Values) }
	return len(a.Values)+len(a.Rows) > 0 && same(a.Record, b.Record) && slices.EqualFunc(a.Rows, b.Rows, same)
}

// mostlyFits reports whether over half of a recipe's rules read something.
func mostlyFits(recipe *read.Recipe, result *read.Result) bool {
	ruled := slices.DeleteFunc(slices.Clone(recipe.Fields), func(f read.Field) bool { return f.Absent })
	rules := len(ruled)
	return 2*len(slices.DeleteFunc(ruled, func(f read.Field) bool { return lacks(result.Missing, f.Name) })) > rules
}

// reopened returns a recipe as a want in which the named fields are to be found anew.
func reopened(recipe *read.Recipe, want *read.Want, names []string) *read.Want {
	again := *recipe
	again.Fields = slices.Clone(recipe.Fields)
	for i, f := range want.Fields {
		if slices.ContainsFunc(names, func(name string) bool { return isWithin(name, f.Name) }) {
			again.Fields[i] = f
		}
	}
	return &again
}

// find returns a recipe for the page and its samples. The first page counts most, so
// while a field has no rule, and no template has one, each of the others takes its place.
func (s *study) find(ctx context.Context, want *read.Want, least float64) (*read.Recipe, error) {
	addresses := append([]string{s.Address}, s.Samples...)
	recipe, err := s.findOn(ctx, s.leadWithExamples(ctx, want, addresses), least, addresses)
	if err != nil && len(s.Samples) > 0 && ctx.Err() == nil {
		s.Samples = nil // one of them may have failed since
		return s.find(ctx, want, least)
	} else if err != nil {
		return nil, err
	}
	bare := &read.Want{Fields: withoutExamples(s.Want.Fields)}
	s.keeper.sparesTheBrowser = s.keeper.sparesTheBrowser || recipe.Static
	for i := 1; i < len(addresses); i++ {
		absent := absentIn(recipe.Fields, "")
		open := slices.DeleteFunc(slices.Clone(absent), s.isRuled)
		if len(open) == 0 {
			break
		}
		turned := slices.Concat(addresses[i:], addresses[:i])
		other, err := s.findOn(ctx, reopened(recipe, bare, open), read.HealConfidence, turned)
		if err == nil && len(absentIn(other.Fields, "")) < len(absent) {
			other.Static, other.Settle = recipe.Static, recipe.Settle
			recipe = other
		}
	}
	return s.withoutBrowser(ctx, recipe, addresses), nil
}

// findOn leaves out a rule that it finds with under least confidence, unless that is fairly likely and the first.
func (s *study) findOn(ctx context.Context, want *read.Want, least float64, pages []string) (*read.Recipe, error) {
	found, err := s.reader.ReadAt(ctx, want, read.Options{}, pages...)
	s.usage.Add(found.Usage)
	if found.Recipe == nil {
		return nil, cmp.Or(err, errors.New("no recipe could be found on the page; try again"))
	}
	for i, f := range found.Recipe.Fields {
		isNew := want.Fields[i].Selector == "" && want.Fields[i].Confidence == 0
		isDoubtful := f.Confidence < least && (f.Confidence < read.HealConfidence || s.isRuled(f.Name))
		if isNew && isDoubtful {
			found.Recipe.Fields[i] = described(f)
			found.Recipe.Fields[i].Absent = true
		}
	}
	return found.Recipe, nil
}

// isRuled reports whether some template has a rule for a field.
func (s *study) isRuled(name string) bool {
	return slices.ContainsFunc(s.Templates, func(t Template) bool {
		return !lacks(absentIn(t.Recipe.Fields, ""), name)
	})
}

// withoutBrowser spares a crawl the browser if that was needed only to find the rules, as where
// a stylesheet hides their rivals: they then read the same on all the pages as those are served.
func (s *study) withoutBrowser(ctx context.Context, recipe *read.Recipe, addresses []string) *read.Recipe {
	const leastPages = 3
	if !recipe.Render || len(addresses) < leastPages {
		return recipe
	}
	served := *recipe
	served.Render, served.Settle, served.Static = false, false, true
	for _, address := range addresses {
		got, want := s.reread(ctx, &served, address), s.reread(ctx, recipe, address)
		if got.Rendered || len(got.Healed) > 0 || !sameValues(got, want) {
			return recipe
		}
	}
	return &served
}

// leadWithExamples moves a page that shows the want's examples to the front, since they are
// looked for there. If no page does, it returns the want without them.
func (s *study) leadWithExamples(ctx context.Context, want *read.Want, addresses []string) *read.Want {
	examples := examplesOf(want.Fields)
	if len(examples) == 0 {
		return want
	}
	for i, address := range addresses {
		source, err := s.keeper.Load(ctx, page.Request{Address: address})
		if err == nil && shows(source, examples) {
			addresses[0], addresses[i] = address, addresses[0]
			return want
		}
	}
	bare := *want
	bare.Fields = withoutExamples(want.Fields)
	return &bare
}

func shows(source *page.Source, texts []string) bool {
	p, err := source.Parse()
	return err == nil && !slices.ContainsFunc(texts, func(text string) bool {
		return !strings.Contains(page.Line(p.All), page.Line(text)) && page.Index(source.Body, text) < 0
	})
}

// lesson records that a recipe reads the page, and those of the samples that it reads whole.
func (s *study) lesson(ctx context.Context, recipe *read.Recipe, nearest *trial) *Lesson {
	lesson := &Lesson{len(s.Templates), Template{Recipe: recipe}}
	if nearest != nil && s.Templates[nearest.slot].Recipe == recipe {
		lesson = &Lesson{nearest.slot, s.Templates[nearest.slot]}
	} else if s.completes {
		lesson = &Lesson{nearest.slot, s.Templates[nearest.slot]}
		lesson.Recipe, lesson.Lacks = recipe, nil
	}
	if lesson.Slot == mostTemplates {
		return nil
	}
	lesson.Template = lesson.knowing(s.Record, s.names)
	for _, address := range s.Samples {
		if result := s.reread(ctx, recipe, address); result.Status == page.OK && len(result.Missing) == 0 {
			lesson.Template = lesson.knowing(result, shapeOf(s.keeper.first[address]))
		}
	}
	return lesson
}
