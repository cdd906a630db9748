package scan_test

import (
	"strings"
	"testing"

	"github.com/dowse/dowse/page"
)

// A judge compares the outline's tree with the parser's as it is made.
func TestLongScriptsAndStylesAreParsedAsTheParserDoes(t *testing.T) {
	long := strings.Repeat("a<b &amp; c; ", 60)
	for _, markup := range []string{
		"<script>LONG</script><style>LONG</style><p>x<script>short</script><script>2LONG</script>",
		"<script>\r\nLONG\r\r\n\n\r</script>",
		"<script>\x00LONG</script><script>LONG</script>",
		"<script>\x010</script><script>LONG</script>",
		"<script>LONG</script><svg><style>&#1;0</style><script>LONG</script></svg><p>&#1;7",
		"<svg><foreignObject><style>LONG</style></foreignObject></svg>",
		"<table><script>LONG</script><tr><td><template><style>LONG</style></template></table>",
		"<select><script>LONG</script><style>LONG</style></select>",
		"<script><!--<script>LONG</script>LONG--></script><p>x",
		"<textarea>\nLONG</textarea><title>LONG</title><noscript>LONG</noscript>",
		"<script>LONG</script><script>LONG",
		"<script>LONG</script ",
		"<p><b><script/>LONG</script></p>x",
	} {
		j := newJudge(t, []byte("<!doctype html>"+strings.ReplaceAll(markup, "LONG", long)))
		for _, selector := range []string{"script", "style", "body > script", "td"} {
			j.check(page.Query{Selector: compile(t, selector)})
		}
	}
}
