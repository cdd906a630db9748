package rest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/page"
)

const (
	// MaxBodyBytes is the largest request body: the largest page, with room for escapes.
	MaxBodyBytes = page.MaxBytes + 8<<20
	// maxBodiesBytes bounds all bodies in memory at one time.
	maxBodiesBytes = 4 * MaxBodyBytes

	jsonLines = "application/x-ndjson"
)

var errTooLarge = &problem{
	Status: http.StatusRequestEntityTooLarge,
	Detail: "the body is over the limit of 40 MB; send the page's url, or a part of its html",
}

// withBody serves a handler that takes a JSON body, whatever its content type is said to be.
func withBody[Request any](s *Server, handle func(echo.Context, Request) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		size := c.Request().ContentLength
		if size > MaxBodyBytes {
			return errTooLarge
		}
		body, err := readBody(c)
		if err != nil {
			return err
		}
		var request Request
		if err := decode(body, &request); err != nil {
			return err
		}
		return handle(c, request)
	}
}

func readBody(c echo.Context) ([]byte, error) {
	body, err := io.ReadAll(http.MaxBytesReader(c.Response().Writer, c.Request().Body, MaxBodyBytes))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return nil, errTooLarge
	}
	return body, err
}

func decode(body []byte, request any) error {
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(request); err != nil {
		return api.Invalid("%s", fmt.Sprint(err))
	}
	return nil
}

// nameOf returns the name in the path. The router unescapes it only if the path has no raw form.
func nameOf(c echo.Context) string {
	name := c.Param("name")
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
	encoder := json.NewEncoder(c.Response())
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// begin sends the header, if it is not out yet, and gives the client a while to take what follows.
func begin(c echo.Context, status int, contentType string) {
	response := c.Response()
	_ = http.NewResponseController(response.Writer).SetWriteDeadline(time.Now().Add(writeTimeout)) // not every writer has one
	if !response.Committed {
		response.Header().Set(echo.HeaderContentType, contentType)
		response.WriteHeader(status)
	}
}
