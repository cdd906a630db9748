package rest

import (
	"context"
	"net"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/api/internal/apitest"
	"github.com/dowse/dowse/internal/watchtest"
)

func TestOverloadIsRefusedAndNotQueued(t *testing.T) {
	t.Parallel()
	config := apitest.Config(t)
	config.MaxRequests = 2
	c := newClient(t, config, Config{})
	site, arrived, release := heldSite(t)
	request := object{"url": site.URL, "recipe": priceRecipe}
	var held sync.WaitGroup
	for range 2 {
		held.Go(func() { c.post("/v1/extract", request).has("status", "ok") })
		<-arrived
	}
	wait := c.call(http.MethodPost, "/v1/extract", request, http.StatusServiceUnavailable).header.Get("Retry-After")
	if wait != "1" {
		t.Errorf("Retry-After is %q, want 1", wait)
	}
	c.call(http.MethodPost, "/v1/batch", object{
		"urls": []string{site.URL}, "recipe": priceRecipe,
	}, http.StatusServiceUnavailable)
	c.get("/healthz")
	c.get("/metrics").says("dowse_requests_working 2\n")
	release()
	held.Wait()
	c.post("/v1/extract", request)
}

func TestARequestEndsAtItsTimeLimit(t *testing.T) {
	t.Parallel()
	config := apitest.Config(t)
	config.Timeout = 50 * time.Millisecond
	site, _, _ := heldSite(t)
	c := newClient(t, config, Config{})
	c.post("/v1/read", object{"url": site.URL, "want": priceWant}).has("status", "error").says("--max-time")
	c.post("/v1/batch", object{"urls": []string{site.URL}, "recipe": priceRecipe}).has("status", "error").
		says("--max-time")
}

func TestShutdownFinishesTheRequestsAtWork(t *testing.T) {
	t.Parallel()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	watchtest.Must(t, err)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	ended, server := make(chan error, 1), New(api.New(apitest.Config(t)), Config{Token: testToken})
	go func() { ended <- server.Serve(ctx, listener) }()
	c := &client{t, "http://" + listener.Addr().String(), http.Header{"Authorization": {"Bearer " + testToken}}}
	site, arrived, release := heldSite(t)
	var held sync.WaitGroup
	held.Go(func() { c.post("/v1/extract", object{"url": site.URL, "recipe": priceRecipe}).has("status", "ok") })
	<-arrived
	stop()
	watchtest.Eventually(t, "no new connection is taken", func() bool {
		conn, err := net.Dial("tcp", listener.Addr().String())
		return err != nil || conn.Close() != nil
	})
	if len(ended) > 0 {
		t.Error("Serve returned before its request was answered")
	}
	release()
	held.Wait()
	watchtest.Must(t, <-ended)
}
