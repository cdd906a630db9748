package api_test

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/internal/watchtest"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/egress"
	"github.com/dowse/dowse/page/load"
)

// A heldLoader answers only once it is released, and uses no network.
type heldLoader struct {
	released chan struct{}
	loads    atomic.Int64
}

func (l *heldLoader) Load(ctx context.Context, _ page.Request) (*page.Source, error) {
	l.loads.Add(1)
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-l.released:
	}
	source, err := page.FromHTML(watchtest.Product("€100.00"), "")
	source.HTTPStatus = http.StatusOK
	return source, err
}

// heldService returns a service with no store, so that only sharing can save a decision.
func heldService(
	t *testing.T,
) (s *api.Service, loader *heldLoader, read func(context.Context, string) *api.ReadResult) {
	guard, err := egress.New(egress.Policy{AllowPrivate: true})
	watchtest.Must(t, err)
	loader = &heldLoader{released: make(chan struct{})}
	s = api.New(api.Config{Guard: guard, Loader: load.Loader{Fetcher: loader}})
	return s, loader, func(ctx context.Context, path string) *api.ReadResult {
		want := api.Wanted{Want: json.RawMessage(`{"fields": [{"name": "price", "type": "money"}]}`)}
		result, err := s.Read(ctx, api.ReadRequest{Page: api.Page{URL: "http://127.0.0.1" + path}, Wanted: want})
		if err != nil {
			t.Error(err)
			return &api.ReadResult{}
		}
		return result
	}
}

func TestIdenticalReadsAtOneTimeFindTheRecipeOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, loader, read := heldService(t)
		var (
			callers   sync.WaitGroup
			decisions atomic.Int64
		)
		for i := range 20 {
			callers.Go(func() {
				path := []string{"/kettle", "/toaster"}[i%2]
				result := read(t.Context(), path)
				if result.Values["price"] != "€100.00" || result.Source != "http://127.0.0.1"+path {
					t.Errorf("%s: got %+v, want its price", path, result)
				}
				decisions.Add(int64(result.Usage.Decisions))
			})
		}
		synctest.Wait()
		close(loader.released)
		callers.Wait()
		if loader.loads.Load() != 2 || decisions.Load() != 2 || s.Stats().Decisions != 2 {
			t.Errorf("two pages took %d loads and %d decisions (%d counted), want 2 of each",
				loader.loads.Load(), decisions.Load(), s.Stats().Decisions)
		}
	})
}

func TestACallerWhoLeavesDoesNotFailThoseWhoWaitWithIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, loader, read := heldService(t)
		leaving, leave := context.WithCancel(t.Context())
		go read(leaving, "/")
		synctest.Wait()
		stayed := make(chan *api.ReadResult)
		go func() { stayed <- read(t.Context(), "/") }()
		synctest.Wait()
		leave()
		synctest.Wait()
		close(loader.released)
		if result := <-stayed; result.Status != page.OK {
			t.Errorf("got %s: %s; want ok", result.Status, result.Error)
		}
	})
}

func TestEveryRequestGivesBackItsRoomToParse(t *testing.T) {
	// A request that had to wait for ever would end at once on the fake clock, with an error.
	synctest.Test(t, func(t *testing.T) {
		s, ctx := api.New(api.Config{}), t.Context()
		source, err := page.FromHTML(watchtest.Product("€100.00"), "")
		watchtest.Must(t, err)
		_, err = source.Parse()
		watchtest.Must(t, err)
		source.Body = make([]byte, page.MaxBytes) // it is parsed already, and now takes all the room
		large := api.Page{Source: source}
		fields := json.RawMessage(`{"fields": [{"name": "price", "selector": "#price"}]}`)
		_, readErr := s.Read(ctx, api.ReadRequest{Page: large, Wanted: api.Wanted{Want: fields}})
		_, extractErr := s.Extract(ctx, api.ExtractRequest{Page: large, Rereading: api.Rereading{Recipe: fields}})
		_, itemsErr := s.Items(ctx, api.ItemsRequest{Page: large})
		_, askErr := s.Ask(ctx, api.AskRequest{Page: large, Question: "what is the price?"})
		last, err := s.Markdown(ctx, api.MarkdownRequest{Page: api.Page{HTML: "<p>The last request.</p>"}})
		watchtest.Must(t, errors.Join(readErr, extractErr, itemsErr, askErr, err))
		if last.Status != page.OK {
			t.Errorf("got %s: %s; want ok", last.Status, last.Error)
		}
	})
}
