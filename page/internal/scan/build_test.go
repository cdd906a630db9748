package scan_test

import (
	"strings"
	"testing"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/internal/scan"
)

func isBuilt(markup []byte, q page.Query) bool {
	outline, pattern := scan.New(markup), scan.Compile(q.Selector.CSS)
	if outline == nil || pattern == nil {
		return false
	}
	defer outline.Free()
	excerpt := outline.Excerpt()
	return excerpt.Add(pattern, q.Around) && excerpt.Build() != nil
}

func TestOnlyTidyExcerptsAreBuiltWithoutTheParser(t *testing.T) {
	for markup, want := range map[string]bool{
		`a &amp; b&nbsp;&copy <!-- c &lt; d -->` + "\r\ne\r":                                  true,
		`<a title="x" href="?a=1&amp;b=&quot;&#50;" class=z>1</a>`:                            true,
		`<a title="x" href="?a=1&copy=2&notin&lt">1</a>`:                                      true,
		`<My-Tag ID=a id=b a&amp;b onClick='x'>1</My-Tag>`:                                    true,
		`<svg viewBox="0 1"><clipPath/><a xlink:href=z b=1><title>&lt;</title></svg>`:         true,
		`<ul><li>a<li>b<p>c</ul></p></br><image src=a>`:                                       true,
		`<table> <tr><td>1<td>2</table>`:                                                      true,
		`<script>a<b &amp; <!-- c</script><title>a<b &amp;</title>`:                           true,
		`<i ` + strings.Join(strings.Split("abcdefghijklmnopqrstuvwxyz", ""), " ") + `>1</i>`: true,

		`<table>moved<tr><td>1</table>`: false,
		`<p><b>1</p>copied`:             false,
		`a</span>joined`:                false,
		"<pre>\ndropped</pre>":          false,
		"a\x00b":                        false,
		`</body><!-- outside -->`:       false,
		`<template>a</template>`:        false,
		`<math><mi>x</mi></math>`:       false,
		`<?php ?>`:                      false,
	} {
		j := newJudge(t, []byte(`<!doctype html><main><div id="x">`+markup+`</div></main><p>end`))
		query := page.Query{Selector: compile(t, "#x")}
		j.check(query)
		if got := isBuilt(j.whole.Body, query); got != want {
			t.Errorf("%q: built is %t; want %t", markup, got, want)
		}
	}
}
