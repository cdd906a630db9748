package diff

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestPassagesShowTheChangedWords(t *testing.T) {
	for _, tt := range []struct{ before, after, want string }{
		{"within 30 days", "within 14 days", "[within [30 → 14] days]"},
		{"a b", "a new b", "[a [+ new] b]"},
		{"One.\nTwo.\nThree.", "One.\nThree.", "[One. [- Two.] Three.]"},
		{"red and big cars", "blue and small cars", "[[red and big → blue and small] cars]"},
		{"退货期限为三十天。", "退货期限为十四天。", "[退货期限为 [三十 → 十四] 天。]"},
		{"It’s  “new” – posted 3 hours ago…", "it's \"NEW\"\n- posted an hour ago...", "[]"},
		{"9.99", "99.9", "[[9.99 → 99.9]]"},
	} {
		if got := fmt.Sprint(Passages("text", tt.before, tt.after)); got != tt.want {
			t.Errorf("%q to %q: got %s, want %s", tt.before, tt.after, got, tt.want)
		}
	}
}

func TestEditsTurnOneTextIntoTheOther(t *testing.T) {
	lines := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "c", "A", "a b"}), 0, 12)
	rapid.Check(t, func(t *rapid.T) {
		before, after := lines.Draw(t, "before"), lines.Draw(t, "after")
		if got := Apply(before, Edits(before, after)); !Same(got, after) {
			t.Fatalf("got %q", got)
		}
	})
}

func TestEditsTellManyLinesApart(t *testing.T) {
	before := make([]string, 60_000)
	for i := range before {
		before[i] = fmt.Sprint(i)
	}
	after := slices.Clone(before)
	after[56_000] = "other"
	if got := fmt.Sprint(Edits(before, after)); got != "[{56000 56001 [other]}]" {
		t.Errorf("got %.200s", got)
	}
}
