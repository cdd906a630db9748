package main

import (
	"cmp"
	"context"
	"encoding/json"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/train/internal/corpus"
	"github.com/dowse/dowse/train/internal/upset"
	"github.com/dowse/dowse/types"
)

// healSuites say how many changed pages each field of a suite's first pages is reread on.
var healSuites = []struct {
	name    string
	changes float64
}{
	{"products", 5}, {"shops", 5}, {"stock", 5}, {"traps", 3}, {"wild", 1.5}, {"asks", 0.7}, {"sites", 1},
	{"news", 0.7}, {"articles", 0.3}, {"cooking", 0.5}, {"drift", 0.5}, {"redesigns", 0.5},
}

// dumpHeals prints what the healer is asked when recipes are reread on later and on changed pages,
// with the right answers.
func dumpHeals(arguments, _ []string, out io.Writer) error {
	folder := corpus.Folder(arguments[0])
	for _, suite := range healSuites {
		cases, err := folder.Suite(suite.name)
		if err != nil {
			return err
		}
		cases = slices.DeleteFunc(cases, (*corpus.Case).IsFrozen)
		lines, err := corpus.Map(cases, func(c *corpus.Case) ([]string, error) {
			random := rand.New(rand.NewPCG(1, uint64(crc32.ChecksumIEEE([]byte(c.ID)))))
			h := &healing{Case: c, folder: folder, suite: suite.name, random: random}
			err := h.teach(suite.changes)
			return h.lines, err
		})
		if err == nil {
			err = printLines(out, slices.Concat(lines...))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// A healing collects the examples of one case. It stands in for the healer, to see its questions.
type healing struct {
	*corpus.Case
	folder corpus.Folder
	suite  string
	random *rand.Rand
	asked  []decide.Question
	lines  []string
}

func (h *healing) Decide(_ context.Context, request decide.Request) (decide.Response, error) {
	h.asked = append(h.asked, request.Questions...)
	none := decide.Answer{Probabilities: make([]float64, len(request.Questions[0].Options)), None: 1}
	return decide.Response{Answers: []decide.Answer{none}}, nil
}

// teach finds each field on the case's page, and rereads it on the later pages and on so many changed ones, on average.
func (h *healing) teach(changes float64) error {
	p, err := h.parse(&h.Sample)
	if err != nil {
		return err
	}
	survey, later := candidates.New(p, candidates.Options{}), h.laterPages()
	for _, field := range h.Fields {
		count := int(changes + h.random.Float64())
		if count == 0 && len(later) == 0 {
			continue
		}
		found := h.find(read.Field{Name: field.Name, Type: field.Type, Ask: field.Ask, Many: field.Many}, survey)
		if found == nil || !h.fits(found, h.Sample) {
			continue
		}
		for i, p := range later {
			h.rereadLater(found, p, h.Then[i])
		}
		for range h.rebalanced(count, field) {
			h.rereadChanged(found)
		}
		if rival := found.rival(h.random); rival != "" && h.random.Float64() < changes/8 {
			h.rereadCorrected(read.Field{Name: field.Name, Type: field.Type, Ask: field.Ask, Example: rival}, survey)
		}
	}
	return nil
}

// rebalanced gives more of the changes to prices, around which shops change most, and fewer to product numbers.
func (h *healing) rebalanced(count int, field corpus.Field) int {
	switch {
	case field.Type == types.Text && field.Name == "sku":
		return count / 3
	case field.Type == types.Money && len(h.Fields) < 4:
		return count * 3
	}
	return count
}

// rereadCorrected rereads a field whose example overrules the model.
func (h *healing) rereadCorrected(field read.Field, survey *candidates.Survey) {
	if corrected := h.find(field, survey); corrected != nil {
		h.rereadChanged(corrected)
		h.rereadChanged(corrected)
	}
}

// laterPages returns the first two of the case's later pages, stopping at one that cannot be read.
func (h *healing) laterPages() (pages []*page.Page) {
	for _, sample := range h.Then[:min(len(h.Then), 2)] {
		p, err := h.parse(&sample)
		if err != nil {
			break
		}
		pages = append(pages, p)
	}
	return pages
}

func (h *healing) parse(sample *corpus.Sample) (*page.Page, error) {
	source, err := h.folder.Source(sample)
	if err != nil {
		return nil, err
	}
	return source.Parse()
}

// A finding is one field as it was found on a page.
type finding struct {
	*read.Field
	recipe  *read.Recipe
	reading locator.Reading
	offer   *candidates.Offer
	key     uint64
	own     []*candidates.Mention // of the value
}

func (h *healing) find(field read.Field, survey *candidates.Survey) *finding {
	want := &read.Want{Fields: []read.Field{field}}
	result, err := new(read.Reader).Read(context.Background(), want, read.Options{}, survey.Page.Source)
	if err != nil || len(result.Typed) == 0 {
		return nil
	}
	f := &finding{Field: &result.Recipe.Fields[0], recipe: result.Recipe}
	f.offer = survey.Offer(candidates.Want{Kind: field.Type, Ask: field.Ask, Many: field.Many})
	readings, err := f.offer.Run(&f.Rule)
	if err != nil {
		return nil
	}
	f.key, f.reading = evidence.KeyOfReadings(readings), readings[0]
	isOther := func(m *candidates.Mention) bool { return m.ValueKey() != f.key }
	f.own = slices.DeleteFunc(slices.Clone(f.offer.Mentions), isOther)
	if len(f.own) == 0 {
		return nil
	}
	return f
}

func (f *finding) shown() []*candidates.Mention {
	return slices.DeleteFunc(slices.Clone(f.own), func(m *candidates.Mention) bool { return !m.Shown() })
}

// fits reports whether a finding is what a sample's label says, or the sample has no label for it.
func (h *healing) fits(f *finding, sample corpus.Sample) bool {
	accepted, scored := sample.Expect[f.Name]
	q := question{Want: f.offer.Want, accepted: accepted, loose: h.Match == "overlap"}
	return !scored || q.grade(f.own[:1])[0] != wrong
}

// rival returns a value that a user might have meant instead, or "".
func (f *finding) rival(random *rand.Rand) string {
	first := f.offer.Mentions[:min(len(f.offer.Mentions), 20)]
	rivals := slices.DeleteFunc(slices.Clone(first), func(m *candidates.Mention) bool {
		return m.ValueKey() == f.key || !m.Shown() || slices.ContainsFunc(f.own, m.Overlaps)
	})
	if len(rivals) == 0 || f.Many || f.Type == types.Boolean {
		return ""
	}
	return pick(random, rivals...).Text
}

// rereadLater rereads a real page of the same site, as it is and after a change of markup.
func (h *healing) rereadLater(f *finding, p *page.Page, sample corpus.Sample) {
	accepted, scored := sample.Expect[f.Name]
	if !scored {
		return
	}
	offer := candidates.New(p, candidates.Options{}).Offer(f.offer.Want)
	q := question{Want: offer.Want, accepted: accepted, loose: h.Match == "overlap"}
	var right []uint64
	for i, grade := range q.grade(offer.Mentions) {
		if grade != wrong {
			right = append(right, offer.Mentions[i].ValueKey())
		}
	}
	h.reread(f, p.Source, "later", right, len(accepted) > 0)
	if h.suite == "stock" || h.random.IntN(3) == 0 {
		u := upset.Of(p, h.random)
		how := changeMarkup(u)
		if source, err := u.Result(); err == nil {
			h.reread(f, source, "later "+how, right, len(accepted) > 0)
		}
	}
}

func (h *healing) rereadChanged(f *finding) {
	u := upset.Of(f.offer.Page, h.random)
	how, right := changeValue(u, f)
	if how == "kept" || h.random.IntN(5) < 2 {
		how += " " + changeMarkup(u)
	}
	if source, err := u.Result(); err == nil {
		h.reread(f, source, how, right, len(right) > 0)
	}
}

// reread prints the healer's question, if the reread has one.
// Some recipes are first stripped to what older or hand-written ones hold.
func (h *healing) reread(f *finding, source *page.Source, how string, right []uint64, present bool) {
	recipe, field := *f.recipe, *f.Field
	switch h.random.IntN(16) {
	case 0:
		field.Fingerprint, field.Fallbacks, field.Confidence = nil, nil, 0
		fallthrough
	case 1, 2:
		field.Portrait, field.Setting, recipe.Page, how = nil, nil, nil, how+" bare"
	}
	recipe.Fields, h.asked = []read.Field{field}, nil
	result, err := (&read.Reader{Healer: h}).Extract(context.Background(), &recipe, read.Options{}, source)
	if err != nil || len(h.asked) == 0 {
		h.noteUnasked(result, how, right)
		return
	}
	var features [][]float32
	var grades []bool
	var texts []string
	for _, option := range h.asked[0].Options {
		// A value may outlive its removal, as an amount in pieces does.
		if option.Key == f.key && !present && !strings.HasPrefix(how, "later") && !strings.HasPrefix(how, "unshown") {
			return
		}
		features = append(features, option.Features)
		grades = append(grades, slices.Contains(right, option.Key))
		texts = append(texts, option.Text)
	}
	h.print(map[string]any{
		"how": how, "kind": cmp.Or(f.Type, types.Text), "present": present,
		"features": features, "right": grades, "texts": texts,
	})
}

func (h *healing) print(line map[string]any) {
	line["site"], line["suite"], line["case"] = h.Site, h.suite, h.ID
	text, _ := json.Marshal(line) // it holds only plain data
	h.lines = append(h.lines, string(text))
}

// noteUnasked prints how a reread ended that the healer had no part in, so that the trainer can report on all of them.
func (h *healing) noteUnasked(result *read.Result, how string, right []uint64) {
	outcome := "missing"
	for name, typed := range result.Typed {
		values, many := typed.([]types.Value)
		if !many {
			values = []types.Value{typed.(types.Value)}
		}
		outcome = "wrong " + name + " " + values[0].String()
		if slices.Contains(right, keyOf(values...)) {
			outcome = "right"
		}
	}
	h.print(map[string]any{"how": how, "present": len(right) > 0, "outcome": outcome, "status": result.Status})
}
