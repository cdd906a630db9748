package content

import (
	"strings"
	"sync"
)

// subjects holds a bit for each of subjectNames that a line speaks of. The training
// pages are too few to teach the lexicon every way to head a page's reviews or its delivery terms.
type subjects uint16

var subjectNames = [...]string{
	"related", "reviews", "comments", "signup", "author", "delivery", "details", "questions", "notes", "shopping",
}

// related is the first of the subjects.
const related subjects = 1

// The first of the subjects usually follow the content.
const closingSubjects = 5

// subjectPhrases have one or two words each, in the order of subjectNames.
var subjectPhrases = [len(subjectNames)]string{
	`related, similar, also like, also love, also bought, also viewed, also need, also enjoy, also read, may also,
	might also, might like, may like, recently viewed, bought together, pairs well, goes well, the look, more from,
	more like, read next, this next, up next, keep reading, continue reading, recommended, trending, most popular,
	most read, popular posts, popular articles, recent posts, recent articles, latest posts, latest articles,
	latest news, more articles, more stories, more posts, explore more, discover more, sponsored, best sellers,
	bestsellers, compare with, other products, people also, customers also, ähnliche, auch gefallen, kauften auch,
	similaires, aimerez aussi, relacionados, correlati, gerelateerde, podobne, похожие, 関連, 相关`,
	`reviews, ratings, testimonials, feedback, customers say, clients say, customers are, clients are, are saying,
	a review, bewertungen, rezensionen, avis, opiniones, reseñas, recensioni, beoordelingen, opinie, отзывы`,
	`comments, comment, replies, a reply, responses, thoughts on, kommentare, commentaires, comentarios, commenti,
	комментарии, 评论`,
	`newsletter, subscribe, sign up, your inbox, mailing list, stay in, stay up, stay connected, follow us, join our,
	share this, in touch, contact us, get started, ready to, free trial, a demo, a quote, abonnieren, suscríbete`,
	`the author, the authors, written by, author, contributor, posted by, reviewed by, the team, our team, autor`,
	`shipping, delivery, returns, return policy, payment, payments, warranty, guarantee, financing, seller, pickup,
	versand, lieferung, livraison, envío, spedizione, verzending, dostawa, доставка`,
	`description, details, specifications, specification, specs, specifics, features, overview, highlights,
	this item, this product, ingredients, materials, dimensions, the box, included, to use, beschreibung, descripción,
	descrizione, beschrijving, caractéristiques, opis, описание`,
	`faq, faqs, frequently asked, questions, häufige fragen, preguntas`,
	`references, sources, footnotes, disclaimer, disclaimers, disclosure, legal, terms, copyright, privacy, cookies,
	of contents, this page, this article`,
	`cart, basket, to bag, your bag, checkout, quantity, wishlist, filter, filters, sort, sort by, size guide,
	size chart, select, notify me, warenkorb, panier, carrito`,
}

var subjectOf = sync.OnceValue(func() map[token]subjects {
	known := map[token]subjects{}
	for subject, phrases := range subjectPhrases {
		for phrase := range strings.SplitSeq(phrases, ",") {
			_, words := readWording(phrase, nil, 2)
			if len(words) == 2 {
				words = pairUp(nil, words)
			}
			known[words[0]] |= 1 << subject
		}
	}
	return known
})

// subjectsIn finds none in a sentence, which mentions things in passing.
func subjectsIn(words, pairs []token) (found subjects) {
	const longest = 8
	if len(words) > longest {
		return 0
	}
	known := subjectOf()
	for _, tokens := range [...][]token{words, pairs} {
		for _, t := range tokens {
			found |= known[t]
		}
	}
	return found
}

func (s subjects) appendFlags(row []float32, count int) []float32 {
	for subject := range count {
		row = append(row, float32(s>>subject&1))
	}
	return row
}
