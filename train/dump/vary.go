package main

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/train/internal/upset"
	"github.com/dowse/dowse/types"
)

// paraphrases are other ways to ask what the suites always ask alike.
var paraphrases = map[string][]string{
	"the current price": {
		"price", "the price", "how much it costs", "what the product costs now", "the selling price",
		"the price of the product", "the asking price", "asking price", "the purchase price", "the price tag",
		"the going price", "the advertised price", "the listed amount", "cost", "what I would pay",
		"how much they want for it", "what the shop charges", "amount to pay", "the checkout price", "today's price",
		"the sticker price", "Kaufpreis", "was es kostet", "prix de vente", "combien ça coûte", "precio",
		"cuánto cuesta", "prezzo", "preço", "цена", "価格", "售价", "가격",
	},
	"whether the product is in stock": {
		"available", "in stock", "whether it can be ordered now", "is it available", "availability",
		"can it be bought right now", "is it on hand", "do they have it", "is it ready to ship", "lieferbar",
		"est-il disponible", "hay existencias", "в наличии", "在庫あり", "是否有货",
	},
	"the shop's SKU or product number": {
		"sku", "the article number", "the product code", "the item number", "the shop's reference",
		"catalogue number", "stock code", "the shop's own ID for it", "Artikelnummer", "référence",
		"código del producto", "артикул", "商品番号", "货号",
	},
	"the headline": {
		"title", "the title", "the title of the article", "the page's title", "the name of the post",
		"what the piece is called", "the story's heading", "name of the story", "main heading", "Überschrift",
		"titre de l'article", "titular", "заголовок", "見出し", "标题",
	},
	"the author's name": {
		"author", "who wrote the article", "the writer", "who wrote it", "the journalist", "byline",
		"who is behind the piece", "the reporter", "who penned it", "Verfasser", "qui l'a écrit",
		"autor del artículo", "автор", "著者", "作者",
	},
	"the date it was published": {
		"date", "the publication date", "when it was posted", "published", "when it came out",
		"the day it went online", "date of the story", "when it appeared", "Erscheinungsdatum", "date de parution",
		"fecha de publicación", "дата публикации", "公開日", "发布日期",
	},
	"the name of the dish": {
		"title", "the recipe's name", "name", "what is being cooked", "what the meal is called", "Name des Gerichts",
		"nom du plat",
	},
	"the total time it takes": {
		"total time", "how long it takes", "how long the recipe takes in all", "time from start to finish",
		"Gesamtdauer", "durée totale",
	},
	"each ingredient": {
		"ingredients", "the list of ingredients", "all the ingredients", "what goes into it", "the shopping list",
		"Zutaten", "ingrédients",
	},
}

// removeOneIn is how often an answer of each type is taken off its page.
var removeOneIn = map[types.Kind]int{types.Money: 2, types.Duration: 1, types.Boolean: 2, types.Text: 8}

// vary asks a labelled question again in other words, without the page's
// JSON-LD, and with its answer taken off the page.
func (t *teacher) vary(q question, right []*candidates.Mention) {
	q.made, q.weight = true, q.weight/3
	turns := 2
	if q.suite == "articles" || q.suite == "drift" {
		turns = t.random.IntN(2)
	}
	for turn := 0; turn < turns && paraphrases[q.Ask] != nil; turn++ {
		reworded := q
		reworded.Ask = pick(t.random, paraphrases[q.Ask]...)
		reworded.hideData = len(right) > 0 && t.random.IntN(2) == 0
		t.ask(t.survey, reworded)
	}
	if len(right) == 0 || q.Many {
		return
	}
	if q.Kind == types.Boolean {
		t.askSoldOut(q, right)
	}
	if (q.suite != "labels" || t.random.IntN(3) == 0) && t.random.IntN(cmp.Or(removeOneIn[q.Kind], 4)) == 0 {
		removed := q
		removed.accepted = nil
		if q.Kind != types.Duration {
			removed.weight *= 0.6
		}
		removed.Omit = func(m *candidates.Mention) bool {
			isSame := func(r *candidates.Mention) bool { return r.Key == m.Key || r.Overlaps(m) }
			return slices.ContainsFunc(right, isSame)
		}
		t.ask(t.survey, removed)
	}
	if q.Ask == "the current price" {
		t.askFormerPrice(q, right)
		t.askOfShell(q, right)
		t.askRepriced(q, right)
	}
}

// askRepriced asks for the price again after a sale has started, or another amount has come near it.
func (t *teacher) askRepriced(q question, right []*candidates.Mention) {
	f := &finding{Field: &read.Field{Type: q.Kind}, offer: t.survey.Offer(q.Want), key: right[0].ValueKey(), own: right}
	at := slices.IndexFunc(right, func(m *candidates.Mention) bool {
		return m.Shown() && t.survey.NearSubject(m) && len(m.Element.Text) < len(m.Text)+3
	})
	if at < 0 {
		return
	}
	f.reading = locator.Reading{Text: right[at].Text, Node: right[at].Element.Node}
	for range 3 {
		u := upset.Of(t.survey.Page, t.random)
		how, keys := reprice(u, f)
		source, err := u.Result()
		if err != nil || how == "kept" || how == "unshown" {
			continue
		}
		p, err := source.Parse()
		if err != nil {
			continue
		}
		survey := candidates.New(p, candidates.Options{})
		q.accepted = nil
		for _, m := range survey.Offer(q.Want).Mentions {
			if slices.Contains(keys, m.ValueKey()) || len(keys) == 0 && m.ValueKey() == f.key {
				q.accepted = []any{m.Value.Amount.String()}
			}
		}
		if len(q.accepted) == len(keys) {
			t.ask(survey, q)
		}
	}
}

// askOfShell takes every amount out of the text, as on a page whose scripts draw the price from its JSON-LD.
func (t *teacher) askOfShell(q question, right []*candidates.Mention) {
	if slices.ContainsFunc(right, func(m *candidates.Mention) bool { return m.Source == candidates.LinkedData }) {
		q.Omit = func(m *candidates.Mention) bool { return m.Source != candidates.LinkedData }
		t.ask(t.survey, q)
		q.Omit = func(m *candidates.Mention) bool { return m.Source == candidates.Text }
		t.ask(t.survey, q)
	}
}

// askFormerPrice takes a higher, struck-out amount beside the price as the one before the discount.
func (t *teacher) askFormerPrice(q question, right []*candidates.Mention) {
	q.accepted = nil
	crowded := false
	for _, m := range t.survey.Offer(q.Want).Mentions {
		isBeside := func(price *candidates.Mention) bool { return price.Shown() && areNear(price.Element, m.Element) }
		if !m.Shown() || !m.Value.Amount.GreaterThan(right[0].Value.Amount) || !slices.ContainsFunc(right, isBeside) {
			continue
		}
		crowded = true
		if m.Element.Struck || formerName.MatchString(m.Element.Attr("class")+" "+m.Element.Parent.Attr("class")) {
			q.accepted = append(q.accepted, m.Value.Amount.String())
		}
	}
	if q.accepted != nil || !crowded && t.random.IntN(2) == 0 {
		q.Ask = pick(t.random, "the price before the discount", "the old price", "the original price",
			"the list price", "the previous price")
		t.ask(t.survey, q)
	}
}

var formerName = regexp.MustCompile(`(?i)old|was|compare|rrp|msrp|strike|original|before|list-?price`)

// askSoldOut rewrites a page that says "in stock" to say the opposite, since few real ones do.
func (t *teacher) askSoldOut(q question, right []*candidates.Mention) {
	body, stated := string(t.body), false
	for _, m := range right {
		state, _ := types.Stock(m.Text)
		saysInStock := m.Shown() && state == types.InStock && len(m.Text) < 40
		if saysInStock && strings.Contains(body, m.Text) && t.survey.NearSubject(m) {
			notice := pick(t.random, "Out of stock", "Sold out", "Currently unavailable")
			body, stated = strings.ReplaceAll(body, m.Text, notice), true
		}
	}
	if !stated {
		return
	}
	// Some sites leave their structured data stale.
	if t.random.IntN(4) > 0 {
		body = strings.NewReplacer("InStock", "OutOfStock", "instock", "outofstock",
			`"available":true`, `"available":false`).Replace(body)
	}
	if p, err := t.parse([]byte(body)); err == nil {
		q.accepted = []any{false}
		t.ask(candidates.New(p, candidates.Options{}), q)
	}
}
