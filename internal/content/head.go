package content

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/page"
)

// readHead reads what the page says about itself.
func (s *surveyor) readHead() {
	p := s.layout.Page
	_, words := readWording(p.Title, nil, maxWords)
	s.title.add(words)
	for _, word := range words {
		s.tokens = append(s.tokens, asPage.join(word))
	}
	for _, e := range p.Elements {
		switch tag := e.Node.DataAtom; {
		case tag == atom.Meta:
			name := e.Attr("name") + e.Attr("property")
			s.tokens = append(s.tokens, asPage.withText(name))
			switch name {
			case "description", "og:description":
				_, words = readWording(e.Attr("content"), words[:0], 2*maxWords)
				s.summary.add(words)
			case "og:type", "generator":
				s.tokens = appendNames(s.tokens, asPage.with(1), e.Attr("content"))
			}
		case tag == atom.Script && e.Attr("type") == "application/ld+json":
			s.readTypes(page.RawText(e.Node))
			s.readDescriptions(page.RawText(e.Node))
		}
	}
	for _, class := range p.Body.Classes[:min(len(p.Body.Classes), maxClasses)] {
		s.tokens = appendNames(s.tokens, asPage.with(2), class)
	}
	if p.Base != nil {
		s.tokens = appendNames(s.tokens, asPage.with(3), p.Base.Path)
		s.tokens = appendNames(s.tokens, asPage.with(3), p.Base.Host[:max(strings.IndexByte(p.Base.Host, '.'), 0)])
		hyphens, slashes := strings.Count(p.Base.Path, "-"), strings.Count(p.Base.Path, "/")
		s.tokens = append(s.tokens, asPage.with(4).with(byte(hyphens/2)), asPage.with(5).with(byte(slashes)))
	}
	s.about = span{0, int32(len(s.tokens))}
}

func (s *surveyor) readTypes(data string) {
	for range 12 {
		var found bool
		_, data, found = strings.Cut(data, `"@type"`)
		if !found {
			return
		}
		name, _, _ := strings.Cut(strings.TrimLeft(data, ": \n\t[\""), `"`)
		s.tokens = appendNames(s.tokens, asPage.with(6), name)
	}
}

func (s *surveyor) readDescriptions(data string) {
	const maxLength = 1500
	for range 4 {
		var found bool
		_, data, found = strings.Cut(data, `"description"`)
		if !found {
			return
		}
		text, _, _ := strings.Cut(data[:min(len(data), maxLength)], `",`)
		_, words := readWording(text, nil, maxLength)
		s.data.add(pairUp(nil, words))
	}
}

func pairUp(pairs, words []token) []token {
	for i := 1; i < len(words); i++ {
		pairs = append(pairs, words[i-1].join(words[i]))
	}
	return pairs
}
