package markdown

import (
	"github.com/dowse/dowse/internal/content"
	"github.com/dowse/dowse/internal/regions"
	"github.com/dowse/dowse/page"
)

// Whole returns all the text of a [page.Fragment] as markdown, and asks no model. It leaves
// out only the buttons, menus, dialogs and adverts that the markup declares.
func Whole(fragment *page.Page) (string, error) {
	const furniture = regions.Button | regions.Navigation | regions.Menu | regions.Dialog
	layout, places := content.Split(fragment), regions.Of(fragment)
	foreign := make([]bool, len(fragment.Elements))
	for _, e := range fragment.Subtree(fragment.Body)[1:] {
		isFurniture := places.Own(e).Has(furniture) || places.Named(e).Has(regions.Advert)
		foreign[e.Index] = foreign[e.Parent.Index] || isFurniture && 2*len(e.Text) < len(fragment.Text)
	}
	keep := layout.Shown()
	for i, block := range layout.Blocks {
		// The title of a folded answer is a button too.
		keep[i] = keep[i] && (!foreign[block.Element.Index] || block.HeadingLevel() > 0)
	}
	return write(layout, keep, false)
}
