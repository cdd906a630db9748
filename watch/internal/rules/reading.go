// Package rules decides which changes of typed values are worth an alert.
//
// It compares readings by meaning, so that a price written another way or a
// list in another order is no change, and a value that could not be read is
// never one. It does no I/O.
package rules

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/dowse/dowse/types"
	"github.com/dowse/dowse/watch/internal/diff"
)

// Values are typed values by field, each in the JSON form of its type.
type Values map[string]json.RawMessage

// A Reading is the values of a page, or of each row of a list.
type Reading struct {
	Typed Values   `json:"typed"`
	Rows  []Values `json:"rows,omitzero"`
	// More says that the list goes on after these rows.
	More bool `json:"more,omitempty"`
}

// A Field is one watched value.
type Field struct {
	Name string
	Kind types.Kind
	Many bool
	// Inner is set, in place of Kind, for an object or an array of objects.
	Inner *Shape
	// Prose marks a page's running text, which is compared as package diff does.
	Prose bool
}

// A Shape is what the readings of one watch hold.
type Shape struct {
	Fields []Field
	List   bool
}

// A Change is a page or a row before and after. A new row has no Before, and a
// removed one no After.
type Change struct {
	Before Values `json:"before"`
	After  Values `json:"after"`
	// Fields are those that have a value on both sides, and another one after.
	Fields []string `json:"changed,omitempty"`
}

// Decode returns the field's values: none if it is missing, several for Many.
func (f Field) Decode(values Values) []types.Value {
	raws := []json.RawMessage{values[f.Name]}
	if f.Many {
		raws = nil
		_ = json.Unmarshal(values[f.Name], &raws) // missing stays empty
	}
	var decoded []types.Value
	for _, raw := range raws {
		if v, err := types.Decode(f.Kind, raw); err == nil {
			decoded = append(decoded, v)
		}
	}
	return decoded
}

// Text returns the field's value in plain words, or "".
func (f Field) Text(values Values) string {
	if lines := f.Lines(values); lines != nil {
		return strings.Join(lines, "; ")
	}
	var texts []string
	for _, v := range f.Decode(values) {
		texts = append(texts, v.String())
	}
	return strings.Join(texts, ", ")
}

func (f Field) differs(before, after Values) bool {
	a, b := before[f.Name], after[f.Name]
	switch {
	case a == nil || b == nil || bytes.Equal(a, b):
		return false
	case f.Prose:
		return diff.Key(f.Text(before)) != diff.Key(f.Text(after))
	case f.Inner != nil:
		return f.objectsDiffer(before, after)
	}
	return !slices.EqualFunc(f.Decode(before), f.Decode(after), same)
}

// same is stricter than Value.Equal, to which "C" and "C++", or two times of one day, are alike.
func same(a, b types.Value) bool {
	switch {
	case a.Kind == types.Text:
		return strings.EqualFold(strings.Join(strings.Fields(a.Text), " "), strings.Join(strings.Fields(b.Text), " "))
	case a.Kind == types.URL:
		return types.Untracked(a.Text) == types.Untracked(b.Text)
	case a.Precision >= types.Instant && a.Precision == b.Precision:
		return a.Time.Equal(b.Time)
	}
	return a.Equal(b)
}

func (s Shape) change(before, after Values) Change {
	c := Change{Before: before, After: after}
	for _, f := range s.Fields {
		if f.differs(before, after) {
			c.Fields = append(c.Fields, f.Name)
		}
	}
	return c
}

// Compare returns what differs between two readings: at most one change for a
// page, and one for each new, removed or altered row of a list.
func (s Shape) Compare(before, after Reading) []Change {
	if !s.List {
		return slices.DeleteFunc([]Change{s.change(before.Typed, after.Typed)}, func(c Change) bool {
			return c.Fields == nil
		})
	}
	return s.compareRows(before, after)
}

// compareRows leaves out the rows that may only have crossed the end of what is read of a longer list.
func (s Shape) compareRows(before, after Reading) (changes []Change) {
	earlierKeys, earlier := s.index(before.Rows)
	laterKeys, later := s.index(after.Rows)
	for i, key := range laterKeys[:covered(laterKeys, earlier, before.More)] {
		if c := s.change(earlier[key], after.Rows[i]); c.Before == nil || c.Fields != nil {
			changes = append(changes, c)
		}
	}
	for _, key := range earlierKeys[:covered(earlierKeys, later, after.More)] {
		if later[key] == nil {
			changes = append(changes, Change{Before: earlier[key]})
		}
	}
	return changes
}

// covered returns how many of a list's rows the other reading covers: if it was cut, those up to its last.
func covered(keys []string, other map[string]Values, cut bool) int {
	for i, key := range slices.Backward(keys) {
		if cut && other[key] != nil {
			return i + 1
		}
	}
	return len(keys)
}

// Unseen returns those rows of a further page that the earlier pages do not have.
func (s Shape) Unseen(earlier, further []Values) []Values {
	_, known := s.index(earlier)
	return slices.DeleteFunc(further, func(row Values) bool { return known[s.key(row)+"#0"] != nil })
}

// Fill returns now with the earlier value in the place of each missing one.
func (s Shape) Fill(earlier, now Reading) Reading {
	filled := Reading{Typed: overlay(earlier.Typed, now.Typed), More: now.More}
	for _, f := range s.Fields {
		if f.Inner != nil {
			f.fillObject(earlier.Typed, filled.Typed)
		}
	}
	if s.List {
		_, rows := s.index(earlier.Rows)
		for i, key := range s.keys(now.Rows) {
			filled.Rows = append(filled.Rows, overlay(rows[key], now.Rows[i]))
		}
	}
	return filled
}

// Steady returns now with the earlier amount in the place of one that has its
// digits and three decimals: "1,249" after "1.249,00" is a page that has changed
// its separators, not a price that has fallen a thousandfold.
func (s Shape) Steady(earlier, now Values) Values {
	now = maps.Clone(now)
	for _, f := range s.Fields {
		if f.Many || f.Kind != types.Money || !f.differs(earlier, now) {
			continue
		}
		if was, is := f.Decode(earlier), f.Decode(now); len(was)+len(is) == 2 && is[0].Amount.Exponent() == -3 {
			is[0].Amount = is[0].Amount.Shift(3)
			if is[0].Equal(was[0]) {
				now[f.Name] = earlier[f.Name]
			}
		}
	}
	return now
}

func overlay(under, over Values) Values {
	values := make(Values, len(over))
	maps.Copy(values, under)
	maps.Copy(values, over)
	return values
}

// Identity returns the field that tells a list's rows apart: its first link,
// or else its first text. With neither, all values together do.
func (s Shape) Identity() (Field, bool) {
	for _, kind := range []types.Kind{types.URL, types.Text} {
		for _, f := range s.Fields {
			if f.Kind == kind && !f.Many && f.Name != "image" {
				return f, true
			}
		}
	}
	return Field{}, false
}

func (s Shape) key(row Values) string {
	if f, ok := s.Identity(); ok && row[f.Name] != nil {
		return strings.ToLower(string(f.untracked(row)))
	}
	var key strings.Builder
	for _, f := range s.Fields {
		for _, v := range f.Decode(row) {
			key.WriteString(v.Key())
		}
		key.WriteByte(0)
	}
	return key.String()
}

// untracked returns the field's JSON, less what only tracks the visitor in a link.
func (f Field) untracked(row Values) json.RawMessage {
	if f.Kind != types.URL || !bytes.ContainsAny(row[f.Name], "=(") {
		return row[f.Name]
	}
	link, _ := json.Marshal(types.Untracked(f.Text(row))) // a string always encodes
	return link
}

// keys numbers the rows that have one identity, so that equal rows all count.
func (s Shape) keys(rows []Values) []string {
	keys, counts := make([]string, len(rows)), make(map[string]int, len(rows))
	for i, row := range rows {
		key := s.key(row)
		keys[i] = key + "#" + strconv.Itoa(counts[key])
		counts[key]++
	}
	return keys
}

func (s Shape) index(rows []Values) ([]string, map[string]Values) {
	keys, byKey := s.keys(rows), make(map[string]Values, len(rows))
	for i, key := range keys {
		byKey[key] = rows[i]
	}
	return keys, byKey
}
