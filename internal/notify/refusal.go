package notify

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/internal/output"
	"github.com/dowse/dowse/internal/pattern"
	"github.com/dowse/dowse/internal/retry"
)

// A Refusal is a target's answer other than success.
type Refusal struct {
	Status     int
	RetryAfter time.Duration // 0 if it asked for no pause
	Reason     string        // in its own words, if it gave one
}

func (r Refusal) Error() string {
	text := fmt.Sprintf("it answered %d %s", r.Status, http.StatusText(r.Status))
	if r.Reason != "" {
		text += " (" + r.Reason + ")"
	}
	if r.Status < http.StatusInternalServerError && r.Status != http.StatusTooManyRequests {
		text += "; check the target's address"
	}
	return text
}

func (t Target) refusal(request *http.Request, response *http.Response, reply []byte) Refusal {
	const mostReason, mostSeconds = 200, 1 << 16
	asked, _ := retry.After(response.Header)
	// Discord and Telegram also give the pause in the body.
	inBody := gjson.GetManyBytes(reply, "retry_after", "parameters.retry_after")
	seconds := min(max(asked.Seconds(), inBody[0].Num, inBody[1].Num), mostSeconds)
	return Refusal{
		Status:     response.StatusCode,
		RetryAfter: time.Duration(seconds * float64(time.Second)),
		Reason:     clip.Bytes(output.Printable(t.masked(reasonIn(reply), request)), mostReason),
	}
}

// reasonIn finds the message in a service's error. A web page has none.
func reasonIn(reply []byte) string {
	if gjson.ValidBytes(reply) {
		for _, found := range gjson.GetManyBytes(reply, "description", "message", "error.message", "error", "detail") {
			if found.Str != "" {
				return found.Str
			}
		}
	}
	text := strings.TrimSpace(strings.ToValidUTF8(string(reply), ""))
	if strings.HasPrefix(text, "<") {
		return ""
	}
	return text
}

var word = pattern.Lazy(`[\pL\pN]{3,}`)

// masked hides each word of the address but its host, since a server may echo the request.
func (t Target) masked(text string, request *http.Request) string {
	password, _ := t.url.User.Password()
	_, credentials, _ := strings.Cut(request.Header.Get("Authorization"), " ")
	parts := []string{t.url.User.String(), password, credentials, t.url.Path, t.url.EscapedPath()}
	for _, values := range t.url.Query() {
		parts = append(parts, strings.Join(values, " "), url.QueryEscape(values[0]))
	}
	secrets := word().FindAllString(strings.Join(parts, " "), -1)
	return word().ReplaceAllStringFunc(text, func(found string) string {
		if slices.Contains(secrets, found) {
			return "…"
		}
		return found
	})
}
