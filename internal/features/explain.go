package features

import (
	"fmt"
	"strings"

	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/internal/survey"
	"github.com/dowse/dowse/page"
)

// Evidence is what speaks for and against a value, in words.
type Evidence struct {
	Source  evidence.Source `json:"source"`
	Label   string          `json:"label,omitempty"`
	Heading string          `json:"heading,omitempty"`
	Region  string          `json:"region,omitempty"`
	For     []string        `json:"for,omitempty"`
	Against []string        `json:"against,omitempty"`
}

// Explain returns the evidence for a mention of this offer.
func (n Narrator) Explain(m *evidence.Mention) Evidence {
	e := Evidence{Source: m.Source, Label: n.LabelText(m), Region: n.regionName(m)}
	if h := n.HeadingBefore(m.Element); h != nil && m.Placed() {
		e.Heading = clip.Text(page.Line(h.Text), 80)
	}
	note := func(list *[]string, holds bool, text string) {
		if holds {
			*list = append(*list, text)
		}
	}
	k, a := survey.Known(), n.AgreementOn(m)
	tie := n.BestTie(m)
	note(&e.For, n.Fit(m.Label) > 0.3 || n.Fit(m.After) > 0.3, "its label matches the ask")
	note(&e.For, m.Name.Or(m.Outer).Found()&(n.Asked.Head|n.Asked.Which) != 0, "its markup is named like the ask")
	if tie.Strength > 0.3 && n.Asked.WithRole(lang.Qualifier) != 0 {
		e.For = append(e.For, fmt.Sprintf("it stands by %q", clip.Text(tie.Anchor.Text, 60)))
	}
	note(&e.For, n.NearSubject(m), "it is near the main heading")
	note(&e.For, m.Source == evidence.Text && max(a.Linked, a.Meta) > 0, "structured data agrees")
	note(&e.For, a.Count > 1, fmt.Sprintf("the page gives it %d times", a.Count))
	asked := n.Asked.Concepts
	note(&e.Against, m.Element.Struck && !asked.Meets(k.Former), "it is struck out")
	note(&e.Against, m.Source == evidence.Text && m.Element.Hidden, "it is hidden")
	note(&e.Against, m.Source != evidence.Text && a.Shown == 0, "the page does not show it")
	others := k.Former.Or(k.OtherAmount).Or(k.Updated)
	note(&e.Against, m.Called().Without(asked).Meets(others), "it is labelled as something else")
	note(&e.Against, e.Region != "" && e.Region != "main", "it is outside the main content")
	note(&e.Against, m.Replaced && !asked.Meets(k.Former), "a lower price beside it replaces it")
	note(&e.Against, m.Unfounded, "nothing around it says that it is the one asked for")
	note(&e.Against, m.Fragment, "it is part of a longer value")
	note(&e.Against, m.Ambiguous, "it can be read in two ways")
	return e
}

func (n Narrator) regionName(m *evidence.Mention) string {
	if !m.Placed() {
		return ""
	}
	for name := range strings.FieldsSeq("related cart footer navigation sidebar overlay") {
		if n.About[m.Element.Index].Region.Meets(lang.Named(name)) {
			return name
		}
	}
	return "main"
}

// Brief describes a mention in a few words for a language model: the value
// in brackets, between the words that stand around it.
func (n Narrator) Brief(m *evidence.Mention) string {
	const around, longest = 22, 70
	value := "[" + clip.Text(m.Text, longest) + "]"
	if m.Members != nil {
		first, last := clip.Text(m.Text, longest/2), clip.Text(m.Members[len(m.Members)-1].Text, longest/2)
		value = fmt.Sprintf("[%s … %s] (%d items)", first, last, len(m.Members))
	}
	label := []rune(n.LabelText(m))
	parts := []string{string(label[max(len(label)-around, 0):]), value}
	if m.Source == evidence.Text {
		parts = append(parts, clip.Text(n.Page.All[m.End:max(n.Lines[m.Line].End, m.End)], around/2))
	}
	if tie := n.BestTie(m); tie.Strength > 0.3 && n.Asked.WithRole(lang.Qualifier) != 0 {
		parts = append(parts, "near "+clip.Text(tie.Anchor.Text, 2*around))
	}
	switch region := n.regionName(m); {
	case m.Element.Struck:
		parts = append(parts, "(struck)")
	case m.Source == evidence.Text && m.Element.Hidden:
		parts = append(parts, "(hidden)")
	case locator.IsDisabled(m.Element.Node):
		parts = append(parts, "(disabled)")
	case region != "" && region != "main":
		parts = append(parts, "("+region+")")
	}
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}
