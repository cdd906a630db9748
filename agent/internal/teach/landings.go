package main

import (
	"cmp"
	"encoding/json"
	"flag"
	"io"
	"maps"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/dowse/dowse/agent/internal/ground"
	"github.com/dowse/dowse/agent/internal/scout"
	"github.com/dowse/dowse/internal/features"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/moves"
)

// origin takes the place of an application's own, whose port changes from run to run.
const origin = "http://127.0.0.1"

// A mirror holds the pages that were read for a goal, by the address that was asked for.
type mirror struct {
	Start  string
	Values map[string]string
	Pages  map[string]served
}

type served struct{ URL, HTML string }

// readAhead takes the flags of dowse run.
func readAhead(arguments []string) error {
	flags, m := flag.NewFlagSet("run", flag.ExitOnError), mirror{Pages: map[string]served{}}
	start, said := flags.String("url", "", ""), flags.String("goal", "", "")
	flags.Func("values", "", func(text string) error { return json.Unmarshal([]byte(text), &m.Values) })
	for name := range strings.FieldsSeq("model allow-host max-time secret") {
		flags.String(name, "", "")
	}
	flags.Bool("json", false, "")
	flags.Bool("yes", false, "")
	_ = flags.Parse(arguments) // it exits on an error
	site, err := url.Parse(*start)
	if err != nil {
		return err
	}
	own := "http://" + site.Host
	m.Start = strings.Replace(*start, own, origin, 1)
	m.landings(*said, func(address string) (moves.Scene, bool) {
		page, ok := get(strings.Replace(address, origin, own, 1))
		if !ok {
			return moves.Scene{}, false
		}
		page = served{strings.Replace(page.URL, own, origin, 1), strings.ReplaceAll(page.HTML, own, origin)}
		m.Pages[address] = page
		scene, err := scout.SceneOf(page.HTML, page.URL)
		return scene, err == nil
	})
	return json.NewEncoder(os.Stderr).Encode(m)
}

func get(address string) (page served, ok bool) {
	client := http.Client{CheckRedirect: func(next *http.Request, via []*http.Request) error {
		const mostRedirects = 5
		if next.URL.Host != via[0].URL.Host || len(via) > mostRedirects {
			return http.ErrUseLastResponse
		}
		return nil
	}}
	response, err := client.Get(address)
	if err != nil {
		return page, false
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	isPage := response.StatusCode == http.StatusOK && strings.Contains(response.Header.Get("Content-Type"), "html")
	return served{response.Request.URL.String(), string(body)}, err == nil && isPage
}

// landings returns the pages that a scout chooses among for a goal, if that may ask for one.
func (m mirror) landings(said string, fetch scout.Fetch) (*ground.Request, []ground.Place) {
	intents := goal.Parse(said)
	if len(intents) == 0 {
		return nil, nil
	}
	r := ground.New(intents, m.Values)
	if r == nil || !r.MayBeAPage() {
		return nil, nil
	}
	first, ok := fetch(m.Start)
	if !ok {
		return nil, nil
	}
	return r, scout.New(fetch).Landings(r, ground.Place{Scene: first})
}

// A site holds all the pages that were read of one application, and its goals.
type site struct {
	pages  map[string]served
	scenes map[string]moves.Scene
	runs   map[string]judged
	starts map[string]mirror
}

func newSite() site {
	return site{map[string]served{}, map[string]moves.Scene{}, map[string]judged{}, map[string]mirror{}}
}

func (s site) add(run judged, m mirror) {
	maps.Copy(s.pages, m.Pages)
	run.Accepted, run.Stderr, m.Pages = append(run.Accepted, s.runs[run.Name].Accepted...), "", nil
	s.runs[run.Name], s.starts[run.Name] = run, m
}

func (s site) fetch(address string) (moves.Scene, bool) {
	if page, isRead := s.pages[address]; isRead {
		s.scenes[address], _ = scout.SceneOf(page.HTML, page.URL) // it has been read before
		delete(s.pages, address)
	}
	scene, ok := s.scenes[address]
	return scene, ok
}

// landings reads ahead again in the mirrors, so that the lessons are those of today's code.
func landings(logs io.Reader, out *json.Encoder) error {
	sites := map[string]site{}
	err := eachRun(logs, func(run judged, m mirror) error {
		if sites[run.App].pages == nil {
			sites[run.App] = newSite()
		}
		sites[run.App].add(run, m)
		return nil
	})
	err = cmp.Or(err, out.Encode(ground.LandingNames()))
	for _, app := range slices.Sorted(maps.Keys(sites)) {
		for _, name := range slices.Sorted(maps.Keys(sites[app].runs)) {
			for _, l := range sites[app].lessonsOf(name) {
				err = cmp.Or(err, out.Encode(l))
			}
		}
		delete(sites, app)
	}
	return err
}

// lessonsOf returns the lesson of a goal from its own start and, since no goal starts where it ends, from there too.
func (s site) lessonsOf(name string) (lessons []lesson) {
	run, m := s.runs[name], s.starts[name]
	for _, how := range []string{"sought", "there"} {
		r, places := m.landings(run.Goal, s.fetch)
		l := lesson{Goal: run.Name, How: how}
		for _, p := range places {
			var row features.Row
			r.DescribeLanding(&row, p)
			address := strings.TrimPrefix(p.URL, origin)
			l.Features, l.Options = append(l.Features, row.Values), append(l.Options, address)
			l.Right = append(l.Right, slices.Contains(run.Accepted, address))
		}
		if len(places) > 0 {
			lessons = append(lessons, l)
		}
		at := slices.Index(l.Right, true)
		if at < 0 {
			break
		}
		m.Start = places[at].URL
	}
	return lessons
}
