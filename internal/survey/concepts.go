package survey

import (
	"sync"

	"github.com/dowse/dowse/internal/lang"
)

// Concepts are those of the lexicon that the code itself reasons about.
type Concepts struct {
	Related, Carousel, Navigation, Breadcrumb, Footer, Header, Sidebar, Overlay, Cart, Comments lang.Concepts
	Main, Meta, Bio, buy, Price, Former, Current, Sale, Selling, Saving, Total, OtherAmount     lang.Concepts
	Stock, StockWords, Published, Updated, Year, First, Last, Latest, Minimum, Maximum          lang.Concepts
	Title, Selected, Image, Count, Rating, Parts, PlainHeads, Common, Demanding                 lang.Concepts
	Subjects, Modifiers, Attributes                                                             lang.Concepts
}

// Known returns the shared concepts, which must not be changed.
var Known = sync.OnceValue(func() *Concepts {
	n := lang.Named
	return &Concepts{
		Related: n("related"), Carousel: n("carousel"), Navigation: n("navigation"), Breadcrumb: n("breadcrumb"),
		Footer: n("footer"), Header: n("header"), Sidebar: n("sidebar"), Overlay: n("overlay"), Cart: n("cart"),
		Comments: n("comments replies reviews"), Main: n("main"), Meta: n("meta"), Bio: n("bio"), buy: n("buy"),

		Price: n("price fee rent salary"), Former: n("former previous"), Current: n("current sale including"),
		Sale: n("sale"), Selling: n("current sale"), Saving: n("saving"), Total: n("total"),
		OtherAmount: n(`saving shipping instalment monthly unit excluding cart loyalty subscription renewal
			deposit setup coupon used bundle trade`),

		Stock: n("stock buy"), StockWords: n("stock"), Published: n("published start"), Updated: n("updated"),
		Year: n("year"), First: n("first latest start"), Last: n("last"), Latest: n("latest last"),
		Minimum: n("minimum"), Maximum: n("maximum"), Title: n("title"), Selected: n("selected"),
		Image: n("image logo"), Count: n("count"), Rating: n("rating"), Parts: n("prep cook rest"),

		PlainHeads: n("price fee title date time count link stock image"),
		Common:     n("price stock buy sku id title author date published time ingredient"),
		Demanding:  n("unit shipping deposit setup loyalty student coupon used"),
		Subjects:   lang.WithRole(lang.Subject),
		Modifiers:  lang.WithRole(lang.Modifier),
		Attributes: lang.WithRole(lang.Attribute),
	}
})
