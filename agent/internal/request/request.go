// Package request tells from a request's own words what it is for, since pages
// use POST to read and to count visits as well as to change things.
package request

import (
	"encoding/json"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/controls"
)

// A Kind is what a request says of itself.
type Kind int

// The kinds.
const (
	Unknown Kind = iota
	Reads
	Counts // analytics, logs and error reports
	Changes
)

var (
	changing = strings.Fields("save autosave update edit delete remove destroy create add insert upsert set write " +
		"submit send publish toggle mark attach detach upload confirm cancel approve pay buy purchase subscribe " +
		"unsubscribe vote like follow archive rename move assign commit mutate mutation put patch")
	reading = strings.Fields("search msearch query queries suggest suggestions autocomplete typeahead lookup find " +
		"results")
	// These read only as an operation or before a noun, as in getItems: a POST to /list may add to one.
	fetching = strings.Fields("get list fetch load read index")
	counting = strings.Fields("analytics collect track tracking telemetry metrics stats beacon pixel rum vitals " +
		"log logs event events pageview ping heartbeat envelope matomo piwik tr")

	word     = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+`)
	mutation = regexp.MustCompile(`\bmutation\b\s*(\w+\s*)?[({@]`)
	graphQL  = regexp.MustCompile(`^\s*(#.*\s*)*(\{|(query|fragment|subscription)\b[^{]*\{)`)
)

// KindOf judges a request by its method, the words of its path and the operations that it names.
func KindOf(method, address, body string) Kind {
	to, err := url.Parse(address)
	switch {
	case method == http.MethodGet || method == http.MethodHead || method == http.MethodOptions:
		return Reads
	case method != http.MethodPost || err != nil:
		return Changes
	}
	names, queries := operations(to, body)
	if len(queries) > 0 && !slices.ContainsFunc(queries, func(query string) bool { return !isQuery(query) }) {
		return Reads
	}
	said := to.Path + " " + strings.Join(names, " ")
	reads := namesRead(path.Base(to.Path))
	if len(names) > 0 {
		reads = !slices.ContainsFunc(names, func(name string) bool {
			return !namesRead(name) && !slices.Contains(fetching, name)
		})
	}
	switch {
	case Mentions(said, changing...) || slices.ContainsFunc(queries, mutation.MatchString):
		return Changes
	case reads:
		return Reads
	case Mentions(to.Hostname()+" "+said, counting...):
		return Counts
	}
	return Unknown
}

func isQuery(query string) bool { return graphQL.MatchString(query) && !mutation.MatchString(query) }

func namesRead(name string) bool {
	words := word.FindAllString(strings.TrimSuffix(name, path.Ext(name)), -1)
	return Mentions(name, reading...) || len(words) > 1 && Mentions(words[0], fetching...)
}

// operations returns the names and GraphQL texts with which a request says what one address should do.
func operations(to *url.URL, body string) (names, queries []string) {
	keys := []string{"operationName", "method", "_method", "action", "Action", "do", "op", "cmd", "call"}
	var calls []map[string]any
	if json.Unmarshal([]byte(body), &calls) != nil {
		_ = json.Unmarshal([]byte("["+body+"]"), &calls) // most bodies are no JSON
	}
	form := controls.Parameters(to.RawQuery + "&" + body)
	for _, key := range keys {
		names = append(names, form[key]...)
		for _, call := range calls {
			if name, ok := call[key].(string); ok {
				names = append(names, name)
			}
		}
	}
	for _, call := range calls {
		query, _ := call["query"].(string)
		queries = append(queries, query)
	}
	return names, queries
}

// Mentions reports whether a name or a path, in camel case or not, has one of the words.
func Mentions(text string, words ...string) bool {
	return slices.ContainsFunc(word.FindAllString(text, -1), func(said string) bool {
		return slices.Contains(words, strings.ToLower(said))
	})
}
