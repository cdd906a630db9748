package pager

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/lists"
	"github.com/dowse/dowse/page"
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
	return number, strings.Contains(text, ":") || lang.RoleInLink(strings.ToLower(before)) == lang.PageWord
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
		if lists.IsLink(e) {
			return e
		}
	}
	return nil
}

func afterCurrent(p *page.Page, row []stop) *page.Element {
	var found *page.Element
	currents := 0
	for i, s := range row {
		if !s.isCurrent(p) {
			continue
		}
		currents++
		if i+1 < len(row) && s.number > 0 && row[i+1].number == s.number+1 {
			found = row[i+1].link
		}
	}
	// The first page may leave its own number out.
	if currents == 0 && len(row) > 1 && row[0].number == 2 && row[1].number == 3 && placeOf(row[0].link) == inPager {
		return row[0].link
	}
	if currents > 2 || found == nil {
		return nil
	}
	if len(row) < 3 && placeOf(found) != inPager && !strings.ContainsAny(found.Attr("href"), "0123456789") {
		return nil
	}
	return found
}

func marksCurrent(class string) bool {
	class = strings.ToLower(class)
	return class == "on" || class == "cur" ||
		containsAny(class, "current", "active", "selected") && !containsAny(class, "inactive", "not", "unselected", ":")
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
		if slices.ContainsFunc(e.Classes, marksCurrent) {
			return true
		}
	}
	if p.Base == nil || p.Source.URL == nil {
		return false
	}
	address, err := p.Base.Parse(s.link.Attr("href"))
	return err == nil && Key(address) == Key(p.Source.URL)
}
