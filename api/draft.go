package api

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"sync"
	"time"

	"github.com/dowse/dowse/internal/pager"
	"github.com/dowse/dowse/items"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/chromium"
	"github.com/dowse/dowse/page/load"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/watch"
)

// A service keeps so many drafts, each for so long.
const (
	mostDrafts = 8
	draftLife  = time.Hour
)

// ErrNoDraft means that a draft has made way for newer ones, or was made by another server.
var ErrNoDraft = errors.New("the page that was read is no longer kept; read it again")

// A DraftRequest asks for a reading that can be looked at and corrected. It has
// either Watch, or URL with one of Want, Recipe, Items and Text, as a [watch.Spec] does.
type DraftRequest struct {
	// Watch names a watch whose page is read as its checks read it.
	Watch string `json:"watch,omitempty"`

	URL string `json:"url,omitempty"`
	// Want may stand beside Recipe. Corrections replace the recipe that is stored for it.
	Want     *read.Want   `json:"want,omitempty"`
	Recipe   *read.Recipe `json:"recipe,omitempty"`
	Items    bool         `json:"items,omitempty"`
	Text     bool         `json:"text,omitempty"`
	Selector string       `json:"selector,omitempty"`
	Ignore   []string     `json:"ignore,omitempty"`
	Render   bool         `json:"render,omitempty"`
	watch.Access
}

// A Draft is a reading of one load of a page, which the service keeps.
// Its picture and its corrections are of that load.
type Draft struct {
	// ID is empty if the page could not be read.
	ID      string       `json:"id,omitempty"`
	Reading *read.Result `json:"reading"`
	// Selector is that of a text, and Wider is one for the part of the page around it.
	Selector string `json:"selector,omitempty"`
	Wider    string `json:"wider,omitempty"`
	// More says that a list has a next page.
	More bool `json:"more,omitempty"`
	Stamp
}

// A draft is what the service keeps of one. It is locked while it is in use.
type draft struct {
	sync.Mutex
	Draft
	spec    watch.Spec
	want    *read.Want
	ofWatch bool
	source  *page.Source
	drawing *chromium.Drawing
}

// NewDraft reads a page and keeps it.
func (s *Service) NewDraft(ctx context.Context, request DraftRequest) (*Draft, error) {
	ctx, done, err := s.admit(ctx, s.tasks)
	if err != nil {
		return nil, err
	}
	defer done()
	d := &draft{want: request.Want, ofWatch: request.Watch != ""}
	d.spec, err = s.draftSpec(ctx, request)
	if err != nil {
		return nil, err
	}
	r, err := s.route(ctx, s.config.Loader, d.spec.URL, d.spec.Access)
	if err != nil {
		return nil, err
	}
	defer r.close()
	s.readDraft(ctx, d, r)
	if d.Reading.Status == page.OK {
		id := strings.ToLower(rand.Text())
		d.ID = id
		s.drafts.Add(id, d)
		time.AfterFunc(draftLife, func() { s.drafts.Remove(id) })
	}
	return new(d.Draft), nil
}

func (s *Service) draftSpec(ctx context.Context, r DraftRequest) (watch.Spec, error) {
	if r.Watch != "" && (r.URL != "" || r.Want != nil || r.Recipe != nil || r.Items || r.Text) {
		return watch.Spec{}, Invalid("a watch says what to read; give watch alone, or leave it out")
	} else if r.Watch != "" {
		return s.Watches.Unsealed(ctx, r.Watch)
	}
	spec := watch.Spec{
		URL: r.URL, Recipe: r.Recipe, Items: r.Items, Text: r.Text, Selector: r.Selector, Render: r.Render,
		Access: r.Access, Plan: watch.Plan{Ignore: r.Ignore},
	}
	if r.Recipe == nil {
		spec.Want = r.Want
	}
	err := cmp.Or(s.CheckURL(ctx, r.URL), s.Watches.AdmitPage(ctx, &spec, s.config.Local))
	if err == nil && r.Want != nil {
		err = r.Want.Prepare()
	}
	if err == nil && r.Render && s.config.Agent == nil {
		err = ErrNoBrowser
	}
	return spec, err
}

func (s *Service) readDraft(ctx context.Context, d *draft, r *route) {
	loads := newDraftLoader(r, &d.spec)
	result := s.firstReading(ctx, &d.spec, loads)
	if d.ofWatch {
		result = s.startAfresh(ctx, &d.spec, loads, result)
	}
	s.count(result.Usage)
	d.Reading, result.Source = result, page.Masked(d.spec.URL)
	if result.Status != page.OK {
		why := cmp.Or(result.Error, result.Status.Advice())
		if cause := context.Cause(ctx); cause != nil {
			why = cause.Error()
		}
		result.Error, result.FinalURL = d.spec.Scrubbed(page.Masked(why)), page.Masked(result.FinalURL)
		return
	}
	d.source = loads.served
	if result.Rendered {
		d.source, d.drawing = loads.rendered, loads.drawing
	}
	d.ReadAt = cmp.Or(d.source.FetchedAt, time.Now()).UTC().Truncate(time.Millisecond)
	d.show(result, d.source)
}

func (s *Service) firstReading(ctx context.Context, spec *watch.Spec, loads *draftLoader) *read.Result {
	reader, options := s.reader(s.Budget.Loader(loads)), read.Options{AnyAddress: spec.Browse != nil}
	recipe := spec.Recipe
	switch {
	case spec.Text:
		source, err := reader.Loader.Load(ctx, page.Request{Address: spec.URL})
		if err != nil {
			return &read.Result{Status: page.Error, Error: err.Error()}
		}
		return textOf(spec, source)
	case spec.Want != nil:
		result, _ := reader.ReadAt(ctx, spec.Want, options, spec.URL) // the result holds the error
		return result
	case recipe == nil:
		walker := items.Walker{Loader: reader.Loader, Render: loads.CanRender(spec.URL)}
		list, _ := walker.At(ctx, spec.URL, items.Options{}) // the list holds the error
		if list.Recipe == nil {
			return listFailure(list)
		}
		recipe = list.Recipe
		recipe.Render = loads.rendered != nil
	}
	result, _ := reader.ExtractAt(ctx, recipe, options, spec.URL) // the result holds the error
	result.Recipe = cmp.Or(result.Recipe, recipe)
	return result
}

// startAfresh reads a page that has loaded well as if it were new, where a watch's recipe or selector
// finds nothing on it. Otherwise there would be nothing to correct.
func (s *Service) startAfresh(ctx context.Context, spec *watch.Spec, loads *draftLoader, r *read.Result) *read.Result {
	source := cmp.Or(loads.rendered, loads.served)
	isLost := r.Status != page.OK || spec.Shape().List && len(r.Rows) == 0
	if !isLost || source == nil || spec.Recipe == nil && spec.Selector == "" {
		return r
	}
	if spec.Text {
		spec.Selector = ""
		r = textOf(spec, source)
	} else {
		options := read.Options{Fresh: true, AnyAddress: true}
		r, _ = s.reader(loads).ReadAt(ctx, spec.Recipe.Described(), options, spec.URL) // the result holds the error
	}
	r.Warnings = append(r.Warnings, "what the watch reads is not on this page, so all of it was looked for anew")
	return r
}

func textOf(spec *watch.Spec, source *page.Source) *read.Result {
	result := spec.ReadText(source)
	result.Rendered, result.FinalURL = source.Rendered(), page.FinalURL(spec.URL, source)
	return result
}

func listFailure(list *items.Result) *read.Result {
	if list.Status == page.OK {
		return &read.Result{Status: page.Error, Error: "the page has no main list; describe its columns or its values"}
	}
	return &read.Result{Status: list.Status, Error: list.Error}
}

// show makes a result on the draft's page its reading.
func (d *draft) show(result *read.Result, source *page.Source) {
	if result.Recipe != nil && result.Selectors == nil {
		if shown, err := read.Present(result.Recipe, source); err == nil {
			result.Selectors, result.Confidence = shown.Selectors, shown.Confidence
		}
	}
	result.Source, result.Rendered = page.Masked(d.spec.URL), source.Rendered()
	result.FinalURL = page.Masked(page.FinalURL(d.spec.URL, source))
	d.Reading, d.Selector, d.source = result, d.spec.Selector, unparsed(source)
	if p, err := source.Parse(); err == nil {
		d.Wider, d.More = wider(p, d.Selector), len(result.Rows) > 0 && pager.Next(p) != nil
	}
}

// unparsed returns the same page without its tree, which is many times the size of its markup.
func unparsed(s *page.Source) *page.Source {
	if s.Body == nil || s.IsJSON() {
		return s
	}
	return &page.Source{URL: s.URL, Body: s.Body, HTTPStatus: s.HTTPStatus, Header: s.Header, FetchedAt: s.FetchedAt}
}

// A draftLoader loads a page at most once as it is served and once as it is rendered, and then draws it.
type draftLoader struct {
	*route
	task             *watch.Task
	served, rendered *page.Source
	drawing          *chromium.Drawing
}

func newDraftLoader(r *route, spec *watch.Spec) *draftLoader {
	l := &draftLoader{route: r, task: spec.Browse}
	if r.service.config.Agent != nil {
		r.loader.Renderer = loaderFunc(l.draw)
	}
	if spec.Render {
		r.loader.Render = load.Always
	}
	return l
}

func (l *draftLoader) Load(ctx context.Context, request page.Request) (source *page.Source, err error) {
	switch {
	case l.rendered != nil:
		return l.rendered, nil
	case l.served != nil && !request.Render:
		return l.served, nil
	case l.task != nil:
		source, _, err = l.browse(ctx, request.Address, *l.task)
	default:
		source, err = l.route.Load(ctx, request)
	}
	if err == nil && source.Rendered() {
		l.rendered = source
	} else if err == nil && l.served == nil {
		l.served = source
	}
	return source, err
}

func (l *draftLoader) draw(ctx context.Context, request page.Request) (*page.Source, error) {
	browser, err := l.browser(ctx)
	if err == nil {
		l.drawing, err = browser.Draw(ctx, request)
	}
	if err != nil {
		return nil, err
	}
	return l.drawing.Source, nil
}

// withDraft calls use with a draft and its page, within the time limit and the budget.
func withDraft[T any](
	ctx context.Context, s *Service, id string, use func(context.Context, *draft, *page.Source) (T, error),
) (none T, _ error) {
	d, kept := s.drafts.Get(id)
	if !kept {
		return none, ErrNoDraft
	}
	ctx, done, err := s.admit(ctx, s.requests)
	if err != nil {
		return none, err
	}
	defer done()
	d.Lock()
	defer d.Unlock()
	held := loaderFunc(func(context.Context, page.Request) (*page.Source, error) { return unparsed(d.source), nil })
	source, err := s.Budget.Loader(held).Load(ctx, page.Request{})
	if err != nil {
		return none, err
	}
	return use(ctx, d, source)
}

// GetDraft returns a draft with the corrections that it has had.
func (s *Service) GetDraft(ctx context.Context, id string) (*Draft, error) {
	return withDraft(ctx, s, id, func(_ context.Context, d *draft, _ *page.Source) (*Draft, error) {
		return new(d.Draft), nil
	})
}
