// Package cluster shares dowse's work among machines through NATS JetStream.
//
// A [Cluster] is a [watch.Backend], and gives a shared store for recipes and
// skills, a pacer that holds across nodes, a queue for bulk reads, and the logs of crawls.
// Nodes know nothing of one another: JetStream keeps the state, the timers and the queues.
package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/dowse/dowse/internal/retry"
	"github.com/dowse/dowse/watch"
)

const (
	format    = 2
	formatKey = "dowse_format"

	checksStream  = "DOWSE_CHECKS"  // timers and due checks
	historyStream = "DOWSE_HISTORY" // history entries
	alertsStream  = "DOWSE_ALERTS"  // alerts that are not yet delivered
	bulkStream    = "DOWSE_BULK"    // pages on their way to a node, encrypted
	resultsStream = "DOWSE_RESULTS" // their results, encrypted
	crawlsStream  = "DOWSE_CRAWLS"  // each crawl job's addresses, recipes and results, encrypted
	bucketStream  = "KV_"           // + the bucket's name

	watchBucket = "dowse_watches" // each watch with its recipe and last values
	storeBucket = "dowse_store"   // recipes and skills
	paceBucket  = "dowse_pace"    // each host's next turn
	metaBucket  = "dowse_meta"    // the ID of the encryption key

	// defaultLease is the default of [Options.Lease].
	defaultLease = 10 * time.Second
	// bulkLife is how long the pages and results of an abandoned bulk read are kept.
	bulkLife = time.Hour

	attemptTimeout = 3 * time.Second
	// patience outlasts the election of a new leader.
	patience = 45 * time.Second
)

// Options say how to reach NATS. Each file is optional.
type Options struct {
	// URL is one or more servers, with commas between them. It may hold a user and password, or a token.
	URL         string
	Creds, NKey string // a credentials file, or a file with an NKey seed
	CA          string
	Cert, Key   string // for mutual TLS

	// Replicas and Lease count only when the first node creates the streams.
	// Replicas defaults to 3 where NATS is clustered, and otherwise to 1.
	Replicas int
	// Lease is how long a job stays with a node that has gone silent.
	Lease time.Duration

	// KeyDir is the folder whose encryption keys count beside those of DOWSE_ENCRYPTION_KEY.
	KeyDir string
	// ReplaceKey makes this machine's key the cluster's. What only the earlier key opens stays as it is.
	ReplaceKey bool
	// UpgradeStored, if set, is given each entry of a [Store] of the first format, and returns its new value.
	UpgradeStored func(key string, value []byte) ([]byte, error)
}

// A Cluster is a connection to the shared state. It is safe for concurrent use.
type Cluster struct {
	conn    *nats.Conn
	js      jetstream.JetStream
	options Options
	codec   watch.Codec

	meta, watches, store, paces                    bucket
	checks, history, alerts, bulk, results, crawls jetstream.Stream
}

// Connect connects, creates the streams and buckets that are not there yet, and upgrades those of
// the first format. It fails if this machine lacks the key that the cluster's secrets are encrypted with.
func Connect(ctx context.Context, options Options) (*Cluster, error) {
	conn, err := options.dial()
	if err != nil {
		return nil, fmt.Errorf("connect to NATS: %w; check --nats and its credentials", err)
	}
	if options.Replicas == 0 && conn.ConnectedClusterName() != "" {
		options.Replicas = 3
	}
	options.Lease = cmp.Or(options.Lease, defaultLease)
	c := &Cluster{conn: conn, options: options, codec: watch.NewCodec(options.KeyDir)}
	c.js, err = jetstream.New(conn)
	if err == nil {
		err = c.setUp(ctx)
	}
	if err != nil {
		conn.Close()
		return nil, err
	}
	return c, nil
}

// Close ends the connection.
func (c *Cluster) Close() {
	_ = c.conn.FlushTimeout(time.Second) // jobs that were handed back reach another node sooner
	c.conn.Close()
}

func (o Options) dial() (*nats.Conn, error) {
	for server := range strings.SplitSeq(o.URL, ",") {
		server = strings.TrimSpace(server)
		if !strings.Contains(server, "://") {
			server = "nats://" + server
		}
		// The client's own error would quote the password.
		if u, err := url.Parse(server); err != nil || u.Hostname() == "" {
			return nil, errors.New("a server's address is not like nats://host:4222")
		}
	}
	settings := []nats.Option{
		nats.Name("dowse"), nats.MaxReconnects(-1), nats.ReconnectWait(250 * time.Millisecond),
		nats.IgnoreAuthErrorAbort(),
		nats.PingInterval(5 * time.Second),
		// Requests are retried one by one: a buffer would send them again much later.
		nats.ReconnectBufSize(-1),
	}
	if o.Creds != "" {
		settings = append(settings, nats.UserCredentials(o.Creds))
	}
	if o.NKey != "" {
		seed, err := nats.NkeyOptionFromSeed(o.NKey)
		if err != nil {
			return nil, err
		}
		settings = append(settings, seed)
	}
	if o.CA != "" {
		settings = append(settings, nats.RootCAs(o.CA))
	}
	if o.Cert != "" || o.Key != "" {
		settings = append(settings, nats.ClientCert(o.Cert, o.Key))
	}
	return nats.Connect(o.URL, settings...)
}

func (c *Cluster) setUp(ctx context.Context) (err error) {
	version := c.conn.ConnectedServerVersion()
	var major, minor int
	if _, err := fmt.Sscanf(version, "%d.%d", &major, &minor); err == nil && major == 2 && minor < 12 {
		return fmt.Errorf("the NATS server is version %s and cannot schedule messages; upgrade it to 2.12 or later",
			version)
	}
	if enabled, _ := c.conn.ConnectedServerJetStream(); !enabled && c.conn.ConnectedClusterName() == "" {
		return errors.New("the NATS server runs without JetStream; start it with --jetstream")
	}
	if err := c.admit(ctx); err != nil {
		return err
	}
	queue := jetstream.WorkQueuePolicy
	for stream, config := range map[*jetstream.Stream]jetstream.StreamConfig{
		&c.checks: {
			Name: checksStream, Subjects: []string{dueSubject + ">", checkSubject + ">"},
			Retention: queue, AllowMsgSchedules: true, AllowRollup: true,
		},
		&c.history: {Name: historyStream, Subjects: []string{historySubject + ">"}},
		&c.alerts:  {Name: alertsStream, Subjects: []string{alertSubject + ">"}, Retention: queue},
		&c.bulk:    {Name: bulkStream, Subjects: []string{bulkSubject + ">"}, Retention: queue, MaxAge: bulkLife},
		&c.results: {Name: resultsStream, Subjects: []string{resultSubject + ">"}, MaxAge: bulkLife},
		&c.crawls:  {Name: crawlsStream, Subjects: []string{crawlSubject + ">"}},
	} {
		*stream, err = c.ensure(ctx, config)
		if err != nil {
			return err
		}
	}
	c.watches, err = c.openBucket(ctx, watchBucket, 0)
	if err != nil {
		return err
	}
	c.store, err = c.openBucket(ctx, storeBucket, 0)
	if err != nil {
		return err
	}
	c.paces, err = c.openBucket(ctx, paceBucket, time.Hour)
	return err
}

// admit settles the key and the format, before any stream that an upgrade may have deleted is made empty.
func (c *Cluster) admit(ctx context.Context) error {
	outdated, err := c.outdated(ctx)
	if err == nil && outdated {
		err = c.mayUpgrade(ctx)
	}
	if err == nil {
		c.meta, err = c.openBucket(ctx, metaBucket, 0)
	}
	if err == nil {
		err = c.agreeOnKey(ctx)
	}
	if err == nil && outdated {
		err = c.upgrade(ctx)
	}
	return err
}

func setUpError(stream string, err error) error {
	return fmt.Errorf("set up stream %s: %w; check that the account may use JetStream, "+
		"and that --nats-replicas is at most the number of servers", stream, err)
}

// ensure leaves a stream that exists as it is, so that what an operator has tuned stays.
func (c *Cluster) ensure(ctx context.Context, config jetstream.StreamConfig) (jetstream.Stream, error) {
	config.Replicas, config.Metadata = c.options.Replicas, map[string]string{formatKey: strconv.Itoa(format)}
	stream, err := persist(ctx, func(ctx context.Context) (jetstream.Stream, error) {
		stream, err := c.js.Stream(ctx, config.Name)
		if errors.Is(err, jetstream.ErrStreamNotFound) {
			return c.js.CreateStream(ctx, config)
		}
		return stream, err
	})
	if err != nil {
		return nil, setUpError(config.Name, err)
	}
	if stored := formatOf(stream); stored > format {
		return nil, fmt.Errorf("stream %s has format %d and this dowse reads up to %d; upgrade dowse",
			config.Name, stored, format)
	}
	return stream, nil
}

// persist repeats a request while JetStream has no leader or no answer for it.
func persist[T any](ctx context.Context, request func(context.Context) (T, error)) (T, error) {
	for began, pause := time.Now(), 25*time.Millisecond; ; pause = min(2*pause, time.Second) {
		attempt, cancel := context.WithTimeout(ctx, attemptTimeout)
		value, err := request(attempt)
		cancel()
		if err == nil || !passing(err) || retry.Sleep(ctx, pause) != nil {
			return value, err
		} else if time.Since(began) > patience {
			return value, fmt.Errorf("NATS gave no answer for %s: %w; check that most of its servers are up",
				patience, err)
		}
	}
}

// persistIn is persist for a request with no result.
func persistIn(ctx context.Context, request func(context.Context) error) error {
	_, err := persist(ctx, func(ctx context.Context) (struct{}, error) { return struct{}{}, request(ctx) })
	return err
}

func passing(err error) bool {
	const (
		unavailable       jetstream.ErrorCode = 10008
		streamOffline     jetstream.ErrorCode = 10118
		consumerOffline   jetstream.ErrorCode = 10119
		duplicateUnderWay jetstream.ErrorCode = 10158
		tooManyRequests   jetstream.ErrorCode = 10167
	)
	if refusal, ok := errors.AsType[*jetstream.APIError](err); ok {
		switch refusal.ErrorCode {
		case unavailable, streamOffline, consumerOffline, duplicateUnderWay, tooManyRequests:
			return true
		}
		return refusal.ErrorCode == 0 && refusal.Code == 503
	}
	for _, cause := range []error{
		context.DeadlineExceeded, nats.ErrTimeout, nats.ErrNoResponders, nats.ErrReconnectBufExceeded,
		nats.ErrDisconnected, jetstream.ErrNoStreamResponse,
	} {
		if errors.Is(err, cause) {
			return true
		}
	}
	return false
}
