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
	"strings"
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

var errForm = errors.New("it is not an alert target; write it like https://example.com/hook, ntfy://TOPIC, telegram://TOKEN/CHAT, " +
	"smtp://USER:PASSWORD@HOST?to=ADDRESS, or a Slack or Discord webhook URL")

// A Target is where messages go.
type Target struct {
	kind kind
	url  *url.URL
	id   string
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
	if t.url, err = url.Parse(address); err != nil || t.url.Hostname() == "" {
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
		token, chat, _ := strings.Cut(rest, "/")
		return "telegram+https://api.telegram.org/bot" + token + "/sendMessage?chat_id=" + url.QueryEscape(chat)
	}
	return address
}

// recognize knows the services whose URLs people paste as they are.
func recognize(u *url.URL) kind {
	switch host := strings.ToLower(u.Hostname()); {
	case u.Scheme == "smtp" || u.Scheme == "smtps":
		return email
	case host == "hooks.slack.com":
		return slack
	case (host == "discord.com" || host == "discordapp.com") && strings.HasPrefix(u.Path, "/api/webhooks/"):
		return discord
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
	}
	return nil
}

// ID tells the target from others without giving its address away.
func (t Target) ID() string { return t.id }

// Origin returns an http URL of the target's host, for a guard to judge or trust.
func (t Target) Origin() *url.URL { return &url.URL{Scheme: "http", Host: t.url.Host} }

// String names the target and is safe to print, such as "slack hooks.slack.com #1f0c9a2e".
func (t Target) String() string { return fmt.Sprintf("%s %s #%s", t.kind, t.url.Host, t.id) }
