package items

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/dowse/dowse/page"
)

func reread(t testing.TB, source *page.Source, result *Result) string { return "" }

// savedPages reads the .html files in the folder that DOWSE_TEST_PAGES names.
func savedPages(t testing.TB) (pages [][]byte) {
	t.Helper()
	names, _ := filepath.Glob(filepath.Join(os.Getenv("DOWSE_TEST_PAGES"), "*.html"))
	if len(names) == 0 {
		t.Skip("set DOWSE_TEST_PAGES to a folder of saved .html pages")
	}
	for _, name := range names {
		body, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		pages = append(pages, body)
	}
	return pages
}
