package rest

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"runtime/debug"
	"time"

	"github.com/VictoriaMetrics/metrics"
	"github.com/labstack/echo/v4"

	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/watch"
)

// observe logs and counts each request by its route, which holds nothing that a caller wrote.
func (s *Server) observe(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		start := time.Now()
		if err := next(c); err != nil {
			c.Error(err)
		}
		route, status, took := c.Path(), c.Response().Status, time.Since(start)
		s.metrics.record(route, status, took)
		level := slog.LevelInfo
		if status < http.StatusBadRequest && c.Request().Method == http.MethodGet {
			level = slog.LevelDebug // probes and the page's polling would drown the rest
		}
		s.config.Log.LogAttrs(c.Request().Context(), level, "request", slog.String("method", c.Request().Method),
			slog.String("route", route), slog.Int("status", status), slog.Int64("ms", took.Milliseconds()),
			slog.String("client", c.Request().RemoteAddr))
		return nil
	}
}

func (s *Server) recoverPanic(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) (err error) {
		defer func() {
			fault := recover()
			if fault == http.ErrAbortHandler { //nolint:errorlint // net/http does not unwrap it either
				panic(fault)
			} else if fault != nil {
				s.config.Log.Error("panic", "cause", fmt.Sprint(fault), "stack", string(debug.Stack()))
				err = errors.New("dowse failed on this request; the server's log has the cause, please report it")
			}
		}()
		return next(c)
	}
}

// A meter keeps the Prometheus metrics of one server.
type meter struct {
	service *api.Service
	set     *metrics.Set
}

func newMeter(service *api.Service) *meter {
	metrics.ExposeMetadata(true)
	return &meter{service, metrics.NewSet()}
}

func (m *meter) record(route string, status int, took time.Duration) {
	m.set.GetOrCreateCounter(fmt.Sprintf(`dowse_http_requests_total{route=%q,status="%d"}`, route, status)).Inc()
	name := fmt.Sprintf(`dowse_http_request_seconds{route=%q}`, route)
	m.set.GetOrCreatePrometheusHistogram(name).Update(took.Seconds())
}

func (m *meter) serve(c echo.Context) error {
	begin(c, http.StatusOK, "text/plain; version=0.0.4; charset=utf-8")
	w, requests, watches := c.Response(), m.service.Stats(), m.service.Watches.Stats()
	m.set.WritePrometheus(w)
	metrics.WriteGaugeUint64(w, "dowse_requests_working", uint64(requests.Working))
	for _, counter := range []struct {
		name  string
		value int64
	}{
		{"decisions", requests.Decisions}, {"model_requests", requests.ModelRequests},
		{"model_input_tokens", requests.InputTokens},
		{"watch_checks", watches.Checks}, {"watch_failed_checks", watches.FailedChecks},
		{"watch_changes", watches.Changes},
		{"watch_heals", watches.Heals}, {"watch_decisions", watches.Decisions}, {"watch_alerts", watches.Alerts},
		{"watch_deliveries", watches.Delivered}, {"watch_failed_deliveries", watches.FailedDeliveries},
	} {
		metrics.WriteCounterUint64(w, "dowse_"+counter.name+"_total", uint64(counter.value))
	}
	writeLateness(w, watches)
	metrics.WriteProcessMetrics(w)
	return nil
}

// writeLateness writes a histogram whose buckets the watch service has already counted.
func writeLateness(w io.Writer, stats watch.Stats) {
	const name = "dowse_watch_late_seconds"
	metrics.WriteMetadataIfNeeded(w, name, "histogram")
	for i, bound := range watch.LateBounds {
		fmt.Fprintf(w, "%s_bucket{le=\"%g\"} %d\n", name, bound, stats.Late[i])
	}
	fmt.Fprintf(w, "%[1]s_bucket{le=\"+Inf\"} %[2]d\n%[1]s_sum %[3]g\n%[1]s_count %[2]d\n",
		name, stats.Scheduled, stats.LateSeconds)
}
