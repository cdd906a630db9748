package main

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strings"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/internal/parts"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/train/internal/corpus"
	"github.com/dowse/dowse/types"
)

func dumpColumns(arguments, _ []string, out io.Writer) error {
	ranker, err := decide.Embedded(candidates.FeatureNames())
	if err != nil {
		return err
	}
	return dumpPartCases(arguments, out, func(c *corpus.Case, p *page.Page) (questions []partQuestion, err error) {
		lessons := columnLessons{Survey: candidates.New(p, candidates.Options{}), ranker: ranker, site: c.Site}
		for _, label := range c.Parts {
			if label.Fields != nil && !label.Absent && lessons.err == nil {
				lessons.teachRows(&label)
			}
		}
		return lessons.questions, lessons.err
	})
}

type columnLessons struct {
	*candidates.Survey
	ranker    decide.Model
	site      string
	questions []partQuestion
	err       error
}

// teachRows asks for each labelled field of some rows, and for every other one again without its column.
func (l *columnLessons) teachRows(label *corpus.Part) {
	want := wantOf(label)
	want.Ask = label.Asks[0]
	rows := new(partQuestion).addOptions(parts.Gather(l.Scene, want).Parts, func(part *parts.Part) bool {
		return isLabelled(label, part, l.Page, nil)
	})
	for i := 0; rows != nil && i < len(label.Fields); i++ {
		field := label.Fields[i]
		column := candidates.Want{Kind: cmp.Or(field.Type, types.Text), Ask: want.Fields[i].Ask, Rows: rows.Rows}
		right := l.ask(column, true, func(o *candidates.Offer, m *candidates.Mention) bool {
			return holdsCell(o, m, 0, label.First[field.Name]) && holdsCell(o, m, len(o.Rows)-1, label.Last[field.Name])
		})
		if right != nil && (i+len(rows.Rows))%2 == 0 {
			column.Omit = func(m *candidates.Mention) bool {
				return slices.ContainsFunc(right.Members, func(member *candidates.Mention) bool {
					return m.Overlaps(member) || m.Key == member.Key
				})
			}
			l.ask(column, false, nil)
		}
	}
}

// ask keeps one question, and returns a right column or nil. isRight is needed only if one is present.
func (l *columnLessons) ask(
	want candidates.Want, present bool, isRight func(*candidates.Offer, *candidates.Mention) bool,
) (right *candidates.Mention) {
	offer := l.Offer(want)
	request := decide.Request{Questions: []decide.Question{offer.Question()}}
	response, err := l.ranker.Decide(context.Background(), request)
	if err != nil {
		l.err = err
		return nil
	}
	question, mentions := offer.ColumnQuestion(response.Answers[0])
	q := partQuestion{Site: l.site, How: "present", Present: present}
	if !present {
		q.How = "absent"
	}
	if want.Omit != nil {
		q.How = "omitted"
	}
	for i, at := range mentions {
		is := present && isRight(offer, offer.Mentions[at])
		q.Right, q.features = append(q.Right, is), append(q.features, question.Options[i].Features...)
		if is && right == nil {
			right = offer.Mentions[at]
		}
	}
	l.questions = append(l.questions, q)
	return right
}

// holdsCell reports whether a column has the labelled text in a row. With no text, any will do.
func holdsCell(o *candidates.Offer, column *candidates.Mention, row int, text string) bool {
	const cutWords = 4 // a longer text is labelled by its first words
	at := slices.IndexFunc(column.Members, func(m *candidates.Mention) bool { return o.RowOf(m) == row })
	if text == "" || at < 0 {
		return text == ""
	}
	cell := column.Members[at]
	got, wanted := corpus.Letters(cell.Text), corpus.Letters(text)
	if value, err := types.Parse(o.Kind, text, o.Locale); err == nil && value.Key() == cell.Value.Key() {
		return true
	}
	return got == wanted || len(corpus.Words(text)) >= cutWords && strings.HasPrefix(got, wanted)
}
