package read

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/dowse/dowse/internal/plain"
	"github.com/dowse/dowse/types"
)

// MaxFields is the most fields that one want or recipe may have.
const MaxFields = 200

// MaxNesting is the most levels of fields.
const MaxNesting = 4

// ErrInvalid is wrapped by every error that is the fault of a want or a recipe.
var ErrInvalid = errors.New("invalid want or recipe")

type invalidError struct{ error }

func (e invalidError) Unwrap() []error { return []error{e.error, ErrInvalid} }

func invalid(format string, args ...any) error { return invalidError{fmt.Errorf(format, args...)} }

const wantExample = `{"fields":[{"name":"price","type":"money","ask":"the current price"}]}`

// ParseWant reads and checks the JSON of a want.
func ParseWant(data []byte) (*Want, error) {
	want, err := decode(data)
	if err != nil {
		return nil, err
	}
	return want, want.Prepare()
}

// Prepare checks a want or a recipe and compiles its selectors, so that rereads
// need not. Call it on one that you built or decoded yourself, before sharing it.
func (r *Recipe) Prepare() error {
	if err := r.Check(); err != nil {
		return err
	}
	return r.compile()
}

// ParseRecipe reads and checks the JSON of a recipe.
func ParseRecipe(data []byte) (*Recipe, error) {
	recipe, err := ParseWant(data)
	if err != nil {
		return nil, err
	}
	if err := recipe.CheckSelectors(); err != nil {
		return nil, err
	}
	recipe.Version = Version
	return recipe, nil
}

// CheckSelectors tells a want from a recipe, in which every field has a selector or is known to be absent.
func (r *Recipe) CheckSelectors() error {
	if f := withoutSelector(r.Fields); f != nil && r.Row == "" {
		return invalid(`field %q has no selector; add one, or give the fields as a want to have them found`, f.path())
	}
	return nil
}

func withoutSelector(fields []Field) *Field {
	for i := range fields {
		f := &fields[i]
		if f.isOpen() && f.isObject() {
			f = withoutSelector(f.Fields)
		}
		if f != nil && f.isOpen() {
			return f
		}
	}
	return nil
}

// Add adds a field in the short form of [ParseField]. The name "reviews[].author" puts it in the rows of "reviews".
func (r *Recipe) Add(short string) error {
	f, err := ParseField(short)
	if err != nil {
		return err
	}
	fields := &r.Fields
	for {
		outer, inner, isNested := strings.Cut(f.Name, "[].")
		if !isNested {
			*fields = append(*fields, f)
			return nil
		}
		at := slices.IndexFunc(*fields, func(other Field) bool { return other.Name == outer })
		if at < 0 {
			at, *fields = len(*fields), append(*fields, Field{Name: outer})
		}
		(*fields)[at].Many, f.Name, fields = true, inner, &(*fields)[at].Fields
	}
}

// ParseField reads the short form "name:type:description", of which the type
// or the description may be left out.
func ParseField(short string) (Field, error) {
	parts := strings.SplitN(short, ":", 3)
	for i := range parts {
		parts[i] = strings.TrimSpace(parts[i])
	}
	f := Field{Name: parts[0]}
	switch {
	case len(parts) == 3:
		f.Type, f.Ask = types.Kind(parts[1]), parts[2]
	case len(parts) == 2 && strings.Contains(parts[1], " "):
		f.Ask = parts[1]
	case len(parts) == 2:
		f.Type = types.Kind(parts[1])
	}
	kind, many := strings.CutSuffix(string(f.Type), "[]")
	f.Type, f.Many = types.Kind(kind), many
	return f, (&Want{Fields: []Field{f}}).Check()
}

func decode(data []byte) (*Want, error) {
	data = plain.Decode(data)
	var versioned struct{ Version int }
	if json.Unmarshal(data, &versioned) == nil && versioned.Version > Version {
		return nil, invalid("the recipe has version %d and this dowse reads up to %d; upgrade dowse",
			versioned.Version, Version)
	}
	var want Want
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&want); err != nil {
		return nil, explainJSON(err, data)
	}
	end := decoder.InputOffset()
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return nil, invalid("%s: more follows the closing brace; keep one JSON object", place(data, end))
	}
	return &want, nil
}

func explainJSON(err error, data []byte) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return invalid("%s: %w; write JSON like %s", place(data, syntax.Offset-1), err, wantExample)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		key := strings.ReplaceAll(wrong.Field, "Rule.", "")
		return invalid("%s: %q cannot be a JSON %s; write it like %s",
			place(data, wrong.Offset-1), key, wrong.Value, wantExample)
	}
	if key, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok {
		if gjson.GetBytes(data, "properties").Exists() {
			return invalid("this is a JSON Schema; give it as the schema, not as a want")
		}
		return invalid("%s: unknown key %s; a field takes name, type, ask, example, many, fields and selector, "+
			"and beside fields stand note, row and container", place(data, int64(bytes.Index(data, []byte(key)))), key)
	}
	return invalid("the JSON is empty or ends early; write it like %s", wantExample)
}

func place(data []byte, offset int64) string {
	before := data[:min(max(offset, 0), int64(len(data)))]
	line, column := 1+bytes.Count(before, []byte("\n")), len(before)-bytes.LastIndexByte(before, '\n')
	return fmt.Sprintf("line %d, column %d", line, column)
}

// Check reports what is wrong with the fields of a want or a recipe.
func (r *Recipe) Check() error {
	switch {
	case len(r.Fields) == 0:
		return invalid("there are no fields; write it like %s", wantExample)
	case countFields(r.Fields) > MaxFields:
		return invalid("there are %d fields, over the limit of %d; split them over several reads",
			countFields(r.Fields), MaxFields)
	case r.Version < 0 || r.Span < 0:
		return invalid("version and span cannot be negative; leave them out")
	}
	return checkFields(r.Fields, "", 1)
}

func countFields(fields []Field) (count int) {
	for i := range fields {
		count += 1 + countFields(fields[i].Fields)
	}
	return count
}

// checkFields checks those of one level. within is the path of the field that holds them, with a dot.
func checkFields(fields []Field, within string, level int) error {
	seen := map[string]bool{}
	for i := range fields {
		f := &fields[i]
		switch {
		case strings.TrimSpace(f.Name) == "":
			return invalid("field %s%d has no name; give it one", within, i+1)
		case seen[f.Name]:
			return invalid("field %s%d: duplicate name %q; give each field its own", within, i+1, f.Name)
		}
		seen[f.Name] = true
		if fault := f.fault(level); fault != "" {
			return invalid("field %q: %s", within+f.Name, fault)
		}
		if err := checkFields(f.Fields, within+f.Name+".", level+1); err != nil {
			return err
		}
	}
	return nil
}

// fault says which of the field's keys do not go together, or "".
func (f *Field) fault(level int) string {
	switch {
	case !f.kind().Valid():
		return fmt.Sprintf("unknown type %q; use one of %v, or give it fields", f.Type, types.Kinds())
	case f.Fields != nil && len(f.Fields) == 0:
		return "its fields are empty; add one, or leave the key out"
	case f.Fields != nil && f.kind() != types.Text:
		return "it has both a type and fields; leave one out"
	case f.Fields != nil && level == MaxNesting:
		return fmt.Sprintf("its fields are over the limit of %d levels; move them up", MaxNesting)
	case f.Choices != nil && (f.kind() != types.Text || f.Fields != nil || len(f.Choices) == 0):
		return "choices are one or more texts, for a field of type text"
	case f.As != "" && (f.As != types.Number || f.Type != types.Money) && (f.As != dateTime || f.Type != types.Date):
		return `"as" can only make money a number, or a date a date-time`
	case f.Span < 0 || f.Skip < 0:
		return "span and skip cannot be negative; leave them out"
	}
	return ""
}
