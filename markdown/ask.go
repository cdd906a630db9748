package markdown

import (
	"strings"

	"github.com/dowse/dowse/markdown/content"
	"github.com/dowse/dowse/page"
)

// An Answer is the block of the page that answers a question.
type Answer struct {
	Found    bool   `json:"found"`
	Text     string `json:"answer,omitempty"` // word for word
	Selector string `json:"selector,omitempty"`
	Heading  string `json:"heading,omitempty"` // of the section that it stands in
}

// Ask returns the block that answers the question, or an answer that is not Found.
func Ask(p *page.Page, question string) (Answer, error) {
	for _, b := range content.Split(p).Blocks {
		if strings.Contains(strings.ToLower(b.Text), strings.ToLower(question)) {
			return Answer{Found: true, Text: b.Text}, nil
		}
	}
	return Answer{}, nil
}

func narrow(layout *content.Layout, keep []bool, query string) error {
	err := ErrNoMatch
	for i, b := range layout.Blocks {
		if keep[i] = keep[i] && strings.Contains(strings.ToLower(b.Text), strings.ToLower(query)); keep[i] {
			err = nil
		}
	}
	return err
}
