package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/dowse/dowse/train/internal/corpus"
	"github.com/dowse/dowse/types"
)

func TestAPeerIsWrongOnlyWithAValueOfTheType(t *testing.T) {
	price, author := corpus.Field{Type: types.Money}, corpus.Field{Type: types.Text}
	for _, tt := range []struct {
		field corpus.Field
		texts []string
		label string
		want  string
	}{
		{price, []string{" ", "Now\n £24.00", "£30.00"}, "24", "1 right, 0 wrong"},
		{price, []string{"£30.00", "£24.00"}, "24", "0 right, 1 wrong"},
		{price, []string{"Add to basket"}, "24", "0 right, 0 wrong, 1 not of the type"},
		{price, nil, "24", "0 right, 0 wrong"},
		{author, []string{"By Mara Voss"}, "Mara Voss", "1 right, 0 wrong"},
		{author, []string{"Share this"}, "Mara Voss", "0 right, 1 wrong"},
	} {
		var s score
		s.count(&corpus.Case{}, typedValue(tt.field, tt.texts, types.Locale{}), []any{tt.label})
		if s.String() != tt.want {
			t.Errorf("%q for %s counts as %s; want %s", tt.texts, tt.label, &s, tt.want)
		}
	}
}

func TestARedesignIsJudgedAtEachStage(t *testing.T) {
	var table strings.Builder
	r := &redesign{track: &track{scratch: t.TempDir(), out: &table}}
	c := &corpus.Case{Fields: []corpus.Field{{Name: "price", Type: types.Money, Ask: "the price"}}}
	c.HTML = `<title>Lamp</title><h1>Lamp</h1><p>Price: <b class="price">£24.00</b></p>`
	c.Expect = corpus.Labels{"price": {"24"}}
	j := &job{of: c}
	source, _ := r.folder.Source(&c.Sample)
	if err := r.addPage(j, source); err != nil {
		t.Fatal(err)
	}
	if err := r.add(j, ""); err != nil || len(j.Files) != 3 || fmt.Sprint(j.Fields) != "[{price .price  false}]" {
		t.Fatalf("the job is %+v, with the error %v", j, err)
	}
	const reply = `{"answers": [[{"price": ["£24.00"]}, {"price": ["£24.00"]}, {"price": ["£3.50"]}]]}`
	if err := r.compare([]peer{{"guesser", []string{"echo", reply}}}); err != nil {
		t.Fatal(err)
	}
	const want = "| All changes together, 2 values | dowse | 1 right, 0 wrong |  |\n" +
		"|  | guesser | 1 right, 1 wrong |  |\n"
	if !strings.HasSuffix(table.String(), want) {
		t.Errorf("the table is\n%swant it to end in\n%s", &table, want)
	}
}
