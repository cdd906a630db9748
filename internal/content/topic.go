package content

// A topic counts how often each word stands on the page, and how often in likely content. A promotion
// in the middle of an article is built like it, but shares few of its words.
type topic [1 << topicBits]struct{ all, kept float32 }

const topicBits = 12

func (s *survey) topicOf(chances []float32) *topic {
	t := new(topic)
	for i, chance := range chances {
		for _, word := range s.wordsOf(i) {
			count := &t[word>>(32-topicBits)]
			count.all, count.kept = count.all+1, count.kept+chance
		}
	}
	return t
}

// wordsOf leaves out the block's last token, which is its opening phrase.
func (s *survey) wordsOf(block int) []token {
	tokens := s.tokensOf(s.blocks[block].tokens)
	return tokens[:len(tokens)-1]
}

// appendRow adds how likely the other uses of a block's words are, and the share of them that content uses too.
func (t *topic) appendRow(row []float32, words []token, chance float32) []float32 {
	var likely, used, shared float32
	for _, word := range words {
		if count := t[word>>(32-topicBits)]; count.all > 1 {
			likely, used = likely+(count.kept-chance)/(count.all-1), used+1
			shared += min(count.kept-chance, 1)
		}
	}
	return append(row, ratio(likely, used), ratio(shared, float32(len(words))))
}
