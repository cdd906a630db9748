// Package notify sends a message to a webhook, a mailbox, ntfy, Slack, Discord
// or Telegram, always through an [egress.Guard].
//
// A message's text comes from web pages, so each sender keeps it from becoming
// markup, a mention or a header. A target's address is a secret: no error and
// no [Target.String] holds more of it than its kind and host.
package notify

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/dowse/dowse/internal/pattern"
)

type kind string

const (
	webhook  kind = "webhook"
	email    kind = "email"
	ntfy     kind = "ntfy"
	slack    kind = "slack"
	discord  kind = "discord"
	telegram kind = "telegram"
)

var errForm = errors.New("it is not an alert target; write it like https://example.com/hook, ntfy://TOPIC, " +
	"telegram://TOKEN/CHAT, smtp://USER:PASSWORD@HOST?to=ADDRESS, or a Slack or Discord webhook URL")

// A Target is where messages go.
type Target struct {
	kind kind
	url  *url.URL
	id   string
	// only is the one recipient that a mail goes to, or "" for all.
	only string
}

// Parse reads the address of a target.
func Parse(address string) (Target, error) {
	sum := sha256.Sum256([]byte(address))
	t := Target{kind: webhook, id: hex.EncodeToString(sum[:4])}
	address = expand(strings.TrimSpace(address))
	scheme, _, _ := strings.Cut(address, "://")
	service, _, named := strings.Cut(scheme, "+")
	if named {
		t.kind, address = kind(service), address[len(service)+1:]
	}
	var err error
	t.url, err = url.Parse(address)
	if err != nil || t.url.Hostname() == "" {
		return Target{}, errForm // the parser's error would quote the address
	}
	if !named {
		t.kind = recognize(t.url)
	}
	return t, t.check()
}

// expand writes out the short forms of the public services.
func expand(address string) string {
	switch scheme, rest, _ := strings.Cut(address, "://"); scheme {
	case "ntfy":
		if !strings.Contains(rest, "/") {
			rest = "ntfy.sh/" + rest
		}
		return "ntfy+https://" + rest
	case "telegram":
		rest, options, _ := strings.Cut(rest, "?")
		token, chat, _ := strings.Cut(rest, "/")
		query := strings.TrimSuffix("chat_id="+url.QueryEscape(chat)+"&"+options, "&")
		return "telegram+https://api.telegram.org/bot" + token + "/sendMessage?" + query
	}
	return address
}

var discordWebhook = pattern.Lazy(`^((ptb|canary|www)\.)?discord(app)?\.com/api(/v\d+)?/webhooks/`)

// recognize knows the services whose URLs people paste as they are.
func recognize(u *url.URL) kind {
	switch host := strings.ToLower(u.Hostname()); {
	case u.Scheme == "smtp" || u.Scheme == "smtps":
		return email
	case host == "hooks.slack.com" || host == "hooks.slack-gov.com":
		return slack
	case discordWebhook().MatchString(host + u.Path):
		return discord
	case host == "api.telegram.org" && strings.HasSuffix(strings.ToLower(u.Path), "/sendmessage"):
		return telegram
	case host == "ntfy.sh":
		return ntfy
	}
	return webhook
}

func (t Target) check() error {
	switch {
	case t.kind == email:
		_, err := t.envelope()
		return err
	case t.url.Scheme != "http" && t.url.Scheme != "https" || t.kind.payload() == nil:
		return errForm
	case t.kind == ntfy && strings.Trim(t.url.Path, "/") == "":
		return errors.New("the ntfy target has no topic; write it like ntfy://TOPIC or ntfy://HOST/TOPIC")
	case t.kind == telegram && t.url.Query().Get("chat_id") == "":
		return errors.New("the Telegram target has no chat; write it like telegram://TOKEN/CHAT")
	case t.kind == telegram && t.url.Query().Has("message_thread_id"):
		if _, err := strconv.ParseUint(t.url.Query().Get("message_thread_id"), 10, 63); err != nil {
			return errors.New("the topic is no number; write it like telegram://TOKEN/CHAT?message_thread_id=7")
		}
	}
	return nil
}

// ID tells the target from others without giving its address away.
func (t Target) ID() string { return t.id }

// Origin returns an http URL of the target's host, for a guard to judge or trust.
func (t Target) Origin() *url.URL { return &url.URL{Scheme: "http", Host: t.url.Host} }

// String names the target and is safe to print, such as "slack hooks.slack.com #1f0c9a2e".
func (t Target) String() string { return fmt.Sprintf("%s %s #%s", t.kind, t.url.Host, t.id) }
