package main

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/x448/float16"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/internal/meaning"
	"github.com/dowse/dowse/train/internal/corpus"
)

// examples are questions with their options, as the bytes of the files that the trainer reads.
type examples struct {
	asks     []byte // a line of JSON for each question
	options  []byte // int32: the grade, the first option with the same value, and the count of tokens
	features []byte // float16
	tokens   []byte // uint16: the piece and the role
}

func (e *examples) files() map[string][]byte {
	return map[string][]byte{
		"asks.jsonl": e.asks, "options.i32": e.options, "features.f16": e.features, "tokens.u16": e.tokens,
	}
}

func describeAsk(l *lesson, q question, offer *candidates.Offer) map[string]any {
	return map[string]any{
		"site": l.site, "page": l.Page, "suite": q.suite, "name": q.name, "ask": q.Ask, "kind": q.Kind, "many": q.Many,
		"accepted": q.accepted, "weight": q.weight, "made": q.made, "options": len(offer.Mentions),
	}
}

// firstOfEachValue returns, for each mention, the index of the first with its value.
func firstOfEachValue(mentions []*candidates.Mention) []int {
	firsts := make([]int, len(mentions))
	for i, m := range mentions {
		firsts[i] = slices.IndexFunc(mentions, func(other *candidates.Mention) bool { return other.Key == m.Key })
	}
	return firsts
}

func (e *examples) add(l *lesson, q question, offer *candidates.Offer, grades []grade) {
	line, _ := json.Marshal(describeAsk(l, q, offer)) // it holds only what was read from JSON
	e.asks = append(append(e.asks, line...), '\n')
	order, firsts := binary.LittleEndian, firstOfEachValue(offer.Mentions)
	for i, m := range offer.Mentions {
		tokens := meaning.EmbeddedVectors().Tokens(q.Ask, offer.Passage(m))
		for _, token := range tokens {
			e.tokens = order.AppendUint16(order.AppendUint16(e.tokens, uint16(token.Piece)), uint16(token.Role))
		}
		for _, number := range []int{int(grades[i]), firsts[i], len(tokens)} {
			e.options = order.AppendUint32(e.options, uint32(number))
		}
		for _, feature := range m.Features {
			e.features = order.AppendUint16(e.features, float16.Fromfloat32(feature).Bits())
		}
	}
}

func dumpSites(arguments, _ []string, out io.Writer) error {
	lessons, err := loadLessons(corpus.Folder(arguments[0]), arguments[1:])
	if err != nil {
		return err
	}
	var sites []string
	for _, l := range lessons {
		sites = append(sites, l.site)
	}
	slices.Sort(sites)
	return printLines(out, slices.Compact(sites))
}

// dumpAsks adds the examples of some sites to the files in a folder.
func dumpAsks(arguments, sites []string, _ io.Writer) error {
	const pagesAtOnce = 48
	folder, out := corpus.Folder(arguments[0]), arguments[1]
	seed, err := strconv.ParseUint(arguments[2], 10, 64)
	if err != nil {
		return err
	}
	lessons, err := loadLessons(folder, arguments[3:])
	if err != nil {
		return err
	}
	lessons = slices.DeleteFunc(lessons, func(l *lesson) bool { return !slices.Contains(sites, l.site) })
	for some := range slices.Chunk(lessons, pagesAtOnce) {
		taught, err := corpus.Map(some, func(l *lesson) (*examples, error) { return teach(folder, l, seed) })
		if err != nil {
			return err
		}
		for _, e := range taught {
			for name, content := range e.files() {
				if err := appendFile(filepath.Join(out, name), content); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func appendFile(name string, content []byte) error {
	file, err := os.OpenFile(name, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return errors.Join(err, file.Close())
}
