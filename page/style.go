package page

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// IsHidden reports whether n's own markup hides it: the hidden attribute, an
// inline style, or a tag that is never drawn.
func IsHidden(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Head, atom.Title, atom.Datalist, atom.Textarea:
		return true
	case atom.Html, atom.Body:
		// Pages hide these only until their scripts have run.
		return false
	}
	for i := range n.Attr {
		switch a := &n.Attr[i]; a.Key {
		case "hidden":
			// React streams finished content in hidden blocks with such ids.
			if a.Val != "until-found" && !strings.HasPrefix(Attr(n, "id"), "S:") {
				return true
			}
		case "style":
			if parseLook(a.Val).hidden == on {
				return true
			}
		}
	}
	return false
}

// IsStruck reports whether n's own markup strikes it out.
func IsStruck(n *html.Node) bool {
	return n.DataAtom == atom.Del || n.DataAtom == atom.S || n.DataAtom == atom.Strike ||
		parseLook(Attr(n, "style")).struck == on
}

type setting uint8

const (
	unset setting = iota
	off
	on
)

func settingOf(enabled bool) setting {
	if enabled {
		return on
	}
	return off
}

// A look is the part of a CSS declaration block that changes what text means.
type look struct{ hidden, struck setting }

func parseLook(declarations string) (l look) {
	if declarations == "" {
		return l
	}
	for declaration := range strings.SplitSeq(declarations, ";") {
		property, value, _ := strings.Cut(declaration, ":")
		property, value = strings.TrimSpace(property), strings.TrimSpace(value)
		switch {
		case strings.EqualFold(property, "display"):
			l.hidden = settingOf(hasPrefixFold(value, "none"))
		case strings.EqualFold(property, "visibility") && hasPrefixFold(value, "hidden"):
			l.hidden = on
		case strings.EqualFold(property, "text-decoration"), strings.EqualFold(property, "text-decoration-line"):
			l.struck = settingOf(strings.Contains(strings.ToLower(value), "line-through"))
		}
	}
	return l
}

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

// lookOfClasses knows the utility classes whose stylesheet is rarely inline.
func lookOfClasses(classes []string) (l look) {
	for _, class := range classes {
		switch class {
		case "hidden", "hide", "d-none", "is-hidden", "u-hidden", "display-none", "tw-hidden", "ng-hide":
			l.hidden = on
		case "line-through", "strikethrough", "strike", "text-decoration-line-through", "tw-line-through":
			l.struck = on
		}
	}
	if l.hidden == on {
		for _, class := range classes {
			if showsOnWideScreens(class) {
				l.hidden = unset
			}
		}
	}
	return l
}

func showsOnWideScreens(class string) bool {
	responsive := strings.Contains(class, ":") || strings.HasPrefix(class, "d-") || strings.Contains(class, "-up-")
	return responsive && (strings.HasSuffix(class, "block") || strings.HasSuffix(class, "flex") ||
		strings.HasSuffix(class, "inline") || strings.HasSuffix(class, "grid") || strings.Contains(class, "table"))
}
