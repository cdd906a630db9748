package types

import (
	"strings"
	"testing"
)

var stockExamples = map[StockState][]string{
	InStock: {
		"In stock", "In stock, ready to send", "Only 3 left", "5 available", "Stock: 12", "Availability: In Stock",
		"Available", "Almost sold out", "Not sold out", "In stock: Yes", "In stock? Yes", "https://schema.org/InStock",
		"instock", "stock in-stock", "3 Stück an Lager", "Sofort lieferbar", "Op voorraad", "Produkt dostępny",
		"Есть в наличии", "ΔΙΑΘΕΣΙΜΟ", "在庫あり", "残り3点", "재고 있음", "มีสินค้า", "متوفر", "موجود", "Stokta var", "Còn hàng",
		"Skladem > 5 ks", "Hay existencias", "In stock Add to cart",
	},
	OutOfStock: {
		"Out of stock", "SOLD OUT", "Sold out. Notify me when available", "Out of stock - email me when it is in stock",
		"0 in stock", "Stock: 0", "In stock: No", "Not currently in stock", "This item is not available",
		"Currently unavailable.", "Back in stock soon", "http://schema.org/OutOfStock", "oos", "out_of_stock",
		"product-out-of-stock", "Nicht mehr lieferbar", "Derzeit nicht verfügbar",
		"Cet article n’est plus disponible. Voir les canapés en stock", "Volverá a estar disponible", "No disponible",
		"Volverá a estar en stock dentro de unas semanas.", "Produkt niedostępny", "Niet op voorraad",
		"Non disponibile", "Нет в наличии", "Немає в наявності", "Není skladem", "Nincs raktáron", "Stokta yok",
		"Ikke på lager", "Ei varastossa", "Μη διαθέσιμο", "在庫なし", "没有货", "품절되었습니다", "ไม่มีสินค้า", "غير متوفر",
		"ناموجود", "موجود نیست", "אזל מהמלאי", "स्टॉक में नहीं है", "Stok habis",
	},
	PreOrder:  {"Pre-order now", "Available for pre-order", "https://schema.org/PreOrder", "Vorbestellen", "予約受付中"},
	BackOrder: {"Available on backorder", "Disponible sur commande", "Под заказ"},
	BuyButton: {"Add to cart", "Add to Cart - $110", "In den Warenkorb", "In winkelmandje", "カートに入れる"},
	NotifyMe: {"Notify me when back in stock", "Avísame cuando esté disponible", "Powiadom o dostępności",
		"再入荷のお知らせを受け取る"},
	0: {
		"", "Birkenstock", "Availability", "Check availability", "Payment plans available", "Chat is unavailable",
		"Image not available", "Available in three colours", "In-Stock Sofas", "Available Rewards", "Is it in stock?",
		"In stock Sold out", "Voir les canapés en stock", "1 day left", "We will call if an item is out of stock",
		"Goose", strings.Repeat("In stock. ", 40),
	},
}

func TestStock(t *testing.T) {
	for want, texts := range stockExamples {
		for _, text := range texts {
			if got, ok := Stock(text); got != want || ok != (want != 0) {
				t.Errorf("Stock(%q) = %v, %v, want %v", text, got, ok, want)
			}
		}
	}
}

// A phrase that another language had taken for a different cue would be silently lost.
func TestEveryStockPhraseIsItsState(t *testing.T) {
	for _, row := range stockTable {
		for want, phrases := range map[StockState]string{
			InStock: row.in + "|" + row.available, OutOfStock: row.out + "|" + row.unavailable,
			PreOrder: row.preOrder, BackOrder: row.backOrder, BuyButton: row.buy, NotifyMe: row.notify,
		} {
			for phrase := range strings.SplitSeq(strings.ReplaceAll(phrases, "*", ""), "|") {
				if got, _ := Stock(phrase); phrase != "" && got != want {
					t.Errorf("Stock(%q) = %v, want %v", phrase, got, want)
				}
			}
		}
	}
}

var booleanExamples = []example{
	{"", "Yes", "true"}, {"", " TRUE ", "true"}, {"", "✔️", "true"}, {"", "✓ Included", "true"}, {"", "1", "true"},
	{"", "Yes, two of them", "true"}, {"", "HEPA filter: Yes", "true"}, {"", "Add to cart", "true"},
	{"", "Pre-order", "true"}, {"", "No", "false"}, {"", "Not included", "false"},
	{"", "No (sold separately)", "false"}, {"", "✗", "false"}, {"", "0", "false"}, {"", "Nein", "false"},
	{"", "非対応", "false"}, {"", "Notify me", "false"}, {"", "Wall mount: not available", "false"},
	{"", "No fees", invalid}, {"", "No. 5", invalid}, {"", "Nothing", invalid}, {"", "✓ No", invalid},
	{"", "2", invalid}, {"", "", invalid},
}

func TestParseBoolean(t *testing.T) {
	checkExamples(t, Boolean, booleanExamples)
	checkSlices(t, Boolean, []example{{"", " In stock ", "In stock"}, {"", "1", ""}})
}
