package lists

import (
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/page"
)

// adoptStrays adds the rows that formed no run with the others: the last of a
// grid, alone in its container, or a first one that is set apart.
func (s *survey) adoptStrays(l List) []*page.Element {
	typical := l.Rows[len(l.Rows)/2]
	around := l.Rows[0].Parent.CommonAncestor(l.Rows[len(l.Rows)-1].Parent)
	if around == typical.Parent && around.Parent != nil {
		around = around.Parent
	}
	rows, next := slices.Clip(l.Rows), 0
	for i := around.Index + 1; i <= around.Last; i++ {
		e := s.page.Elements[i]
		switch {
		case next < len(l.Rows) && e == l.Rows[next]:
			_, i = l.Extent(next)
			next++
		case next < len(l.Rows) && e.Contains(l.Rows[next]):
		case e.Node.Data == typical.Node.Data && s.mayBeRow(e) && e.Last-e.Index >= 2 && s.continues(typical, e):
			rows, i = append(rows, e), e.Last
		case s.isVariant(e, l, next):
			rows, i = append(rows, e), e.Last
		}
	}
	return outermost(rows, l.Span)
}

// dropIntruders removes adverts, and the banners and headings that stand among
// rows which otherwise all lead somewhere.
func (s *survey) dropIntruders(r rating) []*page.Element {
	kept := make([]*page.Element, 0, len(r.Rows))
	for i, row := range r.Rows {
		links := slices.ContainsFunc(r.Parts(i), func(e *page.Element) bool { return s.of(e).links > 0 })
		banner := r.led >= 0.8 && !links && !r.tabular && s.of(row).prices == 0
		if !banner && s.zoneOfNames(row)&inAdvert == 0 && !s.isAdvert(row) {
			kept = append(kept, row)
		}
	}
	if 2*len(kept) <= len(r.Rows) {
		return r.Rows
	}
	return kept
}

// isAdvert reports whether a label marks the row as paid for.
func (s *survey) isAdvert(row *page.Element) bool {
	if row.Node.DataAtom == atom.Tr {
		return false // a cell that says "Sponsored" is data
	}
	for _, e := range s.page.Subtree(row)[1:] {
		if len(e.Children) > 0 || e.Hidden && !row.Hidden {
			continue
		}
		switch e.Text {
		case "Ad", "Sponsored", "SPONSORED", "Advertisement", "ADVERTISEMENT", "Promoted", "Anzeige", "Gesponsert",
			"Sponsorisé", "Publicité", "Patrocinado", "Publicidad", "Sponsorizzato", "Gesponsord", "Sponsorowane",
			"Реклама", "广告", "広告", "スポンサー", "광고":
			return true
		}
	}
	return false
}

// Header returns the row that heads the columns of a data table, or nil when
// the list is none.
func (l List) Header() *page.Element {
	first := l.Rows[0]
	if first.Node.DataAtom != atom.Tr || len(l.Rows[len(l.Rows)/2].Children) < 2 || first.Parent.Parent == nil {
		return nil
	}
	const reach = 8 // rows from the top of the table
	var header *page.Element
	seen := 0
	for _, section := range first.Parent.Parent.Children[:min(first.Parent.Position+1, reach)] {
		for _, row := range section.Children {
			seen++
			if seen > reach || row.Index >= first.Index {
				return header
			}
			inHead := section.Node.DataAtom == atom.Thead
			if inHead && len(row.Children) > 1 && strings.TrimSpace(row.Text) != "" || IsHeaderRow(row) {
				header = row
			} else if header != nil && !inHead {
				return header
			}
		}
	}
	return header
}

// IsHeaderRow reports whether e is a table row of headings, with at most an empty corner.
func IsHeaderRow(e *page.Element) bool {
	holdsData := func(cell *page.Element) bool { return cell.Node.DataAtom == atom.Td && cell.Text != "" }
	return e.Node.DataAtom == atom.Tr && len(e.Children) > 1 && e.Text != "" &&
		!slices.ContainsFunc(e.Children, holdsData)
}
