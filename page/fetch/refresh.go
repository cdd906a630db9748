package fetch

import (
	"bytes"
	"cmp"
	"net/http"
	"net/url"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/pattern"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/egress"
)

// refreshValue is HTML's grammar for a refresh: whole seconds, an ignored fraction, and an address.
var refreshValue = pattern.Lazy(`(?is)^\s*(?:(\d+)|\.)[\d.]*(?:$|(?:\s*[;,]|\s)\s*(?:url\s*=\s*)?(.*))`)

// refreshTarget returns the other web page that the one at u moves on to at once, or nil.
func refreshTarget(u *url.URL, response *Response) *url.URL {
	if response.Status >= http.StatusMultipleChoices {
		return nil
	}
	value, base := response.Header.Get("Refresh"), ""
	if !refreshValue().MatchString(value) {
		value, base = metaRefresh(response)
	}
	match := refreshValue().FindStringSubmatch(value)
	if match == nil || strings.Trim(match[1], "0") != "" {
		return nil
	}
	address := match[2]
	if strings.IndexAny(address, `"'`) == 0 {
		address, _, _ = strings.Cut(address[1:], address[:1])
	}
	address = strings.TrimSpace(address)
	to, err := page.ResolveBase(u, base).Parse(address)
	if address == "" || err != nil || egress.CheckScheme(to) != nil {
		return nil
	}
	if to.Scheme == u.Scheme && to.Host == u.Host && to.RequestURI() == u.RequestURI() {
		return nil
	}
	return to
}

// metaRefresh returns the first refresh that a browser with scripts would obey, and the base before it.
func metaRefresh(response *Response) (value, base string) {
	if !mentionsRefresh(response.Body, "quiv") && !mentionsRefresh(response.Body, "QUIV") {
		return "", ""
	}
	source, err := page.NewSource(response.Body, response.Header.Get("Content-Type"), nil)
	if err != nil {
		return "", ""
	}
	// The tokenizer gives what is in noscript as text.
	for tokens, templates := html.NewTokenizer(bytes.NewReader(source.Body)), 0; ; {
		kind := tokens.Next()
		if kind == html.ErrorToken {
			return "", ""
		} else if kind == html.TextToken {
			continue
		}
		switch tag := tokens.Token(); {
		case tag.DataAtom == atom.Template && kind == html.EndTagToken:
			templates = max(templates-1, 0)
		case tag.DataAtom == atom.Template:
			templates++
		case templates > 0:
		case tag.DataAtom == atom.Base:
			base = cmp.Or(base, attr(tag, "href"))
		case tag.DataAtom == atom.Meta && strings.EqualFold(attr(tag, "http-equiv"), "refresh"):
			if refreshValue().MatchString(attr(tag, "content")) {
				return attr(tag, "content"), base
			}
		}
	}
}

func attr(tag html.Token, name string) string { return page.Attr(&html.Node{Attr: tag.Attr}, name) }

// mentionsRefresh spares most pages the tokenizer. ending is that of "http-equiv".
func mentionsRefresh(body []byte, ending string) bool {
	const reach = 32
	for at := page.Index(body, ending); at >= 0; at = page.Index(body, ending) {
		body = body[at+len(ending):]
		if bytes.Contains(bytes.ToLower(body[:min(len(body), reach)]), []byte("refresh")) {
			return true
		}
	}
	return false
}
