package main

import (
	"embed"
	"math/rand/v2"
	"strings"
)

//go:embed words
var wordFiles embed.FS

// A line is one of a file in words/, as columns of alternatives.
type line [][]string

func readLines(name string) (lines []line) {
	data, err := wordFiles.ReadFile("words/" + name + ".txt")
	if err != nil {
		panic(err) // the file is embedded
	}
	for text := range strings.Lines(string(data)) {
		if text[0] == '#' {
			continue
		}
		columns := make(line, 5)
		for i, column := range strings.Split(text, "|") {
			columns[i] = strings.Split(strings.TrimSpace(column), " / ")
		}
		lines = append(lines, columns)
	}
	return lines
}

var (
	things, fieldLines, settingLines = readLines("things"), readLines("fields"), readLines("settings")
	actions, places                  = readLines("actions"), readLines("places")
	chapters, forms                  = readLines("chapters"), readLines("forms")
)

// dice make every choice of the generator, so that a seed gives the same lessons.
type dice struct{ *rand.Rand }

func (d dice) chance(probability float64) bool { return d.Float64() < probability }

func (d dice) one(texts ...string) string { return texts[d.IntN(len(texts))] }

func (d dice) maybe(probability float64, text string) string {
	if d.chance(probability) {
		return text
	}
	return ""
}

func shuffled[T any](d dice, list []T) []T {
	mixed := make([]T, len(list))
	for i, at := range d.Perm(len(list)) {
		mixed[i] = list[at]
	}
	return mixed
}

// wording returns how a goal calls something: by its label, or in other words.
func (d dice) wording(label string, others []string) string {
	if d.chance(0.45) && len(label) < 24 {
		return d.one(label, strings.ToLower(label), strings.ToLower(label))
	}
	return d.one(others...)
}

func (d dice) quoted(text string) string {
	if d.chance(0.55) {
		return `"` + text + `"`
	}
	return text
}

func plural(word string) string {
	switch {
	case strings.HasSuffix(word, "y") && !strings.HasSuffix(word, "ey"):
		return word[:len(word)-1] + "ies"
	case strings.HasSuffix(word, "s"):
		return word + "es"
	}
	return word + "s"
}

func slug(text string) string { return strings.ToLower(strings.ReplaceAll(text, " ", "-")) }

// fill replaces each of some capital letters in braces.
func fill(template string, pairs ...string) string {
	for i := 0; i < len(pairs); i += 2 {
		pairs[i] = "{" + pairs[i] + "}"
	}
	return strings.NewReplacer(pairs...).Replace(template)
}
