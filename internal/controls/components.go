package controls

import (
	"cmp"
	"strings"

	"github.com/dowse/dowse/page"
)

// A web component draws its field inside itself, and takes the field's label and name on the outside.

func isComponent(e *page.Element) bool { return strings.Contains(e.Node.Data, "-") }

// hostNamed returns the nearest component round e if its tag ends with a word, or else nil.
func hostNamed(e *page.Element, word string) *page.Element {
	const levels = 6
	for host := e; host != nil && e.Depth-host.Depth <= levels; host = host.Parent {
		if isComponent(host) && strings.HasSuffix(host.Node.Data, "-"+word) {
			return host
		} else if isComponent(host) {
			break
		}
	}
	return nil
}

// hostsOf returns the components that stand for a field, from the inside out.
func (f *finder) hostsOf(c *Control) (hosts []*page.Element) {
	const levels = 12
	isOther := func(e *page.Element) bool {
		role := roleOf(e)
		isHandle := c.IsSlider() && role == c.Role // a range has two
		return !e.Hidden && role.holdsValue() && !isHandle && !c.Element.Contains(e) && !e.Contains(c.Element)
	}
	for e := c.Element; e != nil && c.Element.Depth-e.Depth <= levels && e.Last-e.Index < rowBytes; e = e.Parent {
		if !isComponent(e) {
			continue
		}
		if f.firstIn(e, isOther) != nil {
			break
		}
		hosts = append(hosts, e)
	}
	return hosts
}

// hostLabel returns the label that a field's component is given, or "".
func (f *finder) hostLabel(c *Control) string {
	for _, host := range f.hostsOf(c) {
		label := cmp.Or(host.Attr("label"), host.Attr("label-text"), f.labelText(host), f.nameWithoutValue(host),
			f.ariaName(host), host.Attr("accessible-name"))
		if label != "" {
			return label
		}
	}
	return ""
}
