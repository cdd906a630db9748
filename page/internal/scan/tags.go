package scan

import "golang.org/x/net/html/atom"

// traits are the groups that the parsing rules sort a tag into.
type traits uint32

const (
	inline     traits = 1 << iota // no rule names it
	block                         // closes an open p, and has no other rule
	special                       // an end tag of an inline element stops at it
	boundary                      // every scope but a table's stops at it
	formatting                    // is opened again after the block that cut it short
	heading
	optionalEnd
	tablePart
	rawText
	metadata // is read as in the head, wherever it stands
	leavesForeign
	oddName // holds '=' or a byte outside ASCII

	// These serve the quick rules alone.
	void
	harmless // void, with no other rule
	closesP
	closesSelect
	listItem
	option
)

const closingP = closesP | heading

// A name is a tag name, reduced to a number.
type name struct {
	tag    atom.Atom
	traits traits
}

// These bits lie above those of any atom.
const (
	customTag  atom.Atom = 1 << 30
	foreignTag atom.Atom = 1 << 31
)

func traitsOf(tag atom.Atom) traits {
	switch tag {
	case atom.Blockquote, atom.Center, atom.Div, atom.Dl, atom.Listing, atom.Menu, atom.Ol, atom.Pre, atom.Ul:
		return block | special | leavesForeign
	case atom.Address, atom.Article, atom.Aside, atom.Details, atom.Dir, atom.Fieldset, atom.Figcaption, atom.Figure,
		atom.Footer, atom.Header, atom.Hgroup, atom.Main, atom.Nav, atom.Section, atom.Summary:
		return block | special
	case atom.Dialog, atom.Search:
		return block
	case atom.P, atom.Li, atom.Dd, atom.Dt:
		return special | optionalEnd | leavesForeign
	case atom.Optgroup, atom.Option, atom.Rb, atom.Rp, atom.Rt, atom.Rtc:
		return optionalEnd
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		return heading | special | leavesForeign
	case atom.A, atom.Font:
		return formatting
	case atom.B, atom.Big, atom.Code, atom.Em, atom.I, atom.Nobr, atom.S, atom.Small,
		atom.Strike, atom.Strong, atom.Tt, atom.U:
		return formatting | leavesForeign
	case atom.Ruby, atom.Span, atom.Sub, atom.Sup, atom.Var:
		return inline | leavesForeign
	case atom.Applet, atom.Html, atom.Marquee, atom.Object, atom.Select:
		return special | boundary
	case atom.Table:
		return special | boundary | leavesForeign
	case atom.Caption, atom.Td, atom.Th:
		return tablePart | special | boundary
	case atom.Col, atom.Colgroup, atom.Tbody, atom.Tfoot, atom.Thead, atom.Tr:
		return tablePart | special
	case atom.Template:
		return metadata | special | boundary
	case atom.Meta:
		return metadata | special | leavesForeign
	case atom.Base, atom.Basefont, atom.Bgsound, atom.Link:
		return metadata | special
	case atom.Noframes, atom.Script, atom.Style, atom.Title:
		return metadata | rawText | special
	case atom.Iframe, atom.Noembed, atom.Noscript, atom.Textarea, atom.Xmp:
		return rawText | special
	case atom.Body, atom.Br, atom.Embed, atom.Head, atom.Hr, atom.Img:
		return special | leavesForeign
	case atom.Area, atom.Button, atom.Form, atom.Frame, atom.Frameset, atom.Input, atom.Keygen, atom.Param,
		atom.Plaintext, atom.Source, atom.Track, atom.Wbr:
		return special
	case atom.Image, atom.Math, atom.Svg:
		return 0
	}
	return inline
}

func nameOf(tag atom.Atom) name {
	n := name{tag, traitsOf(tag)}
	switch {
	case n.traits&block != 0 || tag == atom.P:
		n.traits |= closesP
	case tag == atom.Li:
		n.traits |= listItem
	case tag == atom.Img || tag == atom.Br || tag == atom.Meta || tag == atom.Link || tag == atom.Source:
		n.traits |= void | harmless
	case tag == atom.Input:
		n.traits |= void | closesSelect
	case tag == atom.Option:
		n.traits |= option
	}
	return n
}

// barsOf returns the tags that would close an element with this one.
func barsOf(tag atom.Atom) traits {
	switch tag {
	case atom.P:
		return closingP
	case atom.Select:
		return closesSelect
	}
	return 0
}
