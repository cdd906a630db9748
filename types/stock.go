package types

import (
	"strings"
	"unicode"
)

// StockState is what a text says about whether a product can be had.
type StockState uint8

// The states of stock. The zero value is none of them.
const (
	InStock StockState = iota + 1
	OutOfStock
	PreOrder
	BackOrder
	// BuyButton is an invitation to buy, such as "Add to cart".
	BuyButton
	// NotifyMe is a sign-up for news of a restock.
	NotifyMe
)

// String returns the state in words, such as "out of stock".
func (s StockState) String() string {
	names := [...]string{"unknown", "in stock", "out of stock", "pre-order", "back order", "buy button", "notify me"}
	if int(s) >= len(names) {
		s = 0
	}
	return names[s]
}

// Orderable reports whether an order can be placed. It is the state's value as a boolean, except for [IsOnHand].
func (s StockState) Orderable() bool {
	return s == InStock || s == PreOrder || s == BackOrder || s == BuyButton
}

// Awaited reports whether an order would wait for the goods to arrive.
func (s StockState) Awaited() bool { return s == PreOrder || s == BackOrder }

// cue is the part that a phrase plays in a text about stock. The first ones are the states themselves.
type cue uint8

const (
	// cueAvailable and cueUnavailable speak of stock only where no other subject comes before them.
	cueAvailable cue = cue(NotifyMe) + 1 + iota
	cueUnavailable
	// cueCount says that there is stock if a number above zero stands beside it.
	cueCount
	cueNot      // negates a phrase that follows it
	cueNotAfter // negates a phrase that precedes it
	cueLater    // makes the clause a promise
	cueFiller   // names the product, or adds nothing
	cueOther    // makes the clause a condition, a link, or about another thing
)

// longestStockText is in bytes.
const longestStockText = 320

var stockWords = lazyLexicon(func(l *lexicon[cue]) {
	for _, row := range stockTable {
		for c, phrases := range [...]string{
			InStock: row.in, OutOfStock: row.out, PreOrder: row.preOrder, BackOrder: row.backOrder, BuyButton: row.buy,
			NotifyMe: row.notify, cueAvailable: row.available, cueUnavailable: row.unavailable, cueCount: row.count,
			cueNot: row.not, cueNotAfter: row.notAfter, cueLater: row.later, cueFiller: row.filler, cueOther: row.other,
		} {
			l.add(phrases, cue(c))
		}
	}
})

// Stock reads what a short text says about stock: a phrase, a button's label, a schema.org or OpenGraph value, or a
// class name such as "out-of-stock". The first sentence that states something counts. A sentence that says both
// "in stock" and "sold out", a question, and a text of more than 320 bytes say nothing.
func Stock(text string) (state StockState, ok bool) {
	if len(text) > longestStockText {
		return 0, false
	}
	for i := skipSpace(text, 0); i < len(text); {
		var c clause
		i = c.read(text, i)
		switch s := c.state(); {
		case s == BuyButton || s == NotifyMe:
			state = max(state, s)
		case s != 0:
			return s, true
		}
	}
	return state, state != 0
}

// clause gathers the cues of one part of a sentence.
type clause struct {
	seen [cueOther + 1]bool
	// words counts the words that are no cue, and sinceNot those after the last negation.
	words, sinceNot int
	count           stockCount
	isAsked         bool
}

// stockCount is what a number, or the "No" of "In stock: No", says.
type stockCount uint8

const (
	countUnknown stockCount = iota
	countNone
	countSome
)

// read takes in the clause that starts at s[i] and returns the start of the next.
func (c *clause) read(s string, i int) int {
	words := stockWords()
	var count stockCount // of the number just before i
	for i < len(s) {
		r, next := at(s, i)
		if found, end, ok := words.match(s, i); ok {
			c.add(found, s, i, end, count)
			i = skipSpace(s, end)
			if found != cueFiller {
				count = countUnknown
			}
			continue
		}
		switch {
		case isDigit(r):
			count, i = stockCountAt(s, i)
			continue
		case isWordLetter(r):
			c.words++
			c.sinceNot++
			count = countUnknown
		case isLetter(r) && !isLetter(runeAt(s, next)) || isLetter(r) && i%4 == 0:
			c.words++ // a rough count for scripts without spaces
		case oneOf(r, ".,;!?|。、！？，؟•·") || isDash(r) && isSpace(runeAt(s, next)):
			c.isAsked = oneOf(r, "?？؟") && !c.readAnswer(s, next)
			return skipSpace(s, next)
		}
		i = nextToken(s, i)
	}
	return i
}

// stockCountAt reads the number at s[i], and returns the start of what follows it. A price is no count.
func stockCountAt(s string, i int) (stockCount, int) {
	n, ok := numeralAt(s, i)
	next := skipSpace(s, n.end)
	switch {
	case !ok || n.decimals > 0:
		return countUnknown, next
	case n.count == 1 && n.digits[0] == '0':
		return countNone, next
	}
	return countSome, next
}

// add records the cue s[start:end]. Count is that of a number just before it.
func (c *clause) add(found cue, s string, start, end int, count stockCount) {
	const negationReach = 3
	isNegated := c.seen[cueNot] && c.sinceNot <= negationReach
	switch found {
	case cueNot:
		c.sinceNot = 0
	case cueAvailable, cueUnavailable, cueCount:
		// As in "Payment plans available" and "Available Rewards".
		if c.words > 0 || found == cueAvailable && precedesNoun(s, end) {
			return
		}
	case cue(InStock):
		if isAdjective(s, start, end) {
			return
		}
	case cue(OutOfStock):
		if truth, ok := answerAt(s, skipOne(s, end, ":：")); ok && !truth || isNegated && c.sinceNot == 0 {
			c.seen[InStock] = true
			return
		}
	}
	if found == cue(InStock) || found == cueAvailable || found == cueCount {
		c.readCount(s, skipSpace(s, end), count)
	}
	if isNegated && (found == cueAvailable || found <= cue(BuyButton)) {
		found = cue(OutOfStock)
	}
	c.seen[found] = true
}

// isAdjective tells the heading "In-Stock Sofas" from a class name or a statement.
func isAdjective(s string, start, end int) bool {
	return s[start] < 'a' && strings.Contains(s[start:end], "-") && isWordLetter(runeAt(s, skipSpace(s, end)))
}

// precedesNoun reports whether a capitalised word that is no cue follows s[:i].
func precedesNoun(s string, i int) bool {
	i = skipSpace(s, i)
	return unicode.IsUpper(runeAt(s, i)) && stockWords().skip(s, i) == i
}

// readCount takes the count from after a cue, as in "Stock: 0", or else the one that came before it.
func (c *clause) readCount(s string, i int, count stockCount) {
	next := skipSpace(s, skipOne(s, i, ":：("))
	hasColon := oneOf(runeAt(s, i), ":：")
	if digitAt(s, next) && (count == countUnknown || hasColon) {
		count, _ = stockCountAt(s, next)
	}
	if count != countUnknown {
		c.count = count
	}
	if hasColon {
		c.readAnswer(s, next)
	}
}

func (c *clause) readAnswer(s string, i int) bool {
	truth, ok := answerAt(s, i)
	if ok && truth {
		c.count = countSome
	} else if ok {
		c.count = countNone
	}
	return ok
}

func (c *clause) state() StockState {
	const shortClause, longClause = 3, 14
	has := &c.seen
	isShort := c.words <= shortClause
	isCounted := has[cueCount] && c.count != countUnknown && isShort
	in := has[InStock] || has[cueAvailable] && (isShort || has[cueLater]) || isCounted
	out := has[OutOfStock] || has[cueUnavailable]
	switch {
	case c.isAsked || c.words > longClause:
		return 0
	case has[NotifyMe] && !out:
		return NotifyMe
	case has[cueOther] && !has[NotifyMe], out && has[InStock] && !has[cueLater] && !has[NotifyMe]:
		return 0
	case out:
		return OutOfStock
	case has[PreOrder]:
		return PreOrder
	case has[BackOrder]:
		return BackOrder
	case in && (c.count == countNone || has[cueLater] || has[cueNotAfter]):
		return OutOfStock
	case in:
		return InStock
	case has[BuyButton] && isShort:
		return BuyButton
	}
	return 0
}
