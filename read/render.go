package read

import (
	"context"
	"math/bits"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// mayRender reports whether a browser could build another page than the one that was just read.
func (v *visit) mayRender(served *Result) bool {
	source := v.sources[0]
	if served.Status != page.OK || v.recipe.Render || source.Rendered() || source.HTTPStatus == 0 || !v.canRender() {
		return false
	}
	p, err := source.Parse()
	return err == nil && slices.ContainsFunc(p.Elements, func(e *page.Element) bool {
		isCode := e.Node.Data == "script" && !strings.HasSuffix(e.Attr("type"), "json")
		return isCode || e.Node.Data == "iframe"
	})
}

// canRender spares a second load to a loader that knows that it would give the same page.
func (v *visit) canRender() bool {
	loader, knows := v.Loader.(interface{ CanRender(address string) bool })
	return !knows || !slices.ContainsFunc(v.addresses, func(address string) bool { return !loader.CanRender(address) })
}

// render reads the rendered pages. It returns nil, perhaps with a warning in served, if there are none.
func (v *visit) render(ctx context.Context, served *Result, ready func(*page.Source) bool) *Result {
	read, unrendered := v.read, &Result{}
	v.read = func(sources []*page.Source) (*Result, error) {
		if !sources[0].Rendered() {
			return unrendered, nil
		}
		return read(sources)
	}
	rendered, err := v.load(ctx, page.Request{Render: true, Ready: ready})
	if err != nil {
		served.Warnings = append(served.Warnings, "the page could not be rendered to check its values: "+err.Error())
	}
	if err != nil || rendered == unrendered {
		return nil
	}
	served.Usage.Add(rendered.Usage)
	rendered.Usage = served.Usage
	return rendered
}

// compareWithRendered finds the fields again on the rendered pages, and records in the recipe whether it needs them.
func (v *visit) compareWithRendered(ctx context.Context, served *Result) (*Result, error) {
	source := v.sources[0]
	rendered := v.render(ctx, served, nil)
	if rendered == nil || rendered.Status != page.OK {
		return served, ctx.Err()
	}
	replaced := v.replacesValues(served, rendered)
	if !replaced && len(rendered.Missing) >= len(served.Missing) && rendered.countRows() <= served.countRows() {
		served.Recipe.Static = true
		v.amendStored(ctx, v.recipe, source, func(t *Template) { t.Recipe.Static = true })
		return served, nil
	}
	rendered.Recipe.Render, rendered.Recipe.Settle = true, replaced
	v.amendStored(ctx, v.recipe, v.sources[0], func(t *Template) { t.Recipe.Settle = replaced })
	return rendered, nil
}

// learnRendering records, in a recipe that has just gained its evidence, whether scripts replace its values.
func (v *visit) learnRendering(ctx context.Context, served *Result) (*Result, error) {
	rendered := v.render(ctx, served, nil)
	switch {
	case rendered == nil || rendered.Status != page.OK:
	case rendered.Recipe != nil && v.replacesValues(served, rendered):
		rendered.Recipe.Render, rendered.Recipe.Settle = true, true
		return rendered, nil
	default:
		served.Recipe.Static = true
	}
	return served, ctx.Err()
}

// replacesValues reports whether scripts give a field another value than the served page has.
func (v *visit) replacesValues(served, rendered *Result) bool {
	rereading, err := reread(served.Recipe, v.sources[0])
	if err != nil {
		return false
	}
	again := rereading.result()
	return slices.ContainsFunc(served.Recipe.Fields, func(f Field) bool {
		differs := func(other *Result) bool { return differ(served.valuesOf(f.Name), other.valuesOf(f.Name)) }
		// The model may pick another text on a page that is merely laid out otherwise.
		isPlainFact := f.kind() == types.Money || f.kind() == types.Boolean
		return differs(rendered) && (isPlainFact || differs(again) || slices.Contains(again.Missing, f.Name))
	})
}

// valuesOf returns those of a field, in all rows.
func (r *Result) valuesOf(name string) (values []types.Value) {
	for _, record := range append([]Record{r.Record}, r.Rows...) {
		values = append(values, flatten(record.Typed[name])...)
	}
	return values
}

// countRows counts those of the page's list, and of its fields.
func (r *Result) countRows() int {
	count := len(r.Rows)
	for _, typed := range r.Typed {
		rows, _ := typed.([]map[string]any)
		count += len(rows)
	}
	return count
}

func differ(a, b []types.Value) bool {
	return len(a) > 0 && len(b) > 0 && !slices.EqualFunc(a, b, types.Value.Equal)
}

// healByRendering looks on the rendered page for the fields that the served one lacks.
func (v *visit) healByRendering(ctx context.Context, served *Result, ready func(*page.Source) bool) (*Result, error) {
	if !v.recipe.renders.worthTrying() {
		return served, nil
	}
	rendered := v.render(ctx, served, ready)
	if rendered == nil || rendered.Status != page.OK || len(rendered.Missing) >= len(served.Missing) {
		return served, ctx.Err()
	}
	v.recipe.renders.noteHelped()
	if rendered.Recipe == nil {
		rendered.Recipe = new(*v.recipe)
		isStillMissing := func(name string) bool { return slices.Contains(rendered.Missing, name) }
		rendered.Healed = slices.DeleteFunc(slices.Clone(served.Missing), isStillMissing)
	}
	rendered.Recipe.Render, rendered.Recipe.Static = true, false
	return rendered, nil
}

// renderTrials remember, for as long as a recipe is in use, whether rendering finds what its pages lack.
// Without that, an optional field would send every page of a run to the browser. nil remembers nothing.
type renderTrials struct {
	lacking atomic.Uint64
	helped  atomic.Bool
}

// worthTrying is true of the 1st, 32nd, 1024th page and so on that lacks a field, and of all once it has helped.
func (t *renderTrials) worthTrying() bool {
	if t == nil || t.helped.Load() {
		return true
	}
	const spacing = 5 // bits
	count := t.lacking.Add(1)
	return bits.OnesCount64(count) == 1 && bits.TrailingZeros64(count)%spacing == 0
}

func (t *renderTrials) noteHelped() {
	if t != nil {
		t.helped.Store(true)
	}
}
