package rest

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/internal/crawls"
	"github.com/dowse/dowse/internal/recipes"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/egress"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/watch"
)

// statusClientGone is logged for a request whose client left, as nginx does.
const statusClientGone = 499

// A problem is an error as RFC 9457 writes it.
type problem struct {
	Type   string `json:"type"`
	Title  string `json:"title"`
	Status int    `json:"status"`
	Detail string `json:"detail"`
	// Result is the reading that gave a new watch nothing to watch.
	Result *read.Result `json:"result,omitempty"`
}

func (p *problem) Error() string { return p.Detail }

func statusOf(err error) int {
	switch {
	case errors.Is(err, page.ErrTooLarge):
		return http.StatusRequestEntityTooLarge
	case errors.Is(err, egress.ErrRefused):
		return http.StatusForbidden
	case errors.Is(err, api.ErrInvalid), errors.Is(err, watch.ErrInvalid), errors.Is(err, read.ErrInvalid):
		return http.StatusBadRequest
	case errors.Is(err, watch.ErrNotFound), errors.Is(err, recipes.ErrNotFound), errors.Is(err, crawls.ErrNotFound),
		errors.Is(err, api.ErrNoDraft):
		return http.StatusNotFound
	case errors.Is(err, watch.ErrExists), errors.Is(err, watch.ErrConflict), errors.Is(err, recipes.ErrNoEarlier):
		return http.StatusConflict
	case errors.Is(err, watch.ErrLocked), errors.Is(err, watch.ErrEdited):
		return http.StatusConflict
	case errors.Is(err, api.ErrBusy), errors.Is(err, crawls.ErrTooMany):
		return http.StatusServiceUnavailable
	case errors.Is(err, api.ErrNoBrowser):
		return http.StatusNotImplemented
	case errors.Is(err, context.DeadlineExceeded):
		return http.StatusGatewayTimeout
	}
	return http.StatusInternalServerError
}

func problemOf(c echo.Context, err error) problem {
	if p, ok := errors.AsType[*problem](err); ok {
		return *p
	}
	if routing, ok := errors.AsType[*echo.HTTPError](err); ok {
		return problem{
			Status: routing.Code,
			Detail: fmt.Sprintf("there is no %s at this path; /openapi.json lists what there is", c.Request().Method),
		}
	}
	return problem{Status: statusOf(err), Detail: err.Error()}
}

func (s *Server) writeProblem(err error, c echo.Context) {
	response, p := c.Response(), problemOf(c, err)
	if c.Request().Context().Err() != nil && p.Status == http.StatusInternalServerError {
		response.Status = statusClientGone
		return
	}
	if p.Status == http.StatusInternalServerError {
		s.config.Log.Error("request failed", "route", c.Path(), "error", err)
	}
	if response.Committed {
		panic(http.ErrAbortHandler) // a stream that broke must not look whole
	}
	switch p.Status {
	case http.StatusServiceUnavailable:
		response.Header().Set("Retry-After", "1")
	case http.StatusUnauthorized:
		response.Header().Set("WWW-Authenticate", `Bearer realm="dowse"`)
	}
	p.Type, p.Title = "about:blank", http.StatusText(p.Status)
	_ = write(c, p.Status, "application/problem+json", p) // nobody is left to tell
}
