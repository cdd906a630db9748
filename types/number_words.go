package types

import "github.com/shopspring/decimal"

var (
	smallCountWords = lazyLexicon(func(l *lexicon[int64]) {
		for i, word := range smallCounts {
			l.add(word, int64(i+2))
		}
	})
	largerBeforeWords = wordSet(largerBeforeTable)
	largerAfterWords  = wordSet(largerAfterTable)
)

// smallCounts starts at two, because "one" is mostly a pronoun.
var smallCounts = [...]string{
	"two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
}

// Words that make a small count part of another number: "twenty-two", "two thirds".
const (
	largerBeforeTable = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety|hundred|hundred and|thousand|" +
		"thousand and|point"
	largerAfterTable = "hundred*|thousand*|million*|billion*|trillion*|lakh*|crore*|dozen*|third*|fifths|tenths|" +
		"quarters|point|and a half|and a quarter|o'clock|thirty|fifteen|twenty|forty|fifty"
)

// countStarts marks, by a word's first and second letter, the third letters that smallCounts has. It spares nearly
// every word a look-up.
var countStarts = func() (table [32][32]uint32) {
	for _, word := range smallCounts {
		table[word[0]&31][word[1]&31] |= 1 << (word[2] & 31)
	}
	return table
}()

// nextNumberOrCount is nextDigitOrFraction, but also stops where a small count may be spelt out.
func nextNumberOrCount(s string, i int) int {
	for ; i < len(s); i++ {
		c := s[i]
		if c-'0' < 10 || c >= 0xC2 && (digitAt(s, i) || isFraction(runeAt(s, i))) {
			return i
		}
		if i+2 < len(s) && countStarts[c&31][s[i+1]&31]>>(s[i+2]&31)&1 != 0 &&
			(c|0x20)-'a' < 26 && !isCodeRune(runeBefore(s, i)) {
			return i
		}
	}
	return len(s)
}

// spelledCountAt reads the "three" of "three bedrooms". The match's End is
// where to go on from, even when there is none.
func spelledCountAt(s string, i int) (Match, bool) {
	const reach = 16
	count, end, ok := smallCountWords().match(s, i)
	if !ok {
		return Match{End: i + 1}, false
	}
	next := skipSpace(s, skipOne(s, end, "-"))
	_, _, isTail := largerBeforeWords().matchBack(s, i-reach, i-1)
	isCount := next > end && isLetter(runeAt(s, next)) || next == len(s) && len(s) <= shortText
	if isTail || !isCount || largerAfterWords().skip(s, next) > next {
		return Match{End: end}, false
	}
	return Match{Start: i, End: end, Value: Value{Kind: Number, Amount: decimal.New(count, 0)}}, true
}
