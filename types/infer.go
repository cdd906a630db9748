package types

import (
	"strings"
)

// InferLocale derives a page's locale from its <html lang>, its host name and its visible text, in time linear in
// the text. The host's country outranks the region in lang, which templates often leave at "en-US".
func InferLocale(lang, host, text string) Locale {
	var loc Locale
	loc.Language, loc.Region = splitLanguageTag(lang)
	if region := regionOfHost(host); region != "" {
		loc.Region = region
	}
	var e evidence
	for i := nextDigit(text, 0); i < len(text); {
		i = nextDigit(text, e.readNumber(text, i))
	}
	loc.Decimal = e.decimal.winner()
	loc.DateOrder = e.order.winner()
	loc.Currency = statedCurrency(text)
	if loc.Currency == "" {
		loc.Currency = e.currency()
	}
	return loc
}

func splitLanguageTag(tag string) (lang, region string) {
	parts := strings.FieldsFunc(tag, func(r rune) bool { return !isCodeRune(r) })
	if len(parts) == 0 || len(parts[0]) < 2 || len(parts[0]) > 3 {
		return "", ""
	}
	for _, part := range parts[1:] {
		region = knownRegion(part)
		if region != "" {
			break
		}
	}
	return strings.ToLower(parts[0]), region
}

// borrowedDomains are country domains that are mostly sold for their spelling.
const borrowedDomains = "AC AG AI AM AS CC CO CX EU FM GG GL IM IO IS LA LY ME MS NU PW SH SO ST SU TK TO TV VC WS"

func regionOfHost(host string) string {
	host, _, _ = strings.Cut(strings.ToLower(host), ":")
	host = strings.TrimSuffix(host, ".")
	dot := strings.LastIndexByte(host, '.')
	region := knownRegion(host[dot+1:])
	if dot < 0 || strings.Contains(borrowedDomains, region) && !strings.HasSuffix(host[:dot], ".com") {
		return ""
	}
	return region
}

func knownRegion(s string) string {
	s = strings.ToUpper(s)
	if s == "UK" {
		return "GB"
	}
	if currencyOfRegion(s) == "" {
		return ""
	}
	return s
}

// votes counts the sightings of each answer to one question.
type votes map[string]int

func (v *votes) add(answer string, weight int) {
	if *v == nil {
		*v = votes{}
	}
	(*v)[answer] += weight
}

// winner returns the answer with more than three quarters of the votes, if any.
func (v votes) winner() string {
	total := 0
	for _, count := range v {
		total += count
	}
	for answer, count := range v {
		if 4*count > 3*total {
			return answer
		}
	}
	return ""
}

type evidence struct {
	decimal, order, codes votes
	// shared counts the amounts with a sign such as "$" and no code.
	shared int
	// signs counts those amounts by the currencies that their sign can mean.
	signs votes
}

// readNumber records what the number at s[i] shows and returns its end.
func (e *evidence) readNumber(s string, i int) int {
	if d, ok := numericDateAt(s, i); ok {
		if order := d.evidentOrder(); order != "" {
			e.order.add(order, 1)
		}
		return d.end
	}
	n, ok := numeralAt(s, i)
	if !ok {
		return n.end
	}
	prefix, suffix := mark{}, markAfter(s, n.end)
	if isYear := n.count == 4 && n.end-i == 4 && s[i:i+2] == "20"; !isYear {
		prefix = markBefore(s, 0, i)
	}
	if suffix.sign != nil && runeAt(s, suffix.end) == '/' && isListed(s, suffix) { // "125 GBP/EUR"
		suffix = mark{}
	}
	isPrice := e.readSigns(s, prefix, suffix)
	switch {
	case n.decimals == 2 && isPrice && n.point != '٫':
		e.decimal.add(string(n.point), 1)
	case n.grouping == '.' && (isPrice || n.point != 0):
		e.decimal.add(",", 1)
	case n.grouping == ',':
		e.decimal.add(".", 1)
	}
	return n.end
}

func (e *evidence) readSigns(s string, prefix, suffix mark) (isPrice bool) {
	if prefix.sign != nil && prefix.isShared() {
		if outer := markBefore(s, 0, prefix.start); outer.sign != nil && prefix.allows(outer.codes) {
			e.codes.add(outer.codes, 1)
			return true
		}
		if suffix.sign != nil && prefix.allows(suffix.codes) {
			e.codes.add(suffix.codes, 1)
			return true
		}
	}
	for _, m := range [...]mark{prefix, suffix} {
		if m.sign == nil || m.rule&isCommonWord != 0 {
			continue
		}
		isPrice = true
		if m.isShared() || !spellsCode(s[m.start:m.end]) {
			e.shared++
			e.signs.add(m.codes, 1)
		} else {
			e.codes.add(m.codes, 1)
		}
	}
	return isPrice
}

// spellsCode tells "USD" and "US$" from "€" and "euros".
func spellsCode(written string) bool {
	_, isCode := CurrencyCode(written)
	return isCode || strings.Contains(written, "$")
}

// currency returns the code that amounts are written with, unless it is a stray among many amounts without one, or as
// many have the sign of another currency.
func (e *evidence) currency() string {
	code, others := e.codes.winner(), 0
	for codes, count := range e.signs {
		if !strings.Contains(codes, code) {
			others += count
		}
	}
	if 4*e.codes[code] < e.shared || others >= e.codes[code] {
		return ""
	}
	return code
}

var (
	statementWords = wordSet(statementTable)
	priceWords     = wordSet(priceWordTable)
)

// statedCurrency finds sentences such as "All prices are in CAD". Several that differ state nothing.
func statedCurrency(s string) string {
	var stated votes
	for i := nextCurrencyName(s, 0); i < len(s); i = nextCurrencyName(s, i+1) {
		m := markAfter(s, i)
		if m.sign == nil || len(m.codes) != 3 || !isStatement(s, i) || isListed(s, m) {
			continue
		}
		if m.rule&isCommonWord == 0 || !isLetter(runeAt(s, skipSpace(s, m.end))) {
			stated.add(m.codes, 1)
		}
	}
	if len(stated) > 1 {
		return ""
	}
	return stated.winner()
}

// nextCurrencyName finds the next word that starts with a capital and
// follows a word of two letters or fewer, or a colon.
func nextCurrencyName(s string, i int) int {
	for i = max(i, 3); i < len(s); i++ {
		if s[i]-'A' >= 26 || s[i-1] != ' ' {
			continue
		}
		if s[i-2] == ':' || s[i-2] >= 'a' && (s[i-3] == ' ' || i > 3 && s[i-4] == ' ') {
			return i
		}
	}
	return len(s)
}

func isStatement(s string, i int) bool {
	const longestWord, reach = 12, 48
	_, start, ok := statementWords().matchBack(s, i-longestWord, i-1)
	if !ok || s[i-2] == ':' {
		return ok
	}
	from := max(0, start-reach)
	from += strings.LastIndexAny(s[from:start], ".\n") + 1
	for j := from; j < start; j = nextToken(s, j) {
		if !insideWord(s, j) && priceWords().skip(s, j) > j {
			return true
		}
	}
	return false
}

// isListed reports whether another currency comes right after m, as in a switcher.
func isListed(s string, m mark) bool {
	const reach = 4
	i := skipSpace(s, m.end)
	for range reach {
		if next := markAfter(s, i); next.sign != nil && len(next.codes) == 3 && next.codes != m.codes {
			return true
		}
		i = nextToken(s, i)
	}
	return false
}
