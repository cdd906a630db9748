package candidates

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/page"
)

// Evidence is what speaks for and against a value, in words.
type Evidence struct {
	Source  Source   `json:"source"`
	Label   string   `json:"label,omitempty"`
	Heading string   `json:"heading,omitempty"`
	Region  string   `json:"region,omitempty"`
	For     []string `json:"for,omitempty"`
	Against []string `json:"against,omitempty"`
}

// Explain returns the evidence for a mention of this offer.
func (o *Offer) Explain(m *Mention) Evidence {
	e := Evidence{Source: m.Source, Label: o.labelText(m), Region: o.regionName(m)}
	if h := o.headingBefore(m.Element); h != nil && m.placed() {
		e.Heading = clip(page.Line(h.Text), 80)
	}
	note := func(list *[]string, holds bool, text string) {
		if holds {
			*list = append(*list, text)
		}
	}
	k, a := known(), cmp.Or(o.values[m.Key], &agreement{})
	tie := o.bestTie(m)
	note(&e.For, o.fit(m.label) > 0.3 || o.fit(m.after) > 0.3, "its label matches the ask")
	note(&e.For, m.name.Or(m.outer).Found()&(o.ask.Head|o.ask.Which) != 0, "its markup is named like the ask")
	if tie.strength > 0.3 && o.ask.WithRole(lang.Qualifier) != 0 {
		e.For = append(e.For, fmt.Sprintf("it stands by %q", clip(o.Page.All[tie.anchor.start:tie.anchor.end], 60)))
	}
	note(&e.For, o.NearSubject(m), "it is near the main heading")
	note(&e.For, m.Source == Text && max(a.linked, a.meta) > 0, "structured data agrees")
	note(&e.For, a.count > 1, fmt.Sprintf("the page gives it %d times", a.count))
	asked := o.ask.Concepts
	note(&e.Against, m.Element.Struck && !asked.Meets(k.former), "it is struck out")
	note(&e.Against, m.Source == Text && m.Element.Hidden, "it is hidden")
	note(&e.Against, m.Source != Text && a.shown == 0, "the page does not show it")
	note(&e.Against, m.said.Or(m.named).Without(asked).Meets(k.former.Or(k.otherAmount).Or(k.updated)), "it is labelled as something else")
	note(&e.Against, e.Region != "" && e.Region != "main", "it is outside the main content")
	note(&e.Against, m.replaced && !asked.Meets(k.former), "a lower price beside it replaces it")
	note(&e.Against, m.unfounded, "nothing around it says that it is the one asked for")
	note(&e.Against, m.fragment, "it is part of a longer value")
	note(&e.Against, m.Ambiguous, "it can be read in two ways")
	return e
}

func (o *Offer) labelText(m *Mention) string {
	switch {
	case m.leaf != nil:
		return m.leaf.Path()
	case m.Source != Text:
		return cmp.Or(m.Element.Attr("itemprop"), m.Element.Attr("property"), m.Element.Attr("name"), clip(page.Line(m.Element.Text), 40), m.attr)
	}
	label := locator.Fold(o.Page.All[m.labelStart:m.start])
	if above := o.lineBeside(m, -1); label == "" && above != nil {
		label = locator.Fold(o.Page.All[above.start:above.end])
	}
	if runes := []rune(label); len(runes) > 40 {
		return "…" + string(runes[len(runes)-40:])
	}
	return label
}

func (o *Offer) regionName(m *Mention) string {
	if !m.placed() {
		return ""
	}
	for name := range strings.FieldsSeq("related cart footer navigation sidebar overlay") {
		if o.about[m.Element.Index].region.Meets(lang.Named(name)) {
			return name
		}
	}
	return "main"
}

// Brief describes a mention in a few words for a language model: the value
// in brackets, between the words that stand around it.
func (o *Offer) Brief(m *Mention) string {
	const around, longest = 22, 70
	value := "[" + clip(m.Text, longest) + "]"
	if m.Members != nil {
		value = fmt.Sprintf("[%s … %s] (%d items)", clip(m.Text, longest/2), clip(m.Members[len(m.Members)-1].Text, longest/2), len(m.Members))
	}
	label := []rune(o.labelText(m))
	parts := []string{string(label[max(len(label)-around, 0):]), value}
	if m.Source == Text {
		parts = append(parts, clip(o.Page.All[m.end:max(o.lines[m.line].end, m.end)], around/2))
	}
	if tie := o.bestTie(m); tie.strength > 0.3 && o.ask.WithRole(lang.Qualifier) != 0 {
		parts = append(parts, "near "+clip(o.Page.All[tie.anchor.start:tie.anchor.end], 2*around))
	}
	switch region := o.regionName(m); {
	case m.Element.Struck:
		parts = append(parts, "(struck)")
	case m.Source == Text && m.Element.Hidden:
		parts = append(parts, "(hidden)")
	case locator.IsDisabled(m.Element.Node):
		parts = append(parts, "(disabled)")
	case region != "" && region != "main":
		parts = append(parts, "("+region+")")
	}
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}

func clip(text string, most int) string {
	for at := range text {
		if most--; most < 0 {
			return text[:at] + "…"
		}
	}
	return text
}
