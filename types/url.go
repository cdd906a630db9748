package types

import (
	"net/url"
	"strings"
)

func parseURL(s string, loc Locale) (Value, error) {
	s = strings.TrimFunc(s, isSpace)
	found := findURLs(s)
	if len(found) > 0 && isSpace(runeBefore(s, found[0].Start)) && !strings.Contains(s[:found[0].Start], "/") {
		return found[0].Value, nil
	}
	return resolveURL(s, loc.Base)
}

func resolveURL(s string, base *url.URL) (Value, error) {
	if s == "" || s == "#" {
		return Value{}, ErrInvalid
	}
	u, err := url.Parse(escapeAsBrowser(s))
	if err != nil {
		return Value{}, ErrInvalid
	}
	if base != nil {
		u = base.ResolveReference(u)
	}
	isWeb := (u.Scheme == "http" || u.Scheme == "https") && u.Hostname() != ""
	isContact := (u.Scheme == "mailto" || u.Scheme == "tel") && u.Opaque != ""
	if !isWeb && !isContact {
		return Value{}, ErrInvalid
	}
	u.Host = strings.ToLower(u.Host)
	return Value{Kind: URL, Text: u.String()}, nil
}

// escapeAsBrowser mends what browsers accept and net/url does not: line breaks, spaces and a "%" that escapes nothing.
func escapeAsBrowser(s string) string {
	if !strings.ContainsAny(s, "\t\r\n %") {
		return s
	}
	const hex = "0123456789abcdefABCDEF"
	var b strings.Builder
	for i := range len(s) {
		switch c := s[i]; {
		case c == '\t' || c == '\r' || c == '\n':
		case c == ' ':
			b.WriteString("%20")
		case c == '%' && (!oneOf(runeAt(s, i+1), hex) || !oneOf(runeAt(s, i+2), hex)):
			b.WriteString("%25")
		default:
			b.WriteByte(c)
		}
	}
	return b.String()
}

func findURLs(s string) []Match {
	var matches []Match
	for i := 0; ; {
		offset := strings.Index(s[i:], "http")
		if offset < 0 {
			return matches
		}
		start := i + offset
		i = start + len("http")
		if !strings.HasPrefix(s[skipOne(s, i, "s"):], "://") {
			continue
		}
		i = skipWhile(s, i, func(r rune) bool { return !isSpace(r) && !oneOf(r, "<>\"。、，）") })
		written := strings.TrimRight(s[start:i], ".,;:!?'")
		if !strings.Contains(written, "(") {
			written = strings.TrimRight(written, ").,")
		}
		if value, err := resolveURL(written, nil); err == nil {
			matches = append(matches, Match{Start: start, End: start + len(written), Value: value})
		}
	}
}
