package content

import "github.com/dowse/dowse/page"

// Main returns the page's blocks and, for each, whether it is main content.
func Main(p *page.Page) (*Layout, []bool) {
	l := Split(p)
	keep := make([]bool, len(l.Blocks))
	for i := range l.Blocks {
		keep[i] = !l.Blocks[i].Hidden()
	}
	return l, keep
}
