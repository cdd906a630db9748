package mcp

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/items"
	"github.com/dowse/dowse/markdown"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/load"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/types"
)

// explainedCandidates is how many of a field's candidates an assistant is shown.
const explainedCandidates = 5

type pageInput struct {
	URL     string    `json:"url,omitempty" jsonschema:"The page. Give one of url, tab and html"`
	Tab     string    `json:"tab,omitempty" jsonschema:"An open tab, read as it stands"`
	HTML    string    `json:"html,omitempty"`
	BaseURL string    `json:"base_url,omitempty" jsonschema:"Where html came from"`
	Render  load.Mode `json:"render,omitempty" jsonschema:"When to use a browser; auto does if the page needs one"`
}

type wantInput struct {
	Fields    []fieldInput `json:"fields"`
	Container bool         `json:"container,omitempty" jsonschema:"Read the fields from every row of the page's list"`
	Row       string       `json:"row,omitempty" jsonschema:"CSS for those rows, if known"`
	Note      string       `json:"note,omitempty"`
}

type fieldInput struct {
	Name    string            `json:"name"`
	Type    types.Kind        `json:"type,omitempty"`
	Ask     string            `json:"ask,omitempty" jsonschema:"The value in plain words"`
	Example string            `json:"example,omitempty" jsonschema:"The value as this page shows it"`
	Many    bool              `json:"many,omitempty" jsonschema:"A list of values"`
	Fields  []json.RawMessage `json:"fields,omitempty" jsonschema:"Inner fields; with many, of each row"`
}

func (w *wantInput) parse() (*read.Want, error) {
	if w == nil {
		return nil, nil
	}
	want, err := read.ParseWant([]byte(jsonLines(w)))
	if err != nil {
		return nil, api.Invalid("want: %w", err)
	}
	return want, nil
}

type readInput struct {
	pageInput
	Want       *wantInput      `json:"want,omitempty"`
	Schema     json.RawMessage `json:"schema,omitempty" jsonschema:"A JSON Schema, in place of want"`
	Explain    bool            `json:"explain,omitempty" jsonschema:"Add each field's best candidates"`
	Fresh      bool            `json:"fresh,omitempty" jsonschema:"Ignore the stored recipe"`
	WithRecipe bool            `json:"with_recipe,omitempty" jsonschema:"Add the recipe, for extract"`
}

type extractInput struct {
	pageInput
	Recipe   json.RawMessage `json:"recipe,omitempty"`
	RecipeID string          `json:"recipe_id,omitempty" jsonschema:"From recipes, in place of recipe"`
	NoHeal   bool            `json:"no_heal,omitempty" jsonschema:"Do not look again for a field that has moved"`
}

type itemsInput struct {
	pageInput
	List       int  `json:"list,omitempty" jsonschema:"Another of the reply's lists, from 1"`
	Pages      int  `json:"pages,omitempty" jsonschema:"Follow next links for up to this many pages, at most 50"`
	WithRecipe bool `json:"with_recipe,omitempty" jsonschema:"Add the recipe, for extract"`
}

type markdownInput struct {
	pageInput
	Query    string `json:"query,omitempty" jsonschema:"Keep only the sections about this"`
	Text     bool   `json:"text,omitempty" jsonschema:"Plain text, without links"`
	Full     bool   `json:"full,omitempty" jsonschema:"Keep menus and footers too"`
	MaxChars int    `json:"max_chars,omitempty" jsonschema:"A shorter first part"`
	Offset   int    `json:"offset,omitempty" jsonschema:"Characters to skip"`
}

type askInput struct {
	pageInput
	Question string `json:"question"`
}

func (s *Server) addReadingTools() {
	addTool(s, tool{"read", "Read typed values", reachesWeb,
		"Find values on a page from their description. Gives each as shown and typed, with a proven CSS " +
			"selector. A value that is absent or uncertain is listed in missing with a reason, never guessed. " +
			"The same want on another page of the site reuses what was found. " +
			`Example: {"url":"https://example.com/kettle",` +
			`"want":{"fields":[{"name":"price","type":"money","ask":"the current price"}]}}`,
	}, readValues)
	addTool(s, tool{"extract", "Reread with a recipe", reachesWeb,
		"Read a page with selectors that are already known: a recipe from read or items, or one that you " +
			`write, like {"fields":[{"name":"price","type":"money","selector":"#price"},` +
			`{"name":"photo","type":"url","selector":"img.main@src"}]}. ` +
			`With "row":"CSS" beside fields, they are read in each row.`,
	}, extractValues)
	addTool(s, tool{"items", "Read a list", reachesWeb,
		"Read a page's main list or table, such as products or search results: one JSON line for the list, " +
			"then one an item with its title, link, price and image, or its cells. " +
			"For other columns use read with want.container.",
	}, readItems)
	addTool(s, tool{"markdown", "Read as markdown", reachesWeb,
		"Get a page's main content as markdown, without menus and adverts. On a long page, give query.",
	}, readMarkdown)
	addTool(s, tool{"ask", "Ask a page", reachesWeb,
		"Get the one passage of a page that answers a question, word for word. " +
			"It matches words and does not reason, so use those that the page would.",
	}, askPage)
}

// page turns a tab into the page that it shows.
func (c *call) page(ctx context.Context, in pageInput) (api.Page, error) {
	p := api.Page{URL: in.URL, HTML: in.HTML, BaseURL: in.BaseURL, Loading: api.Loading{Render: in.Render}}
	if (in.Tab == "") == (in.URL == "" && in.HTML == "") {
		return p, refuse("invalid", "Give exactly one of url, tab and html.")
	}
	if in.Tab == "" {
		return p, c.lifted.restore(&p)
	}
	t, err := c.tabs.take(c.client, in.Tab)
	if err != nil {
		return p, err
	}
	defer c.tabs.release(t)
	p.Source, err = t.session.Source(ctx)
	return p, err
}

// unread returns a refusal for every status but ok.
func unread(status page.Status) error {
	switch status {
	case page.OK:
		return nil
	case page.Error:
		return refuse("error", "The page could not be read.")
	case page.Login:
		return refuse("login", "The page asks for a sign-in. Sign in with browse, then read its tab.")
	}
	return refuse(string(status), "%s.", status.Advice())
}

func readValues(ctx context.Context, c *call, in readInput) (reply, error) {
	p, err := c.page(ctx, in.pageInput)
	if err != nil {
		return reply{}, err
	}
	result, err := c.service.Read(ctx, api.ReadRequest{
		Page: p, Wanted: api.Wanted{Want: []byte(strings.TrimSpace(jsonLines(in.Want))), Schema: in.Schema},
		Explain: in.Explain, Fresh: in.Fresh,
	})
	if err != nil {
		return reply{}, err
	}
	r := reply{body: showValues(result.Result, in.WithRecipe)}
	if result.Status == page.OK && len(result.Missing) > 0 && !in.Explain {
		r.closing = "If a missing value is on the page, explain: true lists its candidates, and the field's example " +
			"settles it."
	}
	return r, unread(result.Status)
}

func extractValues(ctx context.Context, c *call, in extractInput) (reply, error) {
	p, err := c.page(ctx, in.pageInput)
	if err != nil {
		return reply{}, err
	}
	result, err := c.service.Extract(ctx, api.ExtractRequest{
		Page: p, Rereading: api.Rereading{Recipe: in.Recipe, RecipeID: in.RecipeID, NoHeal: in.NoHeal},
	})
	if err != nil {
		return reply{}, err
	}
	return reply{body: showValues(result.Result, true)}, unread(result.Status)
}

type shownCandidate struct {
	Value       any     `json:"value"`
	Selector    string  `json:"selector"`
	Probability float64 `json:"probability"`
}

// showValues writes a result on one line, and then each of its rows.
func showValues(result read.Result, withRecipe bool) string {
	shown := struct {
		*read.Result
		Rows       int                         `json:"rows,omitempty"`
		Candidates map[string][]shownCandidate `json:"candidates,omitempty"`
	}{&result, len(result.Rows), map[string][]shownCandidate{}}
	if !withRecipe {
		result.Recipe = nil
	}
	for name, candidates := range result.Candidates {
		for _, candidate := range candidates[:min(len(candidates), explainedCandidates)] {
			shown.Candidates[name] = append(shown.Candidates[name], shownCandidate{
				candidate.Value, candidate.Selector, candidate.Probability,
			})
		}
	}
	type row struct {
		Typed   map[string]any         `json:"typed"`
		Reasons map[string]read.Reason `json:"reasons,omitempty"`
	}
	rows := make([]row, len(result.Rows))
	for i, record := range result.Rows {
		rows[i] = row{record.Typed, record.Reasons}
	}
	return lines(jsonLines(shown), jsonLines(rows...))
}

func readItems(ctx context.Context, c *call, in itemsInput) (reply, error) {
	p, err := c.page(ctx, in.pageInput)
	if err != nil {
		return reply{}, err
	}
	result, err := c.service.Items(ctx, api.ItemsRequest{Page: p, List: in.List, Pages: in.Pages})
	if err != nil {
		return reply{}, err
	}
	if !in.WithRecipe {
		result.Recipe = nil
	}
	list := struct {
		*items.Result
		Items  int          `json:"items"`
		Recipe *read.Recipe `json:"recipe,omitempty"`
	}{&result.Result, len(result.Items), result.Recipe}
	return reply{body: lines(jsonLines(list), jsonLines(result.Items...))}, unread(result.Status)
}

func readMarkdown(ctx context.Context, c *call, in markdownInput) (reply, error) {
	if in.MaxChars < 0 {
		return reply{}, refuse("invalid", "max_chars cannot be negative.")
	}
	p, err := c.page(ctx, in.pageInput)
	if err != nil {
		return reply{}, err
	}
	result, err := c.service.Markdown(ctx, api.MarkdownRequest{
		Page: p, Options: markdown.Options{Text: in.Text, Full: in.Full, Query: in.Query, Offset: in.Offset},
	})
	if err != nil {
		return reply{}, err
	}
	if result.Status != page.OK {
		return reply{body: result.Error}, unread(result.Status)
	}
	return reply{note: fmt.Sprintf("%d characters.", result.Total), body: result.Markdown, limit: in.MaxChars}, nil
}

func askPage(ctx context.Context, c *call, in askInput) (reply, error) {
	p, err := c.page(ctx, in.pageInput)
	if err != nil {
		return reply{}, err
	}
	result, err := c.service.Ask(ctx, api.AskRequest{Page: p, Question: in.Question})
	switch {
	case err != nil:
		return reply{}, err
	case result.Status != page.OK:
		return reply{body: result.Error}, unread(result.Status)
	case !result.Found:
		return reply{note: "No passage answers this. Ask in other words, or call markdown."}, nil
	}
	return reply{body: jsonLines(result.Answer)}, nil
}
