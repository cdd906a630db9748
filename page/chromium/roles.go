package chromium

import (
	"context"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/cdproto/cdp"
	"golang.org/x/net/html"

	"github.com/dowse/dowse/page"
)

// A web component may tell its role and state to the browser alone, and not in its markup.
var (
	widgetRoles = strings.Fields("button checkbox switch radio tab option slider combobox menuitem menuitemradio " +
		"menuitemcheckbox treeitem dialog radiogroup listbox")
	widgetStates = []accessibility.PropertyName{"checked", "selected", "expanded", "pressed", "disabled"}
)

// AddRoles writes the roles that web components keep to themselves into the snapshot, as attributes.
// It must come before the snapshot's source is parsed.
func (s *Snapshot) AddRoles(ctx context.Context) {
	components := map[cdp.BackendNodeID]*html.Node{}
	for element, node := range s.nodes {
		if node.Frame == s.Main && mayHideRole(element) {
			components[node.ID] = element
		}
	}
	if len(components) == 0 {
		return
	}
	// Without an answer the components are still known by what is inside them.
	tree, _ := cdp.Call(ctx, s.Main.session, accessibility.GetFullAXTree, accessibility.GetFullAXTreeParams{})
	for _, node := range tree.Nodes {
		element, role := components[node.BackendDOMNodeID], textOf(node.Role)
		if element == nil || !slices.Contains(widgetRoles, role) {
			continue
		}
		element.Attr = append(element.Attr, html.Attribute{Key: "role", Val: role})
		for _, state := range node.Properties {
			if slices.Contains(widgetStates, state.Name) {
				name := "aria-" + string(state.Name)
				element.Attr = append(element.Attr, html.Attribute{Key: name, Val: textOf(state.Value)})
			}
		}
	}
}

// mayHideRole knows a component that is named as a widget, and has no role.
func mayHideRole(n *html.Node) bool {
	at := strings.LastIndexByte(n.Data, '-')
	kinds := []string{"radio", "checkbox", "switch", "toggle", "tab", "option", "item", "slider", "button", "select"}
	return at > 0 && n.Namespace == "" && slices.Contains(kinds, n.Data[at+1:]) && page.Attr(n, "role") == ""
}

func textOf(value *accessibility.Value) string {
	if value == nil {
		return ""
	}
	return strings.Trim(string(value.Value), `"`)
}
