package fetch

import (
	"strings"
	"testing"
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
