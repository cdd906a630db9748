package request

import (
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
)

// ordering holds the verbs that no address uses as a noun, as it may "archive" or "set".
var ordering = strings.Fields("delete remove destroy save toggle vote upvote approve unsubscribe update rename")

// Orders reports whether a script's GET is worded as a change, as /items/7/delete and ?action=toggle are.
func Orders(address string) bool {
	to, err := url.Parse(address)
	if err != nil {
		return false
	}
	names, _ := operations(to, "")
	if ending := path.Ext(to.Path); ending == "" || ending == ".php" {
		names = append(names, path.Base(strings.TrimRight(to.Path, "/0123456789")))
	}
	return slices.ContainsFunc(names, func(name string) bool {
		words := word.FindAllString(name, 3)
		return len(words) > 0 && Mentions(words[0], ordering...) && !Mentions(name, "check", "form", "dialog", "status")
	})
}

// messageName finds what a message calls itself: under a usual key, or first in an array as Socket.IO has it.
var messageName = regexp.MustCompile(
	`"(?:type|event|action|method|op|cmd|command|name)"\s*:\s*"([^"]+)"|^\d*\["([^"]+)"`)

// IsChange reports whether a text for a WebSocket names itself as a change. To subscribe there is only to listen.
func IsChange(message string) bool {
	for _, match := range messageName.FindAllStringSubmatch(message, 8) {
		name := match[1] + match[2]
		if Mentions(name, changing...) && !Mentions(name, "subscribe", "unsubscribe", "listener") {
			return true
		}
	}
	return mutation.MatchString(message)
}
