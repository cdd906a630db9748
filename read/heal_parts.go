package read

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/jsontree"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/internal/parts"
	"github.com/dowse/dowse/page"
)

// leastForHeir is the probability that a part needs to take the place of a lost one, by how many of its
// title and its place are the same. The model does not know these, and they speak for it.
var leastForHeir = [...]float64{0.9, HealConfidence, 0.35}

// healObject heals and studies the fields of an object as those of a page are.
func (h *healer) healObject(ctx context.Context, at int) error {
	f := &h.recipe.Fields[at]
	inner := &healer{rereading: h.outcomes[at].inner, reader: h.reader, options: h.options, finder: h.finder}
	if inner.rereading == nil {
		return nil
	}
	inner.recipe.Page = h.recipe.Page
	if err := inner.healFields(ctx); err != nil {
		return err
	}
	h.finder = inner.finder
	if inner.mended != nil {
		mended := *f
		mended.Fields = inner.mended.Fields
		h.replace(at, &mended, recordsOutcome([]Record{inner.result().Record}))
	}
	return nil
}

// healPart finds a long text, pairs or rows again, or else the columns that the rows have lost.
func (h *healer) healPart(ctx context.Context, at int) error {
	f := &h.recipe.Fields[at]
	if h.options.NoHeal || f.Absent || f.Confidence == 0 && f.Ask == "" {
		return nil
	}
	if h.outcomes[at].err == nil || len(h.outcomes[at].rows) > 0 {
		return h.healColumns(ctx, at)
	}
	p, err := h.source.Parse()
	if err != nil || f.Fingerprint.ShowsEmptyList(p) {
		return err
	}
	if err := h.survey(); err != nil {
		return err
	}
	accepts := func(w *parts.Winner) bool {
		least := leastForHeir[f.Fingerprint.Likeness(w.Fingerprint)]
		return w.Confidence >= least && !f.Fingerprint.StoodBeside(w.Fingerprint) && !f.isRetitled(w.Fingerprint)
	}
	// The title that it had is the page's own word for it, where the user's may be another.
	for _, ask := range slices.Compact([]string{f.Ask, cmp.Or(f.title(), f.Ask)}) {
		heir := f.withoutExamples()
		heir.Ask = ask
		heir.adopt()
		if err := h.finder.findPart(ctx, h.recipe.Note, heir, nil, accepts); err != nil {
			return err
		}
		if !heir.Absent && (ask == f.Ask || heir.title() == ask) {
			heir.Ask = f.Ask
			heir.dropDoubtfulColumns()
			return h.adoptHeir(at, heir)
		}
	}
	return nil
}

// dropDoubtfulColumns holds the fields of healed rows to the bar of any healing.
func (f *Field) dropDoubtfulColumns() {
	for i := range f.Fields {
		if inner := &f.Fields[i]; !inner.isObject() && inner.Confidence < HealConfidence {
			*inner = inner.described()
			inner.Absent = true
		}
	}
}

// isRetitled reports whether another part is built as the lost one was, but has a title that is not what was asked.
// The template has then not changed: it holds something else, as the crew is where the cast was.
func (f *Field) isRetitled(other *locator.Fingerprint) bool {
	const said = 0.5
	return f.title() != "" && other != nil && other.Class == f.Fingerprint.Class && other.Title != "" &&
		other.Title != f.title() && lang.NewAsk(f.ask()).Match(other.Title) < said
}

func (f *Field) title() string {
	if f.Fingerprint == nil {
		return ""
	}
	return f.Fingerprint.Title
}

// healColumns looks in the rows for each field that none of them has any more.
func (h *healer) healColumns(ctx context.Context, at int) error {
	const fewestRows = 2 // one row may just lack the value
	f, records := &h.recipe.Fields[at], h.outcomes[at].records
	heir := new(*f)
	heir.adopt()
	stands := func(inner *Field) bool {
		return slices.ContainsFunc(records, func(r Record) bool { return !slices.Contains(r.Missing, inner.Name) })
	}
	var lost []*Field
	for i, inner := range f.Fields {
		if !inner.Absent && !inner.isObject() && len(h.outcomes[at].rows) >= fewestRows && !stands(&inner) {
			heir.Fields[i] = *inner.withoutExamples()
			lost = append(lost, &heir.Fields[i])
		}
	}
	if len(lost) == 0 {
		return nil
	}
	if err := h.survey(); err != nil {
		return err
	}
	rows := h.finder.rowsOf(f)
	if _, err := h.finder.findColumnsIn(ctx, h.recipe.Note, []table{{rows: rows}}, lost); err != nil {
		return err
	}
	mended := false
	for i := range heir.Fields {
		found := &heir.Fields[i]
		isTaken := func(other Field) bool {
			return stands(&other) && other.Selector == found.Selector && other.Type == found.Type
		}
		switch {
		case !slices.Contains(lost, found):
		case found.Confidence < HealConfidence || slices.ContainsFunc(f.Fields, isTaken) ||
			f.Fields[i].isOtherKey(found):
			*found = f.Fields[i]
		default:
			mended = true
		}
	}
	if !mended {
		return nil
	}
	return h.adoptHeir(at, heir)
}

func (h *healer) adoptHeir(at int, heir *Field) (err error) {
	var o outcome
	if heir.Fields == nil {
		o = h.readWhole(heir, &heir.Rule)
	} else {
		o, err = h.readNested(heir)
	}
	if err == nil && o.err == nil {
		h.replace(at, heir.succeeding(&h.recipe.Fields[at]), o)
	}
	return err
}

// withoutExamples returns the field as it was described, less the values of the page that it was found on.
func (f *Field) withoutExamples() *Field {
	bare := f.described()
	bare.Example, bare.Fields = "", slices.Clone(bare.Fields)
	for i := range bare.Fields {
		bare.Fields[i] = *bare.Fields[i].withoutExamples()
	}
	return &bare
}

// isEmptyInJSON reports whether a document says that it has no value for a field, by null or an empty array.
func isEmptyInJSON(f *Field, source *page.Source) bool {
	path, _, _ := strings.Cut(f.Selector, "[*]")
	if !source.IsJSON() || !jsontree.IsPath(path) {
		return false
	}
	p, err := source.Parse()
	// The path may end early, at an object that is null.
	for ; err == nil && path != ""; path = path[:max(strings.LastIndexAny(path, ".["), 0)] {
		if query, err := (&locator.Rule{Selector: path}).Query(); err == nil {
			if matches := query.Selector.All(p.Root); len(matches) > 0 {
				return jsontree.IsEmpty(matches[0])
			}
		}
	}
	return false
}
