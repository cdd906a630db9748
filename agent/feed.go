package agent

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/shopspring/decimal"
	"github.com/tidwall/gjson"
	"golang.org/x/net/html"

	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/items"
	"github.com/dowse/dowse/markdown"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/chromium"
	"github.com/dowse/dowse/types"
)

// A Feed is the JSON request from which a page built its rows. It is kept only
// if it gave every value of every row exactly.
type Feed struct {
	URL      string            `json:"url"`  // with slots
	Page     string            `json:"page"` // the address that showed the rows, with slots
	Rows     string            `json:"rows"` // the gjson path of the array
	Columns  map[string]Column `json:"columns"`
	Currency string            `json:"currency,omitempty"`
	Decimals int32             `json:"decimals,omitempty"` // that the page shows of a price
}

// A Column is a value of each row, between two fixed texts.
type Column struct {
	Path   string `json:"path"`
	Before string `json:"before,omitempty"`
	After  string `json:"after,omitempty"`
}

// deepestPath bounds the search for rows and values in an answer.
const deepestPath = 4

// onlyReads reports whether the task does nothing but search and list.
func (r *run) onlyReads() bool {
	writes := func(step Step) bool { return step.Effect == controls.Commits || step.Effect == controls.SignsIn }
	last := r.plan.Intents[len(r.plan.Intents)-1].Kind
	return len(r.secrets.all()) == 0 && r.task.Want == nil && !slices.ContainsFunc(r.result.Trace, writes) &&
		(last == goal.Search || last == goal.List)
}

func (r *run) findFeed(ctx context.Context) *Feed {
	rows := r.result.Items
	if len(rows) < 2 || len(rows[0].Cells) > 0 || !r.onlyReads() {
		return nil
	}
	for _, e := range slices.Backward(r.log.Exchanges(r.logged)) {
		if e.Method != http.MethodGet || e.Status != http.StatusOK || !strings.Contains(e.ContentType, "json") {
			continue
		}
		address, named := r.addressTemplate(e.URL)
		body, err := e.Body(ctx)
		if err != nil || named != len(r.values) {
			continue
		}
		if feed := fitFeed(gjson.ParseBytes(body), rows); feed != nil {
			feed.URL = address
			feed.Page, _ = r.addressTemplate(r.view.URL)
			return feed
		}
	}
	return nil
}

// addressTemplate puts slots in place of whole query values, and counts the
// slots that stand in exactly one.
func (r *run) addressTemplate(address string) (template string, named int) {
	base, query, _ := strings.Cut(address, "?")
	pairs := strings.Split(query, "&")
	for slot, value := range r.values {
		places := 0
		for i, pair := range pairs {
			name, escaped, _ := strings.Cut(pair, "=")
			if given, _ := url.QueryUnescape(escaped); given == value && value != "" {
				pairs[i], places = name+"={{"+slot+"}}", places+1
			}
		}
		if places == 1 {
			named++
		}
	}
	return strings.TrimSuffix(base+"?"+strings.Join(pairs, "&"), "?"), named
}

// paths visits each value below the objects of a document.
func paths(value gjson.Result, path string, depth int, visit func(path string, value gjson.Result)) {
	if !value.IsObject() {
		visit(path, value)
		return
	}
	value.ForEach(func(key, inner gjson.Result) bool {
		if depth < deepestPath {
			paths(inner, path+"."+gjson.Escape(key.String()), depth+1, visit)
		}
		return true
	})
}

func fitFeed(document gjson.Result, rows []items.Item) (found *Feed) {
	paths(document, "@this", 0, func(path string, array gjson.Result) {
		if found != nil || !array.IsArray() || len(array.Array()) != len(rows) {
			return
		}
		feed := &Feed{Rows: path, Columns: map[string]Column{}}
		for name, value := range rows[0].All {
			if value.Kind == types.Money {
				feed.Currency, feed.Decimals = value.Currency, -value.Amount.Exponent()
			}
			paths(array.Array()[0], "@this", 0, func(path string, leaf gjson.Result) {
				column := Column{Path: path}
				if value.Kind == types.URL {
					column.Before, column.After, _ = cutLast(value.Text, leaf.String())
				}
				trial := &Feed{Rows: feed.Rows, Currency: feed.Currency, Decimals: feed.Decimals}
				trial.Columns = map[string]Column{name: column}
				if _, known := feed.Columns[name]; !known && sameColumn(trial.read(document), rows, name) {
					feed.Columns[name] = column
				}
			})
		}
		alike := func(a, b items.Item) bool { return cell(a, "") == cell(b, "") }
		if slices.EqualFunc(feed.read(document), rows, alike) {
			found = feed
		}
	})
	return found
}

func cutLast(text, part string) (before, after string, found bool) {
	if at := strings.LastIndex(text, part); at >= 0 {
		return text[:at], text[at+len(part):], true
	}
	return "", "", false
}

// cell returns the key of one value of a row or, with no name, of all.
func cell(item items.Item, wanted string) (key string) {
	for name, value := range item.All {
		if wanted == "" || name == wanted {
			key += name + "=" + value.Key() + "\n"
		}
	}
	return key
}

func sameColumn(got, want []items.Item, name string) bool {
	return slices.EqualFunc(got, want, func(a, b items.Item) bool { return cell(a, name) == cell(b, name) })
}

// read returns the rows of an answer, or none if any lacks a value.
func (f *Feed) read(document gjson.Result) (rows []items.Item) {
	for _, row := range document.Get(f.Rows).Array() {
		var item items.Item
		for name, column := range f.Columns {
			leaf := row.Get(column.Path)
			if leaf.Type != gjson.String && leaf.Type != gjson.Number || leaf.String() == "" {
				return nil
			}
			switch text := column.Before + leaf.String() + column.After; name {
			case "title":
				item.Title = strings.Join(strings.Fields(text), " ")
			case "link":
				item.Link = text
			case "image":
				item.Image = text
			case "price":
				amount, err := decimal.NewFromString(text)
				if err != nil {
					return nil
				}
				item.Price = &types.Value{
					Kind: types.Money, Amount: amount.Add(decimal.New(0, -f.Decimals)), Currency: f.Currency,
				}
			}
		}
		if item.Link != "" && !isPlainURL(item.Link) || item.Image != "" && !isPlainURL(item.Image) {
			return nil
		}
		rows = append(rows, item)
	}
	return rows
}

// isPlainURL is false for an address that the page would have had to escape.
func isPlainURL(address string) bool {
	parsed := parseSite(address)
	return parsed != nil && strings.HasPrefix(parsed.Scheme, "http") && parsed.String() == address
}

// takeShortcut reads the rows with the skill's one request, and reports whether that worked.
func (r *run) takeShortcut(ctx context.Context) bool {
	if r.memory.known == nil || r.memory.known.Shortcut == nil || r.task.NeedsPage || !r.onlyReads() {
		return false
	}
	feed := r.memory.known.Shortcut
	escape := func(slot string) (string, bool) { return url.QueryEscape(r.values[slot]), true }
	response, err := r.fetch(ctx, chromium.Request{URL: goal.ExpandFunc(feed.URL, escape)})
	if err != nil || response.Status != http.StatusOK || !gjson.Valid(response.Body) {
		return false
	}
	rows := feed.read(gjson.Parse(response.Body))
	if len(rows) == 0 {
		return false
	}
	result := r.result
	result.Items = rows
	result.Skill = Shortcut
	result.URL = goal.ExpandFunc(feed.Page, escape)
	result.Markdown = markdownOf(rows)
	result.Evidence = []string{fmt.Sprintf("%s lists %d rows", response.URL, len(rows))}
	r.report(ctx, Step{Op: "fetch", Text: response.URL, URL: result.URL}, choice{by: "skill"})
	return true
}

// markdownOf goes through HTML, so that package markdown does the escaping.
func markdownOf(rows []items.Item) string {
	var list strings.Builder
	for _, row := range rows {
		fmt.Fprintf(&list, `<li><a href="%s">%s</a>`, html.EscapeString(row.Link), html.EscapeString(row.Title))
		if row.Price != nil {
			list.WriteString(" " + html.EscapeString(row.Price.String()))
		}
	}
	source, err := page.FromHTML("<ul>"+list.String(), "")
	if err != nil {
		return ""
	}
	p, err := source.Parse()
	if err != nil {
		return ""
	}
	content, _ := markdown.Convert(p, markdown.Options{Full: true, MaxChars: markdownCharacters})
	return content.Markdown
}
