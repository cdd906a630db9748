// Package rest puts an [api.Service] on HTTP, as openapi.json describes it.
//
// All but the web page, /healthz and /openapi.json needs the bearer token.
// Errors are RFC 9457 problems. Logs name routes and never hold a header, a
// query or a body.
package rest

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/dowse/dowse/api"
)

const (
	headerTimeout = 10 * time.Second
	readTimeout   = time.Minute
	writeTimeout  = time.Minute // for each answer, or each line of a stream
	idleTimeout   = 2 * time.Minute
	// shutdownGrace is under the 10 seconds after which Docker kills a process.
	shutdownGrace  = 8 * time.Second
	maxHeaderBytes = 64 << 10
)

// Config says who may use a server.
type Config struct {
	// Token is the bearer token. With none, every request that needs it is refused.
	Token string
	// Hosts are the names that the server answers to, beside localhost and IP
	// addresses. "*" allows all.
	Hosts []string
	// Mounts are further handlers, by path, behind the same checks as /v1.
	Mounts map[string]http.Handler
	// Log gets a line for each request. nil logs nothing.
	Log *slog.Logger
}

// A Server is the HTTP face of a service.
type Server struct {
	service *api.Service
	config  Config
	echo    *echo.Echo
	metrics *meter
}

// New returns a server, which is also an [http.Handler].
func New(service *api.Service, config Config) *Server {
	if config.Log == nil {
		config.Log = slog.New(slog.DiscardHandler)
	}
	s := &Server{service: service, config: config, echo: echo.New(), metrics: newMeter(service)}
	s.echo.HTTPErrorHandler = s.writeProblem
	s.echo.Use(s.observe, s.recoverPanic, s.checkSite(), s.checkToken)
	s.route()
	return s
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.echo.ServeHTTP(w, r) }

// Serve answers on a listener until ctx ends. It then takes no new request, and
// gives those at work a few seconds to finish.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler:           s,
		ReadHeaderTimeout: headerTimeout,
		ReadTimeout:       readTimeout,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeaderBytes,
		ErrorLog:          slog.NewLogLogger(s.config.Log.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if err := server.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	s.config.Log.Warn("cut off the requests that were still at work", "after", shutdownGrace)
	return server.Close()
}
