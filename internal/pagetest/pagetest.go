// Package pagetest builds pages for tests.
package pagetest

import (
	"testing"

	"github.com/dowse/dowse/page"
)

// Parse returns the page for some markup, or fails the test. baseURL may be empty.
func Parse(t testing.TB, markup, baseURL string) *page.Page {
	t.Helper()
	source, err := page.FromHTML(markup, baseURL)
	if err != nil {
		t.Fatal(err)
	}
	p, err := source.Parse()
	if err != nil {
		t.Fatal(err)
	}
	return p
}
