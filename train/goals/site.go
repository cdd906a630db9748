package main

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// A site is a running application, on a copy of its seed, behind a front server.
type site struct {
	application
	front   *front
	server  *httptest.Server
	process *exec.Cmd
	state   string // the folder of the copy
	widgets widgetState
}

// start serves the application, signs in and remembers that state. Call stop even when it fails.
func (s *site) start(ctx context.Context, o options) error {
	s.front = &front{}
	s.server = httptest.NewServer(s.front)
	if s.Start == "" {
		s.front.backend = s.widgets.pages(o, s.name)
		_, err := os.Stat(filepath.Join(o.work, "node_modules"))
		return err
	}
	backend, err := s.launch(o)
	if err != nil {
		return err
	}
	if err := s.awaitPort(ctx, backend.Host); err != nil {
		return err
	}
	s.front.backend = proxyTo(backend)
	s.front.session, err = s.Login.signIn(s.server.URL)
	if err != nil {
		return err
	}
	return s.eachDatabase(".backup")
}

func (s *site) launch(o options) (*url.URL, error) {
	var err error
	s.state, err = os.MkdirTemp("", "goals-"+s.name)
	if err != nil {
		return nil, err
	}
	if err := os.CopyFS(s.state, os.DirFS(filepath.Join(o.work, "seeds", s.name))); err != nil {
		return nil, err
	}
	backend := &url.URL{Scheme: "http", Host: freeAddress()}
	s.process = exec.Command("bash", "-c", "exec >server.log 2>&1\n"+s.Start)
	s.process.Dir = s.state
	s.process.Env = []string{
		"PATH=" + filepath.Join(o.work, "venvs", s.name, "bin") + ":" + os.Getenv("PATH"), "LANG=C.UTF-8",
		"PORT=" + backend.Port(), "ORIGIN=" + s.server.URL, "STATE=" + s.state, "WORK=" + o.work,
		"APP=" + filepath.Join(o.source, "apps", s.name),
	}
	return backend, s.process.Start()
}

func freeAddress() string {
	placeholder := httptest.NewUnstartedServer(http.NotFoundHandler())
	defer placeholder.Close()
	return placeholder.Listener.Addr().String()
}

func (s *site) awaitPort(ctx context.Context, address string) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	for {
		conn, err := net.Dial("tcp", address)
		if err == nil {
			return conn.Close()
		}
		select {
		case <-time.After(50 * time.Millisecond):
		case <-ctx.Done():
			output, _ := os.ReadFile(filepath.Join(s.state, "server.log"))
			return fmt.Errorf("%w: %s", err, output)
		}
	}
}

func (s *site) stop() {
	s.server.Close()
	if s.process != nil && s.process.Process != nil {
		_ = s.process.Process.Kill()
		_ = s.process.Wait()
	}
	_ = os.RemoveAll(s.state)
}

// attempt resets the site and lets act try the goal. Act is given the address to start at, and returns the last one.
func (s *site) attempt(g goal, act func(start string) (string, error)) (outcome, error) {
	s.front.reset(!g.SignedOut)
	s.widgets.reset()
	if err := s.eachDatabase(".restore"); err != nil {
		return outcome{}, err
	}
	before, err := s.facts()
	if err != nil {
		return outcome{}, err
	}
	address, err := act(s.server.URL + cmp.Or(g.From, s.Home))
	if err != nil {
		return outcome{}, err
	}
	page := s.front.pageAt(address)
	after, err := s.facts()
	return outcome{address: address, page: page, changes: after.changesSince(before)}, err
}

func (s *site) facts() (facts, error) {
	if s.Start != "" {
		return s.databaseFacts()
	}
	s.widgets.Lock()
	defer s.widgets.Unlock()
	return maps.Clone(s.widgets.facts), nil
}
