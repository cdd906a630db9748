package batch_test

import (
	"bytes"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/dowse/dowse/agent/batch"
	"github.com/dowse/dowse/internal/output"
)

const origin = "https://admin.example.com"

func TestBadDefinitionsAreRefused(t *testing.T) {
	const request, form = "url: /reviews/{{id}}/publish", `form: {csrf: "{{csrf}}"}`
	for _, c := range [][3]string{
		{"version: 1", "version: 2\nnew_key: 1", "upgrade dowse"},
		{"name: reviews", "name: a/b", "small letters"},
		{"name: reviews", "name: &a reviews\nread_posts: [*a]", "aliases"},
		{"limits:", "---\nlimits:", "second YAML document"},
		{"tokens:", "tokns:", `unknown field "tokns"`},
		{"tokens: [csrf]", "tokens: [xsrf]", `"xsrf" cannot be`},
		{"  reject:", "  publish:", "already defined"},
		{"https://", "https://me:secret@", "no password"},
		{"selector: h1", "selector: 'h1['", `in a recipe: field "product"`},
		{"name: product", "name: Verdict", "taken by a column"},
		{"{name: id, selector: \"@", "{name: key, selector: \"@", "a field named id"},
		{"url: /reviews/{{id}}\n", "url: /reviews/1\n", "the same for every item"},
		{request, "url: https://other.example.com/{{id}}", "not on the queue's origin"},
		{request, "url: http://admin.example.com/{{id}}", "not on the queue's origin"},
		{request, "url: //other.example.com/{{id}}", "not on the queue's origin"},
		{request, "url: https://admin.example.com{{id}}", "not on the queue's origin"},
		{request, "url: '{{text}}'", "not on the queue's origin"},
		{request, "url: /reviews/{{number}}", "names {{number}}"},
		{form, "method: GET", "use POST"},
		{form, "header: {authorization: Bearer abc}", "a secret in every plan"},
		{form, `header: {X-Note: "a\nb"}`, "line break"},
		{"{{reason}} and press", "{{csrf}} and press", "names {{csrf}}"},
		{"expect: {status: Published}", "", "either expect or expect_gone"},
		{"expect: {status: Published}", "expect: {csrf: x}", `expect names "csrf"`},
		{
			"when: it is about safety or the law, or you are unsure", "goal: press Publish",
			"an escalation is never acted on",
		},
		{"batch_size: 25", "batch_size: 0", "at least 1"},
	} {
		t.Run(c[2], func(t *testing.T) {
			_, err := batch.ParseDefinition([]byte(edited(t, origin, c[0], c[1])))
			wantError(t, err, batch.ErrInvalid, c[2])
		})
	}
}

func TestLimitsThatAreLeftOutHaveDefaults(t *testing.T) {
	d, err := batch.ParseDefinition(
		[]byte(edited(t, origin, "batch_size: 25, per_minute: 120, errors_in_a_row: 3", "batch_size: 7")),
	)
	if want := (batch.Limits{BatchSize: 7, PerMinute: 30, ErrorsInARow: 3}); err != nil || d.Limits != want {
		t.Fatalf("got %+v, %v", d, err)
	}
}

func verdictsIn(t *testing.T, file string) (got []string) {
	t.Helper()
	rows, err := batch.ParseVerdicts([]byte(file))
	if err != nil {
		t.Fatalf("%q: %v", file, err)
	}
	for _, row := range rows {
		got = append(got, row.Cells["id"]+"/"+row.Cells["verdict"]+"/"+row.Cells["reason"])
	}
	return got
}

func TestVerdictsAreReadAsPeopleSaveThem(t *testing.T) {
	const clean = "id,verdict,reason\n7,publish,\n8,reject,\"a, b\"\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().
		String("id\tverdict\treason\r\n7\tpublish\t\r\n8\treject\ta, b\r\n")
	for _, file := range []string{
		clean, wide, "\uFEFF" + strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"),
		"sep=;\nMarch \"reviews\";;\n\nReason; Verdict ;ID;\n;publish;7\n;;;\na, b;reject ;\u00a08;\n",
		`[{"id": 7, "verdict": "publish", "values": {"id": "9"}}, {"id": "8", "verdict": "reject", "reason": "a, b"}]`,
		`{"id": "7", "verdict": "publish", "reason": null}` + "\n" +
			`{"id": "8", "verdict": "reject", "with": {"reason": "a, b"}}`,
	} {
		if got := verdictsIn(t, file); fmt.Sprint(got) != "[7/publish/ 8/reject/a, b]" {
			t.Errorf("%q gives %q", file, got)
		}
	}
}

func TestUnclearVerdictFilesAreRefused(t *testing.T) {
	for file, want := range map[string]string{
		"":                                     "has a header",
		"7,publish\n":                          "has a header",
		"PK\x03\x04":                           "save them as CSV",
		"id,verdict\n7,reject,spam\n":          "line 2: it has more cells",
		"id,verdict\n7,\"publish\n8,reject\n":  "line 2",
		"id,verdict,Verdict\n7,publish,reject": "two columns",
		`[{"id": "7", "verdict": "publish"}`:   "near line 1",
		`[{"id": "7"}] [{"id": "8"}]`:          "more follows",
		`{"verdict": "a", "verdict": "b"}`:     "given twice",
		`{"id": "7", "verdict": ["publish"]}`:  "must be a text",
		strings.Repeat("{}", batch.MaxItems+1): "more rows",
	} {
		_, err := batch.ParseVerdicts([]byte(file))
		wantError(t, err, batch.ErrInvalid, want)
	}
}

func TestASheetIsInertAndReadsBack(t *testing.T) {
	d, err := batch.ParseDefinition([]byte(edited(t, origin)))
	if err != nil {
		t.Fatal(err)
	}
	sheet := batch.Sheet{Definition: d, Items: []*batch.Item{{
		ID: "=7", Values: map[string]string{"text": "=1+1\n8,publish"},
		Decision: batch.Decision{Verdict: "reject", With: map[string]string{"reason": "@spam"}},
	}}}
	for _, format := range []output.Format{output.CSV, output.JSON, output.JSONL} {
		var file bytes.Buffer
		if err := sheet.Write(&file, format); err != nil {
			t.Fatal(err)
		}
		if got := verdictsIn(t, file.String()); !reflect.DeepEqual(got, []string{"=7/reject/@spam"}) ||
			format == output.CSV && !strings.Contains(file.String(), `"'=1+1`) {
			t.Errorf("%s gives %q", &file, got)
		}
	}
}
