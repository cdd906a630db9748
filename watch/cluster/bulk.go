package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"

	"github.com/dowse/dowse/crawl"
	"github.com/dowse/dowse/internal/budget"
	"github.com/dowse/dowse/internal/retry"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/fetch"
	"github.com/dowse/dowse/read"
)

const (
	bulkSubject   = "dowse.bulk."   // + kind.job
	resultSubject = "dowse.result." // + job
)

// crawling comes before the kind of a crawl's tasks, which keeps them from the nodes of an earlier dowse.
const crawling = "crawl-"

// An order is a job to read one page: of a bulk read, with a recipe, or of a crawl, as a task.
type order struct {
	Job     string          `json:"job"`
	Number  uint64          `json:"number"`
	Address string          `json:"address,omitempty"`
	Recipe  json.RawMessage `json:"recipe,omitempty"`
	NoHeal  bool            `json:"no_heal,omitempty"`
	Task    json.RawMessage `json:"task,omitempty"`
	// Patience is that of the run, which puts off a page whose host asks for more.
	Patience time.Duration `json:"patience,omitempty"`
}

type answer struct {
	Number uint64          `json:"number"`
	Result json.RawMessage `json:"result"`
	// Error is set in place of the result of a task.
	Error string      `json:"error,omitempty"`
	Pause fetch.Pause `json:"pause,omitzero"`
}

var errTooLarge = errors.New("the result is too large for a NATS message; raise the servers' max_payload")

func bulkOf(kind string) string { return bulkSubject + kind + ".*" }

// ServeBulk reads the pages that [Cluster.Spread] queues, workers at a time,
// until ctx ends. The reader's loader decides what may be reached.
func (c *Cluster) ServeBulk(
	ctx context.Context, reader *read.Reader, workers int, browser bool, warn func(error),
) error {
	return c.serveOrders(ctx, "", workers, browser, warn, func(ctx context.Context, o order) ([]byte, error) {
		return json.Marshal(o.fill(ctx, reader))
	})
}

// ServeCrawlTasks is [Cluster.ServeBulk] for what [Cluster.Share] queues.
func (c *Cluster) ServeCrawlTasks(
	ctx context.Context, do func(context.Context, []byte) ([]byte, error), workers int, browser bool, warn func(error),
) error {
	return c.serveOrders(ctx, crawling, workers, browser, warn, func(ctx context.Context, o order) ([]byte, error) {
		return do(ctx, o.Task)
	})
}

func (c *Cluster) serveOrders(
	ctx context.Context, prefix string, workers int, browser bool, warn func(error),
	fill func(context.Context, order) ([]byte, error),
) error {
	group, ctx := errgroup.WithContext(ctx)
	q := queue[order]{stream: c.bulk, name: prefix, workers: workers, warn: warn}
	q.do = func(ctx context.Context, o order, _ *jetstream.MsgMetadata) (time.Duration, error) {
		ctx, _ = fetch.NotePause(ctx, cmp.Or(o.Patience, fetch.DefaultPatience))
		result, failure := fill(ctx, o)
		if ctx.Err() != nil {
			return 0, ctx.Err()
		}
		err := c.answer(ctx, o, result, failure)
		if errors.Is(err, nats.ErrMaxPayload) {
			err = c.answer(ctx, o, nil, errTooLarge)
		}
		return 0, err
	}
	serveKinds(ctx, c, group, q, func(kind string) string { return bulkOf(prefix + kind) }, browser)
	return group.Wait()
}

func (o order) fill(ctx context.Context, reader *read.Reader) *read.Result {
	recipe, err := read.ParseRecipe(o.Recipe)
	if err != nil {
		return failed(err)
	}
	ctx, done := budget.Job(ctx)
	defer done()
	return crawl.Attempt(ctx, o.Address, func(ctx context.Context, address string) *read.Result {
		// The result holds the error.
		result, _ := reader.ExtractAt(ctx, recipe, read.Options{NoHeal: o.NoHeal}, address)
		return result
	})
}

func failed(err error) *read.Result { return &read.Result{Status: page.Error, Error: err.Error()} }

func (c *Cluster) answer(ctx context.Context, o order, result []byte, failure error) error {
	a := answer{Number: o.Number, Result: result, Pause: *fetch.PauseOf(ctx)}
	if failure != nil {
		a.Error = failure.Error()
		a.Result, _ = json.Marshal(failed(failure)) // which is all that an earlier dowse looks at
	}
	_, err := c.publish(ctx, resultSubject+o.Job, fmt.Sprint(o.Job, o.Number), nil, a)
	return err
}

// A Spread is one bulk read or crawl that the nodes of a cluster share.
type Spread struct {
	cluster *Cluster
	recipe  *read.Recipe
	pattern order

	results jetstream.ConsumeContext
	orders  atomic.Uint64
	waiting sync.Map // by number, a channel for its result
}

// Spread starts a bulk read. It fails if no node is there to take it. Close it.
func (c *Cluster) Spread(ctx context.Context, recipe *read.Recipe, options read.Options) (*Spread, error) {
	s, err := c.spread(ctx, kindOf(recipe.Render))
	if err != nil {
		return nil, err
	}
	s.recipe, s.pattern.NoHeal = recipe, options.NoHeal
	s.pattern.Recipe, _ = json.Marshal(recipe) // it holds only plain data
	return s, nil
}

// Share is [Cluster.Spread] for the tasks of a crawl. ask has some node do one, and waits for its answer.
func (c *Cluster) Share(
	ctx context.Context, rendered bool,
) (ask func(ctx context.Context, task []byte, rendered bool) ([]byte, error), release func(), err error) {
	s, err := c.spread(ctx, crawling+kindOf(rendered))
	if err != nil {
		return nil, nil, err
	}
	return func(ctx context.Context, task []byte, rendered bool) ([]byte, error) {
		return s.ask(ctx, crawling+kindOf(rendered), order{Job: s.pattern.Job, Task: task})
	}, s.Close, nil
}

func (c *Cluster) spread(ctx context.Context, kind string) (*Spread, error) {
	if err := c.awaitNode(ctx, kind); err != nil {
		return nil, err
	}
	s := &Spread{cluster: c, pattern: order{Job: rand.Text()}}
	consumer, err := persist(ctx, func(ctx context.Context) (jetstream.Consumer, error) {
		return c.results.OrderedConsumer(ctx, jetstream.OrderedConsumerConfig{
			FilterSubjects: []string{resultSubject + s.pattern.Job},
		})
	})
	if err == nil {
		s.results, err = consumer.Consume(s.receive, jetstream.PullHeartbeat(time.Second))
	}
	return s, err
}

// awaitNode gives a node that is between two pulls time to ask again.
func (c *Cluster) awaitNode(ctx context.Context, kind string) error {
	for began := time.Now(); time.Since(began) < pullWait; _ = retry.Sleep(ctx, 50*time.Millisecond) {
		consumer, err := c.consumer(ctx, c.bulk, kind, bulkOf(kind))
		if err != nil {
			return err
		} else if info := consumer.CachedInfo(); info.NumWaiting+info.NumAckPending > 0 {
			return nil
		}
	}
	if strings.HasSuffix(kind, rendered) {
		return errors.New(
			`the recipe needs a browser and no node has one; start "dowse serve --nats URL" on a machine with Chromium`,
		)
	}
	return errors.New(`no node is taking jobs; start "dowse serve --nats URL" on at least one machine`)
}

func (s *Spread) receive(msg jetstream.Msg) {
	var a answer
	if s.cluster.unpack(msg.Data(), &a) != nil {
		return
	}
	if result, ok := s.waiting.LoadAndDelete(a.Number); ok {
		result.(chan answer) <- a
	}
}

// Read is a [crawl.Work]: it has some node read a page, and waits for the result.
func (s *Spread) Read(ctx context.Context, address string) *read.Result {
	o := s.pattern
	o.Address = address
	data, err := s.ask(ctx, kindOf(s.recipe.Render), o)
	if err != nil {
		return failed(err)
	}
	result, err := crawl.DecodeResult(data, s.recipe)
	if err != nil {
		return failed(err)
	}
	return result
}

func (s *Spread) ask(ctx context.Context, kind string, o order) ([]byte, error) {
	answered, pause := make(chan answer, 1), fetch.PauseOf(ctx)
	o.Number, o.Patience = s.orders.Add(1), pause.Patience
	s.waiting.Store(o.Number, answered)
	defer s.waiting.Delete(o.Number)
	if _, err := s.cluster.publish(ctx, bulkSubject+kind+"."+o.Job, fmt.Sprint(o.Job, o.Number), nil, o); err != nil {
		return nil, err
	}
	select {
	case a := <-answered:
		pause.Until, pause.Refused = a.Pause.Until, a.Pause.Refused
		if a.Error != "" {
			return nil, errors.New(a.Error)
		}
		return a.Result, nil
	case <-time.After(bulkLife):
		return nil, errors.New("no node read the page within an hour; check that the nodes are running")
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

// Close takes back the pages that no node has begun, and deletes the results.
func (s *Spread) Close() {
	s.results.Stop()
	ctx, cancel := context.WithTimeout(context.Background(), attemptTimeout)
	defer cancel()
	// What is left expires.
	_ = purge(ctx, s.cluster.bulk, bulkSubject+"*."+s.pattern.Job, 0)
	_ = purge(ctx, s.cluster.results, resultSubject+s.pattern.Job, 0)
}
