// Package robots reads a robots.txt as RFC 9309 defines it, with the common Crawl-delay line.
//
// Any bytes can be parsed: a line that is not understood is skipped, and affects no other.
package robots

import (
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// longestDelay keeps a Crawl-delay within what a duration holds.
const longestDelay = 24 * time.Hour

// Rules are what one file asks of one crawler. The zero value allows everything.
type Rules struct {
	CrawlDelay time.Duration
	rules      []rule
}

type rule struct {
	pattern string
	allow   bool
}

// Parse merges the groups that name the crawler or, if none does, those for "*".
func Parse(file []byte, crawler string) Rules {
	var (
		own, general          Rules
		named                 bool
		inOwn, inGeneral, met bool // met says that the group has had a rule
	)
	for line := range strings.FieldsFuncSeq(string(file), func(r rune) bool { return r == '\n' || r == '\r' }) {
		line, _, _ = strings.Cut(line, "#")
		key, value, _ := strings.Cut(line, ":")
		key, value = strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(value)
		if key == "user-agent" {
			inOwn = inOwn && !met || strings.EqualFold(productToken(value), crawler)
			inGeneral = inGeneral && !met || productToken(value) == "*"
			named, met = named || inOwn, false
			continue
		}
		met = met || key == "allow" || key == "disallow"
		if inOwn {
			own.add(key, value)
		} else if inGeneral {
			general.add(key, value)
		}
	}
	if named {
		return own
	}
	return general
}

// productToken drops what follows a crawler's name, such as its version.
func productToken(agent string) string {
	end := strings.IndexFunc(agent+" ", func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-*", r)
	})
	return agent[:end]
}

func (r *Rules) add(key, value string) {
	switch key {
	case "allow", "disallow":
		if value != "" {
			r.rules = append(r.rules, rule{normalPattern(value), key == "allow"})
		}
	case "crawl-delay":
		seconds, err := strconv.ParseFloat(value, 64)
		if err == nil && seconds > 0 {
			r.CrawlDelay = max(r.CrawlDelay, time.Duration(min(seconds, longestDelay.Seconds())*float64(time.Second)))
		}
	}
}

// Allow reports whether u may be fetched. The longest rule that matches decides, and a tie allows.
func (r Rules) Allow(u *url.URL) bool {
	path := normalPath(u.ResolveReference(&url.URL{}).RequestURI()) // without dot segments
	if path == "/robots.txt" {
		return true
	}
	best, escaped := rule{allow: true}, escapeQuery(path)
	for _, rule := range r.rules {
		outranks := len(rule.pattern) > len(best.pattern) || len(rule.pattern) == len(best.pattern) && rule.allow
		if outranks && (matches(rule.pattern, path) || matches(escapeQuery(rule.pattern), escaped)) {
			best = rule
		}
	}
	return best.allow
}
