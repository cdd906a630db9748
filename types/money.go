package types

import (
	"cmp"
	"slices"
	"strings"
)

// price is a numeral with the signs round it.
type price struct {
	numeral
	prefix, suffix mark
	scale          scale
	// stop is the end of all that has been read.
	stop int
}

func findMoney(s string, loc Locale) []Match {
	i := nextDigit(s, 0)
	if i == len(s) {
		return findFree(s, loc)
	}
	var matches []Match
	for floor := 0; i < len(s); i = nextDigit(s, floor) {
		m, ok := moneyAt(s, floor, i, loc)
		floor = m.End
		if ok {
			matches = append(matches, m)
		}
	}
	return matches
}

var (
	freeWords        = wordSet(freeTable)
	formerPriceWords = wordSet(formerPriceTable)
	rangeWords       = wordSet(rangeTable)
)

func findFree(s string, loc Locale) []Match {
	const longest = 32
	if len(s) > longest {
		return nil
	}
	start := skipSpace(s, 0)
	end := freeWords().skip(s, start)
	if end == start || !isWhole(s, start, skipOne(s, end, "!.*")) {
		return nil
	}
	return []Match{{Start: start, End: end, Value: Value{Kind: Money, Currency: loc.Currency}}}
}

// moneyAt reads the amount whose first digit is at s[i]. The match's End is
// where to go on from, even when there is none.
func moneyAt(s string, floor, i int, loc Locale) (Match, bool) {
	n, ok := numeralAt(s, i)
	if !ok || isPercent(s, n.end) || oneOf(runeBefore(s, i), "%٪") {
		return Match{End: n.end}, false
	}
	p := price{numeral: n}
	p.prefix = markBefore(s, floor, i)
	if p.prefix.sign == nil {
		p.takeLeadingPoint(s, floor)
		if p.start < i {
			p.prefix = markBefore(s, floor, p.start)
		}
	}
	p.dropDoubtfulGroup(s, loc)
	p.readSplitCents(s, loc)
	p.readTail(s, loc)
	if p.scale.isUnsure {
		return Match{End: p.scale.end}, false
	}
	if !p.isMarked() || p.prefix.sign == nil && gluedToWord(s, floor, i) {
		if end, isCode := codeEnd(s, floor, i, n.end); isCode {
			return Match{End: end}, false
		}
	}
	m := p.match(s, floor, loc)
	if p.scale.power == 0 && p.suffix.sign == nil {
		p.shareScale(s, &m, loc)
	}
	return m, true
}

// shareScale makes one amount of "₹45 - 60 L" or "10～20万円", whose low end is wrong without the scale of the high one.
func (p *price) shareScale(s string, m *Match, loc Locale) {
	i := skipRange(s, m.End)
	if i == m.End || !digitAt(s, i) {
		return
	}
	n, ok := numeralAt(s, i)
	if !ok {
		return
	}
	high := price{numeral: n, prefix: p.prefix}
	high.readTail(s, loc)
	// As the 3 of "Model 3 - 40k €" is.
	isNamePart := p.prefix.sign == nil && isSpace(runeAt(s, m.End)) && skipSpaceBack(s, m.Start) > 0
	if high.scale.power == 0 || !high.isMarked() || isNamePart || !m.Value.Amount.LessThan(high.value()) {
		return
	}
	m.End, m.Marked = high.stop, true
	m.Value.Amount = m.Value.Amount.Shift(high.scale.power)
	if high.suffix.sign != nil {
		m.Value.Currency = high.currency(loc)
	}
}

func (p *price) isMarked() bool { return p.prefix.sign != nil || p.suffix.sign != nil }

// dropDoubtfulGroup keeps "$49 120 reviews" at 49: a plain space before a word is no grouping in languages that never
// group with spaces.
func (p *price) dropDoubtfulGroup(s string, loc Locale) {
	if p.grouping != ' ' || p.decimals > 0 || p.prefix.sign == nil ||
		loc.Language == "" || loc.decimalPoint() != '.' || loc.Region == "ZA" {
		return
	}
	first := integerAt(s, p.start)
	if s[first.end] == ' ' && isWordLetter(runeAt(s, skipSpace(s, p.end))) && markAfter(s, p.end).sign == nil {
		p.numeral, _ = numeralAt(s[:first.end], p.start)
	}
}

// readTail reads what follows the digits: the dash of "50,-", a scale and a sign.
func (p *price) readTail(s string, loc Locale) {
	p.stop = p.skipZeroCents(s)
	if p.prefix.sign != nil && !p.believes(p.prefix, loc) {
		p.prefix = mark{}
	}
	if p.stop == p.end {
		p.scale = scaleAt(s, &p.numeral, p.prefix, loc)
		if p.scale.power > 0 {
			_, p.stop = p.scale.apply(s, p.value())
		}
	}
	m := markAfter(s, p.stop)
	if m.sign == nil || !p.believes(m, loc) || !p.owns(s, m) {
		return
	}
	p.suffix, p.stop = m, m.end
	if p.prefix.sign == nil {
		p.readCentsAfterSign(s)
		code := markAfter(s, p.stop)
		if m.isShared() && code.sign != nil && m.allows(code.codes) && !digitAt(s, skipSpace(s, code.end)) {
			p.suffix, p.stop = code, code.end // "10 $ CAD"
		}
	}
}

func (p *price) skipZeroCents(s string) int {
	i := skipOne(s, p.end, ".,:")
	if i == p.end || p.decimals > 0 {
		return p.end
	}
	end := skipWhile(s, skipOne(s, i, " "), isDash)
	if !isDash(runeBefore(s, end)) || digitAt(s, end) {
		return p.end
	}
	return end
}

// believes reports whether a sign that is also a common word stands for a currency here.
func (p *price) believes(m mark, loc Locale) bool {
	if m.rule&isHundredth != 0 && (p.prefix.sign != nil || p.count-p.decimals > 2) { // "£1.50p", "1080p"
		return false
	}
	if m.rule&isCommonWord == 0 || m.likely(loc) != "" {
		return true
	}
	if m.rule&isName != 0 {
		return false
	}
	isCode := m.rule&needsCapitals != 0
	if !isCode {
		return p.decimals == 2 && m.start < p.start
	}
	namesPrefix := m.start > p.start && p.prefix.sign != nil && p.prefix.allows(m.codes) // "$10 CAD"
	return namesPrefix || p.decimals == 2 || p.doubtful != 0 || p.grouping != 0
}

// owns decides whether a sign after the digits belongs to them or to the number that follows it.
func (p *price) owns(s string, m mark) bool {
	i := skipSpace(s, m.end)
	if p.prefix.sign != nil {
		agrees := p.prefix.allows(m.codes) || m.allows(p.prefix.codes) ||
			p.prefix.isShared() && m.rule&needsCapitals != 0
		return agrees && m.sign != p.prefix.sign && !digitAt(s, i) && m.rule&leads == 0
	}
	if !digitAt(s, i) || m.rule&isName != 0 {
		return m.rule&needsCapitals == 0 || !leadsNextPrice(s, m)
	}
	gluedLeft, gluedRight := m.start == p.stop, i == m.end
	if gluedLeft != gluedRight {
		return gluedLeft
	}
	next, _ := numeralAt(s, i)
	if markAfter(s, next.end).sign == m.sign && (m.rule&leads == 0 || gluedLeft) {
		return true
	}
	return m.rule&leads == 0 && (p.decimals > 0 || next.decimals == 0 && (gluedLeft || skipSpaceBack(s, p.start) == 0))
}

// leadsNextPrice reports whether a code is the start of "CAD $10".
func leadsNextPrice(s string, code mark) bool {
	next := markAfter(s, code.end)
	return next.sign != nil && next.isShared() && next.start == code.end && digitAt(s, next.end)
}

// readSplitCents joins cents that the page put in an element of their own: "€ 47 95", "47, 95", "$47 .95".
func (p *price) readSplitCents(s string, loc Locale) {
	if p.decimals > 0 {
		return
	}
	point := skipOne(s, p.end, " \u00a0")
	i := skipOne(s, point, ".,")
	hasPoint := i > point
	i = skipOne(s, i, " \u00a0")
	cents, ok := centsAt(s, i)
	if !ok || p.count+2 > maxDigits {
		return
	}
	m := markAfter(s, cents.end)
	switch {
	case p.prefix.sign != nil:
		isWordNext := isLetter(runeAt(s, skipSpace(s, cents.end))) && m.sign == nil
		ok = !isWordNext || slices.Contains(commonCents, cents.value) || hasPoint && point > p.end
		m = p.prefix
	case m.sign != nil:
		ok = m.rule&isCommonWord == 0 && (m.rule&leads == 0 || !digitAt(s, skipSpace(s, m.end)))
	default:
		ok = isWhole(s, p.start, cents.end) || hasPoint && s[point] == '.' && p.start == 0
	}
	if ok && (m.sign == nil || hasPoint || minorDigits(cmp.Or(m.currency(loc), m.likely(loc))) == 2) {
		p.takeCents(s, i)
	}
}

// readCentsAfterSign reads the 95 of "47€95".
func (p *price) readCentsAfterSign(s string) {
	if p.decimals > 0 || p.scale.power > 0 || p.count+2 > maxDigits || !oneOf(runeAt(s, p.suffix.start), "€$") {
		return
	}
	i := skipOne(s, skipOne(s, p.stop, " \u00a0"), ".,")
	cents, ok := centsAt(s, i)
	if !ok {
		return
	}
	isWordNext := isLetter(runeAt(s, skipSpace(s, cents.end)))
	mayBeCents := i == p.stop || !isWordNext || slices.Contains(commonCents, cents.value)
	if markAfter(s, cents.end).sign == nil && mayBeCents {
		p.takeCents(s, i)
		p.stop = p.end
	}
}

// commonCents are taken for cents even where a word follows them; "$49 12 reviews" has none.
var commonCents = []int{0, 49, 90, 95, 97, 98, 99}

// centsAt reads two digits that do not begin a longer number.
func centsAt(s string, i int) (integer, bool) {
	cents := integerAt(s, i)
	if cents.digits != 2 || isPercent(s, cents.end) {
		return cents, false
	}
	n, _ := numeralAt(s, i)
	r, next := at(s, cents.end)
	return cents, n.end == cents.end && (!oneOf(r, "-/:") || !digitAt(s, next))
}

func (p *price) takeCents(s string, i int) {
	p.decimals, p.doubtful = p.take(s, i), 0
}

func (p *price) match(s string, floor int, loc Locale) Match {
	m := Match{Start: p.start, End: p.stop, Marked: p.isMarked()}
	if p.prefix.sign != nil {
		m.Start = p.readOuterSign(s, floor)
	}
	code := p.currency(loc)
	p.settle(p.decimalPoint(code, loc))
	amount := p.value()
	if p.scale.power > 0 {
		amount, _ = p.scale.apply(s, amount)
	}
	if p.suffix.sign != nil && p.suffix.rule&isHundredth != 0 {
		amount = amount.Shift(-2)
	}
	// Only at the start of a text or after a label is a dash a minus sign.
	r, minus := before(s, m.Start)
	if oneOf(r, "-−") && minus >= floor && oneOf(runeBefore(s, skipSpaceBack(s, minus)), "\x00:") {
		m.Start, amount = minus, amount.Neg()
	}
	m.Value = Value{Kind: Money, Amount: amount, Currency: code}
	return m
}

// readOuterSign takes in the code of "CAD $10" and returns where the price starts.
func (p *price) readOuterSign(s string, floor int) int {
	if !p.prefix.isShared() {
		return p.prefix.start
	}
	if outer := markBefore(s, floor, p.prefix.start); outer.sign != nil && p.prefix.allows(outer.codes) {
		p.prefix = outer
	}
	return p.prefix.start
}

func (p *price) currency(loc Locale) string {
	switch {
	case p.suffix.sign != nil && (p.prefix.sign == nil || p.prefix.isShared()):
		return p.suffix.currency(loc)
	case p.prefix.sign != nil:
		return p.prefix.currency(loc)
	}
	return loc.Currency
}

// decimalPoint says which mark before three digits is a decimal point. Prices seldom have three decimals, so the
// language's habit is not enough: it takes the page's own numbers, a scale or a currency with three.
func (p *price) decimalPoint(code string, loc Locale) rune {
	if p.doubtful == 0 {
		return 0
	}
	if m := cmp.Or(p.prefix, p.suffix); code == "" && m.sign != nil {
		code = m.likely(loc)
	}
	digits := minorDigits(code)
	if code == "" && p.isMarked() && (p.prefix.hasThreeDecimals() || p.suffix.hasThreeDecimals()) {
		digits = 3
	}
	if p.scale.power > 0 || digits == 3 || digits > 0 && loc.Decimal != "" {
		return loc.decimalPoint()
	}
	return 0
}

func (m mark) hasThreeDecimals() bool {
	if m.sign == nil {
		return false
	}
	for code := range strings.FieldsSeq(m.codes) {
		if minorDigits(code) != 3 {
			return false
		}
	}
	return true
}

func parseMoney(s string, loc Locale) (Value, error) {
	matches := findMoney(s, loc)
	i := slices.IndexFunc(matches, func(m Match) bool { return m.Marked && !isFormerPrice(s, m) })
	if i < 0 {
		i = slices.IndexFunc(matches, func(m Match) bool { return m.Marked })
	}
	switch {
	case i > 0 && opensRange(s, matches[i-1], matches[i]):
		low := matches[i-1].Value
		low.Currency = matches[i].Value.Currency
		return low, nil
	case i >= 0:
		return matches[i].Value, nil
	case len(matches) == 0 || isNotPrice(s, matches, loc):
		return Value{}, ErrInvalid
	}
	return preferred(matches, func(m Match) bool { return m.Value.Amount.Exponent() == -2 })
}

func isFormerPrice(s string, m Match) bool {
	const longest = 16
	end := skipSpaceBack(s, m.Start)
	if runeBefore(s, end) == ':' {
		end = skipSpaceBack(s, end-1)
	}
	_, _, ok := formerPriceWords().matchBack(s, end-longest, end)
	return ok
}

// opensRange reports whether low is the bare first half of "10 - 20 €".
func opensRange(s string, low, high Match) bool {
	if low.Marked || !digitAt(s, high.Start) || skipRange(s, low.End) != high.Start ||
		!low.Value.Amount.LessThan(high.Value.Amount) {
		return false
	}
	// A dash with spaces also parts a name from its price: "Model 3 - 20 €".
	isSpacedDash := isSpace(runeAt(s, low.End)) && isDash(runeAt(s, skipSpace(s, low.End)))
	return !isSpacedDash || skipSpaceBack(s, low.Start) == 0 || low.Value.Amount.Exponent() < 0
}

// skipRange steps over the dash or "to" of a range and the space round it. It returns i if there is none.
func skipRange(s string, i int) int {
	start := skipSpace(s, i)
	end := rangeWords().skip(s, start)
	if r, next := at(s, start); isDash(r) {
		end = next
	}
	if end == start {
		return i
	}
	return skipSpace(s, end)
}

// isNotPrice reports whether the bare numbers of a text are a date, or a pair that falls, such as "25-09".
func isNotPrice(s string, matches []Match, loc Locale) bool {
	first := matches[0]
	if len(matches) > 1 && s[first.End:matches[1].Start] == "-" &&
		first.Value.Amount.GreaterThan(matches[1].Value.Amount) {
		return true
	}
	return slices.ContainsFunc(findDates(s, loc), func(date Match) bool {
		return date.Start <= first.Start && first.End <= date.End
	})
}
