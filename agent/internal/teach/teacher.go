package main

import (
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"

	"github.com/dowse/dowse/agent/internal/policy"
)

// A teacher goes through the goals that train/goals serves.
type teacher struct{ judge, only, keep string }

// An errand is one wording of a goal.
type errand struct {
	Name, App, Say, How, Start string
	Values, Secrets            map[string]string

	judge string
	*memory
	*visitor
}

// memory is what has been learned of one application, as it stands before any goal.
type memory struct {
	Pages    map[string]served  // by the address that was asked for
	Verdicts map[string]verdict // by goal and option

	scenes map[served]policy.Scene
}

type verdict int

const (
	untried verdict = iota
	right
	wrong
	unknown // it needs a script
)

// each visits the errands, which come in the order of their applications.
func (t teacher) each(visit func(*errand) error) error {
	only, err := regexp.Compile(t.only)
	if err != nil {
		return err
	}
	var errands []*errand
	if err := ask(t.judge+"/goals", nil, &errands); err != nil {
		return fmt.Errorf("%w; is train/goals -serve running?", err)
	}
	var app string
	var known *memory
	for _, e := range errands {
		if !only.MatchString(e.Name + " " + e.How) {
			continue
		}
		if e.App != app {
			err, app = t.save(app, known), e.App
			known = &memory{map[string]served{}, map[string]verdict{}, map[served]policy.Scene{}}
			err = errors.Join(err, t.load(app, known))
		}
		e.judge, e.memory = t.judge, known
		if err := errors.Join(err, visit(e)); err != nil {
			return fmt.Errorf("%s: %w", e.Name, err)
		}
	}
	return t.save(app, known)
}

func (t teacher) load(app string, into *memory) error {
	file, err := os.Open(filepath.Join(t.keep, app+".gob"))
	switch {
	case t.keep == "" || errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	}
	return errors.Join(gob.NewDecoder(file).Decode(into), file.Close())
}

func (t teacher) save(app string, known *memory) error {
	if t.keep == "" || known == nil {
		return nil
	}
	file, err := os.Create(filepath.Join(t.keep, app+".gob"))
	if err != nil {
		return err
	}
	return errors.Join(gob.NewEncoder(file).Encode(known), file.Close())
}

// A judgement is what the application's state says of an attempt.
type judgement struct {
	Faults  []string          `json:"faults"`
	Changes map[string]string `json:"changes"`
}

// end has an attempt judged that ends on a page, and the application put back as it was.
func (e *errand) end(last served) (j judgement, err error) {
	form := url.Values{"name": {e.Name}, "address": {last.URL}, "page": {last.HTML}, "acted": {fmt.Sprint(e.acted)}}
	e.acted = false
	err = ask(e.judge+"/end", form, &j)
	return j, err
}

func ask(address string, form url.Values, answer any) error {
	response, err := http.PostForm(address, form)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s answered %s", address, response.Status)
	}
	return json.NewDecoder(response.Body).Decode(answer)
}
