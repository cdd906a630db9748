package fetch

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
)

func TestAHeaderThatNamesItsSiteGoesNowhereElse(t *testing.T) {
	const shop, other = "http://eu.shop.example/", "http://other.example/"
	lines := []string{"http://EU.shop.example X-Key: key", "https://other.example X-Key: tls"}
	_, sited, err := ParseSiteHeaders(lines)
	if err != nil {
		t.Fatal(err)
	}
	c, _ := serve(t, Options{SiteHeaders: sited}, func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, "[%s]", r.Header.Get("X-Key"))
	})
	for address, want := range map[string]string{
		shop: "key", "http://www.eu.shop.example/": "key", via("http://shop.example/", shop): "key",
		"http://shop.example/": "", "http://neu.shop.example/": "", "http://eu.shop.example:8080/": "",
		other: "", via(shop, other): "", via(other, shop): "", via(shop, "http://us.shop.example/"): "",
	} {
		got := outcome(t.Context(), c, address)
		if got != "200 ["+want+"]" {
			t.Errorf("%s: got %s, want %q", address, got, want)
		}
	}
	for _, site := range []string{"https://a.example/path", "https://*.example", "ftp://a.example", "a.example"} {
		_, _, err := ParseSiteHeaders([]string{site + " X-Key: hunter2"})
		if err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %v", site, err)
		}
	}
}
