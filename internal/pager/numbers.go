package pager

import (
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/lists"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/fetch"
)

// A stop is a number in a row of page numbers.
type stop struct {
	number int
	holder *page.Element
	link   *page.Element // nil for one that is plain text
	end    int           // in the page's text
}

// numberedNext returns, from each row of ascending numbers, the link after the
// one that stands for this page.
func numberedNext(p *page.Page) (links []*page.Element) {
	const maxGap = 16 // bytes of separators between two numbers
	var row []stop
	flush := func() {
		if link := afterCurrent(p, row); link != nil {
			links = append(links, link)
		}
		row = row[:0]
	}
	for _, run := range p.Runs {
		number, ok := pageNumber(p.All[run.Start:run.End])
		if !ok || run.Parent == nil {
			continue
		}
		if last := len(row) - 1; last >= 0 && (number <= row[last].number || run.Start-row[last].end > maxGap) {
			flush()
		}
		row = append(row, stop{number, run.Parent, linkAround(run.Parent), run.End})
	}
	flush()
	return links
}

// pageNumber reads "2", "[2]", "Page 2" or "Pages: 1 |".
func pageNumber(text string) (number int, ok bool) {
	const maxText, maxDigits = 24, 5
	if len(text) > maxText {
		return 0, false
	}
	text = strings.TrimRight(text, " |,.·-])")
	digits, scale := 0, 1
	for text != "" && digits <= maxDigits {
		r, size := utf8.DecodeLastRuneInString(text)
		if !unicode.IsDigit(r) {
			break
		}
		number, scale, digits, text = number+scale*digitValue(r), scale*10, digits+1, text[:len(text)-size]
	}
	if digits == 0 || digits > maxDigits {
		return 0, false
	}
	before := strings.TrimFunc(text, isNoLetter)
	if before == "" {
		return number, strings.Trim(text, " |,.·-[(<«‹") == ""
	}
	return number, strings.Contains(text, ":") || roles()[strings.ToLower(before)] == pageRole
}

// digitValue works in any script, since each has its ten digits in a row.
func digitValue(digit rune) int {
	zero := digit
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return int(digit-zero) % 10
}

func linkAround(e *page.Element) *page.Element {
	for up := 0; e != nil && up < 3; e, up = e.Parent, up+1 {
		if e.Node.DataAtom == atom.A && lists.IsLink(e) {
			return e
		}
	}
	return nil
}

func afterCurrent(p *page.Page, row []stop) *page.Element {
	if len(row) == 0 {
		return nil
	}
	if len(row) > 1 && row[0].number == 2 && !slices.ContainsFunc(row, func(s stop) bool { return s.isCurrent(p) }) && row[1].number == 3 && placeOf(row[0].link)&inPager != 0 {
		return row[0].link
	}
	var found *page.Element
	currents := 0
	for i, s := range row {
		if !s.isCurrent(p) {
			continue
		}
		if currents++; i+1 < len(row) && s.number > 0 && row[i+1].number == s.number+1 {
			found = row[i+1].link
		}
	}
	if currents > 2 || found == nil || len(row) < 3 && placeOf(found)&inPager == 0 && !strings.ContainsAny(found.Attr("href"), "0123456789") {
		return nil
	}
	return found
}

func (s stop) isCurrent(p *page.Page) bool {
	if s.link == nil {
		return true
	}
	for _, e := range [...]*page.Element{s.holder, s.link, s.link.Parent} {
		if len(e.Text) > len(s.link.Text) {
			continue
		}
		if current := e.Attr("aria-current"); current != "" && current != "false" {
			return true
		}
		for _, class := range e.Classes {
			if class = strings.ToLower(class); class == "on" || class == "cur" || containsAny(class, "current", "active", "selected") && !containsAny(class, "inactive", "not", "unselected", ":") {
				return true
			}
		}
	}
	if p.Base == nil || p.Source.URL == nil {
		return false
	}
	address, err := p.Base.Parse(s.link.Attr("href"))
	return err == nil && Key(address) == Key(p.Source.URL)
}

// cluesOfAddress compares the page numbers of this page's address, which may
// be nil, and a link's.
func cluesOfAddress(here, there *url.URL) (clues clue) {
	name, number, ok := counterOf(there)
	if here != nil && there.Host != "" && !fetch.SameSite(&url.URL{Host: here.Host}, there) {
		clues = otherThing
	}
	if !ok {
		return clues
	}
	clues |= pagedURL
	if here == nil {
		return clues
	}
	switch ownName, own, counted := counterOf(here); {
	case !counted && number == 2, counted && ownName == name && number == own+1:
		return clues | followsURL
	case counted && ownName == name && number < own:
		return clues | notOnward
	}
	return clues
}

// counterOf finds the part of an address that counts pages or rows: "page=2",
// "/page/2", "-p2.html", "offset=40".
func counterOf(address *url.URL) (name string, number int, ok bool) {
	text := strings.ToLower(address.Path + "?" + address.RawQuery + "#" + address.Fragment)
	for end := len(text); end > 0; end-- {
		if text[end-1]-'0' > 9 {
			continue
		}
		rest := strings.TrimRight(text[:end], "0123456789")
		digits := text[len(rest):end]
		end = len(rest) + 1
		rest = strings.TrimRight(rest, "=/-_:,")
		name = rest[len(strings.TrimRight(rest, "abcdefghijklmnopqrstuvwxyz")):]
		if number, err := strconv.Atoi(digits); err == nil && countsPages(name, number) {
			return name, number, true
		}
	}
	return "", 0, false
}

func countsPages(name string, number int) bool {
	switch name {
	case "p":
		return number < 100 // WordPress numbers its posts with p
	case "pg", "pn", "paged", "pagina", "seite", "strona", "sayfa", "sida", "pageno", "pagenum", "pagenumber", "pageindex", "pagen", "start", "skip", "from", "startindex", "st":
		return true
	}
	return strings.HasSuffix(name, "page") && !strings.HasSuffix(name, "perpage") || strings.HasSuffix(name, "offset")
}
