package rest

import (
	"context"
	"unicode/utf8"

	"github.com/labstack/echo/v4"

	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/api/internal/posted"
)

// A pageRequest points to a request that embeds an [api.Page].
type pageRequest[Request any] interface {
	*Request
	Lend(html []byte)
}

// postPage is [post] for a method that reads posted HTML where it lies in the body.
func postPage[Request, Result any, P pageRequest[Request]](
	s *Server, method func(context.Context, Request) (Result, error),
) echo.HandlerFunc {
	return s.withBytes(func(c echo.Context, body []byte) error {
		html, others, err := cutHTML(body)
		if err != nil {
			return err
		}
		var request Request
		if err := decode(others, &request); err != nil {
			return err
		}
		P(&request).Lend(html)
		result, err := method(c.Request().Context(), request)
		return answer(c, result, err)
	})
}

// cutHTML is [posted.Cut] with the errors of this interface.
func cutHTML(body []byte) (html, others []byte, err error) {
	html, others, err = posted.Cut(body, "")
	if err != nil {
		return nil, nil, api.Invalid("the body is not JSON: %w; write it with a JSON library", err)
	}
	if !utf8.Valid(html) {
		return nil, nil, errNotUTF8
	}
	return html, others, nil
}
