package scout

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

const component = `<h1>Add component</h1><form method=post><label>Name <input name=n></label>
	<label>Owner <input name=o></label><label>Website <input type=url name=w></label><button>Add</button></form>`

func TestThePlannerPartsValuesAsTheyAreMeant(t *testing.T) {
	for text, want := range map[string]string{
		"Create a component called Widgets owned by ravi":                     "Name=Widgets; Owner=ravi",
		"New component. name: Trip to the sea, owner: ravi":                   "Name=Trip to the sea; Owner=ravi",
		"add a component called Maps with the website https://m.test":         "Name=Maps; Website=https://m.test",
		"add a component called Maps that must be ready by 3 March 2031":      "", // it has no field for the date
		`add a component called Maps with the motto "Never lost" and no more`: "",
	} {
		var claims []string
		if plan := search(t, text, func(string) string { return component }, nil).Best().Plan; plan != nil {
			for _, c := range plan.Claims {
				claims = append(claims, c.Control.Label+"="+c.Value)
			}
		}
		if got := strings.Join(claims, "; "); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestLinksThatOnlyLookLikeOrdersAreRead(t *testing.T) {
	links := map[string]string{
		"/lists/6/garden/": `<a href=/lists/5/website/>Website</a> <a href=/lists/6/garden/>Garden</a>`,
		"/task/4":          `<a href=/task/3>Buy coffee beans</a> <a href=/task/4>Update the garden plan</a>`,
		"/?action=edit": `<h1>Garden</h1><form method=get action=/><input type=hidden name=action value=edit>
			<button>Edit this page</button></form>`,
	}
	for _, want := range slices.Sorted(maps.Keys(links)) {
		_, read := explore(t, `change the text of the garden page to "Hi"`, func(string) string { return links[want] })
		if !slices.Contains(read, want) {
			t.Errorf("it read %q, and not %s", read, want)
		}
	}
}

func TestAViewOfAThingIsNotTheThing(t *testing.T) {
	pages := map[string]string{
		"/":                 `<h1>Books</h1><p><a href=/books/1/>Dracula</a><p><a href=/books/2/>Emma</a>`,
		"/books/1/":         `<title>Dracula</title><h1>Dracula</h1><a href=/books/1/history/>History</a>`,
		"/books/2/":         `<h1>Emma</h1>`,
		"/books/1/history/": `<title>History: Dracula</title><h1>History: Dracula</h1>`,
	}
	for text, want := range map[string]string{
		"open the history of Dracula": "Dracula > History", "open Dracula, not its history": "Dracula",
	} {
		if got, _ := explore(t, text, func(path string) string { return pages[path] }); got != want {
			t.Errorf("%q leads by %q, want %q", text, got, want)
		}
	}
}
