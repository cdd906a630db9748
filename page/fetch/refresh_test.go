package fetch

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
)

func TestAnImmediateRefreshIsARedirect(t *testing.T) {
	options := Options{Robots: true, Header: http.Header{"X-Key": {"key"}}}
	c, _ := serve(t, options, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		switch r.URL.Path {
		case "/robots.txt":
			fmt.Fprint(w, "User-agent: *\nDisallow: /closed")
		case "/":
			fmt.Fprint(w, "stays", r.URL.Query().Get("markup"))
		case "/header":
			w.Header().Set("Refresh", "0;url=/new")
		case "/loop":
			fmt.Fprintf(w, `<meta http-equiv=refresh content="0;/loop?%sx">`, r.URL.RawQuery)
		default:
			fmt.Fprintf(w, "at %s%s [%s]", r.Host, r.URL.RequestURI(), r.Header.Get("X-Key"))
		}
	})
	meta := func(content string) string { return `<meta http-equiv="refresh" content="` + content + `">` }
	const moved, stays = "at shop.example/new [key]", "200 stays"
	for _, tt := range [][2]string{
		{meta("0; url=/new"), moved},
		{`<META CONTENT="0.5,URL = 'new'x" HTTP-EQUIV=Refresh>`, moved},
		{meta("soon") + meta("0 new"), moved},
		{meta("0;url=/header"), moved},
		{`<base href="/b/">` + meta("0;url=c?d&amp;e"), "at shop.example/b/c?d&e [key]"},
		{"<meta charset=windows-1251>" + meta("0;url=/\xf7"), "at shop.example/%D1%87 [key]"},
		{meta("0;url=http://other.example/new"), "at other.example/new []"},
		{meta("0;url=http://wiki.internal/new"), "private address"},
		{meta("0;url=/closed"), "robots.txt does not allow"},
		{meta("0;url=/loop"), "more than 10 times"},
		{meta("5;url=/new") + meta("0;url=/new"), stays},
		{meta("0"), stays},
		{meta("0;url=#top"), stays},
		{meta("0;url=shop-app://open"), stays},
		{"<noscript>" + meta("0;url=/new") + "</noscript>", stays},
		{"<template>" + meta("0;url=/new") + "</template>", stays},
		{"<!--" + meta("0;url=/new") + "-->", stays},
	} {
		got := outcome(t.Context(), c, "http://shop.example/?markup="+url.QueryEscape(tt[0]))
		if !strings.Contains(got, tt[1]) {
			t.Errorf("%s: got %q, want %q", tt[0], got, tt[1])
		}
	}
}
