package rest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/labstack/echo/v4"

	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/internal/budget"
	"github.com/dowse/dowse/internal/plain"
	"github.com/dowse/dowse/page"
)

const (
	// maxBodyBytes is the largest request body: the largest page, with room for escapes.
	maxBodyBytes = page.MaxBytes + 8<<20
	// maxPooledBytes is the largest buffer that is kept for another request.
	maxPooledBytes = 8 << 20
)

// errNotUTF8 refuses a body in which the JSON decoder would quietly turn "€" into U+FFFD.
var errNotUTF8 = api.Invalid("the body is not UTF-8, as JSON must be; encode it so")

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// withBody serves a handler that takes a JSON body, whatever its content type is said to be.
func withBody[Request any](s *Server, handle func(echo.Context, Request) error) echo.HandlerFunc {
	return s.withBytes(func(c echo.Context, body []byte) error {
		var request Request
		if err := decode(body, &request); err != nil {
			return err
		}
		return handle(c, request)
	})
}

// withBytes lends a handler the body, until it returns.
func (s *Server) withBytes(handle func(echo.Context, []byte) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		request := c.Request()
		if request.ContentLength > maxBodyBytes {
			return unreadable(&http.MaxBytesError{})
		}
		buffer := buffers.Get().(*bytes.Buffer)
		body := s.chargedBody(c)
		defer func() {
			body.claim.Release()
			buffer.Reset()
			if buffer.Cap() <= maxPooledBytes {
				buffers.Put(buffer)
			}
		}()
		buffer.Grow(int(min(request.ContentLength, maxPooledBytes/2)) + bytes.MinRead)
		if _, err := buffer.ReadFrom(body); err != nil {
			return unreadable(err)
		}
		return handle(c, buffer.Bytes())
	}
}

// mount serves another handler, whose bodies are bounded as our own are.
func (s *Server) mount(handler http.Handler) echo.HandlerFunc {
	return func(c echo.Context) error {
		body, request := s.chargedBody(c), *c.Request()
		defer body.claim.Release()
		request.Body = body
		handler.ServeHTTP(c.Response(), &request)
		return nil
	}
}

// A chargedReader takes what it reads from the budget, and fails when that is spent.
type chargedReader struct {
	io.ReadCloser
	claim *budget.Claim
}

// chargedBody returns the request's body. Release its claim.
func (s *Server) chargedBody(c echo.Context) chargedReader {
	body := http.MaxBytesReader(c.Response().Writer, c.Request().Body, maxBodyBytes)
	return chargedReader{body, s.service.Budget.Claim()}
}

func (r chargedReader) Read(p []byte) (int, error) {
	n, err := r.ReadCloser.Read(p)
	if !r.claim.TryTake(n) {
		return 0, api.ErrBusy
	}
	return n, err
}

func unreadable(err error) error {
	switch _, over := errors.AsType[*http.MaxBytesError](err); {
	case over:
		detail := fmt.Sprintf("the body is over the limit of %d MB; send the page's url, or a part of its html",
			maxBodyBytes>>20)
		return &problem{Status: http.StatusRequestEntityTooLarge, Detail: detail}
	case errors.Is(err, os.ErrDeadlineExceeded):
		return &problem{
			Status: http.StatusRequestTimeout,
			Detail: fmt.Sprintf("the body did not arrive within %s; send it again", readTimeout),
		}
	case errors.Is(err, api.ErrBusy):
		return err
	}
	return api.Invalid("the body broke off: %w; send it again", err)
}

// decode takes one JSON object, with no key that the request lacks.
func decode(body []byte, request any) error {
	body = plain.Decode(body)
	if !utf8.Valid(body) {
		return errNotUTF8
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(request); err != nil {
		return explainJSON(err)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return api.Invalid("more follows the body's closing brace; send one JSON object")
	}
	return nil
}

func explainJSON(err error) error {
	const remedy = "/openapi.json describes each request"
	_, broken := errors.AsType[*json.SyntaxError](err)
	wrong, mistyped := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case broken:
		return api.Invalid("the body is not JSON: %w; %s", err, remedy)
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF), mistyped && wrong.Field == "":
		return api.Invalid("the body must be one whole JSON object; %s", remedy)
	case mistyped:
		return api.Invalid("%q cannot be a JSON %s; %s",
			wrong.Field[strings.LastIndexByte(wrong.Field, '.')+1:], wrong.Value, remedy)
	}
	return api.Invalid("%.300s; %s", strings.TrimPrefix(err.Error(), "json: "), remedy)
}
