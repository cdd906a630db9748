package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dowse/dowse/decide/hosted/hostedtest"
)

const plainKettle = `<h1>Steel kettle</h1><p class=price>Price: $32.50</p><p class=shipping>Shipping: $4.00</p>`

func savedKettle(t *testing.T) string { return savedPage(t, plainKettle) }

func savedPage(t *testing.T, body string) string {
	file := filepath.Join(t.TempDir(), "kettle.html")
	if err := os.WriteFile(file, []byte("<title>Steel kettle</title>"+body), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}

func TestEachBackendDecidesAForcedRead(t *testing.T) {
	t.Parallel()
	for _, backend := range hostedtest.Backends() {
		server := hostedtest.New(t, backend)
		// The embedded model would not choose this one.
		server.Choose(func(q hostedtest.Question) int {
			for i, option := range q.Options {
				if strings.HasPrefix(option, "$4.00") {
					return i
				}
			}
			return hostedtest.Containing("$4.00")(q)
		})
		got := newShell(t, server.Environ()...).
			read(savedKettle(t), priceField, "--model", server.Model, "--force-model")
		if requests := server.Requests(); !strings.Contains(got.Values["price"], "$4.00") || got.Usage.Requests != 1 ||
			got.Usage.InputTokens != requests[0].Tokens {
			t.Errorf("%s: got %+v, want its choice and its usage", backend, got)
		}
	}
}

func TestAPageIsSentOnlyToAModelThatIsNamed(t *testing.T) {
	t.Parallel()
	sh, saved := newShell(t), savedPage(t, `<h1>Steel kettle</h1><p>Fee: $32.50</p><p>Fee: $34.00</p>`)
	var servers []*hostedtest.Server
	for _, backend := range hostedtest.Backends() {
		servers = append(servers, hostedtest.New(t, backend))
		sh = sh.with(servers[len(servers)-1].Environ()...)
	}
	const doubtful = "--field=fee:money:the fee"
	sh.read(saved, doubtful, "--no-cache")
	sh.run(2, "read", saved, priceField, "--force-model")
	sh.with("DOWSE_MODEL=jev").read(saved, doubtful, "--no-cache", "--model=embedded")
	sh.with("DOWSE_MODEL=ollama").read(saved, doubtful, "--no-cache")
	for _, server := range servers {
		if len(server.Requests()) > 0 != (server.Model == "ollama") {
			t.Errorf("%s got %d requests", server.Model, len(server.Requests()))
		}
	}
}

func TestOutageAndSpendingCapFallBackOnTheEmbeddedAnswer(t *testing.T) {
	t.Parallel()
	server := hostedtest.New(t, "jev")
	server.Fail(hostedtest.Overloaded, hostedtest.Overloaded, hostedtest.Overloaded)
	for warning, flag := range map[string]string{"HTTP 529": "--max-usd=1", "--max-usd": "--max-usd=0.000001"} {
		got := newShell(t, server.Environ()...).read(savedKettle(t), priceField, "--model=jev", "--force-model", flag)
		if !strings.Contains(got.Values["price"], "$32.50") ||
			!strings.Contains(strings.Join(got.Warnings, " "), warning) || got.Usage.EstimatedUSD != 0 {
			t.Errorf("got %+v, want the embedded answer, no cost and a warning with %q", got, warning)
		}
	}
	if calls := len(server.Requests()); calls != 3 {
		t.Errorf("%d calls, want three attempts and nothing past the cap", calls)
	}
}

func TestClefGetsTheScreenshotOfARenderedPage(t *testing.T) {
	t.Parallel()
	chromiumPath(t)
	server := hostedtest.New(t, "cloudflare")
	newShell(t, server.Environ()...).
		read(savedKettle(t), priceField, "--render=always", "--model=cloudflare", "--force-model")
	if requests := server.Requests(); len(requests) != 1 || requests[0].Images != 1 {
		t.Errorf("got %d requests, want one with a picture", len(requests))
	}
}
