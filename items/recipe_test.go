package items

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/types"
)

// reread runs a result's recipe as a saved file would be, and describes the
// first difference from its items, if there is one.
func reread(t testing.TB, source *page.Source, result *Result) string {
	t.Helper()
	saved, err := json.Marshal(result.Recipe)
	if err != nil {
		t.Fatal(err)
	}
	recipe, err := read.ParseRecipe(saved)
	if err != nil {
		return err.Error()
	}
	again, err := new(read.Reader).Extract(t.Context(), recipe, read.Options{NoHeal: true}, source)
	if err != nil {
		return err.Error()
	}
	want := slices.DeleteFunc(slices.Clone(result.Items), func(item Item) bool {
		return len(maps.Collect(item.All)) == 0
	})
	if len(again.Rows) != len(want) {
		return fmt.Sprintf("%d rows for %d items", len(again.Rows), len(want))
	}
	for i, record := range again.Rows {
		values := maps.Collect(want[i].All)
		for _, field := range recipe.Fields {
			got := record.Typed[field.Name]
			if field.Type == types.Text {
				got = record.Values[field.Name]
			}
			if value, has := values[field.Name]; has != (got != nil) || has && fmt.Sprint(got) != value.String() {
				return fmt.Sprintf("the %s %v in row %d, for %v", field.Name, got, i, value)
			}
		}
	}
	return ""
}

func TestRecipesOfSavedPagesGiveTheirItems(t *testing.T) {
	listed, warned := 0, 0
	for i, body := range savedPages(t) {
		source := sourceOf(t, string(body))
		result, _ := In(source, Options{})
		if len(result.Items) == 0 {
			continue
		}
		listed++
		if len(result.Warnings) > 0 {
			t.Logf("page %d: %q", i, result.Warnings)
			warned++
		} else if difference := reread(t, source, result); difference != "" {
			t.Errorf("page %d: the recipe with row %q and selectors %q gives %s", i, result.Row, result.Selectors,
				difference)
		}
	}
	t.Logf("%d pages have a list; %d of them warn that the recipe differs", listed, warned)
}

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
