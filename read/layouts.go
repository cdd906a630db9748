package read

import (
	"cmp"
	"slices"
)

// mostLayouts is how many other layouts a field keeps: the one that was first found, and the latest.
const mostLayouts = 3

// succeeding returns a healed field that keeps the one that it replaces, since a change may not last.
func (f *Field) succeeding(earlier *Field) *Field {
	f.Example, f.Layouts = earlier.Example, earlier.allLayouts()
	f.Generation = f.Layouts[len(f.Layouts)-1].Generation + 1
	if excess := len(f.Layouts) - mostLayouts; excess > 0 {
		f.Layouts = slices.Delete(f.Layouts, 1, 1+excess)
	}
	return f
}

// allLayouts returns the field's layouts with its present one, oldest first.
func (f *Field) allLayouts() []Field {
	own := *f
	own.Layouts = nil
	all := append(slices.Clone(f.Layouts), own)
	slices.SortStableFunc(all, func(a, b Field) int { return cmp.Compare(a.Generation, b.Generation) })
	return all
}

// switchLayouts gives each field its oldest layout that fits the page. The older one was
// seen by the user, and the newer may be a stand-in that stays on the page beside it.
func (h *healer) switchLayouts() error {
	var tried []Field
	var owners []int
	for i := range h.recipe.Fields {
		f := &h.recipe.Fields[i]
		for _, layout := range f.Layouts {
			if layout.Generation < f.Generation || h.outcomes[i].err != nil {
				layout.Name, layout.Type, layout.Ask, layout.Many = f.Name, f.Type, f.Ask, f.Many
				layout.Choices, layout.As, layout.owner = f.Choices, f.As, f.owner
				tried, owners = append(tried, layout), append(owners, i)
			}
		}
	}
	if len(tried) == 0 {
		return nil
	}
	again, err := reread(&Recipe{Fields: tried, Locale: h.recipe.Locale}, h.source)
	if err != nil {
		return err
	}
	for j, i := range owners {
		f, layout, o := &h.recipe.Fields[i], &tried[j], again.outcomes[j]
		if o.err != nil || slices.Contains(h.names, f.Name) || h.outcomes[i].err == nil && layout.moved(o) {
			continue
		}
		if h.outcomes[i].err == nil && filled(o.records) < filled(h.outcomes[i].records) {
			continue
		}
		isTaken := func(other Field) bool { return other.Generation == layout.Generation }
		layout.Layouts = slices.DeleteFunc(f.allLayouts(), isTaken)
		h.replace(i, layout, o)
	}
	return nil
}

// filled counts the values of some records, of which an earlier layout must not read fewer.
func filled(records []Record) (count int) {
	for _, record := range records {
		count += len(record.Values)
	}
	return count
}

// moved reports whether a field was read, but not quite where it was found.
func (f *Field) moved(o outcome) bool {
	return len(o.readings) > 0 && !f.Many && f.Fingerprint.Moved(o.readings[0].Node)
}
