package crawl

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"

	"github.com/dowse/dowse/internal/plain"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/fetch"
	"github.com/dowse/dowse/page/load"
)

// The limits of one sitemap file, as the protocol has it, and of all that an index names.
const (
	sitemapBytes = 50 << 20
	maxSitemaps  = 1000
	maxPages     = 1_000_000
)

// Sitemap returns the pages that a sitemap names, in its order and once each.
// address is a URL or a file; the sitemaps that an index names are fetched.
func Sitemap(ctx context.Context, client *fetch.Client, address string) (pages []string, err error) {
	err = WalkSitemap(ctx, client, address, func(address string) error {
		pages = append(pages, address)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return pages, nil
}

// WalkSitemap is [Sitemap] for a caller who takes each page as it is named.
func WalkSitemap(ctx context.Context, client *fetch.Client, address string, visit func(string) error) error {
	w := sitemapWalk{client: client, seen: hashSet{}, visit: visit}
	w.seen.add(hashOf(address))
	err := w.walk(ctx, address)
	if err == nil && w.pages == 0 {
		return fmt.Errorf("sitemap %s names no pages", page.Masked(address))
	}
	return err
}

type sitemapWalk struct {
	client          *fetch.Client
	seen            hashSet
	visit           func(address string) error
	pages, sitemaps int
}

func (w *sitemapWalk) walk(ctx context.Context, address string) error {
	entries, isIndex, from, err := w.entries(ctx, address)
	if err != nil {
		return fmt.Errorf("sitemap %s: %w", page.Masked(address), err)
	}
	for _, entry := range entries {
		u, err := from.Parse(entry)
		if err != nil || u.Host == "" || !w.seen.add(hashOf(u.String())) {
			continue
		}
		switch {
		case from.Host != "" && !w.client.MayLead(ctx, from, u):
			return fmt.Errorf("sitemap %s is public and names the private %s",
				page.Masked(address), page.Masked(u.String()))
		case w.pages == maxPages || isIndex && w.sitemaps == maxSitemaps:
			return fmt.Errorf("the sitemap has over %d pages or %d parts; give one of its parts", maxPages, maxSitemaps)
		case isIndex:
			w.sitemaps++
			err = w.walk(ctx, u.String())
		default:
			w.pages++
			err = w.visit(u.String())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *sitemapWalk) entries(
	ctx context.Context, address string,
) (entries []string, isIndex bool, from *url.URL, err error) {
	data, from, err := w.read(ctx, address)
	if err == nil {
		data, err = load.Unzip(data, sitemapBytes)
	}
	if errors.Is(err, page.ErrTooLarge) {
		err = fmt.Errorf("it is over the protocol's limit of %d MB", sitemapBytes>>20)
	}
	if err != nil {
		return nil, false, nil, err
	}
	data = bytes.TrimSpace(plain.Decode(data))
	if !bytes.HasPrefix(data, []byte("<")) {
		list, err := ParseList(append([]byte("url\n"), data...), "")
		return list.URLs, false, from, err
	}
	entries, isIndex, err = parseSitemap(data)
	return entries, isIndex, from, err
}

func (w *sitemapWalk) read(ctx context.Context, address string) ([]byte, *url.URL, error) {
	if !load.IsURL(address) {
		file, err := os.Open(address)
		if err != nil {
			return nil, nil, err
		}
		defer file.Close()
		data, err := load.ReadStream(ctx, file, sitemapBytes)
		return data, &url.URL{}, err
	}
	response, err := w.client.Get(ctx, address, sitemapBytes)
	if err != nil {
		return nil, nil, err
	} else if response.Status != http.StatusOK {
		return nil, nil, fmt.Errorf("it answers with status %d; a site's robots.txt usually names its sitemap",
			response.Status)
	}
	return response.Body, response.URL, nil
}

// parseSitemap returns the loc of each entry, and not those of its images.
func parseSitemap(data []byte) (entries []string, isIndex bool, err error) {
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.Strict = false // a bare & in a URL is common
	decoder.CharsetReader = func(label string, in io.Reader) (io.Reader, error) {
		if utf8.Valid(data) {
			return in, nil
		}
		return charset.NewReaderLabel(label, in)
	}
	var sitemap struct {
		XMLName  xml.Name
		Pages    []string `xml:"url>loc"`
		Sitemaps []string `xml:"sitemap>loc"`
	}
	err = decoder.Decode(&sitemap)
	if root := sitemap.XMLName.Local; root != "urlset" && root != "sitemapindex" {
		return nil, false, errors.New(
			"it is not a sitemap; give the address of one, such as https://example.com/sitemap.xml",
		)
	} else if err != nil {
		return nil, false, fmt.Errorf("it is damaged or cut short: %w", err)
	}
	entries, isIndex = sitemap.Pages, sitemap.XMLName.Local == "sitemapindex"
	if isIndex {
		entries = sitemap.Sitemaps
	}
	kept := entries[:0]
	for _, entry := range entries {
		entry = strings.TrimSpace(entry)
		if entry != "" {
			kept = append(kept, entry)
		}
	}
	return kept, isIndex, nil
}
