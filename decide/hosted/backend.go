// Package hosted puts a [decide.Request] to a model behind an HTTP API: one
// that speaks System One (TypeSafe Jev, OpenRouter, Cloudflare Clef, Ollama,
// llama.cpp) or an OpenAI-compatible chat model.
//
// The model sees labelled options and answers with a label. A reply that names
// anything else is an error, so nothing that a model writes becomes a value.
package hosted

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"net"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A backend is what differs between the servers.
type backend struct {
	names          []string // the first is the usual one
	urlVar, keyVar string
	url, path      string
	model          string  // the default
	usdPerMillion  float64 // input tokens; output is free
	maxOptions     int     // "none" included
	timeout        time.Duration

	local     bool // free, and needs no key
	needsName bool // it has no default model
}

const (
	cloudflare = "cloudflare"
	ollama     = "ollama"
	openRouter = "openrouter"
	llamaCpp   = "llamacpp"
	jev        = "jev"
	chat       = "chat"
)

// A server on the user's machine may first have to load its weights.
var backends = [...]backend{
	{names: []string{jev, "typesafe"}, urlVar: "TYPESAFE_BASE_URL", keyVar: "TYPESAFE_API_KEY",
		url: "https://api.typesafe.ai", path: "/v1/systemone",
		model: "jev-latest", usdPerMillion: 0.042, maxOptions: 255, timeout: 10 * time.Second},
	{names: []string{openRouter}, urlVar: "OPENROUTER_BASE_URL", keyVar: "OPENROUTER_API_KEY",
		url: "https://openrouter.ai", path: "/api/alpha/decisions",
		model: "~typesafe/jev-latest", usdPerMillion: 0.042, maxOptions: 255, timeout: 10 * time.Second},
	{names: []string{cloudflare, "clef"}, urlVar: "CLOUDFLARE_BASE_URL", keyVar: "CLOUDFLARE_API_TOKEN",
		url:   "https://api.cloudflare.com/client/v4",
		model: "clef", usdPerMillion: 0.24, maxOptions: 255, timeout: 20 * time.Second},
	{names: []string{ollama}, urlVar: "OLLAMA_HOST", keyVar: "OLLAMA_API_KEY",
		url: "http://localhost:11434", path: "/v1/systemone",
		model: "nimble", maxOptions: 26, timeout: 2 * time.Minute, local: true},
	{names: []string{llamaCpp, "llama.cpp"}, urlVar: "LLAMACPP_BASE_URL", keyVar: "LLAMACPP_API_KEY",
		url: "http://localhost:8080", path: "/v1/systemone",
		maxOptions: 52, timeout: 2 * time.Minute, local: true},
	{names: []string{chat, "openai"}, urlVar: "OPENAI_BASE_URL", keyVar: "OPENAI_API_KEY",
		url: "https://api.openai.com/v1", path: "/chat/completions",
		maxOptions: 255, timeout: 2 * time.Minute, needsName: true},
}

const clefFlashUSDPerMillion = 0.09

// Embedded is the name that turns hosted models off.
const Embedded = "embedded"

// Choose returns the model that a user has asked for: name, or else
// DOWSE_MODEL, or else [Embedded]. A key chooses no model, since it may be there
// for another program.
func Choose(name string, getenv func(string) string) string {
	return cmp.Or(name, strings.TrimSpace(getenv("DOWSE_MODEL")), Embedded)
}

// A Config says which model a [Client] asks.
type Config struct {
	// Model is a back end with an optional model after a colon, such as "jev",
	// "cloudflare:clef-flash" or "chat:gpt-5-mini".
	Model string
	// Getenv gives the back end's key and address; nil is [os.Getenv].
	Getenv func(string) string
	// Budget caps spending, and may be shared by clients; nil has no cap.
	Budget *Budget
	// Vision sends screenshots to a chat model. Clef always gets them.
	Vision bool
	// Timeout is for one attempt; by default it suits the back end.
	Timeout time.Duration
}

// An endpoint is a back end with the user's settings filled in.
type endpoint struct {
	backend
	name, key string
	priced    bool // usdPerMillion is known
}

func resolve(model string, getenv func(string) string) (endpoint, error) {
	env := func(name string) string { return strings.TrimSpace(getenv(name)) }
	name, model, _ := strings.Cut(model, ":")
	at := slices.IndexFunc(backends[:], func(b backend) bool { return slices.Contains(b.names, strings.ToLower(name)) })
	if at < 0 {
		return endpoint{}, fmt.Errorf(
			"unknown model %q; choose embedded, jev, openrouter, cloudflare, ollama, llamacpp or chat:MODEL", name,
		)
	}
	e := endpoint{backend: backends[at]}
	e.name, e.key, e.priced = e.names[0], env(e.keyVar), e.names[0] != chat
	if e.name == jev {
		model = cmp.Or(model, env("TYPESAFE_DEFAULT_MODEL"))
	}
	e.model = cmp.Or(model, e.model)
	if e.model == "" && e.needsName {
		return e, fmt.Errorf("%s needs the name of a model; write it like %[1]s:gpt-5-mini", e.name)
	}
	// A chat server of the user's own may need no key.
	if e.key == "" && !e.local && (e.name != chat || env(e.urlVar) == "") {
		return e, fmt.Errorf("the model %s needs a key; set %s", e.name, e.keyVar)
	}
	return e, errors.Join(e.locate(env), e.price(env))
}

func (e *endpoint) locate(env func(string) string) error {
	base := strings.TrimRight(cmp.Or(env(e.urlVar), e.url), "/")
	switch e.name {
	case ollama:
		// Ollama's own variable may be a bare host.
		if !strings.Contains(base, "://") {
			if _, _, err := net.SplitHostPort(base); err != nil {
				base += ":11434"
			}
			base = "http://" + base
		}
	case openRouter:
		base = strings.TrimSuffix(base, "/api/v1")
	case cloudflare:
		account := env("CLOUDFLARE_ACCOUNT_ID")
		if account == "" {
			return errors.New("the model cloudflare needs an account; set CLOUDFLARE_ACCOUNT_ID")
		}
		e.path = "/accounts/" + url.PathEscape(account) + "/ai/run/@cf/cloudflare/" + url.PathEscape(e.model)
	}
	if strings.HasPrefix(e.path, "/v1/") {
		base = strings.TrimSuffix(base, "/v1")
	}
	if u, err := url.Parse(base); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return fmt.Errorf("%s is not an http or https URL; write it like %s", e.urlVar, e.url)
	}
	e.url = base + e.path
	return nil
}

func (e *endpoint) price(env func(string) string) error {
	if e.name == cloudflare && e.model == "clef-flash" {
		e.usdPerMillion = clefFlashUSDPerMillion
	}
	given := env("DOWSE_MODEL_PRICE")
	if given == "" {
		return nil
	}
	price, err := strconv.ParseFloat(given, 64)
	if err != nil || price < 0 || math.IsNaN(price) || math.IsInf(price, 0) {
		return fmt.Errorf("DOWSE_MODEL_PRICE is %q; give the dollars that a million tokens cost, like 0.25", given)
	}
	e.usdPerMillion, e.priced = price, true
	return nil
}
