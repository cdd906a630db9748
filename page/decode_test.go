package page

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
)

func TestTheDeclaredEncodingIsUsed(t *testing.T) {
	const (
		russian, kanji = "<p>Чайник", "<p>電気ケトル"
		meta, xml      = `<meta charset="windows-1251">`, `<?xml version="1.0" encoding='windows-1251'?>`
		wrongMeta      = `<meta charset="koi8-r">`
		jis            = `<meta charset="ISO-2022-JP">`
	)
	script := "<script>" + strings.Repeat("x();", 500) + "</script>"
	far := strings.Repeat(script, 20)
	cyrillic, utf16 := charmap.Windows1251, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	for name, tt := range map[string]struct {
		encoding            encoding.Encoding
		contentType, markup string
	}{
		"a late meta":   {cyrillic, "text/html", far + meta + russian},
		"a late pragma": {cyrillic, "", far + `<META HTTP-EQUIV=Content-Type CONTENT="x; CHARSET=cp1251">` + russian},

		"not in a comment":      {cyrillic, "", script + "<!--" + wrongMeta + "-->" + meta + russian},
		"not in a script":       {cyrillic, "", script + "<script>'" + wrongMeta + "'</script>" + meta + russian},
		"past an unknown label": {cyrillic, "text/html; charset=none", script + "<meta charset=x>" + meta + russian},
		"the header first":      {cyrillic, "text/html; charset=cp1251; charset=koi8-r", wrongMeta + russian},
		"an XML declaration":    {cyrillic, "text/html", xml + russian},
		"in XML, that first":    {cyrillic, "application/xhtml+xml", xml + wrongMeta + russian},
		"in HTML, the meta":     {cyrillic, "", `<?xml version="1.0" encoding="koi8-r"?>` + script + meta + russian},
		"JIS by header":         {japanese.ISO2022JP, "text/html; charset=iso-2022-jp", far + kanji},
		"JIS by meta":           {japanese.ISO2022JP, "", jis + far + kanji},
		"JIS by a late meta":    {japanese.ISO2022JP, "", script + jis + kanji},
		"UTF-16 by header":      {utf16, "text/html; charset=utf-16", russian},
		"UTF-16 XML":            {utf16, "", `<?xml version="1.0"?>` + russian},
		"JIS saved as UTF-8":    {encoding.Nop, "", jis + kanji},
		"UTF-8 with an escape":  {encoding.Nop, "", meta + "\x1b" + russian},
		"nothing declared":      {charmap.Windows1252, "", "<p>café"},
	} {
		body, err := tt.encoding.NewEncoder().Bytes([]byte(tt.markup))
		if err != nil {
			t.Fatal(name, err)
		}
		source, err := NewSource(body, tt.contentType, nil)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := string(source.Body); got != tt.markup {
			t.Errorf("%s: the page ends in %q", name, got[max(len(got)-30, 0):])
		}
	}
}
