package crawl

import (
	"bytes"
	"encoding/xml"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

// A list gives only addresses that it holds, and the same ones when Windows saves it.
func FuzzParseList(f *testing.F) {
	for _, seed := range []string{
		"https://a.example/1\n# note\nhttps://a.example/2,3\n",
		"Title\n\nname;url\n\"a;b\";https://a.example/1\nnone;\n",
		"url,image\nhttps://a.example/1,https://a.example/1.png\nwww.example.com/2,\n", "1\thttps://a.example/1\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, file string) {
		list, err := ParseList([]byte(file), "")
		if !utf8.ValidString(file) || strings.ContainsAny(file, "\r\ufeff") {
			return
		}
		for _, address := range list.URLs {
			unquoted := strings.NewReplacer(`"`, "")
			if err == nil && !strings.Contains(unquoted.Replace(file), unquoted.Replace(address)) {
				t.Errorf("%q is not in the file", address)
			}
			if strings.Contains(address, "\n") {
				t.Errorf("%q spans lines", address)
			}
		}
		saved, savedErr := ParseList([]byte("\ufeff"+strings.ReplaceAll(file, "\n", "\r\n")), "")
		if !slices.Equal(saved.URLs, list.URLs) || (err == nil) != (savedErr == nil) {
			t.Errorf("got %q, %v; with a BOM and CRLF %q, %v", list.URLs, err, saved.URLs, savedErr)
		}
	})
}

// The entries of a sitemap survive being written as a clean one.
func FuzzParseSitemap(f *testing.F) {
	f.Add([]byte(`<?xml version="1.0" encoding="ISO-8859-1"?><urlset><url><loc> https://a.example/?a&b=1 </loc>` +
		`<image><loc>x</loc></image></url></urlset>`))
	f.Add([]byte(
		`<sitemapindex xmlns="x"><sitemap><loc><![CDATA[https://a.example/1.xml]]></loc></sitemap></sitemapindex>`,
	))
	f.Fuzz(func(t *testing.T, file []byte) {
		entries, _, err := parseSitemap(file)
		if err != nil {
			return
		}
		clean := bytes.NewBufferString("<urlset>")
		for _, entry := range entries {
			clean.WriteString("<url><loc>")
			if err := xml.EscapeText(clean, []byte(entry)); err != nil || entry == "" {
				t.Fatalf("entry %q: %v", entry, err)
			}
			clean.WriteString("</loc></url>")
		}
		clean.WriteString("</urlset>")
		if again, isIndex, err := parseSitemap(clean.Bytes()); err != nil || isIndex || !slices.Equal(again, entries) {
			t.Errorf("got %q, and from %s %q, %v", entries, clean, again, err)
		}
	})
}
