package crawl

import (
	"context"

	"github.com/dowse/dowse/page"
)

// A keeper is a loader for one goroutine. It keeps the first page that each address
// gives, and the rendered one, so that reading them again needs no further request.
type keeper struct {
	loader           page.Loader
	first, rendered  map[string]*page.Source
	sparesTheBrowser bool
}

func keeping(loader page.Loader) *keeper {
	return &keeper{loader: loader, first: map[string]*page.Source{}, rendered: map[string]*page.Source{}}
}

// Load implements [page.Loader].
func (k *keeper) Load(ctx context.Context, request page.Request) (*page.Source, error) {
	kept := k.first
	if first := k.first[request.Address]; first != nil && request.Render && !first.Rendered() {
		kept = k.rendered
	}
	if source := kept[request.Address]; source != nil {
		return source, nil
	}
	source, err := k.loader.Load(ctx, request)
	if err == nil {
		kept[request.Address] = source
	}
	return source, err
}

// CanRender passes on what the loader knows, which saves a reader a second load.
func (k *keeper) CanRender(address string) bool {
	loader, knows := k.loader.(interface{ CanRender(address string) bool })
	return !k.sparesTheBrowser && (!knows || loader.CanRender(address))
}

// unparsed returns a source without its tree, which is twenty times its size, if that can be built again.
func unparsed(s *page.Source) *page.Source {
	if s.Body == nil {
		return s
	}
	return &page.Source{URL: s.URL, Body: s.Body, HTTPStatus: s.HTTPStatus, Header: s.Header, FetchedAt: s.FetchedAt}
}
