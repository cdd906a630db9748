package rest

import (
	"net/http"
	"sync"

	"github.com/labstack/echo/v4"

	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/internal/output"
)

func (s *Server) routeCrawls() {
	e, jobs := s.echo, s.service.Crawls
	e.GET("/v1/crawls", s.listCrawls)
	e.POST("/v1/crawls", withBody(s, s.startCrawl))
	e.GET("/v1/crawls/:id", named(jobs.Get))
	e.DELETE("/v1/crawls/:id", act(jobs.Remove))
	e.POST("/v1/crawls/:id/cancel", named(jobs.Cancel))
	e.GET("/v1/crawls/:id/results", s.crawlResults)
}

func (s *Server) listCrawls(c echo.Context) error {
	list, err := s.service.Crawls.List(c.Request().Context())
	return answer(c, map[string]any{"crawls": list}, err)
}

func (s *Server) startCrawl(c echo.Context, request api.CrawlRequest) error {
	started, err := s.service.StartCrawl(c.Request().Context(), request)
	if err != nil {
		return err
	}
	c.Response().Header().Set("Location", "/v1/crawls/"+started.ID)
	return reply(c, http.StatusAccepted, started)
}

func (s *Server) crawlResults(c echo.Context) error {
	var after, limit int
	if echo.QueryParamsBinder(c).Int("after", &after).Int("limit", &limit).BindError() != nil {
		return api.Invalid("after and limit must be whole numbers")
	}
	ctx, to := c.Request().Context(), &stream{c: c, contentType: jsonLines}
	format := output.Format(c.QueryParam("format"))
	switch format {
	case output.JSON, "":
		results, err := s.service.CrawlResults(ctx, nameOf(c), after, limit)
		return answer(c, results, err)
	case output.CSV:
		to.contentType = "text/csv; charset=utf-8"
	case output.JSONL:
	default:
		return api.Invalid("format %q is not known; choose json, jsonl or csv", format)
	}
	if err := s.service.FollowCrawl(ctx, nameOf(c), after, format, to); err != nil {
		return err
	}
	return to.Flush()
}

// A stream begins its answer with the first write, and gives the client a while to take each. A table is
// written to it from a timer too.
type stream struct {
	mu          sync.Mutex
	c           echo.Context
	contentType string
}

func (s *stream) Write(data []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	begin(s.c, http.StatusOK, s.contentType)
	return s.c.Response().Write(data)
}

func (s *stream) Flush() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	begin(s.c, http.StatusOK, s.contentType)
	return http.NewResponseController(s.c.Response().Writer).Flush()
}
