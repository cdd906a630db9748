package scan_test

import (
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/dowse/dowse/page/internal/scan"
)

// Each page draws on a few of these groups, so that their rules meet often.
var tagGroups = []string{
	"div span p div span section a=b h1 h2 my-tag long-custom-name DIV address dialog",
	"a b i font nobr a b div p span",
	"b b b b i div p",
	"table tbody thead tr td th caption colgroup col table tr td form input",
	"ul ol li dl dd dt p button div",
	"form select option optgroup input hr button div",
	"svg path g title desc foreignObject clipPath a style math mi svg image",
	"html head body title base meta link script template noscript h1",
	"script style textarea xmp iframe noembed noframes pre listing br img",
	"template object applet marquee ruby rb rt rp rtc param td tr",
}

var (
	soupAttributes = []string{
		``, ``, ``, ``, ` class="x"`, ` class="x y"`, ` class=z`, ` id="a"`, ` ID='b' class="y"`, ` class="&#120; z"`,
		` type="hidden"`, ` lang="de" href="/a>b"`, ` title="<div class='x'>"`, ` class = "y" class="x"`, ` hidden`,
		` a=b="c class="x"`, ` ="x class="z"`, `/ a/="`, " class=\"x\r\ny\"", ` xlink:href="x"`, ` data-a="1"id="c"`,
		` viewBox="0" href="?a&amp;b&copy=c"`, ` z="&quot;&#38;amp;" a=&amp;`, " a='\r' b=",
	}
	soupTexts = []string{
		"x", "x", "x", " ", " ", "\n", "12 ", "&#32;", "&amp;", "<", "a < b", "<!-- <div class=x> -->", "<!-->", "<!--",
		"-->", "--!>", "<![CDATA[<b>]]>", "<?php ?>", "</>", "</ x>", "<!doctype html>",
		"\r\n", "&notit; &lt", "<!--&amp;\r-->", "<!---->", "<!--->", "<!--a--!>",
	}
	rareSoup = []string{"\x00", "<frameset>", "<plaintext>", "<a\x00b>", "<annotation-xml encoding=text/html>", "<é>",
		"<aé>", "<div", `<b class="`}
	doctypes = []string{"", "<!DOCTYPE html>", "<!DOCTYPE html><body>",
		`<!DOCTYPE html PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN">`}
)

// soup returns markup that is nested well in parts, since only those are cut.
func soup(random *rand.Rand) string {
	var tags, open []string
	for range 1 + random.IntN(4) {
		tags = append(tags, strings.Fields(pick(random, tagGroups))...)
	}
	var out strings.Builder
	out.WriteString(pick(random, doctypes))
	tidy := random.IntN(40)
	for range 3 + random.IntN(70) {
		switch n := random.IntN(100); {
		case n < 45:
			open = append(open, pick(random, tags))
			out.WriteString("<" + open[len(open)-1] + pick(random, soupAttributes) + pick(random,
				[]string{">", ">", ">", ">", ">", ">", "/>", " />"}))
		case n < 45+tidy && len(open) > 0:
			out.WriteString("</" + open[len(open)-1] + ">")
			open = open[:len(open)-1]
		case n < 55+tidy/2 && len(open) > 0:
			at := random.IntN(len(open))
			out.WriteString("</" + open[at] + ">")
			open = slices.Delete(open, at, at+1)
		case n < 62+tidy/2:
			out.WriteString("</" + pick(random, tags) + ">")
		case n == 99 && random.IntN(4) == 0:
			out.WriteString(pick(random, rareSoup))
		default:
			out.WriteString(pick(random, soupTexts))
		}
	}
	return out.String()
}

// padded moves markup across the edge of a chunk, with room behind it: only
// there do the vector instructions read it.
func padded(random *rand.Rand, markup string) string {
	before := 2*scan.ChunkSize - random.IntN(2*len(markup))%scan.ChunkSize
	return strings.Repeat(" ", before) + markup + strings.Repeat(" ", scan.ChunkSize)
}

// compare checks Head and some queries on a page, and counts the fast ones.
func compare(t *testing.T, markup string, random *rand.Rand, queries int) (fast int) {
	if markup != "" && random.IntN(2) == 0 {
		markup = padded(random, markup)
	}
	j := newJudge(t, []byte(markup))
	if j == nil {
		return 0
	}
	j.checkHead()
	j.checkTextSize()
	for range queries {
		if j.check(j.query(random)) {
			fast++
		}
	}
	j.check(j.query(random), j.query(random), j.query(random))
	return fast
}

// DOWSE_SOUP_PAGES makes the run longer.
func TestFastPathEqualsFullParseOnTagSoup(t *testing.T) {
	const queries = 10
	pages, err := strconv.Atoi(os.Getenv("DOWSE_SOUP_PAGES"))
	if err != nil {
		pages = 2000
	}
	fast := 0
	for seed := range uint64(pages) {
		random := rand.New(rand.NewPCG(seed, 1))
		fast += compare(t, soup(random), random, queries)
	}
	t.Logf("%d of %d queries took the fast path", fast, pages*queries)
	if fast < pages*queries*3/4 {
		t.Error("too few for the comparison to mean much")
	}
}

func FuzzFastPathEqualsFullParse(f *testing.F) {
	for seed := range uint64(100) {
		f.Add(soup(rand.New(rand.NewPCG(seed, 2))), seed)
	}
	const withLongTexts = "<table><script>_</script><svg><style>_</style></svg><select><style>_</style>"
	f.Add(strings.ReplaceAll(withLongTexts, "_", strings.Repeat("x", 600)), uint64(0))
	f.Fuzz(func(t *testing.T, markup string, seed uint64) {
		compare(t, markup, rand.New(rand.NewPCG(seed, 3)), 6)
	})
}
