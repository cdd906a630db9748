package rest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/tidwall/gjson"

	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/internal/watchtest"
)

const testToken = "the-token"

type object = map[string]any

var (
	priceWant   = json.RawMessage(`{"fields": [{"name": "price", "type": "money", "ask": "the current price"}]}`)
	priceRecipe = json.RawMessage(`{"fields": [{"name": "price", "type": "money", "selector": "#price"}]}`)
)

// A client calls a server on loopback, and holds every exchange to openapi.json.
type client struct {
	*testing.T
	url    string
	header http.Header
}

func newClient(t *testing.T, service api.Config, config Config) *client {
	config.Token = testToken
	server := httptest.NewServer(New(api.New(service), config))
	t.Cleanup(server.Close)
	return &client{t, server.URL, http.Header{"Authorization": {"Bearer " + testToken}}}
}

func (c *client) with(name, value string) *client {
	other := *c
	other.header = c.header.Clone()
	other.header.Set(name, value)
	return &other
}

type exchange struct {
	*testing.T
	status int
	header http.Header
	body   string
}

// send takes a body that is nil, a reader, a string as it is, or else a value to encode.
func (c *client) send(method, path string, body any) (*http.Response, error) {
	reader, _ := body.(io.Reader)
	if text, ok := body.(string); ok {
		reader = strings.NewReader(text)
	} else if reader == nil && body != nil {
		encoded, _ := json.Marshal(body)
		reader = bytes.NewReader(encoded)
	}
	request, err := http.NewRequestWithContext(c.Context(), method, c.url+path, reader)
	if err != nil {
		return nil, err
	}
	request.Header, request.Host = c.header.Clone(), c.header.Get("Host")
	return http.DefaultClient.Do(request)
}

// call fails the test unless the answer has the given status. It may run in any goroutine.
func (c *client) call(method, path string, body any, status int) exchange {
	c.Helper()
	response, err := c.send(method, path, body)
	if err != nil {
		c.Errorf("%s %s: %v", method, path, err)
		return exchange{T: c.T}
	}
	defer response.Body.Close()
	data, _ := io.ReadAll(response.Body)
	got := exchange{c.T, response.StatusCode, response.Header, string(data)}
	if got.status != status {
		c.Errorf("%s %s: got %d %.400s, want %d", method, path, got.status, data, status)
	}
	got.conform(response.Request, body)
	return got
}

func (c *client) post(path string, body any) exchange {
	c.Helper()
	return c.call(http.MethodPost, path, body, http.StatusOK)
}

func (c *client) get(path string) exchange {
	c.Helper()
	return c.call(http.MethodGet, path, nil, http.StatusOK)
}

func (e exchange) at(path string) string { return gjson.Get(e.body, path).String() }

// has takes pairs of a path in the answer and its value.
func (e exchange) has(pairs ...string) exchange {
	e.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if got := e.at(pairs[i]); got != pairs[i+1] {
			e.Errorf("%s is %q, want %q, in %.600s", pairs[i], got, pairs[i+1], e.body)
		}
	}
	return e
}

func (e exchange) says(text string) exchange {
	e.Helper()
	if !strings.Contains(e.body, text) {
		e.Errorf("got %.600s, want it to say %q", e.body, text)
	}
	return e
}

// closedDocument is openapi.json with no undocumented key allowed in an answer, unless a schema says so.
var closedDocument = sync.OnceValue(func() object {
	document, _ := jsonschema.UnmarshalJSON(strings.NewReader(openAPI))
	for _, schema := range dig(document, "components", "schemas") {
		if schema := schema.(object); schema["properties"] != nil && schema["additionalProperties"] == nil {
			schema["additionalProperties"] = false
		}
	}
	return document.(object)
})

func dig(value any, keys ...string) object {
	found, _ := value.(object)
	for _, key := range keys {
		found, _ = found[key].(object)
	}
	return found
}

// documentedPath returns the path of the document that a request's matches, or "".
func documentedPath(u *url.URL) string {
	for template := range dig(closedDocument(), "paths") {
		parts, got := strings.Split(template, "/"), strings.Split(u.EscapedPath(), "/")
		if len(parts) == len(got) && len(parts) > 3 {
			got[3] = parts[3]
		}
		if strings.Join(got, "/") == template {
			return template
		}
	}
	return ""
}

// exercised holds the operations that some test has seen succeed.
var exercised sync.Map

func (e exchange) conform(request *http.Request, sent any) {
	e.Helper()
	operation := []string{"paths", documentedPath(request.URL), strings.ToLower(request.Method)}
	response := append(operation[:3:3], "responses", strconv.Itoa(e.status))
	switch {
	case e.status >= http.StatusBadRequest:
		response = []string{"components", "responses", "Problem"}
		e.has("status", strconv.Itoa(e.status))
	case operation[1] == "": // the page and the mounts
		return
	case dig(closedDocument(), response...) == nil:
		e.Errorf("%v is not documented", response)
	default:
		exercised.Store(dig(closedDocument(), operation...)["operationId"], true)
	}
	if body, ok := sent.(object); ok && e.status < http.StatusBadRequest {
		encoded, _ := json.Marshal(body)
		e.validate(string(encoded), append(operation, "requestBody", "content", "application/json", "schema"))
	}
	mediaType, _, _ := mime.ParseMediaType(e.header.Get("Content-Type"))
	schema := append(response, "content", mediaType, "schema")
	if e.body != "" && dig(closedDocument(), schema...) == nil {
		e.Errorf("%v is not documented", schema)
	} else if mediaType == jsonLines {
		for line := range strings.Lines(e.body) {
			e.validate(line, schema)
		}
	} else if strings.HasSuffix(mediaType, "json") {
		e.validate(e.body, schema)
	}
}

var (
	compiling sync.Mutex
	compiler  = sync.OnceValue(func() *jsonschema.Compiler {
		c := jsonschema.NewCompiler()
		c.AssertFormat()
		_ = c.AddResource("openapi.json", closedDocument()) // compiling would fail too
		return c
	})
)

func compileAt(keys ...string) (*jsonschema.Schema, error) {
	compiling.Lock()
	defer compiling.Unlock()
	pointer := "openapi.json#"
	for _, key := range keys {
		pointer += "/" + url.PathEscape(strings.ReplaceAll(key, "/", "~1"))
	}
	return compiler().Compile(pointer)
}

func (e exchange) validate(text string, at []string) {
	e.Helper()
	schema, err := compileAt(at...)
	var value any
	if err == nil {
		value, err = jsonschema.UnmarshalJSON(strings.NewReader(text))
	}
	if err == nil {
		err = schema.Validate(value)
	}
	if err != nil {
		e.Errorf("%.300s does not fit openapi.json: %v", text, err)
	}
}

// heldSite answers only once release is called. arrived gets a value for each request.
func heldSite(t *testing.T) (site *watchtest.Site, arrived chan struct{}, release func()) {
	site, arrived = watchtest.NewSite(t), make(chan struct{}, 100)
	released := make(chan struct{})
	site.Handle(func(w http.ResponseWriter, r *http.Request) {
		arrived <- struct{}{}
		select {
		case <-released:
			fmt.Fprint(w, watchtest.Product("€100.00"))
		case <-r.Context().Done():
		}
	})
	release = sync.OnceFunc(func() { close(released) })
	t.Cleanup(release)
	return site, arrived, release
}
