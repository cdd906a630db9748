package lang

import (
	"strings"
	"sync"
)

// A setting is a kind of text in which a stop word says nothing.
type setting uint8

const (
	inLabels setting = 1 << iota
	inAsks
	inQuestions
)

// stopWords is one table for all settings, since a word may be empty in one and
// not in another: "all" is grammar in an ask, but "Delete all" is not "Delete".
// The ranker is trained on the words for asks.
var stopWords = sync.OnceValue(func() map[string]setting {
	table := map[string]setting{}
	for in, words := range map[setting]string{
		inLabels | inAsks | inQuestions: `the a an of to in on at for from with and or my its it this that is are s
			what do does you i me der die das le la les el los`,
		inAsks | inQuestions: `were be been these t has have had did which whether if how can there as each every
			all per under their shown given one will would des und du de del il di het o da`,
		inLabels | inQuestions: `your our please den un une`,
		inQuestions: `who whom whose when where why whats many much should could must may might shall am we they he
			she his her them us any some also about up out tell get got need needs come comes go happen happens mean
			means kind sort use used uses using offer offers ok okay possible able made say says said provide provides
			available wer wie was wann wo warum welche welcher ist sind viel viele ein eine ich qui quoi quel quelle
			quand comment combien est qué cuál cuándo cómo cuánto cuántos dónde quién es`,
	} {
		for word := range strings.FieldsSeq(words) {
			table[word] = in
		}
	}
	return table
})

// IsParticle knows the words, in lower case, that tell no control's label from another.
func IsParticle(word string) bool { return stopWords()[word]&inLabels != 0 }

// IsFiller knows the words, in lower case, that say nothing of the value that is asked for.
func IsFiller(word string) bool { return stopWords()[word]&inAsks != 0 }

// IsGrammar knows the words, in lower case, that say nothing of the subject of a whole question.
func IsGrammar(word string) bool { return stopWords()[word]&inQuestions != 0 }
