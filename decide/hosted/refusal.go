package hosted

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/dowse/dowse/internal/clip"
)

// A StatusError is a server's refusal of a request.
type StatusError struct {
	Status          int
	Message, Remedy string
}

func (e *StatusError) Error() string {
	return fmt.Sprintf("HTTP %d (%s); %s", e.Status, e.Message, e.Remedy)
}

// refusedWith returns the refusal in err if it has that status, or else nil.
func refusedWith(err error, status int) *StatusError {
	refusal, ok := errors.AsType[*StatusError](err)
	if !ok || refusal.Status != status {
		return nil
	}
	return refusal
}

// holdsError reports whether a reply is an error, whatever its status. A gateway
// may send its 200 before the model behind it fails.
func holdsError(reply []byte) bool {
	for _, found := range gjson.GetManyBytes(reply, "error", "choices.0.error") {
		if found.Str != "" || len(found.Map()) > 0 {
			return true
		}
	}
	return gjson.GetBytes(reply, "success").Type == gjson.False
}

// statusOf prefers to a 200 the status that an error inside it gives.
func statusOf(status int, reply []byte) int {
	for _, code := range gjson.GetManyBytes(reply, "error.code", "choices.0.error.code") {
		if status == http.StatusOK && code.Int() >= 400 && code.Int() < 600 {
			return int(code.Int())
		}
	}
	return status
}

func transient(status int) bool {
	return status == http.StatusRequestTimeout || status == http.StatusTooManyRequests ||
		status >= 500 && status != http.StatusNotImplemented
}

// outOfQuota tells the 429 that waiting does not end from that of a busy server.
func outOfQuota(reply []byte) bool {
	const openAI, cloudflareDaily = "insufficient_quota", "4006"
	found := gjson.GetManyBytes(reply, "error.code", "error.type", "errors.0.code")
	return found[0].Str == openAI || found[1].Str == openAI || found[2].String() == cloudflareDaily
}

func (c *Client) refusal(status int, reply []byte) error {
	message := errorText(reply)
	if c.key != "" {
		message = strings.ReplaceAll(message, c.key, "[key]")
	}
	message = cmp.Or(message, http.StatusText(status), "no reason given")
	refusal := &StatusError{Status: status, Message: clip.Line(message, 200)}
	switch {
	case outOfQuota(reply):
		refusal.Remedy = "the account's quota is used up, so add credit or raise its limit"
	case status == http.StatusOK:
		refusal.Remedy = "try again, or choose another model"
		return refusal
	case status == http.StatusForbidden && !gjson.ValidBytes(reply):
		refusal.Remedy = "a firewall in front of the model rejected this page's text, and the key may be fine"
		return refusal
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		refusal.Remedy = "check the key in " + c.keyVar
	case status == http.StatusPaymentRequired:
		refusal.Remedy = "add credit to the account"
	case status == http.StatusNotImplemented:
		refusal.Remedy = "load a decision model in the server, or use it as a chat model with --model chat:NAME"
	case status == http.StatusNotFound && c.name == ollama:
		refusal.Remedy = "run ollama pull " + c.model + ", with Ollama 0.35 or later"
	case status == http.StatusNotFound && c.name == llamaCpp:
		refusal.Remedy = "check " + c.urlVar + "; a build without /v1/systemone works only with --model chat:NAME"
	case status == http.StatusNotFound || status < http.StatusBadRequest:
		refusal.Remedy = "check the model's name and " + c.urlVar
	case transient(status):
		refusal.Remedy = "the service is busy or down, so try again later"
	default:
		refusal.Remedy = "check the model's name, or ask for fewer fields"
		return refusal
	}
	return c.rest(refusal)
}

// errorText finds the message in any server's error. It never takes the rest,
// which may echo the request.
func errorText(reply []byte) string {
	if !gjson.ValidBytes(reply) {
		if text := string(reply); !strings.Contains(text, "<") {
			return text
		}
		return ""
	}
	places := []string{
		"error", "error.message", "0.error.message", "choices.0.error", "choices.0.error.message", "message",
		"errors.0.message", "detail", "detail.message", "detail.0.msg", "detail.error_type",
	}
	for _, found := range gjson.GetManyBytes(reply, places...) {
		if found.Str != "" {
			return found.Str
		}
	}
	return ""
}
