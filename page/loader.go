package page

import (
	"context"
	"net/url"
	"strings"
)

// A Loader gets a page by its address. It must be safe for concurrent use.
type Loader interface {
	// Load returns a source for any HTTP status; [Source.Status] judges it.
	Load(ctx context.Context, request Request) (*Source, error)
}

// A Request names a page to load.
type Request struct {
	// Address is a URL or, for a loader that allows them, a file or "-".
	Address string
	// Render asks for the page as a browser builds it. A loader that may not or
	// cannot render answers with the page as it is, so check [Source.Rendered].
	Render bool
	// Ready, if set, reports whether a rendered page already holds what is
	// wanted, so that the loader need not wait for it to settle.
	Ready func(*Source) bool
}

// Shown returns an address as results name it: valid text with no password.
// Its query stays whole, because programs and --resume match results to pages by
// it. What people read goes through [Masked].
func Shown(address string) string {
	if strings.Contains(address, "@") && strings.Contains(address, "://") {
		if u, err := url.Parse(address); err != nil {
			scheme, _, _ := strings.Cut(address, ":")
			address = scheme + "://" + Mask + address[strings.LastIndex(address, "@"):]
		} else if u.User != nil {
			return u.Redacted()
		}
	}
	return strings.ToValidUTF8(address, "\uFFFD")
}

// FinalURL returns where a redirect led the load of an address, as a result shows it, or "" if none did.
func FinalURL(address string, source *Source) string {
	asked, err := url.Parse(address)
	if err != nil || asked.Scheme != "http" && asked.Scheme != "https" || source.URL == nil {
		return ""
	}
	to := source.URL
	if asked.Scheme == to.Scheme && asked.Host == to.Host && asked.RequestURI() == to.RequestURI() {
		return ""
	}
	return Shown(to.String())
}
