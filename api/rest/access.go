package rest

import (
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"
)

// contentPolicy lets the page load only its own files, and turn no string into markup or script.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; " +
	"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; " +
	"require-trusted-types-for 'script'; trusted-types 'none'"

// isPublic reports whether a route needs no token. An unknown path needs one.
func isPublic(route string) bool {
	return route == "/healthz" || route == "/openapi.json" || route == "/" || route == "/web/*"
}

// checkSite keeps other sites' pages from using the server, directly or by DNS rebinding.
func (s *Server) checkSite() echo.MiddlewareFunc {
	origins := http.NewCrossOriginProtection()
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			header := c.Response().Header()
			header.Set("Content-Security-Policy", contentPolicy)
			header.Set("Cross-Origin-Resource-Policy", "same-origin")
			header.Set("X-Content-Type-Options", "nosniff")
			header.Set("Referrer-Policy", "no-referrer")
			header.Set("Cache-Control", "no-store")
			if host := (&url.URL{Host: c.Request().Host}).Hostname(); !s.answersTo(host) && c.Path() != "/healthz" {
				detail := fmt.Sprintf("this server does not answer to the name %q; allow it with --server-name", host)
				return &problem{Status: http.StatusForbidden, Detail: detail}
			}
			if origins.Check(c.Request()) != nil {
				return &problem{Status: http.StatusForbidden, Detail: "pages of other sites may not use this server; " +
					"call it from a program, or from its own page"}
			}
			return next(c)
		}
	}
}

func (s *Server) answersTo(host string) bool {
	if _, err := netip.ParseAddr(host); err == nil || strings.EqualFold(host, "localhost") {
		return true
	}
	return slices.ContainsFunc(s.config.Hosts, func(name string) bool {
		return name == "*" || strings.EqualFold(name, host)
	})
}

func (s *Server) checkToken(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		scheme, token, _ := strings.Cut(c.Request().Header.Get("Authorization"), " ")
		if isPublic(c.Path()) || strings.EqualFold(scheme, "Bearer") && s.accepts(strings.TrimSpace(token)) {
			return next(c)
		}
		return &problem{
			Status: http.StatusUnauthorized,
			Detail: `the token is missing or wrong; send "Authorization: Bearer TOKEN" with what "dowse token" prints`,
		}
	}
}

// accepts compares hashes, so that the time taken tells nothing, not even the length.
func (s *Server) accepts(token string) bool {
	got, want := sha256.Sum256([]byte(token)), sha256.Sum256([]byte(s.config.Token))
	return subtle.ConstantTimeCompare(got[:], want[:]) == 1 && token != ""
}
