package page

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/segmentio/asm/utf8"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
	"golang.org/x/net/html/charset"

	"github.com/dowse/dowse/internal/pattern"
)

const (
	// prescanBytes is where HTML asks a page to declare its encoding.
	prescanBytes = 1024
	// shiftWithin is how far a page that declares its encoding later than that is searched for a shift.
	shiftWithin = 16 << 10
	// shift starts each switch between character sets in ISO-2022-JP.
	shift = 0x1b
)

var (
	charsetParameter = pattern.Lazy(`(?i)charset\s*=\s*["']?([^\s"';,]+)`)
	xmlDeclaration   = pattern.Lazy(`^\s*<\?xml[^>]*?encoding\s*=\s*["']([^"']+)`)
)

// decode returns a page as UTF-8. One that is UTF-8 already comes back untouched, whatever it declares.
func decode(body []byte, contentType string) ([]byte, error) {
	if utf8.Valid(body) && !onlyLooksLikeUTF8(body, contentType) {
		return body, nil
	}
	encoding, _, _ := charset.DetermineEncoding(body, "text/html; charset="+declared(body, contentType))
	decoded, err := encoding.NewDecoder().Bytes(body)
	if err != nil {
		return nil, fmt.Errorf("decode the page: %w; save it as UTF-8", err)
	}
	return decoded, nil
}

// onlyLooksLikeUTF8 reports whether a page declares, and uses, an encoding whose bytes are all
// ASCII. Every reread comes through here, so an ordinary page is told by its start alone.
func onlyLooksLikeUTF8(body []byte, contentType string) bool {
	if bytes.IndexByte(prefix(body, 2), 0) >= 0 {
		return strings.HasPrefix(declared(body, contentType), "utf-16")
	}
	searched := prefix(body, shiftWithin)
	if strings.Contains(contentType, "2022") || bytes.Contains(prefix(body, prescanBytes), []byte("2022")) {
		searched = body
	}
	return bytes.IndexByte(searched, shift) >= 0 && declared(body, contentType) == "iso-2022-jp"
}

func prefix(body []byte, length int) []byte { return body[:min(len(body), length)] }

// declared returns the name of the encoding that a page is said to have, or "".
func declared(body []byte, contentType string) string {
	served := encodingNamed(charsetParameter(), []byte(contentType))
	if served != "" {
		return served
	}
	xml := inMarkup(encodingNamed(xmlDeclaration(), prefix(body, prescanBytes)))
	switch mediaType, _, _ := strings.Cut(contentType, ";"); {
	case bytes.HasPrefix(body, []byte("<\x00?\x00x\x00")):
		return "utf-16le"
	case bytes.HasPrefix(body, []byte("\x00<\x00?\x00x")):
		return "utf-16be"
	case xml != "" && strings.HasSuffix(mediaType, "xml"):
		return xml
	}
	return cmp.Or(inMarkup(metaCharset(body)), xml)
}

func encodingNamed(pattern *regexp.Regexp, text []byte) (name string) {
	if match := pattern.FindSubmatch(text); match != nil {
		_, name = charset.Lookup(string(match[1]))
	}
	return name
}

// inMarkup corrects the names that cannot be true of markup which was just read as ASCII, as HTML does.
func inMarkup(name string) string {
	switch name {
	case "utf-16le", "utf-16be":
		return "utf-8"
	case "x-user-defined":
		return "windows-1252"
	}
	return name
}

// metaCharset returns the first known encoding that a meta element names, wherever it stands.
func metaCharset(body []byte) (name string) {
	for tokens := html.NewTokenizer(bytes.NewReader(body)); name == ""; {
		switch tokens.Next() {
		case html.ErrorToken:
			return ""
		case html.StartTagToken, html.SelfClosingTagToken:
			if tag := tokens.Token(); tag.DataAtom == atom.Meta {
				name = charsetOf(&html.Node{Attr: tag.Attr})
			}
		}
	}
	return name
}

func charsetOf(meta *html.Node) string {
	_, name := charset.Lookup(Attr(meta, "charset"))
	if name == "" && strings.EqualFold(Attr(meta, "http-equiv"), "content-type") {
		return encodingNamed(charsetParameter(), []byte(Attr(meta, "content")))
	}
	return name
}
