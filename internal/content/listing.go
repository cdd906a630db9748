package content

import "github.com/dowse/dowse/internal/lists"

// A listing says which of the page's lists each block stands in.
type listing struct {
	lists  []listFacts // from 1; the first is for blocks in none
	blocks []listed
}

type listFacts struct{ main, rows, share float32 }

type listed struct{ list, row int32 }

func (s *survey) listing() listing {
	const mostLists = 4
	found := lists.Find(s.layout.Page)
	found = found[:min(len(found), mostLists)]
	l := listing{make([]listFacts, mostLists+1), make([]listed, len(s.blocks))}
	for rank, list := range found {
		facts := &l.lists[rank+1]
		facts.main, facts.rows = flag(list.Main), float32(len(list.Rows))
		for row := range list.Rows {
			for _, part := range list.Parts(row) {
				n := s.nodeFor(part)
				if n == nil {
					continue
				}
				for i := n.extent.from; i < n.extent.to; i++ {
					if l.blocks[i].list == 0 {
						l.blocks[i] = listed{int32(rank + 1), int32(row)}
						facts.share += ratio(s.blocks[i].words, s.nodes[0].words)
					}
				}
			}
		}
	}
	return l
}

func (l *listing) appendRow(row []float32, block int) []float32 {
	at := l.blocks[block]
	own, best := &l.lists[at.list], &l.lists[1]
	return append(row, float32(at.list), own.main, own.rows, float32(at.row), own.share, best.share, best.main)
}
