package scout

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/dowse/dowse/agent/internal/ground"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/moves"
	"github.com/dowse/dowse/internal/pagetest"
)

const origin = "https://example.com"

// search looks ahead for a goal, and adds the paths that it reads to a list, if it is given one.
func search(t *testing.T, text string, pageAt func(path string) string, read *[]string) *Search {
	fetch := func(address string) (moves.Scene, bool) {
		path := strings.TrimPrefix(address, origin)
		if read != nil {
			*read = append(*read, path)
		}
		p := pagetest.Parse(t, pageAt(path), address)
		return moves.Scene{Page: p, Controls: controls.Find(p, controls.AtRest), URL: address}, true
	}
	start, _ := fetch(origin + "/")
	return New(fetch).Look(ground.New(goal.Read(text), nil), ground.Place{Scene: start}, nil)
}

// explore returns the labels of the way to a goal, and the paths that were read on the way.
func explore(t *testing.T, text string, pageAt func(path string) string) (way string, read []string) {
	var labels []string
	for _, hop := range search(t, text, pageAt, &read).Best().Hops {
		labels = append(labels, hop.Control.Label)
	}
	return strings.Join(labels, " > "), read[1:]
}

func member(name string) string {
	return `<h1>` + name + `</h1><form method=post><label>Name <input name=n value="` + name + `"></label>
		<label><input type=checkbox name=l checked> Receives the newsletter</label><button>Save</button></form>`
}

var library = map[string]string{
	"/":           `<nav><a href=/genres>Genres</a> <a href=/members>Members</a></nav>`,
	"/genres":     `<h1>Genres</h1><a href=/genres/add>Add genre</a>`,
	"/genres/add": `<h1>Add genre</h1><form method=post><label>Name <input name=n></label><button>Save</button></form>`,
	"/members":    `<h1>Members</h1><p><a href=/members/1>Grace Okafor</a><p><a href=/members/2>Tom Becker</a>`,
	"/members/1":  member("Grace Okafor"),
	"/members/2":  member("Tom Becker"),
}

func TestTheWayEndsWhereARequestIsExplained(t *testing.T) {
	for text, want := range map[string]string{
		"Tom Becker doesn't want the newsletter": "Members > Tom Becker",
		"pull up Grace Okafor's record":          "Members > Grace Okafor",
		"the members":                            "Members",
		"Who borrows here? Show me the members":  "Members",
		"Tom joined today. Open Tom Becker":      "Members > Tom Becker",
		"open the invoices":                      "",
		"add a genre called Poetry":              "Genres > Add genre",
		"add an author called Hugo":              "",
		"turn off the newsletter":                "", // whose?
		"Ada Byron doesn't want the newsletter":  "",
	} {
		if got, _ := explore(t, text, func(path string) string { return library[path] }); got != want {
			t.Errorf("%q leads by %q, want %q", text, got, want)
		}
	}
}

func TestAChangeOfThisPageKeepsToItsOwnEditor(t *testing.T) {
	const editor = `<form method=post><label>Text <textarea name=t>Old</textarea></label><button>Save</button></form>`
	pages := map[string]string{
		"/":           `<a href=/guide>Guide</a>`,
		"/guide":      `<h1>Guide</h1><a href=/side/edit>Edit</a> <a href=/guide/edit>Edit</a>`,
		"/side/edit":  editor,
		"/guide/edit": editor,
	}
	_, read := explore(t, `append "Bye" to the Guide page`, func(path string) string { return pages[path] })
	if !slices.Equal(read, []string{"/guide", "/guide/edit"}) {
		t.Errorf("it read %q", read)
	}
}

func TestNoLinkThatMayActIsRead(t *testing.T) {
	const start = `<nav><a href=/people>People</a> <a href=/lang/cs>Čeština</a> <a href=/?l=de hreflang=de>DE</a>
		<a href=/demo>Try out the demo</a> <a href=/out>Log out</a> <a href=/all>Mark all read</a></nav>
		<a href=/wishlists/add/7>Birthday ideas</a> <a href=/w/7>Add to wish list</a> <a href=/tickets/7/hold>Hold</a>
		<a href=/addresses/1/default-for-billing>Billing</a> <a href=/p?action=watch>Follow-ups</a>
		<a href=/x?next=/>Onward</a> <a class=btn href=/s>Suspend</a> <a href=/s?csrf=1>Stats</a>
		<a href=/s?token=9f2c41d07a>Billing stats</a> <table><tr><td>Tom Becker<td><a href=/e?box=7>Yes</a></table>
		<a href="/t?Action=Nudge;id=7">Tom</a> <a href="/t?id=7;SetOwner=me">Becker</a>
		<a href=/report.pdf>Report</a> <a href=https://other.example/>Partners</a>`
	_, read := explore(t, "Tom Becker has a birthday, add billing stats", func(string) string { return start })
	if !slices.Equal(read, []string{"/people"}) {
		t.Errorf("it read %q, want only /people", read)
	}
}

func TestAnEndlessSiteIsReadOnlySoFar(t *testing.T) {
	_, read := explore(t, "open the Garden page", func(path string) (markup string) {
		for letter := 'a'; letter <= 'z'; letter++ {
			markup += fmt.Sprintf(`<nav><a href="%s/%c">Parts %[2]c</a></nav>`, strings.TrimSuffix(path, "/"), letter)
		}
		return markup
	})
	if len(read) != mostPages {
		t.Errorf("it read %d pages, want %d", len(read), mostPages)
	}
}
