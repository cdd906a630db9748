package types

// serialWords name what is numbered. Those that are true are seldom followed by a day; the others need a comma too.
var serialWords = lazyLexicon(func(l *lexicon[bool]) {
	l.add(serialTable, true)
	l.add(looseSerialTable, false)
})

// isSerial reports whether n, which starts at s[i], numbers an issue and is no day: "Volume 19, December 2025".
func isSerial(s string, i int, n integer) bool {
	const longestWord, longestRange = 24, 12
	if skipOrdinal(s, n.end) > n.end || oneOf(runeAt(s, n.end), "-/") && isLetter(runeAt(s, n.end+1)) {
		return false
	}
	for floor := i - longestRange; i > floor; { // to the start of "3-4" or "19/3"
		r, previous := before(s, i)
		if !isDigit(r) && !isDash(r) && r != '/' {
			break
		}
		i = previous
	}
	i = skipSpaceBack(s, i)
	hasColon := runeBefore(s, i) == ':'
	if hasColon || runeBefore(s, i) == '.' {
		i = skipSpaceBack(s, i-1)
	}
	isSure, _, ok := serialWords().matchBack(s, i-longestWord, i)
	return ok && (isSure && !hasColon || runeAt(s, n.end) == ',')
}
