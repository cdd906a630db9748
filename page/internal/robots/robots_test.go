package robots

import (
	"bytes"
	"net/url"
	"testing"
)

// Whatever else a file holds, the rules that follow it are read.
func FuzzParse(f *testing.F) {
	f.Add([]byte("Disallow: /early\nUser-agent: other\nCrawl-delay: soon\nAllow: /*.html$\n"))
	f.Add([]byte("\ufeff<html>\r\nSitemap: https://a.example/s.xml\rUser-agent:\nUser-agent: *\nAllow: /%\n"))
	f.Fuzz(func(t *testing.T, file []byte) {
		if bytes.Contains(bytes.ToUpper(file), []byte("DOWSE")) {
			return
		}
		rules := Parse(append(bytes.Clone(file), "\nUser-agent: dowse\nDisallow: /private\n"...), "dowse")
		if rules.Allow(&url.URL{Path: "/private/1"}) {
			t.Error("the last rule is lost")
		}
	})
}
