package batch_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/dowse/dowse/agent/batch"
	"github.com/dowse/dowse/internal/demo"
)

// checkParses requires that a file is refused as invalid or read, and alike when Windows saves it.
func checkParses[T any](t *testing.T, file string, parse func([]byte) (T, error), same func(a, b T) bool) {
	got, err := parse([]byte(file))
	if err != nil && !errors.Is(err, batch.ErrInvalid) {
		t.Fatalf("%v does not wrap ErrInvalid", err)
	}
	if !utf8.ValidString(file) || strings.ContainsAny(file, "\r\ufeff") {
		return
	}
	saved, savedErr := parse([]byte("\ufeff" + strings.ReplaceAll(file, "\n", "\r\n")))
	if (err == nil) != (savedErr == nil) || err == nil && !same(got, saved) {
		t.Errorf("got %+v, %v; with a BOM and CRLF %+v, %v", got, err, saved, savedErr)
	}
}

func FuzzParseVerdicts(f *testing.F) {
	for _, seed := range []string{
		"id,verdict,note\n1,publish,\"a\nb\"\n", "Reviews\n\nID;Verdict;Reason\n2;reject;spam\n",
		`[{"id": 17, "verdict": "reject", "with": {"reason": "spam"}}]`,
		"{\"id\":\"1\",\"verdict\":null}\n{\"id\":\"2\"}",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, file string) {
		checkParses(t, file, batch.ParseVerdicts, func(a, b []batch.Row) bool { return reflect.DeepEqual(a, b) })
	})
}

func FuzzParseDefinition(f *testing.F) {
	f.Add(demo.Definition("https://admin.example.com"))
	f.Fuzz(func(t *testing.T, file string) {
		checkParses(t, file, batch.ParseDefinition, func(a, b *batch.Definition) bool {
			return a.Name == b.Name && reflect.DeepEqual(a.Verdicts, b.Verdicts)
		})
	})
}
