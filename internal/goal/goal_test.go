package goal

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// brief gives each intent's kind with its target or the first reading of each entry.
func brief(intents []Intent) string {
	var parts []string
	for _, intent := range intents {
		part := fmt.Sprintf("%s(%s", intent.Kind, intent.Target)
		if intent.Ordinal != 0 {
			part = fmt.Sprintf("%s(#%d", intent.Kind, intent.Ordinal)
		}
		for _, entry := range intent.Entries {
			part += fmt.Sprintf("[%s=%s]", entry[0].Field, entry[0].Value)
		}
		for _, entry := range intent.Possible {
			part += fmt.Sprintf("[%s=%s?]", entry[len(entry)-1].Field, entry[len(entry)-1].Value)
		}
		parts = append(parts, part+")")
	}
	return strings.Join(parts, " ")
}

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"Search for asyncio.gather and open its entry.":         "search(asyncio.gather) open(asyncio.gather)",
		"search the shop for salt and pepper, then open it":     "search(salt and pepper) open(salt and pepper)",
		`Search for "buy and sell" and click on the 2nd result`: "search(buy and sell) press(#2)",
		"Someone mentioned blackbirds. Search for it":           "search(blackbirds)",
		"add a line at the end: Check the signs":                "set(this page[text=Check the signs])",
		"reply to Brakes with I can help":                       "do(reply to Brakes[text=I can help][to=Brakes?])",
		`add a label called Bug, described as "It fails"`:       "do(add a label[name=Bug][description=It fails])",
		"Open Terms and Conditions":                             "open(Terms and Conditions)",

		"Log in as ada with password {{my password}}": "sign in([username=ada][password={{my password}}])",

		"Type 'it's me' into Name and Paris into City":            "set([Name=it's me][City=Paris])",
		"fill in the form with name: Ada, city: Rome; don't send": "fill(the form[name=Ada][city=Rome])",
		"Set the size to 2, then save and continue":               "set([the size=2]) do(save and continue)",
		"Please reject all cookies and go back":                   "decline() back()",
		"In the row for Ada, click Delete":                        "press(Delete In the row for Ada)",
		"I want to open Help. What is the phone number?":          "open(Help) ask(What is the phone number)",
		"Öffne Impressum und suche nach Hafen":                    "open(Impressum) search(Hafen)",

		`log in with the username "ada" and the password "x"`: "sign in([username=ada][password=x])",
		"find and click the Save link":                        "press(the Save link)",
		"find the Save link and click it":                     "press(the Save link)",
		"open File > Export > PDF":                            "open(File) open(Export) open(PDF)",
		`delete the tasks "A" and "B"`:                        "do(delete the tasks A) do(delete the tasks B)",
		`move the post "Old" to the trash`:                    "do(trash the post Old)",
		`add the line "Hi" to the page Notes`:                 "set(the page Notes[text=Hi])",
		"rename the group Editors to Writers":                 "set(the group Editors[name=Writers])",
		"change the email of user bob to b@example.com":       "set(user bob[the email=b@example.com])",
		"set the date of birth to 3 May 1990":                 "set([the date of birth=3 May 1990])",

		"Hi! Could you take me to the recent changes?":        "open(the recent changes)",
		"Nobody uses the Legacy tag. Remove it.":              "do(Remove the Legacy tag)",
		"How is the Summer milestone going? Open its page.":   "open(the Summer milestone)",
		"maria is going to work on this, assign it to her":    "do(assign it to maria[assign=maria?])",
		"My email is now sam@example.org, please update it":   "set([my email=sam@example.org])",
		"The title is wrong, change it to Hours":              "set([The title=Hours])",
		"Switch the language to German please":                "set([the language=German])",
		"Set my name to Sam so people can find me":            "set([my name=Sam])",
		"turn the sound off and turn the volume down to 20":   "set([the sound=no]) set([the volume=20])",
		"give this recipe five stars":                         "set([the rating=5 stars])",
		`Add "Bye." to the end of this page`:                  "set(this page[text=Bye.])",
		`report a bug called "Turn it off, please"`:           "do(create a bug[name=Turn it off, please])",
		"leave a comment saying late because of snow, thanks": "do(leave a comment[text=late because of snow, thanks])",
		"We sold the van, so remove the Parking page":         "do(remove the Parking page)",
		"Someone spoiled the Home page, undo that":            "do(undo that for the Home page)",
		"find the issue about the printer":                    "open(the issue about the printer)",
		"open Billing. I don't want you to pay":               "open(Billing)",
		"The limit is 40, close it":                           "do(The limit is 40) do(close it[status=closed?])",
		"set the motto to Thanks, we try":                     "set([the motto=Thanks, we try])",

		"create a page called Trip to Rome with the text Welcome to the wiki": "do(create a page" +
			"[name=Trip to Rome][text=Welcome to the wiki])",
		"find trains from Leeds to York on 9 March": "do(find trains from Leeds to York on 9 March" +
			"[from=Leeds?][to=York?][=9 March?])",
		`add a user named "bob" with first name Bob and role Editor, then log out`: "do(add a user" +
			"[name=bob][first name=Bob][role=Editor]) do(log out)",
	} {
		if got := brief(Parse(text)); got != want {
			t.Errorf("Parse(%q) = %s, want %s", text, got, want)
		}
	}
}

func TestExpandLeavesSlotsInsideValuesAlone(t *testing.T) {
	if got := Expand("{{a}} {{ b }} {{c}}", map[string]string{"a": "{{b}}", "b": "2"}); got != "{{b}} 2 {{c}}" {
		t.Errorf("got %q", got)
	}
}

func TestAnyWordsGiveWholeIntents(t *testing.T) {
	vocabulary := strings.Fields(`and then , . ; " ' {{ }} {{x}} open search for with as in to the form form: ` +
		`set fill upload choose sort by first result log on use next é called saying add a make rename it bob's ` +
		`between find of`)
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(vocabulary), 0, 9).Draw(t, "words"), " ")
		for _, intent := range Parse(text) {
			for _, entry := range append(intent.Entries, intent.Possible...) {
				if len(entry) == 0 || intent.Kind == "" {
					t.Fatalf("Parse(%q) gave %+v", text, intent)
				}
			}
		}
	})
}

func TestOnlyARemarkOrAQuestionLeadsIn(t *testing.T) {
	for text, want := range map[string]bool{
		"Who wrote this? Show me the blame":             true,
		"Lena placed two orders. Open order 1003":       true,
		"What is the price? Then open the reviews":      false,
		"Could you archive the list? Open the log":      false,
		"Retire the Toyota, and open the log":           false,
		"What is the total? Delete the order afterward": false,
	} {
		if got := Parse(text)[0].LeadsIn; got != want {
			t.Errorf("%q leads in: %t, want %t", text, got, want)
		}
	}
}
