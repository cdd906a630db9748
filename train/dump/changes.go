package main

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/train/internal/upset"
	"github.com/dowse/dowse/types"
)

func keyOf(values ...types.Value) uint64 {
	readings := make([]locator.Reading, len(values))
	for i, value := range values {
		readings[i].Value = value
	}
	return evidence.KeyOfReadings(readings)
}

// changeMarkup redesigns a page, and says how.
func changeMarkup(u *upset.Page) string {
	how := pick(u.Random, "rebuilt", "rebuilt", "rebuilt", "restyled", "rearranged", "redesigned")
	if how == "redesigned" {
		u.AddLines()
	}
	if how == "rearranged" || how == "redesigned" {
		u.Rearrange()
	}
	if how == "restyled" || how != "rebuilt" && u.Random.IntN(2) == 0 {
		u.Restyle()
	} else {
		u.Rebuild()
	}
	return how
}

// changeValue changes what a page says of a field. It says how, and gives the key of the right value, if there is one.
func changeValue(u *upset.Page, f *finding) (how string, right []uint64) {
	shown := f.shown()
	switch roll := u.Random.IntN(10); {
	case f.Type == types.Boolean && roll < 7 && f.own[0].Value.Bool && f.offer.Locale.Stock != 0 && len(shown) > 0:
		return sellOut(u, f, shown), []uint64{keyOf(types.Value{Kind: types.Boolean})}
	case (roll == 0 || roll == 4 && f.Type != types.Money) && f.Type != types.Boolean && relabel(u, f):
		return "relabelled", []uint64{f.key}
	case roll < 3 || f.Type == types.Boolean:
		return "kept", []uint64{f.key}
	case f.Type == types.Money && roll < 8 && len(shown) > 0 && f.Example == "" && f.IsShown():
		return reprice(u, f)
	case f.Type != types.Money && roll < 5:
		return "kept", []uint64{f.key}
	}
	return remove(u, f), nil
}

// relabel rewords the label before a value, if it has one: with a word more, or in the words of the ask.
func relabel(u *upset.Page, f *finding) bool {
	const longest = 30
	label, _ := locator.LabelOf(f.reading.Node, 3)
	isLabel := len(label) > 2 && len(label) <= longest && !strings.ContainsAny(label, "0123456789")
	if !f.IsShown() || f.Example != "" || !isLabel {
		return false
	}
	asked := strings.TrimPrefix(f.Ask, "the ")
	reworded := pick(u.Random, asked, asked, "Full "+label, "Listed "+label, label+" info")
	if len(reworded) > longest || strings.EqualFold(reworded, label) {
		return false
	}
	u.Replace(func(text string) string {
		if locator.Fold(strings.TrimSpace(text)) != locator.Fold(label) {
			return text
		}
		return strings.Replace(text, label, reworded, 1)
	})
	return true
}

// remove takes a value off the page: its text alone, its element, or its whole line with the label.
func remove(u *upset.Page, f *finding) string {
	how := pick(u.Random, "erased", "erased", "removed", "removed with label", "removed with label", "placeholder")
	for _, own := range f.own {
		for _, m := range append([]*candidates.Mention{own}, own.Members...) {
			e := m.Element
			if m.Source != candidates.Text || how == "erased" || len(e.Text) > len(m.Text)+30 {
				continue
			}
			for how == "removed with label" && e.Depth > 2 && len(e.Parent.Text) < len(m.Text)+30 {
				e = e.Parent
			}
			if how == "placeholder" && m == own {
				u.SetText(e, pick(u.Random, "–", "None", "Not set", "No "+f.Name, "TBA"))
			} else if m.Element != own.Element || how != "placeholder" {
				u.Remove(e)
			}
		}
	}
	erase(u, f)
	return how
}

func erase(u *upset.Page, f *finding) {
	if f.Type == types.Money && !f.Many {
		u.EraseAmount(f.own[0].Value.Amount)
		return
	}
	var pairs []string
	for _, own := range f.own {
		for _, m := range append([]*candidates.Mention{own}, own.Members...) {
			if len(m.Text) > 3 {
				pairs = append(pairs, m.Text, "")
			} else if m.Source == candidates.Text {
				u.SetText(m.Element, strings.Replace(m.Element.Text, m.Text, "", 1))
			}
		}
	}
	u.Replace(strings.NewReplacer(pairs...).Replace)
}

// sellOut says that a product is out of stock, as shops do: some keep the button, and some their data.
func sellOut(u *upset.Page, f *finding, shown []*candidates.Mention) string {
	notice := pick(u.Random, "Out of stock", "Sold out", "Currently unavailable", "Ausverkauft", "Agotado",
		"Rupture de stock", "Notify me when available")
	button, stated := pick(u.Random, "kept", "removed", "disabled", "renamed"), false
	for _, m := range shown {
		state, _ := types.Stock(m.Text)
		switch {
		case len(m.Element.Text) > 80:
		case state != types.BuyButton || button == "renamed":
			u.SetText(m.Element, notice)
			stated = stated || f.offer.NearSubject(m)
		case button == "disabled":
			u.SetAttr(m.Element, "disabled", "")
		}
	}
	if !stated {
		at := slices.IndexFunc(shown, f.offer.NearSubject)
		e := shown[max(at, 0)].Element
		for e.Node.Data == "span" {
			e = e.Parent
		}
		u.Surround(e, `<p class="`+pick(u.Random, "notice", "stock", "availability", "msg")+`">`+notice+"</p>", "")
	}
	for _, m := range shown {
		if state, _ := types.Stock(m.Text); state == types.BuyButton && button == "removed" {
			u.Remove(m.Element)
		}
	}
	data := pick(u.Random, "fresh", "fresh", "stale")
	if data == "fresh" {
		u.Replace(strings.NewReplacer("InStock", "OutOfStock", "instock", "outofstock", `"in stock"`, `"out of stock"`,
			`"available":true`, `"available":false`).Replace)
	}
	return "sold out, button " + button + ", data " + data
}
