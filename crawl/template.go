package crawl

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/read"
)

const (
	// strange is the share of new names past which a page is not of a template, whatever its recipe reads there.
	strange = 0.25
	// A page that lacks fields and has any new name is studied, until strictStudies have found the
	// same lack to be true. Each further one lets a page have a greater share of new names.
	strictStudies, leniency = 5, 0.02
	mostTemplates           = 32
)

// A Template is a recipe with what is known of the pages that it reads. It never changes once it is shared.
type Template struct {
	Recipe *read.Recipe `json:"recipe"`
	// Given marks the user's own recipe, which is trusted on any page where it reads every field.
	Given bool  `json:"given,omitempty"`
	Names shape `json:"names,omitempty"`
	// Lacks counts, for each set of missing fields, the studies that found no more on such a page.
	Lacks map[string]int `json:"lacks,omitempty"`
}

func lackOf(result *read.Result) string { return strings.Join(result.Missing, "\n") }

// explains reports whether what the recipe read on a page stands, with no study.
func (t Template) explains(result *read.Result, names shape) bool {
	novelty := names.novelty(t.Names)
	if len(result.Missing) == 0 {
		return t.Given || novelty <= strange
	}
	studies := t.Lacks[lackOf(result)]
	return studies > 0 && novelty <= min(strange, leniency*float64(max(studies-strictStudies, 0)))
}

// knowing returns the template with one more page on which its recipe reads all that there is.
func (t Template) knowing(result *read.Result, names shape) Template {
	counts := map[string]int{}
	maps.Copy(counts, t.Lacks)
	if len(result.Missing) > 0 {
		counts[lackOf(result)]++
	}
	t.Names, t.Lacks = t.Names.joined(names), counts
	return t
}

// A trial is what one template's recipe read on a page.
type trial struct {
	slot   int
	result *read.Result
	stands bool
}

// try rereads a page with the templates that are most like it first, and asks no model.
// It returns the first result that stands, or else that of the likeliest, if there is one.
func (v *visit) try(ctx context.Context, names shape) (nearest *trial) {
	slots := make([]int, len(v.Templates))
	for i := range slots {
		slots[i] = i
	}
	slices.SortStableFunc(slots, func(a, b int) int {
		return cmp.Compare(names.novelty(v.Templates[a].Names), names.novelty(v.Templates[b].Names))
	})
	for _, slot := range slots {
		t := v.Templates[slot]
		if nearest != nil && !t.Given && names.novelty(t.Names) > strange {
			continue
		}
		result := v.Record
		if slot > 0 || result == nil {
			result = v.reread(ctx, t.Recipe, v.Address)
		}
		tried := &trial{slot, result, result.Status == page.OK && t.explains(result, names)}
		if tried.stands {
			return tried
		}
		nearest = cmp.Or(nearest, tried)
	}
	return nearest
}

func (v *visit) reread(ctx context.Context, recipe *read.Recipe, address string) *read.Result {
	result, _ := v.reader.ExtractAt(ctx, recipe, read.Options{NoHeal: true}, address) // the result holds the error
	return result
}

// record reads a page's fields, or marks it as one to study.
func (v *visit) record(ctx context.Context) error {
	source, err := v.load(ctx, len(v.Templates) > 0 && v.Templates[0].Recipe.Render)
	if err != nil {
		return err
	}
	if v.Want == nil {
		v.Record, _ = v.reader.ExtractAt(ctx, v.Templates[0].Recipe, read.Options{NoHeal: v.NoHeal}, v.Address)
		return nil // the result holds any error
	}
	if len(v.Templates) > 0 {
		v.Record = v.reread(ctx, v.Templates[0].Recipe, v.Address)
		if standsInPlace(v.Record) {
			return nil
		}
	}
	names := shapeOf(source)
	tried := v.try(ctx, names)
	if tried == nil {
		tried = &trial{result: v.reread(ctx, blank(v.Want), v.Address)}
	}
	v.Record = tried.result
	if !tried.stands && tried.result.Status == page.OK {
		v.Doubt, v.source = &Doubt{names, lackOf(tried.result)}, unparsed(source)
	}
	return nil
}

// standsInPlace reports whether a page is of a template whatever else it holds: it has several
// fields, and each stands just where it was found, or the reread would have parsed the whole page.
func standsInPlace(result *read.Result) bool {
	return result.Complete() && len(result.Values) > 1 && result.FastFields == len(result.Values)
}

// blank returns a recipe that reads nothing, and so gives only a page's status.
func blank(want *read.Want) *read.Recipe {
	recipe := &read.Recipe{}
	for _, f := range want.Fields {
		recipe.Fields = append(recipe.Fields, read.Field{Name: f.Name, Absent: true})
	}
	return recipe
}

// A Doubt says how a page differs from the known templates, so that pages which differ alike are studied together.
type Doubt struct {
	Names shape  `json:"names"`
	Lack  string `json:"lack"`
}

func (d *Doubt) isLike(other *Doubt) bool {
	return other != nil && d.Lack == other.Lack &&
		max(d.Names.novelty(other.Names), other.Names.novelty(d.Names)) <= strange
}
