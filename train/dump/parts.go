package main

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"io"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/internal/pairs"
	"github.com/dowse/dowse/internal/parts"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/train/internal/corpus"
	"github.com/dowse/dowse/types"
)

// A partQuestion is one ask for a part. The features of its options go to a file of their own.
type partQuestion struct {
	Site    string `json:"site"`
	How     string `json:"how"`
	Present bool   `json:"present"`
	Right   []bool `json:"right"`

	features []float32
}

func dumpParts(arguments, _ []string, out io.Writer) error {
	return dumpPartCases(arguments, out, partQuestions)
}

// dumpPartCases writes the questions about each page that has labelled parts.
func dumpPartCases(
	arguments []string, out io.Writer, ask func(*corpus.Case, *page.Page) ([]partQuestion, error),
) error {
	cases, err := corpus.PartCases()
	if err != nil {
		return err
	}
	cases = slices.DeleteFunc(cases, (*corpus.Case).IsFrozen)
	all, err := corpus.Map(cases, func(c *corpus.Case) ([]partQuestion, error) {
		source, err := corpus.Folder(arguments[0]).Source(&c.Sample)
		if err != nil {
			return nil, err
		}
		p, err := source.Parse()
		if err != nil {
			return nil, err
		}
		return ask(c, p)
	})
	if err != nil {
		return err
	}
	return writeQuestions(slices.Concat(all...), arguments[1], out)
}

// writeQuestions prints the questions that have options, and writes their features to a file.
func writeQuestions(questions []partQuestion, file string, out io.Writer) error {
	var features []byte
	for _, q := range slices.DeleteFunc(questions, func(q partQuestion) bool { return len(q.Right) == 0 }) {
		features, _ = binary.Append(features, binary.LittleEndian, q.features) // it fails only for other types
		if err := json.NewEncoder(out).Encode(q); err != nil {
			return err
		}
	}
	return os.WriteFile(file, features, 0o600)
}

// wantOf returns what a label asks for, without the ask itself, of which it has several.
func wantOf(label *corpus.Part) parts.Want {
	want := parts.Want{Kind: label.Type}
	for _, field := range label.Fields {
		want.Fields = append(want.Fields, parts.Want{Kind: field.Type, Ask: cmp.Or(field.Ask, field.Name)})
	}
	return want
}

func partQuestions(c *corpus.Case, p *page.Page) (questions []partQuestion, err error) {
	scene, allPairs := candidates.New(p, candidates.Options{}).Scene, pairs.Find(p)
	const changesOfEach = 2
	random := rand.New(rand.NewPCG(uint64(len(p.All)), 0))
	for _, label := range c.Parts {
		want := wantOf(&label)
		var right *parts.Part
		for _, want.Ask = range label.Asks {
			want.Fields = withStray(want.Fields[:len(label.Fields)], random)
			q := partQuestion{Site: c.Site, How: string(label.Type), Present: !label.Absent}
			right = q.addOptions(parts.Gather(scene, want).Parts, func(part *parts.Part) bool {
				return !label.Absent && isLabelled(&label, part, p, allPairs)
			})
			questions = append(questions, q)
		}
		for i := 0; i < changesOfEach && right != nil && !p.Source.IsJSON(); i++ {
			want.Ask = label.Asks[random.IntN(len(label.Asks))]
			q, err := changedQuestion(p, want, right, random)
			if err != nil {
				return nil, err
			}
			q.Site = c.Site
			questions = append(questions, q)
		}
	}
	return questions, nil
}

// strays are fields that users ask of rows whether or not the page has them.
var strays = []parts.Want{
	{Kind: types.Date, Ask: "date"}, {Kind: types.Money, Ask: "price"}, {Kind: types.Number, Ask: "rating"},
	{Kind: types.Text, Ask: "title"}, {Kind: types.Text, Ask: "location"}, {Kind: types.URL, Ask: "link"},
}

// withStray now and then adds a field, since the labels have just those that the rows hold.
func withStray(fields []parts.Want, random *rand.Rand) []parts.Want {
	if at := random.IntN(3 * len(strays)); at < len(strays) && fields != nil {
		return append(slices.Clip(fields), strays[at])
	}
	return fields
}

// addOptions keeps the right parts, those that overlap them, the roughly likeliest, and every so many of
// the rest. It returns the shortest right one, or nil.
func (q *partQuestion) addOptions(offered []*parts.Part, isRight func(*parts.Part) bool) (shortest *parts.Part) {
	const likeliest, mostOverlapping, stride, slack = 24, 12, 25, 60
	right := slices.DeleteFunc(slices.Clone(offered), func(p *parts.Part) bool { return !isRight(p) })
	length := func(p *parts.Part) int { return p.End - p.Start }
	if len(right) > 0 {
		shortest = slices.MinFunc(right, func(a, b *parts.Part) int { return length(a) - length(b) })
	}
	// The values of a lone row are also in all that stands around it.
	right = slices.DeleteFunc(right, func(p *parts.Part) bool {
		return len(p.Rows) == 1 && length(p) > length(shortest)+slack
	})
	overlapping := 0
	for i, p := range offered {
		overlaps := shortest != nil && p.Start < shortest.End && shortest.Start < p.End && overlapping < mostOverlapping
		if overlaps && i >= likeliest {
			overlapping++
		}
		if is := slices.Contains(right, p); is || overlaps || i < likeliest || i%stride == 0 {
			q.Right, q.features = append(q.Right, is), append(q.features, p.Features...)
		}
	}
	return shortest
}

func isLabelled(label *corpus.Part, part *parts.Part, p *page.Page, allPairs []pairs.Pair) bool {
	switch label.Type {
	case types.Markdown:
		return label.IsText(p.All[part.Start:part.End])
	case types.Pairs:
		var inside []types.Pair
		for _, pair := range allPairs {
			if part.Start <= pair.Start && pair.End <= part.End {
				inside = append(inside, pair.Pair)
			}
		}
		return label.IsPairs(inside)
	}
	texts := make([]string, len(part.Rows))
	for i := 0; i < len(texts) && label.IsCount(len(texts), 0); i++ {
		for _, e := range part.Rows[i] {
			texts[i] += e.Text
		}
	}
	return label.IsRows(texts)
}
