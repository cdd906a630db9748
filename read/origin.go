package read

import (
	"fmt"
	"hash/crc32"
	"net/url"
	"slices"
	"strings"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// An Origin says what kind of page a recipe was found on, and what that was about. Address and words are hashed.
type Origin struct {
	Address string `json:"address,omitempty"`
	Subject string `json:"subject,omitempty"`
	// Listing says that the page was mainly links to others, and Text is the length of its text.
	Listing bool `json:"listing,omitempty"`
	Text    int  `json:"text,omitempty"`
}

func originOf(survey *candidates.Survey) *Origin {
	return &Origin{
		Address: hashAddress(survey.Page.Source.URL), Subject: strings.Join(hashWords(survey.Heading()), " "),
		Listing: survey.IsListing(), Text: len(survey.Page.Text),
	}
}

func hashAddress(address *url.URL) string {
	if address == nil {
		return ""
	}
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(plainAddress(address))))
}

func hashWords(text string) (hashes []string) {
	const most = 12
	for _, word := range lang.Split(text) {
		if len(hashes) < most && !lang.IsFiller(word) {
			hashes = append(hashes, fmt.Sprintf("%04x", uint16(crc32.ChecksumIEEE([]byte(word)))))
		}
	}
	return hashes
}

// likeness is the share of words that a heading has in common with the subject. o may be nil.
func (o *Origin) likeness(heading string) float64 {
	if o == nil {
		return 0
	}
	return candidates.Dice(strings.Fields(o.Subject), hashWords(heading))
}

// isAbout reports whether a page's heading or title still has most of the subject's words. o may be nil.
func (o *Origin) isAbout(survey *candidates.Survey) bool {
	if o == nil {
		return false
	}
	subject, now := strings.Fields(o.Subject), append(hashWords(survey.Heading()), hashWords(survey.Page.Title)...)
	all := len(subject)
	return 2*len(slices.DeleteFunc(subject, func(word string) bool { return slices.Contains(now, word) })) < all
}

// isAt reports whether the recipe was found at an address. A site's root does not count, since
// it is often given as the base of many saved pages.
func (o *Origin) isAt(address *url.URL) bool {
	return o != nil && address != nil && len(address.Path)+len(address.RawQuery) > 1 && o.Address == hashAddress(address)
}

// A standIn is a page that loads well, but is not the one that was asked for.
type standIn struct {
	status page.Status
	why    string
}

func (s *standIn) result(recipe *Recipe) *Result {
	result, _ := unread(recipe, s.status, nil)
	result.Error = s.why
	return result
}

// isUpset reports whether at least half of the fields are lost, or are texts that have moved.
func (r *rereading) isUpset() bool {
	known, upset := 0, 0
	for i, o := range r.outcomes {
		if f := &r.recipe.Fields[i]; !f.Absent {
			if known++; o.err != nil || f.kind() == types.Text && f.moved(o) {
				upset++
			}
		}
	}
	return upset > 0 && 2*upset >= known
}

// otherKind returns nil unless the page is of another kind, on which healing takes whatever stands there.
func (h *healer) otherKind() *standIn {
	origin := h.recipe.Page
	if origin == nil || h.survey() != nil || origin.isAbout(h.finder.surveys[0]) {
		return nil
	}
	const notice, noticeBytes, shrunk = 400, 12 << 10, 4
	survey, isSameAddress := h.finder.surveys[0], origin.isAt(h.source.URL)
	typed, read := h.countTyped()
	size, lostAll := len(survey.Page.Text), typed > 0 && read == 0
	switch {
	case !origin.Listing && (lostAll || isSameAddress) && survey.IsListing():
		return &standIn{page.Gone, "a list of other things stands in place of the page; check the address"}
	case size < notice && size < origin.Text/shrunk && read == 0 && (isSameAddress || len(h.source.Body) < noticeBytes):
		return &standIn{page.Error, "a short notice stands in place of the page; try later"}
	case isSameAddress && lostAll && !origin.Listing:
		return &standIn{page.Gone, "the page is now about something else; check the address, or find the fields anew"}
	}
	return nil
}

// countTyped counts the fields that are no text or link, which any page has, and those of them that were read.
func (r *rereading) countTyped() (typed, read int) {
	for i, o := range r.outcomes {
		if f := &r.recipe.Fields[i]; !f.Absent && f.kind() != types.Text && f.kind() != types.URL {
			if typed++; o.err == nil {
				read++
			}
		}
	}
	return typed, read
}
