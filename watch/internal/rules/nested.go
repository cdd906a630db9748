package rules

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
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
	} else if len(was) > 0 && len(is) > 0 {
		now[f.Name], _ = json.Marshal(f.Inner.Fill(Reading{Rows: was}, Reading{Rows: is}).Rows)
	}
}

// pairObjects returns each object of a field as it was and is, changed or not.
func (f Field) pairObjects(change Change) (pairs []Change) {
	was, is := f.objects(change.Before), f.objects(change.After)
	if !f.Many && len(was) == 1 && len(is) == 1 {
		return []Change{f.Inner.change(was[0], is[0])}
	}
	earlierKeys, earlier := f.Inner.index(was)
	laterKeys, later := f.Inner.index(is)
	for _, key := range laterKeys {
		pairs = append(pairs, f.Inner.change(earlier[key], later[key]))
	}
	for _, key := range earlierKeys {
		if later[key] == nil {
			pairs = append(pairs, Change{Before: earlier[key]})
		}
	}
	if f.Many && f.Inner.lacksIdentity(slices.Concat(was, is)) {
		// A row whose name could not be read would look like one that is gone and one that is new.
		return slices.DeleteFunc(pairs, func(pair Change) bool { return pair.Before == nil || pair.After == nil })
	}
	return pairs
}

func (s Shape) lacksIdentity(rows []Values) bool {
	identity, ok := s.Identity()
	return ok && slices.ContainsFunc(rows, func(row Values) bool { return row[identity.Name] == nil })
}

// parseInner reads a clause about a field of a field, such as "variants.price drops" or "not seller.verified".
func parseInner(text string, shape Shape) (c clause, found bool, err error) {
	name, negated := cutWord(text, "not ")
	for _, f := range shape.Fields {
		rest, isInner := cutWord(name, f.Name+".")
		if f.Inner == nil || !isInner {
			continue
		}
		if negated {
			rest = "not " + rest
		}
		c, err = parseOwn(rest, *f.Inner)
		c.nest = &f
		return c, true, err
	}
	return c, false, nil
}

// parseRows reads "new rows" and "removed rows", and the same with the name of nested rows, as in "new variants".
func parseRows(text string, shape Shape) (c clause, found bool, err error) {
	event, name, _ := strings.Cut(strings.ToLower(text), " ")
	c.op = operator(event + " rows")
	nests := slices.DeleteFunc(slices.Clone(shape.Fields), func(f Field) bool {
		return f.Inner == nil || !f.Many || name != "rows" && !strings.EqualFold(f.Name, name)
	})
	switch {
	case c.op != newRows && c.op != removedRows, name != "rows" && len(nests) == 0:
		return c, false, nil
	case name == "rows" && shape.List:
	case len(nests) == 0:
		err = errors.New("this watch has no rows; watch a list with --items, --container or --row")
	case len(nests) > 1:
		err = fmt.Errorf(`several fields have rows; name one, as in "%s %s"`, event, nests[0].Name)
	default:
		c.nest = &nests[0]
	}
	return c, true, err
}
