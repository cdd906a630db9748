// Package web holds the web page of dowse serve: static files with no build
// step, which call the API as any client does.
//
// The page writes what comes from a scraped page only as text, and shows the
// page itself only as a picture.
package web

import (
	"embed"
	"io/fs"
	"net/http"
	"path"
)

//go:embed static
var static embed.FS

// Handler serves the page at "/" and its files beside it.
func Handler() http.Handler {
	files, _ := fs.Sub(static, "static") // it fails only for a malformed name
	server := http.FileServerFS(files)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if path.Ext(r.URL.Path) == ".js" {
			// The Windows registry may call a script plain text.
			w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
		}
		server.ServeHTTP(w, r)
	})
}
