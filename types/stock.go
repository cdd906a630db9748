package types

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

// Orderable reports whether an order can be placed. It is the state's value as a boolean.
func (s StockState) Orderable() bool {
	return s == InStock || s == PreOrder || s == BackOrder || s == BuyButton
}

// cue is the part that a phrase plays in a text about stock. The first ones are the states themselves.
type cue uint8

const (
	// cueAvailable and cueUnavailable speak of stock only in a short clause; a long one is about something else.
	cueAvailable cue = cue(NotifyMe) + 1 + iota
	cueUnavailable
	// cueCount says that there is stock if a number above zero stands beside it.
	cueCount
	cueNot      // negates a phrase that follows it
	cueNotAfter // negates a phrase that precedes it
	cueLater    // makes the clause a promise
	cueOther    // makes the clause a condition, a link, or about another thing
)

// longestStockText is in bytes.
const longestStockText = 320

var stockWords = lazyLexicon(func(l *lexicon[cue]) {
	for _, row := range stockTable {
		for c, phrases := range [...]string{
			InStock: row.in, OutOfStock: row.out, PreOrder: row.preOrder, BackOrder: row.backOrder, BuyButton: row.buy,
			NotifyMe: row.notify, cueAvailable: row.available, cueUnavailable: row.unavailable, cueCount: row.count,
			cueNot: row.not, cueNotAfter: row.notAfter, cueLater: row.later, cueOther: row.other,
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
	seen     [cueOther + 1]bool
	words    int // those that are no cue; in scripts without spaces, halves of a word
	sinceNot int
	hasCount bool
	isZero   bool
	isAsked  bool
}

// read takes in the clause that starts at s[i] and returns the start of the next.
func (c *clause) read(s string, i int) int {
	words := stockWords()
	for afterNumber := -1; i < len(s); {
		if found, end, ok := words.match(s, i); ok {
			i = c.add(found, s, skipSpace(s, end), afterNumber)
			afterNumber = -1
			continue
		}
		r, next := at(s, i)
		switch {
		case isDigit(r):
			n, _ := numeralAt(s, i)
			afterNumber = min(1, int(integerAt(s, i).value)+n.decimals)
			i = skipSpace(s, n.end)
			continue
		case isWordLetter(r):
			c.words += 2
			c.sinceNot++
		case isLetter(r):
			c.words++
		case oneOf(r, ".,;!?|。、！？，؟•·") || isDash(r) && isSpace(runeAt(s, next)):
			c.isAsked = oneOf(r, "?？؟") && !c.answer(s, next)
			return skipSpace(s, next)
		}
		if c.words > 4 {
			afterNumber = -1
		}
		i = nextToken(s, i)
	}
	return i
}

// add records a cue that ends at s[i]. Count is 0 or 1 after a number that is zero or not, and -1 after none.
func (c *clause) add(found cue, s string, i, count int) int {
	const negationReach = 3
	isNegated := c.seen[cueNot] && c.sinceNot <= negationReach
	switch found {
	case cueNot:
		c.sinceNot = 0
	case cue(InStock), cueAvailable, cueCount, cue(PreOrder), cue(BackOrder), cue(BuyButton):
		if n := integerAt(s, skipSpace(s, skipOne(s, i, ":：("))); n.digits > 0 && found != cue(BuyButton) && (count < 0 || runeAt(s, i) == ':') {
			count = min(1, n.value+markCount(s, n.end))
		}
		c.hasCount = c.hasCount || count >= 0 && found != cue(BuyButton)
		c.isZero = c.isZero || count == 0 && found != cue(BuyButton)
		if colon := skipOne(s, i, ":："); colon > i {
			c.answer(s, colon)
		}
		if isNegated && found != cueCount {
			if found == cueAvailable {
				found = cueUnavailable
			} else {
				found = cue(OutOfStock)
			}
		}
	case cue(OutOfStock):
		if truth, ok := answerAt(s, skipOne(s, i, ":：")); ok && !truth || isNegated && c.sinceNot == 0 {
			found = cue(InStock)
		}
	}
	c.seen[found] = true
	return i
}

// markCount is 1 where a number goes on after s[:i], as "0,5" does.
func markCount(s string, i int) int {
	if mark, _ := markAt(s, i); mark != 0 {
		return 1
	}
	return 0
}

// answer reads the "No" of "In stock: No" as a count.
func (c *clause) answer(s string, i int) bool {
	truth, ok := answerAt(s, i)
	if ok {
		c.hasCount, c.isZero = true, !truth
	}
	return ok
}

func (c *clause) state() StockState {
	const shortClause, longClause = 6, 28
	has := &c.seen
	isShort := c.words <= shortClause
	in := has[InStock] || has[cueAvailable] && (isShort || has[cueLater]) || has[cueCount] && c.hasCount && isShort
	out := has[OutOfStock] || has[cueUnavailable] && c.words <= 2*shortClause
	switch {
	case c.isAsked || c.words > longClause:
		return 0
	case has[NotifyMe] && !out:
		return NotifyMe
	case has[cueOther], out && has[InStock] && !has[cueLater] && !has[NotifyMe]:
		return 0
	case out:
		return OutOfStock
	case has[PreOrder]:
		return PreOrder
	case has[BackOrder]:
		return BackOrder
	case in && (c.isZero || has[cueLater] || has[cueNotAfter]):
		return OutOfStock
	case in:
		return InStock
	case has[BuyButton] && isShort:
		return BuyButton
	}
	return 0
}
