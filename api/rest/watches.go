package rest

import (
	"context"
	"errors"
	"net/http"
	"net/url"

	"github.com/labstack/echo/v4"

	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/internal/output"
	"github.com/dowse/dowse/watch"
)

func (s *Server) listWatches(c echo.Context) error {
	var (
		limit, offset int
		brief         bool
	)
	if echo.QueryParamsBinder(c).Int("limit", &limit).Int("offset", &offset).Bool("brief", &brief).BindError() != nil {
		return api.Invalid("limit and offset must be whole numbers, and brief true or false")
	}
	list, err := s.stretchOfWatches(c, offset, limit)
	if err == nil && brief {
		list.Shorten()
	}
	return answer(c, list, err)
}

// stretchOfWatches looks at every watch only if the query needs that.
func (s *Server) stretchOfWatches(c echo.Context, offset, limit int) (*api.WatchList, error) {
	ctx, after := c.Request().Context(), c.QueryParam("after")
	query := api.WatchQuery{
		Search: c.QueryParam("search"), Health: watch.Health(c.QueryParam("health")), Sort: c.QueryParam("sort"),
	}
	switch {
	case query == api.WatchQuery{} && offset == 0:
		return s.service.ListWatches(ctx, after, limit)
	case after != "":
		return nil, api.Invalid("after goes with no search, health, sort or offset; go on with offset instead")
	}
	return s.service.SearchWatches(ctx, query, offset, limit)
}

func (s *Server) addWatch(c echo.Context, request api.WatchRequest) error {
	spec, err := request.Checked()
	if err != nil {
		return err
	}
	outcome, err := s.service.AddWatch(c.Request().Context(), spec)
	if errors.Is(err, watch.ErrUnread) {
		return &problem{Status: http.StatusUnprocessableEntity, Detail: err.Error(), Result: outcome.Result}
	} else if err != nil {
		return err
	}
	c.Response().Header().Set("Location", "/v1/watches/"+url.PathEscape(outcome.Watch.Name))
	return reply(c, http.StatusCreated, outcome)
}

func (s *Server) editWatch(c echo.Context, edit api.WatchEdit) error {
	edited, err := s.service.EditWatch(c.Request().Context(), nameOf(c), edit)
	return answer(c, edited, err)
}

// testWatch blames a trial alert that fails on its target.
func (s *Server) testWatch(ctx context.Context, name string) error {
	err := s.service.Watches.Test(ctx, name)
	if err != nil && statusOf(err) == http.StatusInternalServerError {
		return &problem{Status: http.StatusBadGateway, Detail: err.Error()}
	}
	return err
}

func (s *Server) history(c echo.Context) error {
	switch format := output.Format(c.QueryParam("format")); format {
	case output.CSV:
		return s.export(c, format, "text/csv; charset=utf-8")
	case output.JSONL:
		return s.export(c, format, jsonLines)
	case output.JSON, "":
	default:
		return api.Invalid("format %q is not known; choose json, jsonl or csv", format)
	}
	var (
		limit  int
		before int64
	)
	if echo.QueryParamsBinder(c).Int("limit", &limit).Int64("before", &before).BindError() != nil {
		return api.Invalid("limit and before must be whole numbers")
	}
	history, err := s.service.History(c.Request().Context(), nameOf(c), before, limit)
	return answer(c, history, err)
}

func (s *Server) export(c echo.Context, format output.Format, contentType string) error {
	ctx, name := c.Request().Context(), nameOf(c)
	if _, err := s.service.Watches.Get(ctx, name); err != nil {
		return err
	}
	begin(c, http.StatusOK, contentType)
	return s.service.Watches.Export(ctx, name, c.Response(), format)
}
