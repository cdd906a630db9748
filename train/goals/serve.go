package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"net/http"
	"path/filepath"
	"time"
)

// An errand is one wording of a goal, as agent/internal/teach is given it.
type errand struct {
	Name, App, Say, How, Start string
	Values, Secrets            map[string]string

	goal   goal
	site   *site
	before facts
}

// serve keeps the applications running, and judges the attempts that another program makes on them.
func serve(ctx context.Context, o options, apps []application) error {
	var errands []errand
	for _, app := range apps {
		if app.Start == "" { // a widget library needs a browser
			continue
		}
		s := &site{application: app}
		defer s.stop()
		more, err := s.errands(ctx, o)
		if err != nil {
			return fmt.Errorf("start %s: %w", app.name, err)
		}
		errands = append(errands, more...)
	}
	byName := map[string]errand{}
	for _, e := range errands {
		byName[e.Name] = e
	}
	routes := http.NewServeMux()
	routes.HandleFunc("/goals", func(w http.ResponseWriter, _ *http.Request) { _ = json.NewEncoder(w).Encode(errands) })
	routes.HandleFunc("/end", func(w http.ResponseWriter, r *http.Request) {
		e, isKnown := byName[r.FormValue("name")]
		if !isKnown {
			http.NotFound(w, r)
		} else if err := e.end(w, r); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
		}
	})
	server := &http.Server{Addr: o.serve, Handler: routes, ReadHeaderTimeout: time.Minute}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	log.Printf("serving %d wordings of %d goals at %s", len(errands), len(byName), o.serve)
	if err := server.ListenAndServe(); ctx.Err() == nil {
		return err
	}
	return nil
}

// errands starts an application, and returns each wording of the goals that begin signed in.
func (s *site) errands(ctx context.Context, o options) (errands []errand, err error) {
	var reworded map[int][2]string
	if err := readYAML(filepath.Join(o.source, "reworded", s.name+".yaml"), &reworded); err != nil &&
		!errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if err := s.start(ctx, o); err != nil {
		return nil, err
	}
	s.front.reset(true)
	before, err := s.facts()
	for _, g := range s.goals {
		others := reworded[g.number]
		for _, said := range [][2]string{{"written", g.Say}, {"plain", others[0]}, {"varied", others[1]}} {
			if start := s.server.URL + cmp.Or(g.From, s.Home); said[1] != "" && !g.SignedOut {
				errands = append(errands, errand{
					g.name, s.name, said[1], said[0], start, g.Values, g.Secrets, g, s, before,
				})
			}
		}
	}
	return errands, err
}

// end judges an attempt and, if it may have changed the application, puts that back.
func (e errand) end(w http.ResponseWriter, r *http.Request) error {
	o := outcome{address: r.FormValue("address"), page: r.FormValue("page")}
	if r.FormValue("acted") == "true" {
		e.site.front.reset(true)
		after, err := e.site.facts()
		if err := errors.Join(err, e.site.eachDatabase(".restore")); err != nil {
			return err
		}
		o.changes = after.changesSince(e.before)
	}
	return json.NewEncoder(w).Encode(map[string]any{"faults": e.goal.faults(o), "changes": o.changes})
}
