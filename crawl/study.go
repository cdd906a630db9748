package crawl

import (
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
	known := s.Templates[nearest.slot]
	novelty := s.names.novelty(known.Names)
	want, least, isStrange := s.Want, read.HealConfidence, novelty > strange
	switch {
	case isStrange:
		least = 0
	case mostlyFits(known.Recipe, nearest.result):
		want, least = reopened(known.Recipe, s.Want, nearest.result.Missing), sure
		s.keeper.sparesTheBrowser = known.Recipe.Static
	}
	found, err := s.find(ctx, want, least)
	if err != nil {
		return nil, err
	}
	result := s.reread(ctx, found, s.Address)
	gained := slices.DeleteFunc(slices.Clone(nearest.result.Missing), func(name string) bool {
		return slices.Contains(result.Missing, name)
	})
	if len(gained) > 0 && novelty <= strange/2 && s.contradicts(ctx, found, known.Recipe, gained) {
		return known.Recipe, nil
	}
	if len(gained) > 0 || isStrange && !sameValues(result, nearest.result) {
		return found, nil
	}
	return known.Recipe, nil
}

// contradicts reports whether a new recipe gives a field another value than the known one does, on a page that
// has it. Its rule then reads something that stands on both pages, such as a menu or another product's price.
func (s *study) contradicts(ctx context.Context, found, known *read.Recipe, names []string) bool {
	if s.Witness == "" {
		return false
	}
	got, want := s.reread(ctx, found, s.Witness).Typed, s.reread(ctx, known, s.Witness).Typed
	return slices.ContainsFunc(names, func(name string) bool {
		return got[name] != nil && want[name] != nil && fmt.Sprint(got[name]) != fmt.Sprint(want[name])
	})
}

func sameValues(a, b *read.Result) bool {
	same := func(a, b read.Record) bool { return reflect.DeepEqual(a.Values, b.Values) }
	return len(a.Values)+len(a.Rows) > 0 && same(a.Record, b.Record) && slices.EqualFunc(a.Rows, b.Rows, same)
}

// mostlyFits reports whether over half of a recipe's rules read something.
func mostlyFits(recipe *read.Recipe, result *read.Result) bool {
	rules := len(slices.DeleteFunc(slices.Clone(recipe.Fields), func(f read.Field) bool { return f.Absent }))
	return 2*(len(recipe.Fields)-len(result.Missing)) > rules
}

// reopened returns a recipe as a want in which the named fields are to be found anew.
func reopened(recipe *read.Recipe, want *read.Want, names []string) *read.Want {
	again := *recipe
	again.Fields = slices.Clone(recipe.Fields)
	for i, f := range want.Fields {
		if slices.Contains(names, f.Name) {
			again.Fields[i] = f
		}
	}
	return &again
}

// find returns a recipe for the page and its samples. A rule that it finds with under least confidence is left out.
func (s *study) find(ctx context.Context, want *read.Want, least float64) (*read.Recipe, error) {
	addresses := append([]string{s.Address}, s.Samples...)
	want = s.leadWithExamples(ctx, want, addresses)
	found, err := s.reader.ReadAt(ctx, want, read.Options{}, addresses...)
	s.usage.Add(found.Usage)
	if found.Recipe == nil && len(s.Samples) > 0 && ctx.Err() == nil {
		s.Samples = nil // one of them may have failed since
		return s.find(ctx, want, least)
	} else if found.Recipe == nil {
		return nil, errors.Join(err, errors.New("no recipe could be found on the page; try again"))
	}
	for i, f := range found.Recipe.Fields {
		if isOpen := want.Fields[i].Selector == ""; isOpen && f.Confidence < least && s.isDoubtful(f) {
			found.Recipe.Fields[i] = described(f)
			found.Recipe.Fields[i].Absent = true
		}
	}
	return s.withoutBrowser(ctx, found.Recipe, addresses), nil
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

// isDoubtful is false of a fairly likely rule for a field that no template has a rule for.
func (s *study) isDoubtful(f read.Field) bool {
	return f.Confidence < read.HealConfidence || slices.ContainsFunc(s.Templates, func(t Template) bool {
		return slices.ContainsFunc(t.Recipe.Fields, func(g read.Field) bool { return g.Name == f.Name && !g.Absent })
	})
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
