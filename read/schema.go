package read

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/plain"
	"github.com/dowse/dowse/internal/survey"
	"github.com/dowse/dowse/types"
)

const schemaExample = `{"type":"object","properties":{"price":{"type":"number","description":"the current price"}}}`

// refusedKeywords change what shape a value has in a way that no field can say. Those that only limit it are ignored.
var refusedKeywords = []string{
	"not", "if", "prefixItems", "patternProperties", "dependentSchemas", "contains", "$dynamicRef", "$recursiveRef",
}

var kindsByFormat = map[string]types.Kind{
	"date": types.Date, "date-time": types.Date, "duration": types.Duration, "time-delta": types.Duration,
	"uri": types.URL, "uri-reference": types.URL, "iri": types.URL, "iri-reference": types.URL, "url": types.URL,
	"money": types.Money, "markdown": types.Markdown, "text/markdown": types.Markdown,
}

// ParseSchema turns a JSON Schema, as pydantic or zod writes it, into a want. A property's
// description, or else its name, is the ask. An array of objects at the top asks for the rows of a list.
func ParseSchema(data []byte) (*Want, error) {
	data = plain.Decode(data)
	var object map[string]json.RawMessage
	if err := json.Unmarshal(data, &object); err != nil {
		return nil, invalid("the schema is no JSON object: %w; write it like %s", err, schemaExample)
	}
	s := &schemaReader{root: gjson.ParseBytes(data)}
	top, err := s.field("", s.root, nil)
	if err != nil {
		return nil, err
	}
	if top.Fields == nil {
		return nil, invalid(`the schema has no "properties"; write it like %s`, schemaExample)
	}
	want := &Want{Fields: top.Fields, Note: top.Ask, Container: top.Many}
	return want, want.Prepare()
}

type schemaReader struct {
	root   gjson.Result
	fields int
}

// A schemaNode is one schema with its references and its nullable wrappers resolved.
type schemaNode struct {
	keywords map[string]gjson.Result
	path     string
	// refs are the references that led here, by which a cycle is known.
	refs []string
}

func (n *schemaNode) refuse(keyword, format string, args ...any) error {
	where := "the schema"
	if n.path != "" {
		where = fmt.Sprintf("property %q", n.path)
	}
	return invalid("%s: %q %s", where, keyword, fmt.Sprintf(format, args...))
}

// field reads the schema of the property at a path.
func (s *schemaReader) field(path string, schema gjson.Result, refs []string) (f Field, err error) {
	n := &schemaNode{keywords: map[string]gjson.Result{}, path: path, refs: refs}
	if err := s.merge(n, schema); err != nil {
		return f, err
	}
	kind, err := n.kind()
	switch {
	case err != nil:
	case kind == "array":
		f, err = s.array(n)
	case kind == "object":
		f, err = s.object(n)
	default:
		f, err = n.scalar(kind)
	}
	f.Ask = cmp.Or(strings.TrimSpace(n.keywords["description"].String()), f.Ask)
	return f, err
}

// merge adds the keywords of a schema, and of those that it refers to, where the node has none of its own.
func (s *schemaReader) merge(n *schemaNode, schema gjson.Result) error {
	own := schema.Map()
	for keyword, value := range own {
		// The description of a definition is a class's docstring, which says less than a property's name.
		isDocstring := keyword == "description" && n.keywords["$ref"].Exists() && n.path != ""
		if !n.keywords[keyword].Exists() && !isDocstring {
			n.keywords[keyword] = value
		}
	}
	if at := slices.IndexFunc(refusedKeywords, func(k string) bool { return own[k].Exists() }); at >= 0 {
		return n.refuse(refusedKeywords[at], "is not supported; give the value one plain type")
	}
	if ref := own["$ref"]; ref.Exists() {
		return s.follow(n, ref.String())
	}
	for _, keyword := range []string{"allOf", "anyOf", "oneOf"} {
		if own[keyword].Exists() {
			return s.mergeBranches(n, keyword, own[keyword].Array())
		}
	}
	return nil
}

func (s *schemaReader) follow(n *schemaNode, ref string) error {
	pointer, isLocal := strings.CutPrefix(ref, "#")
	pointer, err := url.PathUnescape(pointer)
	switch {
	case !isLocal || err != nil:
		return n.refuse("$ref", "points to %q, outside the schema; copy that definition into $defs", ref)
	case slices.Contains(n.refs, ref):
		return n.refuse("$ref", "makes %q hold itself; leave out the property that does", ref)
	}
	target := s.root
	for _, key := range strings.Split(pointer, "/")[1:] {
		target = target.Get(gjson.Escape(strings.NewReplacer("~1", "/", "~0", "~").Replace(key)))
	}
	if !target.IsObject() || pointer != "" && pointer[0] != '/' {
		return n.refuse("$ref", "points to %q, which the schema does not define", ref)
	}
	n.refs = append(slices.Clip(n.refs), ref)
	return s.merge(n, target)
}

// mergeBranches takes a type that may be null, a decimal that may be a string, and a choice of constants.
func (s *schemaReader) mergeBranches(n *schemaNode, keyword string, branches []gjson.Result) error {
	branches = slices.DeleteFunc(branches, func(b gjson.Result) bool {
		return b.Get("type").String() == "null" || b.Get("not").Raw == "{}"
	})
	var kinds, constants []string
	for _, branch := range branches {
		kinds = append(kinds, branch.Get("type").String())
		if constant := branch.Get("const"); constant.Exists() {
			constants = append(constants, constant.Raw)
		}
	}
	switch {
	case len(branches) == 1:
		return s.merge(n, branches[0])
	case len(branches) > 0 && len(constants) == len(branches):
		n.keywords["enum"] = gjson.Parse("[" + strings.Join(constants, ",") + "]")
	case isNumeric(kinds):
		n.keywords["type"] = gjson.Parse(`"number"`)
	default:
		return n.refuse(keyword, "has %d alternatives; keep one, with or without null", len(branches))
	}
	return nil
}

// isNumeric reports whether some types are all ways to write a number.
func isNumeric(kinds []string) bool {
	isOther := func(kind string) bool { return kind != "number" && kind != "integer" && kind != "string" }
	return !slices.ContainsFunc(kinds, isOther) &&
		slices.ContainsFunc(kinds, func(k string) bool { return k != "string" })
}

func (n *schemaNode) kind() (string, error) {
	var kinds []string
	for _, kind := range n.keywords["type"].Array() {
		if kind.String() != "null" {
			kinds = append(kinds, kind.String())
		}
	}
	switch {
	case len(kinds) == 1:
		return kinds[0], nil
	case isNumeric(kinds):
		return "number", nil
	case len(kinds) > 1:
		return "", n.refuse("type", "lists %v; keep one, with or without null", kinds)
	case n.keywords["properties"].Exists():
		return "object", nil
	case n.keywords["items"].Exists():
		return "array", nil
	}
	return "string", nil
}

func (s *schemaReader) array(n *schemaNode) (Field, error) {
	if n.keywords["items"].IsArray() {
		return Field{}, n.refuse("items", "lists a type for each place; use an object, or one type for all")
	}
	f, err := s.field(n.path, n.keywords["items"], n.refs)
	if err == nil && f.Many {
		err = n.refuse("items", "is an array in an array; make the inner one a property of an object")
	}
	f.Many = true
	if f.Fields != nil && n.path != "" {
		f.Ask = "" // it describes one row
	}
	return f, err
}

func (s *schemaReader) object(n *schemaNode) (f Field, err error) {
	for name, property := range n.keywords["properties"].ForEach {
		s.fields++
		if s.fields > MaxFields {
			return f, n.refuse("properties", "takes the schema over the limit of %d fields; split it", MaxFields)
		}
		inner, err := s.field(strings.TrimPrefix(n.path+"."+name.String(), "."), property, n.refs)
		if err != nil {
			return f, err
		}
		inner.Name, inner.Ask = name.String(), cmp.Or(inner.Ask, name.String())
		if inner.Type == types.Number && asksPrice(inner.Ask) {
			inner.Type, inner.As = types.Money, types.Number
		}
		f.Fields = append(f.Fields, inner)
	}
	values := n.keywords["additionalProperties"].Get("type").String()
	switch {
	case n.path != "" && len(f.Fields) == 2 && f.Fields[0].Name == "amount" && f.Fields[1].Name == "currency":
		return Field{Type: types.Money}, nil
	case f.Fields != nil || n.path == "":
		return f, nil
	case values != "" && values != "string":
		return f, n.refuse("additionalProperties", "has values of type %s; pairs are read as strings", values)
	}
	return Field{Type: types.Pairs}, nil
}

// asksPrice reports whether a number is an amount of money, which is found by its currency and its rivals.
func asksPrice(ask string) bool {
	k, asked := survey.Known(), lang.NewAsk(ask).Concepts
	isRate := slices.ContainsFunc(lang.Split(ask), func(word string) bool {
		return word == "rate" || word == "percent" || word == "percentage" || word == "amount"
	})
	return asked.Meets(k.Price) && !asked.Meets(k.Count.Or(k.Rating)) && !isRate
}

func (n *schemaNode) scalar(kind string) (f Field, err error) {
	formatted := kindsByFormat[cmp.Or(n.keywords["format"].String(), n.keywords["contentMediaType"].String())]
	switch kind {
	case "string":
		f.Type = cmp.Or(formatted, types.Text)
		if n.keywords["format"].String() == string(dateTime) {
			f.As = dateTime
		}
	case "number", "integer":
		f.Type = types.Number
		if formatted == types.Money || formatted == types.Duration {
			f.Type = formatted
		}
	case "boolean":
		f.Type = types.Boolean
	default:
		return f, n.refuse("type", "is %q; use string, number, integer, boolean, array or object", kind)
	}
	for _, choice := range append(n.keywords["enum"].Array(), n.keywords["const"].Array()...) {
		if choice.Type == gjson.String && f.Type == types.Text {
			f.Choices = append(f.Choices, choice.String())
		}
	}
	return f, nil
}
