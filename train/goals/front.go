package main

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"time"
)

// A front stands between the browser and an application. It adds the session, and keeps the pages that it served.
type front struct {
	backend http.Handler
	session []*http.Cookie

	// Requests share this lock, so whoever takes it whole has waited for a write that the browser left behind.
	serving  sync.RWMutex
	signedIn bool
	pages    sync.Map // by path and query
}

func (f *front) reset(signedIn bool) {
	f.serving.Lock()
	defer f.serving.Unlock()
	f.signedIn = signedIn
	f.pages.Clear()
}

// pageAt waits for the requests in flight, and gives the last page served at an address.
func (f *front) pageAt(address string) string {
	f.serving.Lock()
	defer f.serving.Unlock()
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	page, _ := f.pages.Load(parsed.RequestURI())
	text, _ := page.(string)
	return text
}

func (f *front) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	f.serving.RLock()
	defer f.serving.RUnlock()
	for _, cookie := range f.session {
		if _, err := r.Cookie(cookie.Name); err != nil && f.signedIn {
			r.AddCookie(cookie)
		}
	}
	r.Header.Del("Accept-Encoding")
	copied := &copyingWriter{ResponseWriter: w}
	f.backend.ServeHTTP(copied, r)
	if strings.HasPrefix(w.Header().Get("Content-Type"), "text/html") && copied.body.Len() > 0 {
		f.pages.Store(r.URL.RequestURI(), copied.body.String())
	}
}

type copyingWriter struct {
	http.ResponseWriter
	body bytes.Buffer
}

func (w *copyingWriter) Write(p []byte) (int, error) {
	return io.MultiWriter(&w.body, w.ResponseWriter).Write(p)
}

// longestPoll ends a request that waits for news, as the judge waits for every request.
const longestPoll = 15 * time.Second

// proxyTo passes requests on, and sees each through even if the browser closes.
func proxyTo(backend *url.URL) http.Handler {
	return &httputil.ReverseProxy{
		Transport: &http.Transport{DisableKeepAlives: true, ResponseHeaderTimeout: longestPoll},
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(backend)
			r.Out.Host = r.In.Host
			r.Out.URL.RawQuery = r.In.URL.RawQuery
			r.Out = r.Out.WithContext(context.WithoutCancel(r.Out.Context()))
		},
	}
}
