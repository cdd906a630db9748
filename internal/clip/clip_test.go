package clip

import "testing"

func TestACutIsMarkedAndSplitsNoCharacter(t *testing.T) {
	for _, tt := range [][2]string{
		{Text("größer", 6), "größer"},
		{Text("größer", 3), "grö…"},
		{Text("a", 0), "…"},
		{Line(" a \n\t b  ", 3), "a b"},
		{Line("a\n\n\n\nb c", 3), "a b…"},
		{Line("😀😀 😀😀 😀😀 😀😀", 2), "😀😀…"},
		{Prefix("größer", 3), "gr"},
		{Bytes("größer", 8), "größer"},
		{Bytes("größer", 3), "gr…"},
	} {
		if tt[0] != tt[1] {
			t.Errorf("got %q, want %q", tt[0], tt[1])
		}
	}
}
