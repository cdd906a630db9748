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
	var limit int
	if echo.QueryParamsBinder(c).Int("limit", &limit).BindError() != nil {
		return api.Invalid("limit must be a whole number")
	}
	list, err := s.service.ListWatches(c.Request().Context(), c.QueryParam("after"), limit)
	return answer(c, list, err)
}

func (s *Server) addWatch(c echo.Context, spec watch.Spec) error {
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
