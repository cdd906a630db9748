package main

import (
	"encoding/json"
	"io"

	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/meaning"
)

// dumpGoals gives each goal as the tagger reads it.
func dumpGoals(_, lines []string, out io.Writer) error {
	encoder := json.NewEncoder(out)
	for _, line := range lines {
		var read struct {
			Words  []meaning.Word
			Tokens []meaning.Token
			Places []int
		}
		read.Words = goal.TaggerWords(line)
		read.Tokens, read.Places = meaning.EmbeddedVectors().Sentence(read.Words)
		if err := encoder.Encode(read); err != nil {
			return err
		}
	}
	return nil
}
