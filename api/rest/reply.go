package rest

import (
	"net/http"
	"net/url"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/dowse/dowse/internal/plain"
)

const jsonLines = "application/x-ndjson"

// nameOf returns the path's one parameter. The router unescapes it only if the path has no raw form.
func nameOf(c echo.Context) string {
	name := c.ParamValues()[0]
	if unescaped, err := url.PathUnescape(name); err == nil && c.Request().URL.RawPath != "" {
		return unescaped
	}
	return name
}

func answer(c echo.Context, result any, err error) error {
	if err != nil {
		return err
	}
	return reply(c, http.StatusOK, result)
}

func reply(c echo.Context, status int, result any) error {
	return write(c, status, echo.MIMEApplicationJSON, result)
}

// write sends one line of JSON, which may follow others.
func write(c echo.Context, status int, contentType string, value any) error {
	begin(c, status, contentType)
	return plain.JSON(c.Response()).Encode(value)
}

// begin sends the header, if it is not out yet, and gives the client a while to take what follows.
func begin(c echo.Context, status int, contentType string) {
	response := c.Response()
	// Not every writer has a deadline.
	_ = http.NewResponseController(response.Writer).SetWriteDeadline(time.Now().Add(writeTimeout))
	if !response.Committed {
		response.Header().Set(echo.HeaderContentType, contentType)
		response.WriteHeader(status)
	}
}
