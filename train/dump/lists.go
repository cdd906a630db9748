package main

import (
	"io"
	"slices"
	"strings"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/train/internal/corpus"
	"github.com/dowse/dowse/types"
)

// absentLists are asks for lists that most pages do not hold. The word that decides it is in brackets.
var absentLists = map[types.Kind][]string{
	types.Text: {
		"[tags]", "each [tag]", "[keywords]", "[categories]", "each [category]", "[ingredients]", "each [ingredient]",
		"the [allergens]", "[labels]", "each [genre]", "[amenities]", "the [skills] required", "each [actor]",
		"[sizes]",
		"the [languages]", "each [award]", "[benefits]", "the [colours]", "each [author]", "the [steps]", "[topics]",
		"[features]", "each [speaker]", "the [dependencies]", "[materials]", "each [sponsor]", "[breadcrumbs]",
	},
	types.Date:   {"[release] dates", "each [tour] date", "the dates of the [hearings]", "each [deadline]"},
	types.Money:  {"each [shipping] cost", "[salaries]", "the price of each [ticket]", "each [bid]"},
	types.Number: {"each [temperature]", "[weights]", "the [goals] of each player", "each [rating]"},
	types.URL:    {"each [video]", "the links to the [datasheets]", "[attachments]"},
}

// dumpLists prints the questions that the labels ask about lists, and some about lists that are not there.
func dumpLists(arguments, _ []string, out io.Writer) error {
	folder := corpus.Folder(arguments[0])
	all, err := loadLessons(folder, arguments[2:])
	if err != nil {
		return err
	}
	ranker, err := decide.Embedded(candidates.FeatureNames())
	if err != nil {
		return err
	}
	all = slices.DeleteFunc(all, func(l *lesson) bool { return !slices.ContainsFunc(l.questions, question.isList) })
	questions, err := corpus.Map(all, func(l *lesson) ([]partQuestion, error) {
		t, err := newTeacher(folder, l, 0)
		if err != nil || t.survey == nil {
			return nil, err
		}
		lessons := columnLessons{Survey: t.survey, ranker: ranker, site: l.site}
		t.teachLists(&lessons)
		return lessons.questions, lessons.err
	})
	if err != nil {
		return err
	}
	return writeQuestions(slices.Concat(questions...), arguments[1], out)
}

func (q question) isList() bool { return q.Many }

func (t *teacher) teachLists(lessons *columnLessons) {
	asked, missing := 4, 2
	if t.isSheet {
		asked, missing = t.random.IntN(2), t.random.IntN(2)
	}
	lists := slices.DeleteFunc(slices.Clone(t.questions), func(q question) bool { return !q.isList() })
	for _, q := range sample(t.random, lists, asked) {
		if q.shown {
			q.accepted = q.typed(q.accepted, t.survey.Locale)
		}
		lessons.ask(q.Want, len(q.accepted) > 0, func(_ *candidates.Offer, m *candidates.Mention) bool {
			return slices.ContainsFunc(q.accepted, func(label any) bool { return q.gradeOne(m, label) != wrong })
		})
	}
	for range missing {
		kind := pick(t.random, types.Text, types.Text, pick(t.random, types.Date, types.Money, types.Number, types.URL))
		before, rest, _ := strings.Cut(pick(t.random, absentLists[kind]...), "[")
		key, after, _ := strings.Cut(rest, "]")
		if !t.speaksOf(key, types.Text) && !t.hasList(key, lists) {
			lessons.ask(candidates.Want{Kind: kind, Ask: before + key + after, Many: true}, false, nil)
		}
	}
}

// hasList reports whether the page's markup, or an ask that it answers, has a word.
func (t *teacher) hasList(key string, lists []question) bool {
	stem := lang.Stem(key)
	return slices.ContainsFunc(lists, func(q question) bool { return lang.NewAsk(key).Match(q.Ask) > 0.5 }) ||
		slices.ContainsFunc(t.survey.Page.Elements, func(e *page.Element) bool {
			return slices.ContainsFunc(t.survey.About[e.Index].Names, func(w lang.Word) bool {
				return t.survey.Vocabulary.Stem(w) == stem
			})
		})
}
