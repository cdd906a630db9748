package structured

import "strings"

const memberRole = "member"

// roleOf returns what a schema.org property says of its object's price, in a word that an ask would use.
func roleOf(key, value string) string {
	if key == "validForMemberTier" {
		return memberRole
	}
	if key != "priceType" && key != "priceComponentType" {
		return ""
	}
	switch value[strings.LastIndexAny(value, "/:")+1:] {
	case "StrikethroughPrice", "ListPrice", "MSRP", "SRP", "RegularPrice":
		return "former"
	case "InvoicePrice", "MinimumAdvertisedPrice":
		return "invoice"
	case "Installment":
		return "instalment"
	case "Downpayment":
		return "deposit"
	case "ActivationFee", "CleaningFee", "DistanceFee":
		return "setup"
	}
	return ""
}

// Name returns the leaf's key as it should be understood.
func (l *Leaf) Name() string {
	switch {
	case l.In.Role != "":
		return l.In.Role + " " + l.Key
	case l.Key == "lowPrice" && l.In.Type == "AggregateOffer":
		return "price" // it is what the product can be had for
	}
	return l.Key
}

// nameLinkedOffers gives an offer that a product links by "@id" the product's name.
func nameLinkedOffers(named []*Object) {
	products := map[string]string{}
	for _, o := range named {
		if o.Key != "offers" || o.Parent == nil {
			continue
		}
		product := o.Parent
		if product.Array {
			product = product.Parent
		}
		products[o.id] = product.Name
	}
	for _, o := range named {
		if o.Name == "" && o.Key != "offers" {
			o.Name = products[o.id]
		}
	}
}
