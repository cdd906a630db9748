package read

import (
	"fmt"
	"hash/crc32"
	"net/url"
	"slices"
	"strings"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// An Origin says what kind of page a recipe was found on, and what that was about. Address and words are hashed.
type Origin struct {
	Address string `json:"address,omitempty"`
	Subject string `json:"subject,omitempty"`
	// Head is a hash of the title and the first heading, which a reread sees without parsing the page.
	Head string `json:"head,omitempty"`
	// Listing says that the page was mainly links to others, and Text is the length of its text.
	Listing bool `json:"listing,omitempty"`
	Text    int  `json:"text,omitempty"`
}

func originOf(survey *candidates.Survey) *Origin {
	return &Origin{
		Address: hashAddress(survey.Page.Source.URL), Subject: strings.Join(hashWords(survey.Heading()), " "),
		Head: hashHead(survey.Page.Source), Listing: survey.IsListing(), Text: len(survey.Page.Text),
	}
}

func hashAddress(address *url.URL) string {
	if address == nil {
		return ""
	}
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(plainAddress(address))))
}

func hashHead(source *page.Source) string {
	head, _ := source.Head() // a page that fails here is not read at all
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(head.Title+"\n"+head.Heading)))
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
	return measure.Dice(strings.Fields(o.Subject), hashWords(heading))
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
	isPage := address != nil && len(address.Path)+len(address.RawQuery) > 1
	return o != nil && isPage && o.Address == hashAddress(address)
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

// A toll counts how the fields that have a rule fared in a rereading.
type toll struct {
	fields, upset    int // upset ones are lost, or have moved
	typed, typedRead int // those that are no text or link, which any page has
	// sells says that there is a price or a yes or no, and named that a field gives the page's subject.
	sells, named bool
}

func (r *rereading) toll() (t toll) {
	for i, o := range r.outcomes {
		f := &r.recipe.Fields[i]
		if f.Absent || f.isRows() { // any page may have no reviews
			continue
		}
		t.fields++
		kind := f.kind()
		if o.err != nil || (kind == types.Text || kind == types.Money) && f.moved(o) {
			t.upset++
		}
		if kind != types.Text && kind != types.URL && f.isValue() {
			t.typed++
			if o.err == nil {
				t.typedRead++
			}
		}
		t.sells = t.sells || kind == types.Money || kind == types.Boolean
		t.named = t.named || f.Setting != nil && f.Setting.OpensTitle
	}
	return t
}

// otherKind returns nil unless the page is of another kind or about another thing, where healing
// takes whatever stands there. before is the toll of the fields before they were healed.
func (h *healer) otherKind(before toll) *standIn {
	origin := h.recipe.Page
	if origin == nil {
		return nil
	}
	isSameAddress := origin.isAt(h.source.URL)
	isRenamed := isSameAddress && before.sells && origin.Head != hashHead(h.source)
	isSuspect := isRenamed || h.finder != nil || before.upset > 0 && 2*before.upset >= before.fields
	if !isSuspect || h.survey() != nil || origin.isAbout(h.finder.surveys[0]) {
		return nil
	}
	survey, after := h.finder.surveys[0], h.toll()
	lostAll := after.typed > 0 && after.typedRead == 0
	// A page that is watched with its name, such as a deal of the day, may change its subject and nothing else.
	isOtherThing := isSameAddress && !origin.Listing && origin.Subject != "" &&
		(lostAll || before.sells && (before.upset > 0 || !before.named))
	const notice, noticeBytes, shrunk = 400, 12 << 10, 4
	size := len(survey.Page.Text)
	isShrunk := size < origin.Text/shrunk && (isSameAddress || len(h.source.Body) < noticeBytes)
	switch {
	case !origin.Listing && (lostAll || isSameAddress) && survey.IsListing():
		return &standIn{page.Gone, "a list of other things stands in place of the page; check the address"}
	case size < notice && after.typedRead == 0 && (isShrunk || isOtherThing):
		return &standIn{page.Error, "a short notice stands in place of the page; try later"}
	case isOtherThing:
		return &standIn{page.Gone, "the page is now about something else; if that is as it should be, " +
			"find the fields anew, and the page's heading with them"}
	}
	return nil
}
