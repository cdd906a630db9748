package ground

import (
	"strings"
	"testing"

	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/features"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/moves"
	"github.com/dowse/dowse/internal/pagetest"
)

func placeOf(t testing.TB, markup string) Place {
	t.Helper()
	p := pagetest.Parse(t, markup, "")
	return Place{Scene: moves.Scene{Page: p, Controls: controls.Find(p, controls.AtRest), URL: "https://example.com/"}}
}

// brief gives the claims of a complete reading, and "" for any other.
func brief(g Reading) string {
	var parts []string
	for _, c := range g.Claims {
		parts = append(parts, strings.TrimSuffix(c.Control.Label+"="+c.Value, "="))
	}
	if !g.IsComplete() {
		return ""
	}
	return strings.Join(parts, "; ")
}

const (
	booking = `<h1>Book a table</h1><form method=post>
		<label>Name <input name=n></label><label>Date <input type=date name=d></label>
		<label>Time <input type=time name=t></label><label>Adults <input type=number name=a></label>
		<label>Children <input type=number name=c></label>
		<label>Seating <select name=s><option>Dining room<option>Terrace<option>At the bar</select></label>
		<label><input type=checkbox name=h> High chair needed</label>
		<label>Requests <textarea name=r></textarea></label><button>Book</button></form>`
	filters = `<h1>Flats</h1><label>Minimum price <input type=number></label>
		<label>Maximum price <input type=number></label>
		<label>Town <select><option>Any<option>Leeds<option>York</select></label>
		<label>Sort by <select><option>Newest<option>Price: low to high<option>Price: high to low</select></label>
		<label><input type=checkbox> Hide flats that are let</label><label><input type=checkbox> Pets allowed</label>`
	days = `<fieldset><legend>Days</legend><label><input type=checkbox checked> Mon</label>
		<label><input type=checkbox> Sat</label></fieldset>`
	leave = `<h1>Leave</h1><form method=post><p><label>First day <input type=date name=f></label>
		<p><label>Last day <input type=date name=l></label><button>Save</button></form>`
	settings = `<h1>Project settings</h1><form method=post><label>Project name <input name=n value=Elm></label>
		<label>Phone <input type=tel name=p></label><label>Owner <input name=o></label>
		<label>Zone <select name=z><option>GMT -2:00<option>GMT +2:00</select></label>
		<label>Progress <select name=g><option>10 %<option>20 %</select></label>
		<label><input type=checkbox name=v> Private</label>
		<label><input type=checkbox name=w checked> Weekly summary email</label><button>Save</button></form>`
)

func TestAPagesLabelsPartARequest(t *testing.T) {
	for _, tt := range []struct{ goal, markup, want string }{
		{"we are two adults and 3 children", booking, "Adults=two; Children=3"},
		{"book the terrace on 9 March 2031 at 8pm", booking, "Date=9 March 2031; Time=8pm; Seating=Terrace"},
		{"Book for Ada Lovelace, we'll need a high chair", booking, "Name=Ada Lovelace; High chair needed=yes"},
		{"book a table saying Too many stairs for us", booking, "Requests=Too many stairs for us"},
		{"flats in York between 600 and 900", filters, "Minimum price=600; Maximum price=900; Town=York"},
		{"nothing over $800", filters, "Maximum price=$800"},
		{"cheapest first", filters, "Sort by=Price: low to high"},
		{"hide the flats that are let", filters, "Hide flats that are let=yes"},
		{"change the project name to Oak Road house", settings, "Project name=Oak Road house"},
		{"change the phone number to 971-555-0164", settings, "Phone=971-555-0164"},
		{"set the zone to GMT +2:00", settings, "Zone=GMT +2:00"},
		{"make the project public", settings, "Private=no"},
		{"stop sending me the weekly summary", settings, "Weekly summary email=no"},
		{"change the project name from Elm to Oak", settings, "Project name=Oak"},
		{"The project Elm is now called Tall elm trees", settings, "Project name=Tall elm trees"},
		{"phone 555-0188", settings, "Phone=555-0188"},
		{"make lena the owner of Elm", settings, "Owner=lena"},
		{"book for half past seven in the evening", booking, "Time=half past seven in the evening"},
		{"only Saturdays", days, "Mon=no; Sat=yes"},
		{"Saturdays too", days, "Sat=yes"},
		{"the leave should last until 4 June 2031", leave, "Last day=4 June 2031"},

		{`comment "Seen it too"`, `<form method=post><label>Description <textarea>It fails</textarea></label>
			<button>Save</button></form>`, ""},
		{"a table for 4", booking, ""}, // adults or children
		{"book the terrace, reference XK-42", filters, ""},
		{"flats in Hull", filters, ""},
		{"add version 2.0", settings, ""},
		{"show me the private projects", settings, ""},
		{`delete the project "Oak"`, settings, ""},
	} {
		if got := brief(New(goal.Read(tt.goal), nil).Fill(placeOf(t, tt.markup))); got != tt.want {
			t.Errorf("%q reads as %q, want %q", tt.goal, got, tt.want)
		}
	}
}

func TestAFormThatWasSoughtMustBeTheOneMeant(t *testing.T) {
	const (
		newIssue = `<h1>New issue</h1><form method=post><label>Subject <input name=t></label>
			<label>Description <textarea name=d></textarea></label><button>Create</button></form>`
		editor = `<h1>Edit</h1><form method=post><label>Text <textarea name=t>We deploy</textarea></label>
			<button>Save</button></form>`
		user = `<h1>User ines</h1><form method=post><label>Login <input name=l value=ines></label>
			<button>Save</button></form>`
	)
	for _, tt := range []struct{ goal, markup, want string }{
		{"create an issue called Crash", newIssue, "Subject=Crash"},
		{"create a milestone called Winter", newIssue, ""},
		{`add a comment to issue #4 saying "Ordered"`, newIssue, ""},
		{"change the subject to Crash", newIssue, ""},
		{"create an issue category called Shipping", newIssue, ""},
		{"the Wanted subject", newIssue, ""},
		{"tack this on at the end: Never on Fridays", editor, "Text=Never on Fridays"},
		{"add a user with the login dmitri", user, ""},
	} {
		place := placeOf(t, tt.markup)
		place.Sought, place.Leads = true, []Lead{{Own: place.Heading(), Label: place.Heading()}}
		if got := brief(New(goal.Read(tt.goal), nil).Fill(place)); got != tt.want {
			t.Errorf("%q reads as %q, want %q", tt.goal, got, tt.want)
		}
	}
}

func TestOneClickIsTakenOnlyIfItDoesAllThatIsAsked(t *testing.T) {
	for _, tt := range []struct{ goal, markup, want string }{
		{"delete the loan of The Time Machine", `<h1>Loan: Time Machine</h1><button>Delete</button>`, "Delete"},
		{"reset my password to {{password}}", `<a href=/r>Reset my password</a>`, ""},
		{"delete the Prices page", `<h1>Prices</h1><a href=/d>Deleted articles</a>`, ""},
		{"delete Hannah's leave request", `<a href=/l>Leave requests</a><h1>Hannah</h1><button>Delete</button>`, ""},
	} {
		got, g := "", New(goal.Read(tt.goal), nil).Press(placeOf(t, tt.markup))
		if g.IsComplete() {
			got = g.Press.Label
		}
		if got != tt.want {
			t.Errorf("%q presses %q, want %q", tt.goal, got, tt.want)
		}
	}
}

func TestAPageIsTheOneOnlyByWhatItIsCalled(t *testing.T) {
	for _, tt := range []struct {
		goal, link, heading string
		want                bool
	}{
		{"show me my tickets", "My Tickets", "My Tickets", true},
		{"show me my tickets", "Tickets", "Tickets", false},
		{"show me the open tickets", "Tickets", "Tickets", false},
		{"go to priya's profile", "priya", "priya", true},
		{"go to priya's profile", "Profile", "Profile", false},
		{"open the history of Garden", "Garden", "Garden", false},
		{"open the history of Garden", "History", "History of Garden", true},
		{"go to ticket 4", "4 hours ago", "Timeline", false},
		{"go to the labels", "No label", "Issues", false},
		{"Someone says that pictures load slowly. Find that issue.", "Issues", "Issues", false},
	} {
		place := placeOf(t, "<h1>"+tt.heading+"</h1><a href=/a>"+tt.link+"</a>")
		got := New(goal.Read(tt.goal), nil).Arrive(place.Using(place.Controls[0], true)).IsComplete()
		if got != tt.want {
			t.Errorf("%q at %q by %q: arrived is %t, want %t", tt.goal, tt.heading, tt.link, got, tt.want)
		}
	}
}

// FuzzReading checks that each claim has words of the request, and that no word is given to two controls.
func FuzzReading(f *testing.F) {
	f.Add("book the terrace from 3 to 7 May at 8pm, called \"x\" with {{a}} 60-90 out of 5: not (Leeds)")
	f.Add(strings.Repeat("one 1-2 ", 30))
	places := []Place{placeOf(f, booking), placeOf(f, filters), placeOf(f, settings)}
	f.Fuzz(func(t *testing.T, text string) {
		intents := goal.Read(text)
		if len(intents) == 0 {
			return
		}
		r := New(intents, map[string]string{"a": "4"})
		for _, place := range places {
			if r == nil {
				return
			}
			for _, plan := range r.Plans(place) {
				r.DescribePlan(&features.Row{}, plan, 0)
			}
			r.DescribeLanding(&features.Row{}, place, Site{})
			var taken Set
			for _, c := range r.Fill(place).Claims {
				if c.own == 0 || c.own&taken != 0 || c.own&^r.everything() != 0 {
					t.Fatalf("%q gives %b to %q, after %b", text, c.own, c.Control.Label, taken)
				}
				taken |= c.own
			}
		}
	})
}
