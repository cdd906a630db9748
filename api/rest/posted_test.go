package rest

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/internal/watchtest"
)

// agreesWithJSON checks that cutting the HTML out changes neither the request nor whether it is refused.
func agreesWithJSON(t *testing.T, body string) (accepted bool) {
	var want, got api.ExtractRequest
	wantErr := decode([]byte(body), &want)
	html, others, err := cutHTML([]byte(body))
	if err == nil {
		err = decode(others, &got)
	}
	if got.HTML == "" {
		got.HTML = string(html)
	}
	if (err == nil) != (wantErr == nil) || err == nil && !reflect.DeepEqual(got, want) {
		t.Fatalf("%q: got %q, %v; want %q, %v", body, got.HTML, err, want.HTML, wantErr)
	}
	return err == nil
}

func TestCuttingTheHTMLAgreesWithEncodingJSON(t *testing.T) {
	t.Parallel()
	good := []string{"a", "<p class=", "seven..", "eight...", " ", "!", "]", "é", "€", "😀", "\x7f", `\"`, `\\`, `\/`,
		`\n`, `\r`, `\t`, `\b`, `\f`,
		`\u003c`, `\u0000`, `\u20AC`, `\ud83d\ude00`, `\ud83d`, `\ude00`, `\ufffd`}
	bad := []string{`\`, `"`, `\x`, `\u12`, `\u12g4`, "\n", "\x1f", "\x00", "\x80"}
	frames := []string{`{"html":"%s"}`,
		` { "html" : "%s" , "no_heal": true}`, `{"recipe":{"html":"x"},"html":"%s","base_url":"u"}`, `{"html":"%s`,
		`{"base_url":"\"html\":\"x","html":"%s"}`, `{"HTML":"%s"}`, `{"h\u0074ml":"%s"}`, `{"html":null,"url":"%s"}`,
		`{"html"::"%s"}`, `["html","%s"]`, "\uFEFF" + `{"html":"%s"}`}
	random, accepted := rand.New(rand.NewPCG(1, 2)), 0
	const rounds = 20_000
	for range rounds {
		var text strings.Builder
		for range random.IntN(20) {
			pieces := good
			if random.IntN(50) == 0 {
				pieces = bad
			}
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		if agreesWithJSON(t, fmt.Sprintf(frames[random.IntN(len(frames))], &text)) {
			accepted++
		}
	}
	if accepted < rounds/2 || accepted > rounds*9/10 {
		t.Errorf("%d of %d bodies were valid; want plenty of both kinds", accepted, rounds)
	}
}

func TestRequestsSideBySideNeverSeeEachOthersPages(t *testing.T) {
	t.Parallel()
	c := newClient(t, api.Config{}, Config{})
	var clients sync.WaitGroup
	for client := range 8 {
		clients.Go(func() {
			for i := range 25 {
				amount := fmt.Sprintf("%d.%02d", client+1, i)
				html := watchtest.Product("€" + amount)
				c.post("/v1/extract", object{"html": html, "recipe": priceRecipe}).has("values.price", "€"+amount)
				c.post("/v1/read", object{"html": html, "want": priceWant}).has("values.price", "€"+amount)
				c.post("/v1/markdown", object{"html": "<p>It costs €" + amount, "text": true}).
					has("markdown", "It costs €"+amount)
			}
		})
	}
	clients.Wait()
}
