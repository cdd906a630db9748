package mcp_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/dowse/dowse/api/mcp"
)

var (
	yes = &sdk.ElicitResult{Action: "accept", Content: map[string]any{"approve": true}}
	no  = &sdk.ElicitResult{Action: "decline"}
)

// answering is a user who gives these answers in turn. The questions can be read from the channel.
func answering(answers ...*sdk.ElicitResult) (user func(string) *sdk.ElicitResult, questions chan string) {
	questions, left := make(chan string, 10), make(chan *sdk.ElicitResult, len(answers))
	for _, answer := range answers {
		left <- answer
	}
	close(left)
	return func(question string) *sdk.ElicitResult { questions <- question; return <-left }, questions
}

func (c client) addWatch() {
	c.ok("watch_add", `{"name":"teapots","url":%q,"items":true}`, newSite(c.t, map[string]string{"/": listing(4)}).URL)
}

func TestOnlyTheUsersYesApproves(t *testing.T) {
	for _, version := range []string{withSessions, withoutSessions} {
		for _, transport := range []string{"pipes", "http"} {
			t.Run(version+"/"+transport, func(t *testing.T) {
				refusals := []*sdk.ElicitResult{
					no, {Action: "cancel"}, {Action: "accept", Content: map[string]any{"approve": false}},
				}
				user, questions := answering(append(refusals, yes)...)
				server, s := newServer(t, mcp.Config{}), setup{version: version}
				if transport == "http" {
					s.address = overHTTP(t, server)
				}
				mute := connect(t, server, s)
				mute.addWatch()
				expect(t, mute.fails("needs_confirmation", "watch_remove", `{"name":"teapots","confirm":true}`),
					"--yes")
				s.user = user
				c := connect(t, server, s)
				for range refusals {
					c.fails("cancelled", "watch_remove", `{"name":"teapots","confirm":true}`)
				}
				c.ok("watch_remove", `{"name":"teapots"}`)
				c.fails("not_found", "watch_list", `{"name":"teapots"}`)
				expect(t, <-questions, `delete the watch "teapots"`)
			})
		}
	}
}

func TestAnswerCountsOnceAndOnlyForItsQuestion(t *testing.T) {
	user, _ := answering()
	c := connect(t, newServer(t, mcp.Config{}), setup{version: withoutSessions, user: user, manual: true})
	send := func(state string) *sdk.CallToolResult {
		result, err := c.CallTool(t.Context(), &sdk.CallToolParams{
			Name: "watch_remove", Arguments: json.RawMessage(`{"name":"teapots"}`), RequestState: state,
			InputResponses: sdk.InputResponseMap{"approve": yes},
		})
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
	c.addWatch()
	question := send("")
	if !question.NeedsInput() {
		t.Fatalf("an answer to no question gave %s", textOf(question))
	}
	expect(t, textOf(send("made-up")), "stale: ")
	expect(t, textOf(send(question.RequestState)), "Removed.")
	c.addWatch()
	expect(t, textOf(send(question.RequestState)), "stale: ")
	c.ok("watch_list", `{"name":"teapots"}`)
}

func TestWaitForTheUserIsOffTheClock(t *testing.T) {
	const limit = time.Second
	c := connect(t, newServer(t, mcp.Config{Timeout: limit}), setup{
		user: func(string) *sdk.ElicitResult { time.Sleep(limit + limit/4); return yes },
	})
	c.addWatch()
	c.ok("watch_remove", `{"name":"teapots"}`)
}

func orderDesk(t *testing.T) *site {
	needBrowser(t)
	return newSite(t, map[string]string{
		"/": `<title>Order</title><h1>Order</h1><form method="post" action="/order"><label>Name
			<input name="name"></label>
<label>Reference <input name="reference"></label><button>Place order</button></form>`,
		"/order": `<title>Thank you</title><h1>Thank you</h1><p>Your order has been received.</p>`,
		"/settings": `<title>Settings</title><label><input type="checkbox" onchange="fetch('/save', {method: ` +
			`'POST', body: this.checked})"> Public profile</label>`,
		"/save": "",
	})
}

const orderPlan = `{"url":%q,"steps":[{"op":"type","label":"Name","text":"Ada"},{"op":"click","label":"Place ` +
	`order","confirm":%t}]}`

func expectPosts(t *testing.T, s *site, want ...string) {
	t.Helper()
	if got := s.got("POST"); !slices.Equal(got, want) {
		t.Errorf("the site received %q, want %q", got, want)
	}
}

func TestAssistantAloneCannotSend(t *testing.T) {
	desk, c := orderDesk(t), start(t, mcp.Config{})
	expect(t, c.fails("needs_confirmation", "run_plan", orderPlan, desk.URL, true), "1 of 2 steps", `"Name":"Ada"`)
	c.fails("needs_confirmation", "act", `{"op":"key","label":"Name","text":"Enter","confirm":true}`)
	c.fails("needs_confirmation", "browse", `{"goal":"click Place order","confirm":true}`)
	c.fails("needs_confirmation", "snapshot", `{"url":%q}`, desk.URL+"/delete?id=3")
	expectPosts(t, desk)
	if len(desk.got("GET /delete")) > 0 {
		t.Error("a command was loaded")
	}
}

func TestYesLetsTheAssistantConfirm(t *testing.T) {
	desk, c := orderDesk(t), start(t, mcp.Config{Yes: true})
	expect(t, c.fails("needs_confirmation", "run_plan", orderPlan, desk.URL, false), "confirm: true")
	expectPosts(t, desk)
	expect(t, c.ok("act", `{"op":"click","label":"Place order","confirm":true}`), "Thank you")
	expectPosts(t, desk, "POST /order name=Ada&reference=")
}

func TestUserSeesWhatIsSentAndItIsSentOnce(t *testing.T) {
	for _, version := range []string{withSessions, withoutSessions} {
		t.Run(version, func(t *testing.T) {
			desk, server := orderDesk(t), newServer(t, mcp.Config{})
			user, questions := answering(no, yes, yes)
			c := connect(t, server, setup{version: version, user: user, address: overHTTP(t, server)})
			c.fails("cancelled", "run_plan", orderPlan, desk.URL, true)
			expect(t, <-questions, `click button "Place order"`, `Sends "Name": "Ada"`, desk.URL)
			expectPosts(t, desk)

			const reference = "12345678901234567891" // more digits than a float holds
			c.ok("browse",
				`{"tab":"t1","goal":"fill in the form and place the order","values":{"Name":"Grace","Reference":%s}}`,
				reference)
			// This write shows only once the box is ticked, so it must be held, not made again.
			c.ok("run_plan", `{"tab":"t1","url":%q,"steps":[{"op":"click","label":"Public profile"}]}`,
				desk.URL+"/settings")
			expectPosts(t, desk, fmt.Sprint("POST /order name=Grace&reference=", reference), "POST /save true")
			if len(questions) != 2 || !strings.Contains(<-questions, "Grace") {
				t.Error("the user was not asked once about each step")
			}
		})
	}
}
