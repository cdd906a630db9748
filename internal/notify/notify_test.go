package notify

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"github.com/dowse/dowse/page/egress"
)

const hostile = "@everyone <!channel> <b>x</b> [a](http://evil.example) ``` *b* 😀\r\nBcc: evil@example.com"

var message = Message{
	ID: "id-1", Title: "kettle: changed", Text: hostile, Link: "https://shop.example/k?a=1&b=2",
	JSON: []byte(`{"id":"id-1"}`), Secret: "whsec_c2VjcmV0",
}

func send(t *testing.T, s Sender, address string, m Message) error {
	t.Helper()
	target, err := Parse(address)
	if err != nil {
		t.Fatal(err)
	}
	if s.Guard == nil {
		s.Guard, _ = egress.New(egress.Policy{AllowPrivate: true})
	}
	return s.Send(t.Context(), target, m)
}

// post sends to a loopback server, whose host takes the place of HOST, and returns what arrived.
func post(t *testing.T, address string, m Message) (request *http.Request, body gjson.Result) {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		data, _ := io.ReadAll(r.Body)
		request, body = r, gjson.ParseBytes(data)
	}))
	err := send(t, Sender{}, strings.Replace(address, "HOST", server.Listener.Addr().String(), 1), m)
	server.Close()
	if err != nil || !json.Valid([]byte(body.Raw)) {
		t.Fatalf("%v: %s", err, body.Raw)
	}
	return request, body
}

func TestWebhookIsSigned(t *testing.T) {
	request, body := post(t, "http://user:pass@HOST/hook", message)
	mac := hmac.New(sha256.New, []byte("secret"))
	fmt.Fprint(mac, "id-1."+request.Header.Get("webhook-timestamp")+`.{"id":"id-1"}`)
	_, password, _ := request.BasicAuth()
	if request.Header.Get("webhook-signature") != "v1,"+base64.StdEncoding.EncodeToString(mac.Sum(nil)) ||
		request.Header.Get("webhook-id") != "id-1" || body.Raw != `{"id":"id-1"}` || password != "pass" {
		t.Errorf("%v: %s", request.Header, body.Raw)
	}
}

func TestChatsGetPageTextAsText(t *testing.T) {
	whole := message.Title + "\n" + hostile
	for address, want := range map[string]map[string]any{
		"ntfy+http://HOST/base/topic": {
			"path": "/base/", "topic": "topic", "message": hostile, "markdown": nil, "click": message.Link,
		},
		"slack+http://HOST/T/B": {
			"path": "/T/B", "text": message.Title, "blocks.0.text.type": "plain_text", "blocks.0.text.text": whole,
			"blocks.1.text.text": "<https://shop.example/k?a=1&amp;b=2>",
		},
		"discord+http://HOST/1/t": {
			"allowed_mentions.parse.#": 0.0,
			"content":                  "```\n" + strings.ReplaceAll(whole, "`", "'") + "\n```\n<" + message.Link + ">",
		},

		"discord+http://HOST/api/webhooks/1/t/slack?thread_id=2": {"path": "/api/webhooks/1/t?thread_id=2"},
		"telegram+http://HOST/bot1:A/sendMessage?chat_id=-5&message_thread_id=7&parse_mode=HTML&text=x": {
			"message_thread_id": 7.0,

			"path": "/bot1:A/sendMessage", "chat_id": "-5", "parse_mode": nil, "text": whole + "\n" + message.Link,
			"entities.0.type": "pre", "entities.0.length": float64(len(utf16.Encode([]rune(whole)))),
		},
	} {
		request, body := post(t, address, message)
		for path, value := range want {
			got := body.Get(path).Value()
			if path == "path" {
				got = request.URL.RequestURI()
			}
			if got != value {
				t.Errorf("%s: %s is %q, want %q", address, path, got, value)
			}
		}
	}
}

func TestLongTextFitsDiscord(t *testing.T) {
	for _, letter := range []string{"x", "ü"} {
		long := message
		long.Text = strings.Repeat(letter, 5000)
		_, body := post(t, "discord+http://HOST/1/t", long)
		if content := body.Get("content").Str; utf8.RuneCountInString(content) > 2000 ||
			strings.Count(content, "```") != 2 || strings.Contains(content, "\uFFFD") {
			t.Errorf("%d bytes: %.50s", len(content), content)
		}
	}
}

func TestParseKnowsTheServices(t *testing.T) {
	for address, want := range map[string]string{
		"https://example.com/s3cret":                  "webhook https://example.com/s3cret",
		"https://hooks.slack.com/services/T/B/s3cret": "slack https://hooks.slack.com/services/T/B/s3cret",
		"https://discord.com/api/webhooks/1/s3cret":   "discord https://discord.com/api/webhooks/1/s3cret",
		"ntfy://s3cret":                     "ntfy https://ntfy.sh/s3cret",
		"ntfy://:s3cret@ntfy.example.com/t": "ntfy https://:s3cret@ntfy.example.com/t",
		"telegram://12:s3cret/@chat": "telegram https://api.telegram.org/" +
			"bot12:s3cret/sendMessage?chat_id=%40chat",
		"smtp://me:s3cret@example.com?to=me+a@example.com": "email smtp://me:s3cret@example.com?to=me+a@example.com",
		"s3cret":                         "",
		"ftp://s3cret@example.com":       "",
		"irc+https://example.com/s3cret": "",
		"https://a:s3cret%@example.com":  "",
		"telegram://s3cret":              "",
		"ntfy+https://s3cret@ntfy.sh":    "",
		"smtp://me:s3cret@example.com":   "",
	} {
		target, err := Parse(address)
		got, shown := "", ""
		if err == nil {
			got, shown = string(target.kind)+" "+target.url.String(), target.String()
		} else {
			shown = err.Error()
		}
		if got != want || strings.Contains(shown, "s3cret") {
			t.Errorf("%s is %q, shown as %q; want %q", address, got, shown, want)
		}
	}
}

func TestEveryFormOfAServicesAddressIsKnown(t *testing.T) {
	for address, want := range map[string]kind{
		"https://ptb.discord.com/api/webhooks/1/t":               discord,
		"https://canary.discordapp.com/api/v10/webhooks/1/t":     discord,
		"https://discord.com.example/api/webhooks/1/t":           webhook,
		"https://api.telegram.org/bot1:A/sendMessage?chat_id=-5": telegram,
		"telegram://1:A/-5?message_thread_id=7":                  telegram,
		"telegram://1:A/-5?message_thread_id=news":               "",
	} {
		target, err := Parse(address)
		if (err != nil) != (want == "") || err == nil && target.kind != want {
			t.Errorf("%s is %q, %v; want %q", address, target.kind, err, want)
		}
		if want == telegram && target.url.Query().Get("chat_id") != "-5" {
			t.Errorf("%s goes to %s", address, target.url)
		}
	}
}

func TestARefusalGivesTheServicesReasonAndNoSecret(t *testing.T) {
	for reply, want := range map[string]Refusal{
		`{"description":"Slow down","parameters":{"retry_after":9}}`: {400, 9 * time.Second, "Slow down"},
		`{"message":"Unknown Webhook","code":10015}`:                 {400, 0, "Unknown Webhook"},
		"channel_is_archived\x1b\n":                                  {400, 0, "channel_is_archived"},
		"Cannot POST /hook/s3cret?key=t0ken":                         {400, 0, "Cannot POST /…/…?key=…"},
		"<html>Sorry</html>":                                         {400, 0, ""},
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, reply, http.StatusBadRequest)
		}))
		err := send(t, Sender{}, server.URL+"/hook/s3cret?key=t0ken", message)
		server.Close()
		if got, _ := errors.AsType[Refusal](err); got != want || !strings.Contains(err.Error(), want.Reason) {
			t.Errorf("%s gives %#v in %v, want %#v", reply, got, err, want)
		}
	}
}

func TestFailuresKeepTheSecretAndFollowNoRedirect(t *testing.T) {
	var paths []string
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		paths = append(paths, r.URL.Path)
		w.Header().Set("Retry-After", "7")
		http.Redirect(w, r, "/elsewhere", http.StatusTemporaryRedirect)
	}))
	strict, _ := egress.New(egress.Policy{})
	address := server.URL + "/s3cret"
	redirected := send(t, Sender{}, address, message)
	refusedPost := send(t, Sender{Guard: strict}, address, message)
	refusedMail := send(t, Sender{
		Guard: strict,
	}, "smtp://me:s3cret@"+server.Listener.Addr().String()+"?to=me@example.com", message)
	server.Close()
	if refusal, _ := errors.AsType[Refusal](redirected); refusal.RetryAfter != 7*time.Second || len(paths) != 1 {
		t.Errorf("%v after %v", redirected, paths)
	}
	if !errors.Is(refusedPost, egress.ErrRefused) || !errors.Is(refusedMail, egress.ErrRefused) {
		t.Errorf("the guard let through: %v, %v", refusedPost, refusedMail)
	}
	if all := errors.Join(redirected, refusedPost, refusedMail).Error(); strings.Contains(all, "s3cret") {
		t.Error(all)
	}
}
