package mcp

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	lru "github.com/hashicorp/golang-lru/v2"
)

// The bounds of what is kept for the more tool.
const (
	keptReplies    = 32
	keptReplyChars = 2_000_000
)

// A pager keeps long replies, so that their parts fit together though the page has changed since.
type pager struct {
	kept *lru.Cache[string, longReply]
}

type longReply struct {
	text string
	cut  bool
}

func newPager() pager {
	kept, _ := lru.New[string, longReply](keptReplies) // it fails only for a size under 1
	return pager{kept}
}

// first returns the first part of a text and, if more follows, how to get it.
func (p pager) first(text string, limit int) (part, more string) {
	if len(head(text, limit)) == len(text) {
		return text, ""
	}
	id, long := newID(), longReply{text: text}
	if kept := head(text, keptReplyChars); len(kept) < len(text) {
		long = longReply{strings.Clone(kept), true}
	}
	p.kept.Add(id, long)
	return long.part(id, 0, limit)
}

func (p pager) next(cursor string, limit int) (part, more string, err error) {
	id, position, _ := strings.Cut(cursor, ".")
	long, ok := p.kept.Get(id)
	offset, err := strconv.Atoi(position)
	if !ok || err != nil || offset < 0 || offset >= len(long.text) || !utf8.RuneStart(long.text[offset]) {
		return "", "", refuse("stale",
			"This cursor is not known; only the last %d long replies are kept. Repeat the call that gave it.",
			keptReplies)
	}
	part, more = long.part(id, offset, limit)
	return part, more, nil
}

func (l longReply) part(id string, offset, limit int) (part, more string) {
	part = head(l.text[offset:], limit)
	switch end := offset + len(part); {
	case end < len(l.text):
		more = fmt.Sprintf(`%d%% shown. For the rest call more with cursor "%s.%d".`, end*100/len(l.text), id, end)
	case l.cut:
		more = fmt.Sprintf("The reply was cut here, at the limit of %d characters. Ask for less.", keptReplyChars)
	}
	return part, more
}

// head returns up to limit characters, ending with a line if one ends in their last three quarters.
func head(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	for i := range text {
		limit--
		if limit >= 0 {
			continue
		}
		if end := strings.LastIndexByte(text[:i], '\n'); end >= i/4 {
			i = end + 1
		}
		return text[:i]
	}
	return text
}

type moreInput struct {
	Cursor string `json:"cursor"`
}

func (s *Server) addPagingTool() {
	addTool(s, tool{"more", "Next part of a reply", 0,
		"Get the next part of a long reply, by the cursor at its end. Nothing is loaded or done again.",
	}, func(_ context.Context, _ *call, in moreInput) (reply, error) {
		part, more, err := s.pages.next(in.Cursor, s.config.MaxChars)
		return reply{body: part, closing: more}, err
	})
}
