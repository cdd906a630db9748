package rest

import (
	"context"
	_ "embed"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/api/internal/web"
	"github.com/dowse/dowse/internal/recipes"
)

//go:embed openapi.json
var openAPI string

func (s *Server) route() {
	e, service := s.echo, s.service
	e.GET("/healthz", func(c echo.Context) error { return reply(c, http.StatusOK, map[string]string{"status": "ok"}) })
	e.GET("/openapi.json", func(c echo.Context) error { return c.JSONBlob(http.StatusOK, []byte(openAPI)) })
	e.GET("/", echo.WrapHandler(web.Handler()))
	e.GET("/web/*", echo.WrapHandler(http.StripPrefix("/web", web.Handler())))
	e.GET("/metrics", s.metrics.serve)

	e.POST("/v1/read", postPage(s, service.Read))
	e.POST("/v1/extract", postPage(s, service.Extract))
	e.POST("/v1/items", postPage(s, service.Items))
	e.POST("/v1/markdown", postPage(s, service.Markdown))
	e.POST("/v1/ask", postPage(s, service.Ask))
	e.POST("/v1/picture", post(s, service.Picture))
	e.POST("/v1/run", post(s, service.Run))
	e.POST("/v1/batch", withBody(s, s.batch))
	s.routeCrawls()

	e.GET("/v1/recipes", s.listRecipes)
	e.GET("/v1/recipes/:id", named(service.Recipes.Get))
	e.DELETE("/v1/recipes/:id", act(s.forgetRecipe))
	e.POST("/v1/recipes/:id/rollback", named(s.rollBack))

	e.GET("/v1/watches", s.listWatches)
	e.POST("/v1/watches", withBody(s, s.addWatch))
	e.GET("/v1/watches/:name", named(service.Watches.Get))
	e.PATCH("/v1/watches/:name", withBody(s, s.editWatch))
	e.DELETE("/v1/watches/:name", act(service.Watches.Remove))
	e.POST("/v1/watches/:name/check", named(service.CheckWatch))
	e.POST("/v1/watches/:name/pause", named(service.Watches.Pause))
	e.POST("/v1/watches/:name/resume", named(service.Watches.Resume))
	e.POST("/v1/watches/:name/test", act(s.testWatch))
	e.GET("/v1/watches/:name/history", s.history)
	s.routeDrafts()

	for path, handler := range s.config.Mounts {
		e.Any(path, s.mount(handler))
	}
}

// post serves a method that takes the body and gives the answer.
func post[Request, Result any](s *Server, method func(context.Context, Request) (Result, error)) echo.HandlerFunc {
	return withBody(s, func(c echo.Context, request Request) error {
		result, err := method(c.Request().Context(), request)
		return answer(c, result, err)
	})
}

// named serves a method that takes the name or id in the path and gives the answer.
func named[Result any](method func(context.Context, string) (Result, error)) echo.HandlerFunc {
	return func(c echo.Context) error {
		result, err := method(c.Request().Context(), nameOf(c))
		return answer(c, result, err)
	}
}

// act serves a method that takes the name or id in the path and gives nothing.
func act(method func(context.Context, string) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		if err := method(c.Request().Context(), nameOf(c)); err != nil {
			return err
		}
		return c.NoContent(http.StatusNoContent)
	}
}

func (s *Server) batch(c echo.Context, request api.BatchRequest) error {
	return s.service.Batch(c.Request().Context(), request, func(result *api.ReadResult) error {
		if err := write(c, http.StatusOK, jsonLines, result); err != nil {
			return err
		}
		return http.NewResponseController(c.Response().Writer).Flush()
	})
}

func (s *Server) listRecipes(c echo.Context) error {
	entries, err := s.service.Recipes.List(c.Request().Context(), c.QueryParam("site"))
	return answer(c, map[string]any{"recipes": append([]recipes.Entry{}, entries...)}, err)
}

func (s *Server) forgetRecipe(ctx context.Context, id string) error {
	if _, err := s.service.Recipes.Get(ctx, id); err != nil {
		return err
	}
	_, err := s.service.Recipes.Forget(ctx, id)
	return err
}

func (s *Server) rollBack(ctx context.Context, id string) (recipes.Entry, error) {
	if err := s.service.Recipes.RollBack(ctx, id); err != nil {
		return recipes.Entry{}, err
	}
	return s.service.Recipes.Get(ctx, id)
}
