package fetch

import (
	"bytes"
	"strings"
	"testing"

	"github.com/temoto/robotstxt"
)

// No cookie can break out of its header, and no error repeats a line, which holds a secret.
func FuzzParseCookies(f *testing.F) {
	f.Add("# Netscape\r\n#HttpOnly_.Example.com\tTRUE\t/\tFALSE\t1893456000.5\tid\t")
	f.Add("example.com FALSE / TRUE 0 a b ")
	f.Fuzz(func(t *testing.T, start string) {
		const secret = "hunter2hunter2"
		cookies, err := ParseCookies([]byte(start + secret))
		if err != nil && strings.Contains(err.Error(), secret) {
			t.Errorf("the error tells the secret: %v", err)
		}
		if (err == nil) == (len(cookies) == 0) {
			t.Errorf("got %d cookies and the error %v", len(cookies), err)
		}
		for _, c := range cookies {
			if strings.ContainsAny(c.Name+c.Value, "\r\n\x00") || c.Expires.UTC().Year() > 9999 {
				t.Errorf("got %#v", c)
			}
		}
	})
}

// Whatever else a robots.txt holds, the rules that follow it are read.
func FuzzRobots(f *testing.F) {
	f.Add([]byte("Disallow: /early\nUser-agent: other\nCrawl-delay: soon\nAllow: /*.html$\n"))
	f.Add([]byte("\ufeff<html>\r\nSitemap: https://a.example/s.xml\rUser-agent:\n"))
	f.Fuzz(func(t *testing.T, file []byte) {
		if bytes.Contains(bytes.ToLower(file), []byte("dowse")) || bytes.HasPrefix(file, []byte("\xff\xfe")) || bytes.HasPrefix(file, []byte("\xfe\xff")) {
			return
		}
		robots, err := robotstxt.FromBytes(wellFormed(append(bytes.Clone(file), "\nUser-agent: dowse\nDisallow: /private\n"...)))
		if err != nil || robots.TestAgent("/private/1", "dowse") {
			t.Errorf("the last rule is lost: %v", err)
		}
	})
}
