// Package structured reads the data that a page carries in its scripts:
// JSON-LD, JSON state and object literals.
//
// Much of that is not valid JSON, so the reader only follows brackets, keys
// and literals, in one pass, and never fails.
package structured

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/net/html"
)

// Values longer or deeper than this are not what anyone asks for.
const (
	maxValue = 4000
	maxDepth = 64
)

// An Object is an object or an array.
type Object struct {
	Parent *Object
	Key    string // that it stands under; an array's items share its key
	Depth  int
	Array  bool
	Index  int // among its parent's items

	// What the object says of itself, where it does.
	Type, Name, Currency string
	// Role is set where the object's price is not the one to pay: see [roleOf].
	Role string

	id     string
	items  int
	before int // how many leaves come before it
}

// A Leaf is one string, number or boolean.
type Leaf struct {
	In  *Object
	Key string
	raw string
}

// Value returns the text of the leaf, with escapes and entities resolved.
func (l *Leaf) Value() string { return unescape(l.raw) }

func unescape(raw string) string {
	if strings.Contains(raw, `\`) {
		raw = gjson.Parse(`"` + strings.ReplaceAll(raw, `\'`, `'`) + `"`).Str
	}
	return strings.TrimSpace(html.UnescapeString(raw))
}

// Path names the leaf by its keys, from the outermost schema.org type if there
// is one: "Product.offers.price". Array positions and record ids are left out, and the
// role of a price is put in: "Product.offers.priceSpecification.(former).price".
func (l *Leaf) Path() string {
	var keys, typed []string
	if !l.In.Array {
		keys = append(keys, l.Key)
	}
	if l.In.Role != "" {
		keys = append(keys, "("+l.In.Role+")")
	}
	for o := l.In; o.Parent != nil; o = o.Parent {
		if o.Type != "" {
			typed = append(slices.Clone(keys), o.Type)
		}
		switch {
		case o.Parent.Array || o.Key == "":
		case strings.ContainsAny(o.Key, "0123456789.:({"):
			keys = append(keys, "*")
		default:
			keys = append(keys, o.Key)
		}
	}
	if typed != nil {
		keys = typed
	}
	slices.Reverse(keys)
	return strings.Join(keys, ".")
}

// Currency returns the currency that stands beside the leaf, or "".
func (l *Leaf) Currency() string { return l.In.Currency }

type reader struct {
	text   string
	at     int
	in     *Object
	excess int // open brackets past maxDepth
	key    string
	leaves []Leaf
	named  []*Object // those with an id
	spare  *Object   // those that held nothing, as most brackets of code do, chained by Parent
}

// Append appends the leaves of a script in order.
func Append(leaves []Leaf, script string) []Leaf {
	// Most leaves of a large script follow a quoted key. Growing to them would copy them several times.
	expected := min(strings.Count(script, `":`), 1<<15)
	r := reader{text: script, in: &Object{}, leaves: slices.Grow(leaves, expected)}
	for r.at < len(script) {
		switch c := script[r.at]; {
		case c == '"' || c == '\'':
			r.literal(r.quoted(c), true)
		case isWord(c):
			r.literal(r.word(), false)
		case c == '/':
			r.skipComment()
		default:
			r.punctuation(c)
		}
	}
	nameLinkedOffers(r.named)
	return r.leaves
}

func isWord(c byte) bool { return c|0x20-'a' < 26 || c-'0' < 10 || c == '_' || c == '$' || c == '-' }

func (r *reader) word() string {
	start := r.at
	number := r.text[start]-'0' < 10 || r.text[start] == '-'
	for r.at < len(r.text) && (isWord(r.text[r.at]) || number && r.text[r.at] == '.') {
		r.at++
	}
	return r.text[start:r.at]
}

func (r *reader) quoted(quote byte) string {
	start := r.at + 1
	text := r.text
	for at := start; at < len(text); at++ {
		switch c := text[at]; {
		case c == '\\':
			at++
		case c == quote, c == '\n' && quote == '\'':
			r.at = at + 1
			return text[start:at]
		}
	}
	r.at = len(text)
	return ""
}

func (r *reader) skipComment() {
	r.at++
	end := ""
	switch rest := r.text[r.at:]; {
	case strings.HasPrefix(rest, "*"):
		end = "*/"
	case strings.HasPrefix(rest, "/") && (r.at == 1 || r.text[r.at-2] <= ' '):
		end = "\n"
	}
	if length := strings.Index(r.text[r.at:], end); length >= 0 {
		r.at += length + len(end)
	} else if end == "*/" {
		r.at = len(r.text)
	}
}

func (r *reader) punctuation(c byte) {
	r.at++
	switch c {
	case '{', '[':
		if r.in.Depth == maxDepth {
			r.excess++
			break
		}
		r.in.items++
		if r.key == "validForMemberTier" {
			r.in.Role = memberRole
		}
		r.open(c == '[')
	case '}', ']':
		r.key = ""
		if r.excess > 0 {
			r.excess--
		} else if r.in.Parent != nil {
			r.close()
		}
	case ',', ';', '(':
		r.key = ""
	}
}

func (r *reader) open(isArray bool) {
	o := r.spare
	if o == nil {
		o = new(Object)
	}
	r.spare = o.Parent
	*o = Object{
		Parent: r.in, Key: r.currentKey(), Depth: r.in.Depth + 1, Array: isArray, Index: r.in.items - 1,
		before: len(r.leaves),
	}
	r.in, r.key = o, ""
}

func (r *reader) close() {
	o := r.in
	r.in = o.Parent
	if o.before == len(r.leaves) {
		o.Parent, r.spare = r.spare, o
	}
}

func (r *reader) currentKey() string {
	if r.in.Array {
		return r.in.Key
	}
	return r.key
}

func (r *reader) literal(text string, quoted bool) {
	for r.at < len(r.text) && r.text[r.at] <= ' ' {
		r.at++
	}
	rest := r.text[min(r.at, len(r.text)):]
	if strings.HasPrefix(rest, ":") || !quoted && strings.HasPrefix(rest, "=") && !strings.HasPrefix(rest, "==") {
		r.key = text
		return
	}
	key := r.currentKey()
	r.key = ""
	isLiteral := text != "" && (text[0]-'0' <= 9 || text[0] == '-' || text == "true" || text == "false")
	if key == "" || text == "" || len(text) > maxValue || !quoted && !isLiteral {
		return
	}
	if role := roleOf(key, text); role != "" {
		r.in.Role = role
	}
	switch owner := r.in; key {
	case "@id", "@value":
		// {"@id": "https://schema.org/InStock"} is another way to write the value itself.
		if owner.Parent != nil && (key == "@value" || strings.Contains(text, "schema.org")) {
			r.leaves = append(r.leaves, Leaf{In: owner.Parent, Key: owner.Key, raw: text})
			return
		}
		owner.id, r.named = text, append(r.named, owner)
	case "@type":
		if owner.Array {
			owner = owner.Parent
		}
		if owner.Type == "" {
			owner.Type = text[strings.LastIndexAny(text, "/:")+1:]
		}
		return
	case "name", "title", "headline":
		owner.Name = text
	case "priceCurrency", "currency", "currencyCode":
		owner.Currency = text
	}
	r.leaves = append(r.leaves, Leaf{In: r.in, Key: key, raw: text})
}
