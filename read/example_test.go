package read_test

import (
	"context"
	"fmt"
	"log"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/types"
)

func ExampleReader_Read() {
	const markup = `<h1>Steel kettle</h1><p><s>£40.00</s> <b class="price">£32.00</b></p>` +
		`<button>Add to basket</button>`
	source, err := page.FromHTML(markup, "")
	if err != nil {
		log.Fatal(err)
	}
	want := &read.Want{Fields: []read.Field{{Name: "price", Type: types.Money, Ask: "the current price"}}}
	var reader read.Reader
	found, err := reader.Read(context.Background(), want, read.Options{}, source)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(found.Selectors["price"], found.Typed["price"])
	// Output: .price 32.00 GBP
}
