package rules

import (
	"encoding/json"
	"strings"

	"github.com/dowse/dowse/types"
)

// objects returns the values of a field that has fields: none if it is missing, and one unless it is Many.
func (f Field) objects(values Values) (objects []Values) {
	raw := values[f.Name]
	if !f.Many && raw != nil {
		raw = append(append(json.RawMessage("["), raw...), ']')
	}
	_ = json.Unmarshal(raw, &objects) // missing stays empty
	return objects
}

// objectsDiffer compares an object as a page is compared, and an array of them as a list is.
func (f Field) objectsDiffer(before, after Values) bool {
	was, is := Reading{Rows: f.objects(before)}, Reading{Rows: f.objects(after)}
	if !f.Many && len(was.Rows) == 1 && len(is.Rows) == 1 {
		return f.Inner.change(was.Rows[0], is.Rows[0]).Fields != nil
	}
	return len(f.Inner.Compare(was, is)) > 0
}

// Lines returns each object of a field as "Red, 5.00 EUR", or each pair as "Weight: 2 kg". Other fields have none.
func (f Field) Lines(values Values) (rows []string) {
	if f.Kind == types.Pairs {
		for _, v := range f.Decode(values) {
			for _, pair := range v.Pairs() {
				rows = append(rows, pair.Label+": "+pair.Text)
			}
		}
	}
	if f.Inner == nil {
		return rows
	}
	for _, object := range f.objects(values) {
		var texts []string
		for _, inner := range f.Inner.Fields {
			if text := inner.Text(object); text != "" {
				texts = append(texts, text)
			}
		}
		rows = append(rows, strings.Join(texts, ", "))
	}
	return rows
}

// fillObject keeps the earlier value of each field that an object has lost, so that a change across the gap is seen.
func (f Field) fillObject(earlier, now Values) {
	was, is := f.objects(earlier), f.objects(now)
	if !f.Many && len(was) == 1 && len(is) == 1 {
		now[f.Name], _ = json.Marshal(overlay(was[0], is[0])) // it holds JSON that was just decoded
	}
}
