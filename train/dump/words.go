package main

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/internal/features"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/heirs"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/meaning"
	"github.com/dowse/dowse/internal/parts"
	"github.com/dowse/dowse/train/internal/corpus"
)

func dumpInputs(arguments, _ []string, out io.Writer) error {
	names, known := map[string][]string{
		"vectors": meaning.VectorInputs,
		"encoder": meaning.EncoderInputs,
		"tagger":  goal.TaggerOutputs,
		"healer":  heirs.FeatureNames(),
		"parts":   parts.FeatureNames(),
		"columns": features.ColumnNames(),
		"lists":   features.ColumnNames(),
		"ranker":  candidates.FeatureNames(),
	}[arguments[0]]
	if !known {
		return fmt.Errorf("there is no model %q", arguments[0])
	}
	return printLines(out, names)
}

// dumpPieces cuts each line as the words of a page are cut.
func dumpPieces(_, lines []string, out io.Writer) error {
	for i, line := range lines {
		var pieces []meaning.Piece
		for _, word := range lang.Split(line) {
			pieces = meaning.EmbeddedVectors().AppendWord(pieces, lang.Sense(word))
		}
		lines[i] = strings.Trim(fmt.Sprint(pieces), "[]")
	}
	return printLines(out, lines)
}

// dumpPhrases gives what pages have as labels, headings and values: lines of a few words.
func dumpPhrases(arguments, _ []string, out io.Writer) error {
	const mostWords, perPage = 5, 70
	folder, phrases := corpus.Folder(arguments[0]), map[string]bool{}
	for _, suite := range []string{"wild", "sites", "products", "stock", "news", "records", "content"} {
		cases, err := folder.Suite(suite)
		if err != nil {
			return err
		}
		for _, c := range slices.DeleteFunc(cases, (*corpus.Case).IsFrozen) {
			source, err := folder.Source(&c.Sample)
			if err != nil {
				return err
			}
			p, err := source.Parse()
			if err != nil {
				return err
			}
			before := len(phrases)
			for line := range strings.SplitSeq(p.Text, "\n") {
				count := lang.Count(line)
				if count > 0 && count <= mostWords && len(line) < 60 && len(phrases) < before+perPage {
					phrases[line] = true
				}
			}
		}
	}
	return printLines(out, slices.Sorted(maps.Keys(phrases)))
}
