package mcp

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/dowse/dowse/agent"
	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/internal/crawls"
	"github.com/dowse/dowse/internal/plain"
	"github.com/dowse/dowse/internal/recipes"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/egress"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/watch"
)

// A reply is what a tool has to say. One that comes with an error is shown after it.
type reply struct {
	// note is in our own words, and never holds any of a page's.
	note string
	// body is untrusted. It is put in tags, and split into parts at the ends of lines.
	body    string
	closing string // in our own words, after the body
	limit   int    // on the first part, if under the server's
	png     []byte
}

// A refusal is an error in our own words, led by one word that says what kind it is.
type refusal struct{ kind, advice string }

func refuse(kind, format string, arguments ...any) error {
	return refusal{kind, fmt.Sprintf(format, arguments...)}
}

func (r refusal) Error() string { return r.kind + ": " + r.advice }

// explain says what to do about an error from below, whose own text may quote a page.
func explain(err error) refusal {
	is := func(targets ...error) bool {
		return slices.ContainsFunc(targets, func(target error) bool { return errors.Is(err, target) })
	}
	switch {
	case is(agent.ErrBusy, api.ErrBusy):
		return refusal{"busy", "Nothing was done. Call again when the other calls have returned."}
	case is(agent.ErrStale):
		return refusal{
			"stale", "The control has changed or gone, and was not used. Take its number from the latest snapshot.",
		}
	case is(egress.ErrRefused):
		return refusal{"refused", "dowse may not reach this address. Only the user can change that, " +
			"with --allow-private or --allow-host at start-up."}
	case is(watch.ErrNotFound):
		return refusal{"not_found", "watch_list gives the names."}
	case is(crawls.ErrNotFound):
		return refusal{"not_found", "crawl_list gives the ids."}
	case is(recipes.ErrNotFound, agent.ErrNoSkill):
		return refusal{"not_found", "recipes and skills give the ids."}
	case is(watch.ErrExists):
		return refusal{"invalid", "Choose another name, or call watch_edit."}
	case is(api.ErrInvalid, agent.ErrInvalid, watch.ErrInvalid, read.ErrInvalid, page.ErrTooLarge):
		return refusal{"invalid", "Correct the call and send it again."}
	case is(context.DeadlineExceeded):
		return refusal{
			"timeout",
			"The call reached its time limit. If it was acting on a page, take a snapshot before repeating it.",
		}
	}
	return refusal{"error", "The call failed."}
}

// render makes the result of a call. It has no structured content, which
// clients would show to a model without the tags.
func (s *Server) render(r reply, err error) *sdk.CallToolResult {
	if err != nil {
		cause, ours := errors.AsType[refusal](err)
		if !ours {
			cause, r.body = explain(err), lines(err.Error(), r.body)
		}
		r.note = lines(cause.Error(), r.note)
	}
	part, more := s.pages.first(r.body, min(cmp.Or(r.limit, s.config.MaxChars), s.config.MaxChars))
	result := &sdk.CallToolResult{IsError: err != nil, Content: []sdk.Content{
		&sdk.TextContent{Text: lines(r.note, fence(part), more, r.closing)},
	}}
	if r.png != nil {
		result.Content = append(result.Content, &sdk.ImageContent{MIMEType: "image/png", Data: r.png})
	}
	return result
}

var forgedTag = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)<([\s/\\]*untrusted)`) })

// fence puts text between tags whose name no page can guess. A look-alike
// inside is escaped as JSON escapes it, so that a decoded value is unchanged.
func fence(text string) string {
	if text == "" {
		return ""
	}
	tag := "untrusted-content-" + newID()
	text = forgedTag().ReplaceAllString(strings.TrimSuffix(text, "\n"), `\u003c$1`)
	return "<" + tag + ">\n" + text + "\n</" + tag + ">"
}

func newID() string { return strings.ToLower(rand.Text()[:10]) }

// lines joins the texts that are not empty.
func lines(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "\n")
}

// jsonLines writes each value as compact JSON on a line of its own.
func jsonLines[T any](values ...T) string {
	var text strings.Builder
	encoder := plain.JSON(&text)
	for _, value := range values {
		if err := encoder.Encode(value); err != nil {
			panic(err) // a mistake in T
		}
	}
	return strings.TrimSuffix(text.String(), "\n")
}
