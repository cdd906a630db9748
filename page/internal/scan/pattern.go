package scan

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
)

// A Pattern holds what an element must have to match a selector. It can rule
// elements out, but never says that one matches.
type Pattern struct{ chains [][]compound }

// A compound is the part of a selector between two combinators.
type compound struct {
	combinator byte // before it; ' ' for the first
	tag        string
	conditions []condition
	literal    *literal // a text that the start tag holds, unless it is veiled
	position   bool     // it depends on the element's siblings
	content    bool     // it depends on the element's subtree
}

func (c compound) isNamed() bool { return c.tag != "" || len(c.conditions) > 0 }

// A condition asks for an attribute. Its operator is the first byte of the one
// in CSS, or 0 where the value is not checked.
type condition struct {
	name, value string
	operator    byte
}

// Compile reads a selector that is known to be valid. It returns nil for a form
// whose matches may depend on any part of a page.
func Compile(selector string) *Pattern {
	r := reader{rest: selector}
	p := &Pattern{chains: r.group()}
	if r.failed || r.rest != "" {
		return nil
	}
	for _, chain := range p.chains {
		if !slices.ContainsFunc(chain, compound.isNamed) {
			return nil
		}
	}
	return p
}

// MayMatch reports false only for a node that lacks an attribute which the selector asks of it.
func (p *Pattern) MayMatch(n *html.Node) bool {
	for _, chain := range p.chains {
		conditions := chain[len(chain)-1].conditions
		if len(conditions) == 0 || conditions[0].mayBeAmong(n.Attr) {
			return true
		}
	}
	return false
}

// Subject returns a tag, an attribute and a class that every match has. Each is "" where there is none.
func (p *Pattern) Subject() (tag, attribute, class string) {
	if len(p.chains) != 1 {
		return "", "", ""
	}
	subject := &p.chains[0][len(p.chains[0])-1]
	for _, c := range subject.conditions {
		if c.name == "class" && c.operator == '~' {
			class = c.value
		}
		attribute = c.name
	}
	return subject.tag, attribute, class
}

func (c *condition) mayBeAmong(attributes []html.Attribute) bool {
	for i := range attributes {
		if attributes[i].Key == c.name && strings.Contains(attributes[i].Val, c.value) {
			return true
		}
	}
	return false
}

type reader struct {
	rest   string
	failed bool
}

// take consumes the next byte if it is one of these, and otherwise returns 0.
func (r *reader) take(these string) byte {
	if r.rest == "" || strings.IndexByte(these, r.rest[0]) < 0 {
		return 0
	}
	c := r.rest[0]
	r.rest = r.rest[1:]
	return c
}

func (r *reader) expect(c string) { r.failed = r.take(c) == 0 || r.failed }
func (r *reader) skipSpace()      { r.rest = strings.TrimLeft(r.rest, whitespace) }

func (r *reader) group() (chains [][]compound) {
	for more := true; more && !r.failed; more = r.take(",") != 0 {
		var chain []compound
		for r.skipSpace(); r.rest != "" && r.rest[0] != ',' && r.rest[0] != ')' && !r.failed; r.skipSpace() {
			combinator := max(r.take(">+~"), ' ')
			r.skipSpace()
			chain = append(chain, r.compound(combinator))
		}
		chains = append(chains, chain)
	}
	return chains
}

func (r *reader) compound(combinator byte) compound {
	c, before := compound{combinator: combinator}, len(r.rest)
	if r.take("*") == 0 {
		c.tag = r.lowerName()
	}
	for !r.failed {
		switch r.take("#.[:") {
		case '#':
			c.conditions = append(c.conditions, condition{"id", r.name(), '='})
		case '.':
			c.conditions = append(c.conditions, condition{"class", r.name(), '~'})
		case '[':
			r.attribute(&c)
		case ':':
			r.pseudoClass(&c)
		default:
			r.failed = len(r.rest) == before
			c.literal = literalOf(c.conditions)
			return c
		}
	}
	return c
}

func (r *reader) attribute(c *compound) {
	r.skipSpace()
	wanted := condition{name: r.lowerName()}
	r.skipSpace()
	wanted.operator = r.take("=~|^$*")
	if wanted.operator != 0 {
		if wanted.operator != '=' {
			r.expect("=")
		}
		wanted.value = r.value()
		if r.take("iI") != 0 {
			wanted.operator, wanted.value = 0, ""
		}
		r.skipSpace()
	}
	r.expect("]")
	c.conditions = append(c.conditions, wanted)
}

func (r *reader) pseudoClass(c *compound) {
	switch name := r.lowerName(); name {
	case "first-child", "last-child", "only-child", "first-of-type", "last-of-type", "only-of-type":
		c.position = true
	case "nth-child", "nth-last-child", "nth-of-type", "nth-last-of-type":
		c.position = true
		r.rest = strings.TrimLeft(r.rest, "(+-0123456789nNodev"+whitespace)
		r.expect(")")
	case "empty":
		c.content = true
	case "contains", "containsown":
		// On its own it matches text too, which has no step.
		c.content, r.failed = true, r.failed || !c.isNamed()
		r.expect("(")
		r.value()
		r.expect(")")
	case "not", "has":
		r.expect("(")
		for _, chain := range r.group() {
			r.failed = r.failed || len(chain) != 1
			for _, inner := range chain {
				c.position = c.position || inner.position && name == "not"
				c.content = c.content || inner.content || name == "has"
			}
		}
		r.expect(")")
	case "checked", "link", "root":
	default:
		r.failed = true
	}
}

// value reads a name or a quoted string, with the space around it.
func (r *reader) value() string {
	r.skipSpace()
	defer r.skipSpace()
	quote := r.take(`"'`)
	if quote == 0 {
		return r.name()
	}
	value := r.unescapeWhile(func(c byte) bool { return c != quote })
	r.expect(string(quote))
	return value
}

func (r *reader) name() string {
	return r.unescapeWhile(func(c byte) bool { return isLetter(c) || c-'0' < 10 || c == '-' || c == '_' || c >= 0x80 })
}

func (r *reader) lowerName() string {
	name := []byte(r.name())
	for i, c := range name {
		name[i] = toLower(c)
		// The parser writes this character for a NUL.
		r.failed = r.failed || c == "\uFFFD"[0]
	}
	return string(name)
}

func (r *reader) unescapeWhile(belongs func(byte) bool) string {
	var text []byte
	for r.rest != "" && (r.rest[0] == '\\' || belongs(r.rest[0])) {
		if r.take(`\`) != 0 {
			text = r.appendEscaped(text)
		} else {
			text, r.rest = append(text, r.rest[0]), r.rest[1:]
		}
	}
	return string(text)
}

func (r *reader) appendEscaped(text []byte) []byte {
	digits := min(len(r.rest)-len(strings.TrimLeft(r.rest, "0123456789abcdefABCDEF")), 6)
	if code, err := strconv.ParseInt(r.rest[:digits], 16, 32); err == nil {
		r.rest = r.rest[digits:]
		r.failed = r.take(whitespace) == '\r' || r.failed
		return utf8.AppendRune(text, rune(code))
	}
	if r.rest == "" || r.take("\n\f\r") != 0 {
		r.failed = true
		return text
	}
	text, r.rest = append(text, r.rest[0]), r.rest[1:]
	return text
}
