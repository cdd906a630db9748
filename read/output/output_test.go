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
		"=A1": true, "+cmd|x": true, "-2+3": true, "@SUM(A1)": true, "\t =A1": true, "\u200b=A1": true, "＝A1": true,
		"": false, "-12.50": false, "a=b": false, "12": false,
	} {
		if got := Inert(cell); formula && got != "'"+cell || !formula && got != cell {
			t.Errorf("Inert(%q) = %q", cell, got)
		}
	}
}

func TestTableCellsAreShortAndCannotControlATerminal(t *testing.T) {
	got := tableRow([]string{"a\x1b[2J\u202eb\u009b\r\nc", strings.Repeat("茶", cellWidth), strings.Repeat("x", cellWidth)})
	if got[0] != "a [2J b c" || got[1] != strings.Repeat("茶", cellWidth/2-1)+"…" || got[2] != strings.Repeat("x", cellWidth) {
		t.Errorf("got %q", got)
	}
}
