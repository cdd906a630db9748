package scout

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

const component = `<h1>Add component</h1><form method=post><label>Name <input name=n></label>
	<label>Owner <input name=o></label><label>Website <input type=url name=w></label><button>Add</button></form>`

// planned returns the button or the values of the best plan, if there is one.
func planned(s *Search) string {
	plan := s.Best().Plan
	if plan == nil {
		return ""
	} else if plan.Press != nil {
		return plan.Press.Label
	}
	var claims []string
	for _, c := range plan.Claims {
		claims = append(claims, c.Control.Label+"="+c.Value)
	}
	return strings.Join(claims, "; ")
}

func TestThePlannerPartsValuesAsTheyAreMeant(t *testing.T) {
	for text, want := range map[string]string{
		"Create a component called Widgets owned by ravi":                     "Name=Widgets; Owner=ravi",
		"New component. name: Trip to the sea, owner: ravi":                   "Name=Trip to the sea; Owner=ravi",
		"add a component called Maps with the website https://m.test":         "Name=Maps; Website=https://m.test",
		"add a component called Maps that must be ready by 3 March 2031":      "", // it has no field for the date
		`add a component called Maps with the motto "Never lost" and no more`: "",
	} {
		if got := planned(search(t, text, func(string) string { return component }, nil)); got != want {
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

func TestPlansFollowWhatIsMeantAndNotTheWordsAlone(t *testing.T) {
	const tour = `<title>Edit Harbour tour</title><h1>Edit Harbour tour</h1><form method=post>
		<label>Title <input name=t value="Harbour tour"></label>
		<label><input type=checkbox name=f checked> Include in news feed</label>
		<fieldset><legend>Waiting list</legend><label><input type=radio name=w value=1> Yes</label>
			<label><input type=radio name=w value=0 checked> No</label></fieldset>
		<label>Guest comments <select name=c><option>Enabled<option>Disabled</select></label>
		<button>Save</button></form><a href=/tour/delete>Delete tour</a>`
	for text, want := range map[string]string{
		"Change the title of this tour to When to come":              "Title=When to come",
		"keep this tour out of the news feed":                        "Include in news feed=no",
		"Turn on the waiting list for this tour":                     "Yes=",
		"turn off guest comments":                                    "Guest comments=Disabled",
		"We've stopped running this tour, I want it gone":            "Delete tour",
		"Switch this tour to the Full width template":                "",
		"The quay is shut, so take this tour away. Don't delete it.": "",
	} {
		pageAt := func(string) string { return tour }
		if got := planned(search(t, text, pageAt, nil)); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestTwoWordsMayBeOneInALabel(t *testing.T) {
	pages := map[string]string{
		"/":  `<nav><a href=/a>Users</a> <a href=/b>Memberlist</a></nav>`,
		"/a": `<h1>Users</h1>`, "/b": `<h1>Memberlist</h1>`,
	}
	got, _ := explore(t, "Show the member list", func(path string) string { return pages[path] })
	if got != "Memberlist" {
		t.Errorf("it leads by %q", got)
	}
}
