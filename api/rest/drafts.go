package rest

import (
	"bytes"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/dowse/dowse/api"
)

func (s *Server) routeDrafts() {
	e, service := s.echo, s.service
	e.POST("/v1/drafts", post(s, service.NewDraft))
	e.GET("/v1/drafts/:id", named(service.GetDraft))
	e.GET("/v1/drafts/:id/picture", named(service.DraftPicture))
	e.GET("/v1/drafts/:id/candidates", s.draftCandidates)
	e.POST("/v1/drafts/:id/pick", withBody(s, s.pick))
	e.GET("/v1/drafts/:id/rows", s.draftRows)
}

func (s *Server) draftCandidates(c echo.Context) error {
	found, err := s.service.DraftCandidates(c.Request().Context(), nameOf(c), c.QueryParam("field"))
	return answer(c, map[string]any{"candidates": found}, err)
}

func (s *Server) pick(c echo.Context, request api.PickRequest) error {
	draft, err := s.service.Pick(c.Request().Context(), nameOf(c), request)
	return answer(c, draft, err)
}

func (s *Server) draftRows(c echo.Context) error {
	var rows bytes.Buffer
	if err := s.service.ExportDraft(c.Request().Context(), nameOf(c), &rows); err != nil {
		return err
	}
	return c.Blob(http.StatusOK, "text/csv; charset=utf-8", rows.Bytes())
}
