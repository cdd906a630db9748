package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
)

// A widgetState is the back end of the pages made of a widget library. They send it the values that the library
// gives, through apps/shared/state.js.
type widgetState struct {
	sync.Mutex
	facts facts
	added int
}

func (s *widgetState) reset() {
	s.Lock()
	defer s.Unlock()
	s.facts, s.added = facts{}, 0
}

// pages serves an application's folder, the libraries and the state.
func (s *widgetState) pages(o options, name string) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServer(http.Dir(filepath.Join(o.source, "apps", name))))
	mux.Handle("GET /shared/", http.FileServer(http.Dir(filepath.Join(o.source, "apps"))))
	mux.Handle("GET /node_modules/", http.FileServer(http.Dir(o.work)))
	mux.HandleFunc("PUT /state/{row}", s.store)
	mux.HandleFunc("POST /state/{row}", s.store)
	return mux
}

// store replaces a row on PUT, and adds a numbered one on POST, so that a form that was sent twice shows.
func (s *widgetState) store(w http.ResponseWriter, r *http.Request) {
	var values map[string]string
	if err := json.NewDecoder(r.Body).Decode(&values); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	s.Lock()
	defer s.Unlock()
	row := r.PathValue("row")
	if r.Method == http.MethodPost {
		s.added++
		row = fmt.Sprint(row, " ", s.added)
	}
	maps.DeleteFunc(s.facts, func(key, _ string) bool { return strings.HasPrefix(key, row+".") })
	for name, value := range values {
		s.facts[row+"."+name] = value
	}
}
