package types

// eraWords holds the year before each era's first.
var eraWords = lazyLexicon(func(l *lexicon[int]) {
	for _, row := range eraTable {
		l.add(row.words, row.base)
	}
})

// eraDateAt reads "令和7年3月4日", "平成元年1月8日" and "民國114年3月4日".
func eraDateAt(s string, i int) (Match, bool) {
	base, end, ok := eraWords().match(s, i)
	if !ok {
		return Match{}, false
	}
	y := integerAt(s, skipSpace(s, end))
	if r, next := at(s, end); r == '元' {
		y = integer{1, 1, next}
	}
	if y.digits == 0 || y.digits > 3 {
		return Match{}, false
	}
	y.value += base
	return cjkDateAt(s, y)
}
