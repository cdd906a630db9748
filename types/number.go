package types

func findNumbers(s string, loc Locale) []Match {
	next := nextDigitOrFraction
	if loc.Language == "en" || loc.Language == "" {
		next = nextNumberOrCount
	}
	var matches []Match
	floor := 0
	for i := next(s, 0); i < len(s); {
		var m Match
		var ok bool
		if isSpelled(s, i) {
			m, ok = spelledCountAt(s, i)
		} else {
			m, ok = numberAt(s, floor, i, loc)
			floor = m.End
		}
		if ok {
			matches, floor = append(matches, m), m.End
		}
		i = next(s, m.End)
	}
	return matches
}

func isSpelled(s string, i int) bool { return (s[i]|0x20)-'a' < 26 }

func nextDigitOrFraction(s string, i int) int {
	for ; i < len(s); i++ {
		if c := s[i]; c-'0' < 10 || c >= 0xC2 && (digitAt(s, i) || isFraction(runeAt(s, i))) {
			return i
		}
	}
	return len(s)
}

// numberAt reads the number at s[i]. The match's End is where to go on from, even when there is no number.
func numberAt(s string, floor, i int, loc Locale) (Match, bool) {
	m := Match{Start: i, End: i, Value: Value{Kind: Number}}
	if digitAt(s, i) {
		n, ok := numeralAt(s, i)
		if end, isCode := codeEnd(s, 0, i, n.end); isCode && !followsCurrency(s, i) || !ok {
			return Match{End: end}, false
		}
		n.takeLeadingPoint(s, floor)
		n.settle(loc.decimalPoint())
		m.Start, m.End = n.start, n.end
		m.Value.Amount = n.value()
		if !m.takeScale(s, floor, &n, loc) {
			return m, false
		}
	}
	m.takeFraction(s, loc.Slash)
	if r, sign := before(s, m.Start); oneOf(r, "-−") && sign >= floor && opensNumber(s, floor, sign) {
		m.Start, m.Value.Amount = sign, m.Value.Amount.Neg()
	}
	return m, true
}

// takeScale applies the scale after n, and reports whether the number has a sure value. A currency that makes the scale
// one becomes part of the match.
func (m *Match) takeScale(s string, floor int, n *numeral, loc Locale) bool {
	if i := skipOne(s, n.end, " \u00a0\u202f"); scaleWords().skip(s, i) == i {
		return true
	}
	prefix := markBefore(s, floor, n.start)
	if prefix.sign != nil && prefix.rule&isCommonWord != 0 {
		prefix = mark{}
	}
	c := scaleAt(s, n, prefix, loc)
	if c.power == 0 {
		return !c.isUnsure
	}
	m.Value.Amount, m.End = c.apply(s, m.Value.Amount)
	if c.needsSign && prefix.sign != nil {
		m.Start = prefix.start
	}
	if c.needsSign && closesAmount(s, m.End) {
		m.End = markAfter(s, m.End).end
	}
	return true
}

// opensNumber tells a minus sign at s[i] from the dash of "10-20" or "10 -20".
func opensNumber(s string, floor, i int) bool {
	r := runeBefore(s, i)
	return i == 0 || oneOf(r, "(:=") || isSpace(r) && (floor == 0 || skipSpaceBack(s, i) > floor)
}
