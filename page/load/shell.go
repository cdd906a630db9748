package load

import (
	"bytes"
	"slices"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/page/internal/scan"
)

// A shell shows next to no text, or little beside the empty place of an app.
const (
	bareText  = 24
	shellText = 400
)

// isShell reports whether a page leaves its content to scripts.
func isShell(body []byte) bool {
	// The tokenizer would take longer to reach an ordinary page's text than all of a reread does.
	if scan.HasTextOver(body, shellText) {
		return false
	}
	var (
		text                    int
		scripted, emptyMount    bool
		hasMount                bool
		inMount, unseen, isData bool
	)
	for tokens := html.NewTokenizer(bytes.NewReader(body)); text <= shellText; {
		switch tokens.Next() {
		case html.ErrorToken:
			return scripted && (text == 0 || text <= bareText && (hasMount || len(body) > 4*shellText) || emptyMount)
		case html.TextToken:
			if length := len(bytes.TrimSpace(tokens.Raw())); length > 0 && !unseen {
				text, inMount = text+length, false
			}
		case html.StartTagToken:
			name, _ := tokens.TagName()
			tag := atom.Lookup(name)
			unseen = slices.Contains([]atom.Atom{atom.Script, atom.Style, atom.Title, atom.Noscript}, tag)
			inMount, isData = readAttributes(tokens)
			inMount = inMount || string(name) == "app-root"
			hasMount = hasMount || inMount
			scripted = scripted || tag == atom.Script && !isData
		case html.EndTagToken:
			emptyMount = emptyMount || inMount
			inMount, unseen = false, false
		}
	}
	return false
}

// readAttributes reports whether a tag is where frameworks mount an app, and
// whether its type is data and not code.
func readAttributes(tokens *html.Tokenizer) (mount, data bool) {
	for more := true; more; {
		var name, value []byte
		name, value, more = tokens.TagAttr()
		switch string(name) {
		case "id":
			ids := []string{"root", "app", "__next", "__nuxt", "___gatsby", "svelte", "react-root"}
			mount = slices.Contains(ids, string(value))
		case "type":
			data = bytes.HasSuffix(value, []byte("json"))
		}
	}
	return mount, data
}
