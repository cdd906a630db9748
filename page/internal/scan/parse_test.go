package scan_test

import (
	"math/rand/v2"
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

func TestBlocksAreBuiltAsTheParserWould(t *testing.T) {
	const tidy = `<div class="a"><p>x <b>y</b></p><script>LONG</script></div>`
	for _, markup := range []string{
		"TIDY<script>LONG</script>TIDY",
		"<section>TIDY a</span>b TIDY</section>",
		"<table>TIDY<tr><td>TIDY</table>",
		"<b>TIDY<div>TIDY</b>TIDY</div>",
		"<template>TIDY</template><svg><foreignObject>TIDY</svg>",
		"TIDY<div><!--\x020--></div><!--&#2;9-->",
		"<div>TIDY</body><!-- x -->TIDY</div>",
	} {
		markup = strings.ReplaceAll(markup, "TIDY", tidy)
		newJudge(t, []byte(strings.ReplaceAll(markup, "LONG", strings.Repeat("a<b; ", 200))))
	}
	for seed := range uint64(2000) {
		random := rand.New(rand.NewPCG(seed, 5))
		newJudge(t, []byte(soup(random)+"<div>"+soup(random)+"</div><ul>"+soup(random)+"</ul>"))
	}
}
