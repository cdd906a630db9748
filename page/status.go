package page

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html/atom"
)

// A Status says whether a page is the one that was asked for.
type Status string

// The statuses of a page.
const (
	OK      Status = "ok"
	Blocked Status = "blocked" // a challenge, a queue or a refusal
	Login   Status = "login"
	Gone    Status = "gone"  // a 404, hard or soft
	Error   Status = "error" // an outage, maintenance, or a page that could not be loaded
)

// Advice says what a status other than [OK] means and what to do about it.
func (s Status) Advice() string {
	switch s {
	case Blocked:
		return "the site refused the request, or set a challenge or a queue; " +
			"try later, or read it in your own browser with --cdp"
	case Login:
		return "the site asks to sign in; pass --cookies, or use dowse login and --profile"
	case Gone:
		return "the page is gone; check the address"
	}
	return "the site answered with an error; try later"
}

// Walls say little: past these sizes a page is content that mentions one.
const (
	wallBytes     = 12 << 10 // the largest source whose title alone cannot clear it
	noticeText    = 500      // of a page that one sentence can make a wall
	wallText      = 1500
	loginWallText = 6000
)

// Trouble says in words why a source has a status other than [OK].
func (s *Source) Trouble(status Status) string {
	switch {
	case status != Error:
		return status.Advice()
	case s.HTTPStatus >= http.StatusBadRequest:
		return fmt.Sprintf("the site answered %d %s; try later", s.HTTPStatus, http.StatusText(s.HTTPStatus))
	}
	return "the site shows an error or a maintenance page; try later"
}

// Status judges the response and then the page. It parses the whole page only
// when that is small, or its title or heading sounds like a wall.
func (s *Source) Status() (Status, error) {
	switch code := s.HTTPStatus; {
	case code == http.StatusNotFound || code == http.StatusGone:
		return Gone, nil
	case code == http.StatusUnauthorized || code == http.StatusProxyAuthRequired:
		return Login, nil
	case code == http.StatusForbidden || code == http.StatusTooManyRequests,
		code == http.StatusUnavailableForLegalReasons || s.Header.Get("Cf-Mitigated") == "challenge":
		return Blocked, nil
	}
	status, err := s.statusOfContent()
	if err != nil || status == OK && s.HTTPStatus >= http.StatusBadRequest {
		return Error, err
	}
	return status, nil
}

func (s *Source) statusOfContent() (Status, error) {
	head, err := s.Head()
	if err != nil {
		return Error, err
	}
	if s.isJSON {
		return OK, nil // its words are data, and no notice
	}
	clauses := clausesOf(head.Title + "|" + head.Heading)
	gone, blocked := anyAnnounces(clauses, gonePhrases), anyAnnounces(clauses, blockedPhrases)
	login, down := anyAnnounces(clauses, loginPhrases), anyAnnounces(clauses, outagePhrases)
	if !gone && !blocked && !login && !down && len(s.Body) > wallBytes {
		return OK, nil
	}
	p, err := s.Parse()
	if err != nil {
		return Error, err
	}
	terse, short := len(p.Text) < wallText, len(p.Text) < loginWallText
	switch {
	case blocked && short, terse && p.challenges(), p.isNotice(refusalSentences):
		return Blocked, nil
	case gone && p.saysGone():
		return Gone, nil
	case p.asksForPassword() && (terse && !p.hasOwnHeading() || login && short && p.saysLogin()):
		return Login, nil
	case down && (terse || short && !p.hasOwnHeading()) && !p.showsAmount(), p.isNotice(outageSentences):
		return Error, nil
	}
	return OK, nil
}

func (p *Page) saysGone() bool {
	return announces(p.visibleHeading(), gonePhrases) || announces(p.Title, gonePhrases) && !p.hasOwnHeading()
}

func (p *Page) saysLogin() bool {
	return announces(p.Title, loginPhrases) || announces(p.visibleHeading(), loginPhrases)
}

// isNotice reports whether a page is little more than one of the sentences.
func (p *Page) isNotice(sentences []string) bool {
	return len(p.Text) < noticeText && !p.showsAmount() && holdsAny(p.Text, sentences)
}

// showsAmount reports whether the page shows a price above zero. A shop's page for a film called "Be Right Back"
// does, and an outage notice with an empty basket does not.
func (p *Page) showsAmount() bool {
	return slices.ContainsFunc(p.Runs, func(run Run) bool {
		text := p.All[run.Start:run.End]
		isSign := func(r rune) bool { return unicode.Is(unicode.Sc, r) }
		return !run.Parent.Hidden && len(text) < len("Price: $1,000.00") && strings.ContainsFunc(text, isSign) &&
			strings.ContainsAny(text, "123456789")
	})
}

func holdsAny(text string, sentences []string) bool {
	text = fold(text)
	return slices.ContainsFunc(sentences, func(sentence string) bool { return strings.Contains(text, sentence) })
}

func (p *Page) visibleHeading() string {
	for _, e := range p.Elements {
		if e.HeadingLevel() == 1 && !e.Hidden && e.Text != "" {
			return e.Text
		}
	}
	return ""
}

// hasOwnHeading reports whether the page is headed by the subject that its
// title begins with, as an article about error pages is.
func (p *Page) hasOwnHeading() bool {
	heading := p.visibleHeading()
	return heading != "" && strings.HasPrefix(p.Title, heading) && !announces(heading, loginPhrases)
}

func (p *Page) asksForPassword() bool {
	for _, e := range p.Elements {
		if e.Node.DataAtom == atom.Input && !e.Hidden && strings.EqualFold(e.Attr("type"), "password") {
			return true
		}
	}
	return false
}

func (p *Page) challenges() bool {
	isWidget := func(e *Element) bool {
		return slices.ContainsFunc(challengeMarkers, func(marker string) bool {
			return strings.Contains(e.Attr("src"), marker) || strings.Contains(e.Attr("id"), marker)
		})
	}
	return holdsAny(p.Text, challengeSentences) || len(p.Text) < wallText/5 && slices.ContainsFunc(p.Elements, isWidget)
}

// announces reports whether a clause of the text is little more than one of
// the phrases: "Page not found | Shop" does, "How to fix a page not found error" does not.
func announces(text string, phrases []string) bool { return anyAnnounces(clausesOf(text), phrases) }

func clausesOf(text string) []string {
	endsClause := func(r rune) bool { return strings.ContainsRune("|–—·:!.,\n", r) }
	clauses := strings.FieldsFunc(strings.ReplaceAll(text, " - ", "|"), endsClause)
	for i := range clauses {
		clauses[i] = fold(clauses[i])
	}
	return clauses
}

func anyAnnounces(clauses, phrases []string) bool {
	const slack = 12
	for _, clause := range clauses {
		for _, phrase := range phrases {
			extra := len(clause) - len(phrase)
			isLittleMore := extra >= 0 && extra <= 2*slack && (len(phrase) > slack || extra < len(phrase))
			if isLittleMore && strings.Contains(clause, phrase) {
				return true
			}
		}
	}
	return false
}

func fold(text string) string {
	isGap := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) }
	return strings.Join(strings.FieldsFunc(strings.ToLower(text), isGap), " ")
}
