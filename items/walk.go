package items

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"net/url"
	"slices"
	"time"

	"github.com/dowse/dowse/internal/pager"
	"github.com/dowse/dowse/internal/retry"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/fetch"
	"github.com/dowse/dowse/page/load"
	"github.com/dowse/dowse/read"
)

// An Expander shows more of a list that grows by script.
type Expander interface {
	// Expand opens an address in a browser and calls step with each state of the
	// page. While step wants more, it presses the given element of that state,
	// or scrolls to the end when there is none.
	Expand(ctx context.Context, address string, step func(*page.Source) (press *page.Element, more bool)) error
}

// A Walker loads lists and follows their pages. Pacing and robots.txt are its
// loader's: see [fetch.Options].
type Walker struct {
	Loader page.Loader
	// Render says that Loader can render, so that a fetched page with no list is
	// worth loading again.
	Render bool
	// Expander, if set, follows "load more" buttons and infinite scroll, with
	// Delay between one step and the next.
	Expander Expander
	Delay    time.Duration
	// Want, if set, names the columns to read in each row, in place of the usual ones. Reader finds them.
	Want   *read.Want
	Reader read.Reader
}

// NewWalker returns a walker that uses as much of a browser as the loader's
// mode allows, if the loader is a [load.Loader] that has one.
func NewWalker(loader page.Loader) Walker {
	w := Walker{Loader: loader}
	if l, ok := loader.(load.Loader); ok && l.Renderer != nil && l.Render != load.Never {
		w.Render = true
		w.Expander, _ = l.Renderer.(Expander)
	}
	return w
}

// A Stop says why a walk ended.
type Stop string

// The ends of a walk.
const (
	Ended   Stop = "end"     // the list has no further page
	Limited Stop = "limit"   // as many pages were read as were asked for
	Looped  Stop = "loop"    // the next page was one already read
	Offsite Stop = "offsite" // the next page is on another site
	Failed  Stop = "error"
)

// At loads one page and reads its list. A result comes with every error, and
// an error with every status but ok.
func (w Walker) At(ctx context.Context, address string, options Options) (*Result, error) {
	result, _, err := w.readOwn(ctx, page.Request{Address: address}, options, template{}, w.ownColumns())
	return result, err
}

func (w Walker) readOwn(
	ctx context.Context, request page.Request, options Options, like template, own *ownColumns,
) (*Result, *page.Source, error) {
	result, source, err := w.read(ctx, request, options, like)
	if err != nil {
		return result, source, err
	}
	if err := own.replace(ctx, result, source); err != nil {
		return failure(request.Address, page.Error, err), source, err
	}
	return result, source, nil
}

func (w Walker) read(
	ctx context.Context, request page.Request, options Options, like template,
) (*Result, *page.Source, error) {
	source, err := w.Loader.Load(ctx, request)
	if err != nil {
		return failure(request.Address, page.Error, err), nil, err
	}
	result, err := findIn(source, request.Address, options, like)
	empty := err == nil && len(result.Items) == 0 || errors.Is(err, ErrNoSuchList)
	if empty && w.Render && !request.Render && !source.Rendered() && !source.FetchedAt.IsZero() {
		request.Render = true
		if rendered, from, err := w.read(ctx, request, options, like); err == nil {
			return rendered, from, nil
		}
	}
	return result, source, err
}

// In reads the list of a source that the caller has, with the results and
// errors of [Walker.At].
func In(source *page.Source, options Options) (*Result, error) {
	return findIn(source, "", options, template{})
}

func findIn(source *page.Source, address string, options Options, like template) (*Result, error) {
	p, err := source.Parse()
	if err != nil {
		return failure(address, page.Error, err), err
	}
	result, err := find(p, options, like)
	if err != nil {
		return failure(address, page.Error, err), err
	}
	if result.Status != page.OK {
		err = errors.New(result.Status.Advice())
		return failure(address, result.Status, err), err
	}
	result.Source = page.Shown(address)
	return result, nil
}

func failure(address string, status page.Status, err error) *Result {
	result := emptyResult(status)
	result.Source, result.Error = page.Shown(address), err.Error()
	return result
}

// Walk reads up to pages pages of a list, and calls visit with each as soon as
// it is read. Each press of "load more" and each scroll counts as a page, whose
// result holds only the rows that it added. A page that cannot be read is
// visited too, and ends the walk with its error. Nothing is followed from a file.
func (w Walker) Walk(
	ctx context.Context, address string, options Options, pages int, visit func(*Result) error,
) (Stop, error) {
	k := &walk{
		Walker: w, options: options, left: pages, visit: visit, own: w.ownColumns(),
		addresses: map[string]bool{}, contents: map[uint64]bool{},
	}
	request := page.Request{Address: address}
	for {
		result, source, err := k.readOwn(ctx, request, k.options, k.like, k.own)
		if err != nil {
			return Failed, errors.Join(err, visit(result))
		}
		if stop := k.arrive(request.Address, source, result); stop != "" {
			return stop, nil
		}
		if err := k.hand(result); err != nil {
			return Failed, err
		}
		if k.site == nil {
			return Ended, nil
		}
		if k.mayGrow(result) {
			if err := k.expand(ctx, source.URL.String(), result); err != nil {
				return Failed, err
			}
		}
		if stop := k.beforeNext(); stop != "" {
			return stop, nil
		}
		request = page.Request{Address: *k.last.Next, Render: source.Rendered()}
	}
}

// Collect walks a list and returns all of its items in the first page's
// result, whose Next is then where to go on. When a later page fails, the
// result has that page's status and the items read before it.
func (w Walker) Collect(ctx context.Context, address string, options Options, pages int) (*Result, error) {
	var all *Result
	stop, err := w.Walk(ctx, address, options, pages, func(r *Result) error {
		if all == nil {
			all = new(*r)
		} else {
			all.Items, all.Status, all.Error = append(all.Items, r.Items...), r.Status, r.Error
			isKnown := func(warning string) bool { return slices.Contains(all.Warnings, warning) }
			all.Warnings = append(all.Warnings, slices.DeleteFunc(r.Warnings, isKnown)...)
		}
		if r.Status == page.OK {
			all.Next, all.Pages = r.Next, all.Pages+1
		}
		return nil
	})
	all.Stopped = stop
	if err != nil && all.Error == "" {
		all.Status, all.Error = page.Error, err.Error()
	}
	return all, err
}

type walk struct {
	Walker
	options Options
	left    int
	visit   func(*Result) error
	own     *ownColumns

	site      *url.URL // of the first page; nil for a file
	like      template
	last      *Result
	turned    bool // a link to a next page was followed
	grew      bool // a browser added rows
	spent     bool // the last page has no more to show
	addresses map[string]bool
	contents  map[uint64]bool
}

// arrive notes a page. If the page is no new part of the list, it says why the walk stops.
func (k *walk) arrive(asked string, source *page.Source, result *Result) Stop {
	content := digest(result.Items...)
	switch {
	case k.last == nil:
		k.like = result.like
		if !source.FetchedAt.IsZero() || source.Rendered() && load.IsURL(asked) {
			k.site = source.URL
		}
	case !fetch.SameSite(k.site, source.URL):
		return Offsite
	case len(result.Items) == 0:
		return Ended
	case k.addresses[pager.Key(source.URL)] || k.contents[content]:
		return Looped
	default:
		k.turned = true
	}
	if address, err := url.Parse(asked); err == nil && k.site != nil {
		k.addresses[pager.Key(address)], k.addresses[pager.Key(source.URL)] = true, true
	}
	k.contents[content] = true
	return ""
}

func (k *walk) hand(result *Result) error {
	k.last, k.left = result, k.left-1
	return k.visit(result)
}

func (k *walk) beforeNext() Stop {
	if k.last.Next == nil {
		if k.left <= 0 && !k.spent && (k.last.more != nil || k.grew) {
			return Limited
		}
		return Ended
	}
	switch next, err := url.Parse(*k.last.Next); {
	case err != nil || !fetch.SameSite(k.site, next):
		return Offsite
	case k.addresses[pager.Key(next)]:
		return Looped
	case k.left <= 0:
		return Limited
	}
	return ""
}

// mayGrow reports whether a browser might find more. A list that was turned by
// links has ended where they do.
func (k *walk) mayGrow(r *Result) bool {
	return k.Expander != nil && k.left > 0 && r.Next == nil && len(r.Items) > 0 && (!k.turned || r.more != nil)
}

// expand hands on the rows that each press or scroll adds. They are told by
// their values, since a long list may drop its first rows as it grows.
func (k *walk) expand(ctx context.Context, address string, loaded *Result) (failed error) {
	if retry.Sleep(ctx, k.Delay) != nil {
		return ctx.Err()
	}
	shown, opened := map[uint64]int{}, false
	unseen(loaded.Items, shown)
	err := k.Expander.Expand(ctx, address, func(source *page.Source) (*page.Element, bool) {
		if source.URL != nil && !fetch.SameSite(k.site, source.URL) {
			return nil, false
		}
		result, err := findIn(source, address, k.options, k.like)
		if err == nil {
			err = k.own.replace(ctx, result, source)
		}
		if err != nil {
			failed = errors.Join(err, k.visit(result))
			return nil, false
		}
		result.Items = unseen(result.Items, shown)
		switch {
		case len(result.Items) > 0:
			failed, k.grew = k.hand(result), true
		case opened:
			k.spent = true
		default:
			k.last = result
		}
		opened = true
		goesOn := failed == nil && !k.spent && k.left > 0 && result.Next == nil
		return result.more, goesOn && retry.Sleep(ctx, k.Delay) == nil
	})
	if err != nil && !opened && loaded.more == nil {
		err = nil // nothing said that there was more, and no browser could look
	} else if err != nil {
		err = fmt.Errorf("load more of %s: %w", page.Masked(address), err)
	}
	return cmp.Or(failed, err, ctx.Err())
}

var seed = maphash.MakeSeed()

// digest hashes what identifies items. Images are left out, since they fill in
// as a page scrolls.
func digest(items ...Item) uint64 {
	var hash maphash.Hash
	hash.SetSeed(seed)
	for _, item := range items {
		item.Image = ""
		data, _ := item.MarshalJSON() // it holds only plain data
		_, _ = hash.Write(data)
	}
	return hash.Sum64()
}

// identity is the same for a row as fetched and as a browser shows it.
func identity(item Item) uint64 {
	if item.Link != "" {
		item = Item{Link: item.Link}
	}
	return digest(item)
}

// unseen returns the items beyond those shown, and adds them to shown. Equal
// rows are counted, not merged.
func unseen(items []Item, shown map[uint64]int) []Item {
	counts, added := map[uint64]int{}, []Item{}
	for _, item := range items {
		key := identity(item)
		counts[key]++
		if counts[key] > shown[key] {
			shown[key], added = counts[key], append(added, item)
		}
	}
	return added
}
