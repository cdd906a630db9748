package agent

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/net/html"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/chromium"
	"github.com/dowse/dowse/page/fetch"
)

const (
	shortSecret = 6       // a shorter one is masked only as a whole word
	longSecret  = 8 << 10 // a longer secret is masked only in its literal form
)

type secret struct {
	slot, value string
	site        *url.URL
}

// secrets masks values wherever they turn up. It is safe for concurrent use.
type secrets struct {
	mu      sync.Mutex
	list    []secret       // longest first; a slot's earlier values stay, without a site
	pattern *regexp.Regexp // with one group for each of list
}

func parseSite(address string) *url.URL {
	if site, err := url.Parse(address); err == nil && site.Host != "" {
		return site
	}
	return nil
}

func (s *secrets) add(slot, value string, site *url.URL) {
	if value == "" {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.list = slices.DeleteFunc(slices.Clone(s.list), func(old secret) bool {
		return old.slot == slot && old.value == value
	})
	for i := range s.list {
		if s.list[i].slot == slot {
			s.list[i].site = nil
		}
	}
	s.list = append(s.list, secret{slot, value, site})
	slices.SortStableFunc(s.list, func(a, b secret) int { return len(b.value) - len(a.value) })
	// The pattern matches existing masks first, so that masking twice changes nothing.
	var masks, groups []string
	for _, secret := range s.list {
		masks = append(masks, regexp.QuoteMeta("{{"+secret.slot+"}}"))
		groups = append(groups, "("+spellings(secret.value)+")")
	}
	s.pattern = regexp.MustCompile("(?i)" + strings.Join(append(masks, groups...), "|"))
}

// spellings matches a value as it is, in any case, escaped for a URL, JSON or
// HTML, in base64, and with a number's digits in groups.
func spellings(value string) string {
	value = strings.ToValidUTF8(value, "\uFFFD")
	if len(value) > longSecret {
		return regexp.QuoteMeta(value)
	}
	digits := len(value) >= shortSecret && strings.Trim(value, "0123456789 -") == "" &&
		strings.ContainsAny(value, "0123456789")
	var parts []string
	for _, r := range value {
		switch char := string(r); {
		case digits && !unicode.IsDigit(r):
		case r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)):
			parts = append(parts, char)
		default:
			percent := ""
			for _, b := range []byte(char) {
				percent += fmt.Sprintf("%%(?:25)?%02x", b)
			}
			forms := []string{
				`\\?` + regexp.QuoteMeta(char), percent, fmt.Sprintf(`\\u%04x|&#0*%d;|&#x0*%[1]x;`, r, r),
				regexp.QuoteMeta(html.EscapeString(char)),
			}
			if unicode.IsSpace(r) {
				forms = append(forms, `[\s+]*`)
			}
			slices.SortStableFunc(forms, func(a, b string) int { return len(b) - len(a) })
			parts = append(parts, "(?:"+strings.Join(forms, "|")+")")
		}
	}
	pattern := strings.Join(parts, "")
	if digits {
		pattern = strings.Join(parts, `(?:[ +-]|%20)?`)
	}
	if len(value) >= shortSecret {
		return pattern + "|" + regexp.QuoteMeta(base64.RawStdEncoding.EncodeToString([]byte(value)))
	}
	if len(pattern) == len(value) {
		return `\b` + pattern + `\b`
	}
	return pattern
}

// An echo is a place in a text where a secret stands.
type echo struct {
	start, end int
	mask       string
}

func (s *secrets) find(text string) (echoes []echo) {
	s.mu.Lock()
	list, pattern := s.list, s.pattern
	s.mu.Unlock()
	if pattern == nil {
		return nil
	}
	for _, match := range pattern.FindAllStringSubmatchIndex(text, -1) {
		for i, secret := range list {
			if match[2*i+2] >= 0 && match[0] < match[1] {
				echoes = append(echoes, echo{match[0], match[1], "{{" + secret.slot + "}}"})
			}
		}
	}
	return echoes
}

func (s *secrets) mask(text string) string { return replaceEchoes(text, 0, s.find(text)) }

// replaceEchoes masks a text that begins at an offset of the one that was searched.
func replaceEchoes(text string, offset int, echoes []echo) string {
	if len(echoes) == 0 {
		return text
	}
	var masked strings.Builder
	at := 0
	for _, e := range echoes {
		if e.start >= offset {
			masked.WriteString(text[at:e.start-offset] + e.mask)
		}
		at = min(e.end-offset, len(text))
	}
	return masked.String() + text[at:]
}

type maskedError struct {
	text  string
	cause error
}

func (e maskedError) Error() string { return e.text }
func (e maskedError) Unwrap() error { return e.cause }

func (s *secrets) maskError(err error) error {
	if err == nil || len(s.find(err.Error())) == 0 {
		return err
	}
	return maskedError{s.mask(err.Error()), err}
}

func (s *secrets) all() []secret {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.list
}

// valueFor returns a secret if every one of the places is on its site.
func (s *secrets) valueFor(slot string, places ...*url.URL) (value string, known bool, err error) {
	for _, secret := range s.all() {
		if secret.slot != slot || secret.site == nil {
			continue
		}
		for _, place := range places {
			if place == nil || !fetch.SameSite(secret.site, place) {
				elsewhere := cmp.Or(place, &url.URL{Host: "an unknown site"})
				return "", true, invalid("secret {{%s}} is for %s, and this field gives it to %s; "+
					"if that is right, name the secret as %[1]s@URL", slot, secret.site.Host, elsewhere.Host)
			}
		}
		return secret.value, true, nil
	}
	return "", false, nil
}

// maskPage returns the page without its secrets, and the boxes in which they
// show. The tree is the snapshot's own, so it is edited in place.
func (s *secrets) maskPage(p *page.Page, snapshot *chromium.Snapshot) (_ *page.Page, blanks []page.Box, err error) {
	if len(s.all()) == 0 {
		return p, nil, nil
	}
	blank := func(e *page.Element) {
		for ; e != nil && (!e.Hidden || e.Box != nil); e = e.Parent {
			if e.Box != nil {
				blanks = append(blanks, *e.Box)
				return
			}
		}
	}
	s.maskRuns(p, blank)
	layout := map[*html.Node]page.Box{}
	for _, e := range p.Elements {
		if s.maskElement(e.Node, snapshot.Node(e.Node)) {
			blank(e)
		}
		if e.Box != nil {
			layout[e.Node] = *e.Box
		}
	}
	old := p.Source
	source := page.FromTree(p.Root, layout, s.maskURL(old.URL))
	source.HTTPStatus, source.Header, source.FetchedAt = old.HTTPStatus, old.Header, old.FetchedAt
	p, err = source.Parse()
	return p, blanks, err
}

// maskRuns works on the page's text, so that markup inside a secret does not hide it.
func (s *secrets) maskRuns(p *page.Page, blank func(*page.Element)) {
	echoes := s.find(p.All)
	for _, run := range p.Runs {
		for len(echoes) > 0 && echoes[0].end <= run.Start {
			echoes = echoes[1:]
		}
		inside := 0
		for inside < len(echoes) && echoes[inside].start < run.End {
			inside++
		}
		if inside > 0 {
			data := run.Node.Data
			before := data[:len(data)-len(strings.TrimLeftFunc(data, unicode.IsSpace))]
			after := data[len(strings.TrimRightFunc(data, unicode.IsSpace)):]
			run.Node.Data = before + replaceEchoes(p.All[run.Start:run.End], run.Start, echoes[:inside]) + after
			blank(run.Parent)
		}
	}
}

// maskElement reports whether the element may show a secret that it held.
func (s *secrets) maskElement(n *html.Node, live *chromium.Node) (shows bool) {
	edit := func(text *string) bool {
		old := *text
		*text = s.mask(old)
		return *text != old
	}
	for i := range n.Attr {
		// These attributes stay unmasked, or a password such as "submit" would change what the element is.
		key := n.Attr[i].Key
		if !slices.Contains([]string{"type", "role", "autocomplete", "method", "action", "formaction"}, key) {
			shows = edit(&n.Attr[i].Val) && slices.Contains([]string{"value", "placeholder", "alt"}, key) || shows
		}
	}
	for child := range n.ChildNodes() {
		shows = child.Type == html.TextNode && edit(&child.Data) || shows
	}
	if live == nil {
		return shows
	}
	revealed := live.Filled && live.Value == "" && !strings.EqualFold(page.Attr(n, "type"), "password")
	return edit(&live.Value) || revealed || shows
}

func (s *secrets) maskURL(address *url.URL) *url.URL {
	if address == nil {
		return nil
	}
	masked := *address
	masked.Path, masked.RawPath, masked.RawQuery = s.mask(address.Path), "", s.mask(address.RawQuery)
	masked.Fragment, masked.RawFragment = s.mask(address.Fragment), ""
	return &masked
}
