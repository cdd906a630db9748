package types

// A StockQuestion is what a boolean field asks about stock. The zero value is that of any other yes or no.
type StockQuestion uint8

// The questions. A pre-order or a back order can be ordered, but is not on hand.
const (
	CanBeOrdered StockQuestion = iota + 1
	IsOnHand
)

var orderWords = wordSet("order*|preorder*|backorder*|buy*|bought|purchas*|availab*|for sale|bestell*|kauf*|" +
	"verfügbar*|command*|achet*|dispon*|pedir|compr*|ordin*|bestel*|zamów*|заказ*|купить|注文|購入|订购|购买|주문|구매")

// StockQuestionOf reads an ask such as "whether it is in stock".
func StockQuestionOf(ask string) (question StockQuestion) {
	for i := 0; i < len(ask); i = nextToken(ask, i) {
		if _, _, found := orderWords().match(ask, i); found {
			return CanBeOrdered
		}
		switch c, _, _ := stockWords().match(ask, i); c {
		case cue(InStock), cueCount:
			question = IsOnHand
		case cueAvailable:
			return CanBeOrdered
		}
	}
	return question
}

// answer gives a state as a boolean.
func (q StockQuestion) answer(state StockState) bool {
	return state.Orderable() && (q != IsOnHand || !state.Awaited())
}
