package notify

import (
	"encoding/json"
	"net/url"
	"path"
	"strings"

	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/internal/pattern"
)

// mostBytes keeps a text within the smallest limit of the services, Discord's 2,000 characters.
const mostBytes = 1900

type object = map[string]any

// A payload returns the JSON body for a message, and may adjust the URL that it is posted to.
type payload func(to *url.URL, m Message) any

func (k kind) payload() payload {
	switch k {
	case webhook:
		return func(_ *url.URL, m Message) any { return json.RawMessage(m.JSON) }
	case ntfy:
		return ntfyPayload
	case slack:
		return slackPayload
	case discord:
		return discordPayload
	case telegram:
		return telegramPayload
	}
	return nil
}

// ntfyPayload publishes as JSON, to the server's root, so that no page text goes in a header.
func ntfyPayload(to *url.URL, m Message) any {
	root, topic := path.Split(strings.TrimSuffix(to.Path, "/"))
	to.Path, to.RawPath = root, ""
	return object{"topic": topic, "title": m.Title, "message": clip.Bytes(m.Text, mostBytes), "click": m.Link}
}

// slackPayload shows a plain_text block, in which Slack reads no markup and no mention.
func slackPayload(_ *url.URL, m Message) any {
	escaped := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace
	return object{
		"text": escaped(m.Title), "mrkdwn": false, "unfurl_links": false, "unfurl_media": false,
		"blocks": []object{
			{"type": "section", "text": object{
				"type": "plain_text", "emoji": false, "text": clip.Bytes(m.Title+"\n"+m.Text, mostBytes),
			}},
			{"type": "section", "text": object{
				"type": "mrkdwn", "verbatim": true, "text": "<" + escaped(strings.ReplaceAll(m.Link, "|", "%7C")) + ">",
			}},
		},
	}
}

// discordDialect is the ending with which a webhook takes another service's bodies.
var discordDialect = pattern.Lazy(`(/webhooks/\d+/[^/]+)/(slack|github)/?$`)

// discordPayload puts the text in a code block that it cannot close, and turns mentions and previews off.
func discordPayload(to *url.URL, m Message) any {
	const suppressEmbeds = 1 << 2
	to.Path = discordDialect().ReplaceAllString(to.Path, "$1")
	link := "<" + strings.ReplaceAll(m.Link, ">", "%3E") + ">"
	if len(link) > mostBytes/2 {
		link = ""
	}
	text := clip.Bytes(strings.ReplaceAll(m.Title+"\n"+m.Text, "`", "'"), mostBytes-len(link))
	return object{
		"content":          "```\n" + text + "\n```\n" + link,
		"allowed_mentions": object{"parse": []string{}},
		"flags":            suppressEmbeds,
	}
}

// telegramPayload names no parse mode, and marks the text as preformatted so that nothing in it
// becomes a link or a mention.
func telegramPayload(to *url.URL, m Message) any {
	query := to.Query()
	to.RawQuery = ""
	text, units := clip.Bytes(m.Title+"\n"+m.Text, mostBytes), 0
	for _, r := range text {
		units++
		if r > 0xFFFF { // Telegram counts in UTF-16
			units++
		}
	}
	body := object{
		"chat_id": query.Get("chat_id"), "text": text + "\n" + clip.Bytes(m.Link, mostBytes),
		"entities":             []object{{"type": "pre", "offset": 0, "length": units}},
		"link_preview_options": object{"is_disabled": true},
	}
	// The address's other options, such as message_thread_id, go along.
	for name, values := range query {
		switch {
		case body[name] != nil || name == "parse_mode":
		case json.Valid([]byte(values[0])):
			body[name] = json.RawMessage(values[0])
		default:
			body[name] = values[0]
		}
	}
	return body
}
