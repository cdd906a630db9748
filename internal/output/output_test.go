package output

import (
	"bufio"
	"io"
	"strings"
	"testing"
)

func TestFormats(t *testing.T) {
	for format, want := range map[Format][2]string{
		JSONL: {"", "{\"name\":\"<b>\"}\n{\"name\":\"茶\"}\n"},
		JSON:  {"[]\n", "[\n{\"name\":\"<b>\"},\n{\"name\":\"茶\"}\n]\n"},
		CSV:   {"name,note\n", "name,note\n<b>,\"a,\nb\"\n茶,'=1+1\n"},
		Table: {"name  note\n", "name  note\n<b>   a, b\n茶    =1+1\n"},
	} {
		for i, rows := range [][][]string{nil, {{"<b>", "a,\nb"}, {"茶", "=1+1"}}} {
			var got strings.Builder
			w := New(&got, format, []string{"name", "note"})
			for _, row := range rows {
				if err := w.Write(map[string]string{"name": row[0]}, row); err != nil {
					t.Fatal(err)
				}
			}
			if err := w.Close(); err != nil || got.String() != want[i] {
				t.Errorf("%s: got %q, %v; want %q", format, got.String(), err, want[i])
			}
		}
	}
}

func TestRecordsArriveBeforeCloseAndAFailedStreamIsReported(t *testing.T) {
	for _, format := range []Format{JSONL, JSON, CSV, Table} {
		t.Run(string(format), func(t *testing.T) {
			t.Parallel()
			in, out := io.Pipe()
			w := New(out, format, []string{"name"})
			err := w.Write("first", []string{"first"})
			if got, _ := bufio.NewReader(in).ReadString('t'); err != nil || !strings.HasSuffix(got, "first") {
				t.Errorf("got %q, %v", got, err)
			}
			in.Close()
			for i := 0; err == nil && i < bufferBytes; i++ {
				err = w.Write("more", []string{"more"})
			}
			if err == nil || w.Close() == nil {
				t.Error("writing to a closed pipe did not fail")
			}
		})
	}
}

func TestInertMarksFormulasAlone(t *testing.T) {
	for cell, formula := range map[string]bool{
		"=A1": true, "+cmd|x": true, "-2+3": true, "@SUM(A1)": true, " =A1": true, "\u200b=A1": true, "＝A1": true,
		"": false, "-12.50": false, "a=b": false, "12": false,
	} {
		if got := inert(cell); formula && got != "'"+cell || !formula && got != cell {
			t.Errorf("inert(%q) = %q", cell, got)
		}
	}
}

func TestTableCellsAreShortAndCannotControlATerminal(t *testing.T) {
	got := tableRow([]string{
		"a\x1b[2J\u202eb\u009b\r\nc", strings.Repeat("茶", cellWidth), strings.Repeat("x", cellWidth),
	})
	if got[0] != "a [2J b c" || got[1] != strings.Repeat("茶", cellWidth/2-1)+"…" ||
		got[2] != strings.Repeat("x", cellWidth) {
		t.Errorf("got %q", got)
	}
}

func TestNoWayOfSplittingACSVFindsAFormula(t *testing.T) {
	cells := []string{
		"Kettle;=1+1;x", "a\t@SUM(A1)", "a\n+cmd|x", `a;"=1+1"`, "a; \u200b-2+3", "a;-5", "\t=A1", "=1;\r\n=2",
	}
	var file strings.Builder
	w := New(&file, CSV, []string{"a;=1", "b"})
	for _, cell := range cells {
		if err := w.Write(nil, []string{"x", cell}); err != nil || Unmarked(inert(cell)) != cell {
			t.Errorf("%q comes back as %q, %v", cell, Unmarked(inert(cell)), err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	pieces := strings.FieldsFunc(file.String(), func(r rune) bool { return strings.ContainsRune(",;\t\r\n", r) })
	for _, piece := range pieces {
		if strings.IndexAny(strings.TrimLeft(piece, "\" \u200b"), "=+-@") == 0 {
			t.Errorf("%q is a formula in %q", piece, file.String())
		}
	}
}

func TestRepeatedColumnsAreNumberedAndKnownAgain(t *testing.T) {
	columns := []string{"source", "status", "status", "status_2", "status"}
	var file strings.Builder
	err := New(&file, CSV, columns).Close()
	if want := "source,status,status_3,status_2,status_4\n"; err != nil || file.String() != want {
		t.Errorf("got %q, %v; want %q", file.String(), err, want)
	}
	for line, want := range map[string][2]bool{
		"\uFEFFsource,status,status_3,status_2,status_4": {true, true},
		"source,status,status,status_2,status":           {true, true},
		"\uFEFFsource,status,status_":                    {false, true},
		"\xEF\xBB":                                       {false, true},
		"source,status,price":                            {false, false},
	} {
		whole, begun := MatchHeader(strings.Split(line, ","), columns)
		if [2]bool{whole, begun} != want {
			t.Errorf("%q: whole is %t and begun is %t, want %v", line, whole, begun, want)
		}
	}
}
