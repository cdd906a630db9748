package batch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/dowse/dowse/agent"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/chromium"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/types"
)

// patience bounds the loading of one page, and one request.
const patience = time.Minute

var (
	errGone    = errors.New("its page is gone")
	errCommand = errors.New("the address reads like an order, such as to delete, or carries a token, " +
		"so opening it might change something; use one that only shows the page")
	errSignedOut = errors.New("the site asks to sign in; pass --cookies, --cdp, or --profile after dowse login")
)

// A site is a tab that cannot write, except within [site.write].
type site struct {
	*Definition
	session *agent.Session

	mu      sync.Mutex
	sent    map[string]bool // the writes of the action under way; nil while reading
	dropped string          // the latest request that was stopped
}

func (s *Service) visit(ctx context.Context, d *Definition) (*site, func(), error) {
	session, release, err := s.Browse(ctx, d.Queue.URL)
	if err != nil {
		return nil, nil, err
	}
	at := &site{Definition: d, session: session}
	if err := session.Confine(at.admit); err != nil {
		release()
		return nil, nil, err
	}
	return at, release, nil
}

// admit lets pages read. During an action it lets each write go once, and nothing leave the origin.
func (s *site) admit(request chromium.Write) (admitted bool) {
	to, err := url.Parse(request.URL)
	if err != nil {
		return false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	reads := slices.Contains([]string{http.MethodGet, http.MethodHead, http.MethodOptions}, request.Method)
	switch line := request.Method + " " + request.URL; {
	case request.Method == http.MethodPost && s.isReadPost(to):
		admitted = true
	case s.sent == nil:
		admitted = reads
	case s.isOwn(to):
		admitted = reads || !s.sent[line]
		s.sent[line] = true
	}
	if !admitted {
		s.dropped = request.Method + " " + originOf(to) + to.EscapedPath()
	}
	return admitted
}

func (d *Definition) isReadPost(to *url.URL) bool {
	return slices.ContainsFunc(d.ReadPosts, func(address string) bool {
		allowed, err := d.queue.Parse(address)
		return err == nil && originOf(allowed) == originOf(to) && allowed.Path == to.Path
	})
}

// turn begins reading or writing, and returns what was stopped since the last turn.
func (s *site) turn(sent map[string]bool) (dropped string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	dropped, s.sent, s.dropped = s.dropped, sent, ""
	return dropped
}

// explain adds what may be why a page lacks something.
func (s *site) explain(err error) error {
	if dropped := s.turn(nil); dropped != "" {
		return fmt.Errorf("%w (the page's %s was stopped; if that only reads, add it to read_posts)", err, dropped)
	}
	return err
}

func isCommand(address string) bool {
	to, err := url.Parse(address)
	return err != nil || controls.Commands(to)
}

// extract never heals: a guess must not decide what is written.
func (s *site) extract(ctx context.Context, address string, recipe Recipe) (*read.Result, *page.Source, error) {
	if isCommand(address) {
		return nil, nil, errCommand
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	s.turn(nil)
	// Going to a fragment of the page that is open would not load it again.
	if plain, _, routed := strings.Cut(address, "#"); routed {
		if err := s.session.Navigate(ctx, plain); err != nil {
			return nil, nil, err
		}
	}
	if err := s.session.Navigate(ctx, address); err != nil {
		return nil, nil, err
	}
	source, err := s.session.Source(ctx)
	if err != nil {
		return nil, nil, err
	}
	result, err := new(read.Reader).Extract(ctx, recipe.Recipe, read.Options{NoHeal: true}, source)
	switch {
	case err != nil:
	case result.Status == page.Login || !s.isOwn(source.URL):
		err = errSignedOut
	case result.Status == page.Gone:
		err = errGone
	case result.Status != page.OK:
		err = errors.New(result.Status.Advice())
	}
	return result, source, err
}

// textsOf returns a record's values as the page shows them, and URLs in full.
func textsOf(record read.Record) map[string]string {
	texts := map[string]string{}
	for name, value := range record.Values {
		switch value := value.(type) {
		case string:
			texts[name] = value
		case []string:
			texts[name] = strings.Join(value, "\n")
		}
		if typed, ok := record.Typed[name].(types.Value); ok && typed.Kind == types.URL {
			texts[name] = typed.Text
		}
	}
	return texts
}

// A reading is an item's page at one moment.
type reading struct {
	values, tokens map[string]string
	missing        map[string]read.Reason
}

func (s *site) read(ctx context.Context, item *Item) (*reading, error) {
	result, source, err := s.extract(ctx, item.URL, s.Item.Recipe)
	if errors.Is(err, errGone) || err == nil && source.URL.String() == s.queue.String() {
		return nil, s.confirmGone(ctx)
	} else if err != nil {
		return nil, err
	}
	r := &reading{values: textsOf(result.Record), tokens: map[string]string{}, missing: result.Reasons}
	if id, shown := r.values["id"]; shown && id != item.ID {
		return nil, fmt.Errorf("its address shows item %q", id)
	} else if !shown && slices.Contains(s.Item.Recipe.names(), "id") {
		return nil, s.explain(errors.New("its page shows no id; check item.recipe"))
	}
	for _, name := range s.Item.Tokens {
		r.tokens[name] = r.values[name]
		delete(r.values, name)
	}
	delete(r.values, "id")
	if len(r.values) == 0 {
		return nil, s.explain(errors.New("its page has none of the fields; check item.recipe"))
	}
	return r, nil
}

// confirmGone makes sure that the queue is there, since some sites hide every page from a stranger.
func (s *site) confirmGone(ctx context.Context) error {
	_, _, err := s.extract(ctx, s.Queue.URL, s.Queue.Recipe)
	if errors.Is(err, errGone) {
		return errSignedOut
	}
	return cmp.Or(err, errGone)
}

// lacks reports a field without which the item cannot be judged.
func (s *site) lacks(r *reading) error {
	for _, name := range s.shown() {
		reason, missing := r.missing[name]
		if missing && (reason != read.Absent || !slices.Contains(s.Item.Optional, name)) {
			return s.explain(fmt.Errorf("field %q is %s; check its selector, or list it under item.optional",
				name, reason))
		}
	}
	return nil
}

// mask hides the tokens in a text that will be kept.
func (r *reading) mask(text string) string {
	for name, token := range r.tokens {
		if token != "" {
			slot := "{{" + name + "}}"
			text = strings.NewReplacer(token, slot, escape(token), slot, url.QueryEscape(token), slot).Replace(text)
		}
	}
	return text
}

// write carries out a request or else a goal, on the page that was just read.
// After an error it may still have taken effect.
func (s *site) write(ctx context.Context, action *Action, request *chromium.Request) (answer string, err error) {
	s.turn(map[string]bool{})
	if request != nil {
		answer, err = s.send(ctx, *request)
	} else {
		answer, err = s.pursue(ctx, action)
	}
	if dropped := s.turn(nil); err != nil && dropped != "" {
		err = fmt.Errorf("%w (%s was stopped)", err, dropped)
	}
	return answer, err
}

func (s *site) send(ctx context.Context, request chromium.Request) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	response, err := s.session.Fetch(ctx, request)
	if err != nil {
		return "", err
	}
	answer := fmt.Sprintf("the site answered with status %d", response.Status)
	if response.Status >= http.StatusBadRequest {
		return "", errors.New(answer)
	}
	return answer, nil
}

func (s *site) pursue(ctx context.Context, action *Action) (string, error) {
	result := s.session.Run(ctx, agent.Task{
		Goal: action.Goal, Values: action.Values, Yes: true, SkillSite: originOf(s.queue) + "/batch/" + s.Name,
	})
	if result.Status != agent.Done {
		return "", fmt.Errorf("the goal ended as %s: %s", result.Status, result.Reason+result.Error)
	}
	return fmt.Sprintf("the goal was done in %d steps (skill: %s)",
		len(result.Trace), cmp.Or(result.Skill, "none")), nil
}
