package fetch

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
)

func TestRobotsFollowsRFC9309(t *testing.T) {
	const all = "User-agent: *\n"
	const twice = all + "Disallow: /a\nUser-agent: b\nDisallow: /b\n" + all + "Disallow: /c"
	cut := all + "Disallow: /\n#"
	cut += strings.Repeat("x", robotsBytes-len(cut)-len("\nAllow: /p")) + "\nAllow: /public\n"
	for name, tt := range map[string]struct{ file, allowed, refused string }{
		"only the root is closed": {all + "Disallow: /$", "/product/kettle/ /?a", "/"},
		"only the root is open":   {all + "Allow: /$\nDisallow: /", "/ /robots.txt", "/private/"},
		"patterns are anchored":   {all + "Disallow: /a*b$", "/x/ab /abc", "/ab /a/b/b"},
		"a tie allows":            {all + "Disallow: /a\nAllow: /a\nAllow: /b\nDisallow: /b", "/a /b", ""},
		"the longest decides":     {all + "Allow: /p\nDisallow: /*.gif\nAllow: /p/a.gif", "/p /p/a.gif", "/p/b.gif"},
		"a lone wildcard":         {all + "Disallow: *", "", "/ /a"},
		"an empty rule":           {all + "Disallow:", "/ /a", ""},
		"paths have case":         {all + "DISALLOW : /A # why", "/a", "/A /b/../A"},
		"not ASCII":               {all + "Disallow: /ツ\nDisallow: /caf%c3%a9", "/cafe", "/ツ /%e3%83%84 /café"},
		"needless escapes":        {all + "Disallow: /%62az\nDisallow: /~a/b", "/~a%2Fb", "/baz /%7Ea/b"},
		"escaped wildcards":       {all + "Disallow: /a%2A\nDisallow: /b%24\nDisallow: /c$d", "/ax", "/a* /b$ /c$d"},
		"a URL in the query":      {all + "Disallow: /?u=https://a", "/?u=b", "/?u=https://a /?u=https%3A%2F%2Fa"},
		"a name with a version":   {"User-agent: Dowse/1\nDisallow: /a\n" + all + "Disallow: /", "/b", "/a"},
		"other names":             {"User-agent: dow\nUser-agent: dowser\nDisallow: /", "/a", ""},
		"groups are merged":       {twice, "/b", "/a /c"},
		"an empty group of ours":  {all + "Disallow: /\nUser-agent: dowse", "/a", ""},
		"other lines end nothing": {"User-agent: dowse\nSitemap: /s\n\nUser-agent: b\nDisallow: /a", "/b", "/a"},
		"a rule cut by the limit": {cut, "", "/private"},
	} {
		c, _ := serve(t, Options{Robots: true}, func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprint(w, tt.file)
		})
		for paths, want := range map[string]error{tt.allowed: nil, tt.refused: ErrRobots} {
			for _, path := range strings.Fields(paths) {
				err := c.Admit(t.Context(), "http://shop.example"+path)
				if !errors.Is(err, want) {
					t.Errorf("%s: %s gives %v, want %v", name, path, err, want)
				}
			}
		}
	}
}
