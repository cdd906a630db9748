package crawl

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/dowse/dowse/items"
	"github.com/dowse/dowse/markdown"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/egress"
	"github.com/dowse/dowse/page/fetch"
	"github.com/dowse/dowse/read"
)

// A kind says what a task takes from its page.
type kind string

const (
	listKind    kind = "list"
	recordKind  kind = "record"
	studyKind   kind = "study"
	contentKind kind = "content"
)

// A Task is the work on one page of a crawl. It holds all that a [Visitor] needs, so any machine can do it.
type Task struct {
	Kind    kind   `json:"kind"`
	Address string `json:"address"`
	// Start says that the user named the page, and File is a saved page's path below its folder.
	Start bool   `json:"start,omitempty"`
	File  string `json:"file,omitempty"`

	Pattern *RowPattern `json:"pattern,omitempty"`

	// Want is nil where the first template is to be run whatever the page.
	Want      *read.Want `json:"want,omitempty"`
	Templates []Template `json:"templates,omitempty"`
	NoHeal    bool       `json:"no_heal,omitempty"`
	Samples   []string   `json:"samples,omitempty"`
	// Witnesses name, for each field, a page that gave it. A study tests a new rule there.
	Witnesses map[string]string `json:"witnesses,omitempty"`

	Markdown markdown.Options `json:"markdown,omitzero"`
	Follow   bool             `json:"follow,omitempty"`

	loaded map[string]*page.Source // by earlier tasks on this machine
}

// NeedsBrowser reports whether the task has a recipe that reads a rendered page.
func (t *Task) NeedsBrowser() bool {
	renders := func(t Template) bool { return t.Recipe.Render }
	return t.Pattern != nil && t.Pattern.Recipe.Render || slices.ContainsFunc(t.Templates, renders)
}

// Prepare compiles the recipes of a task that was decoded.
func (t *Task) Prepare() (err error) {
	for _, template := range t.Templates {
		err = cmp.Or(err, template.Recipe.Prepare())
	}
	return err
}

// Failure returns the outcome of a task that could not be done.
func Failure(err error) *Outcome {
	return &Outcome{Unread: &Unread{page.Error, page.Masked(err.Error())}}
}

// An Outcome is what came of a task.
type Outcome struct {
	Result
	Unread *Unread `json:"unread,omitempty"`
	// Dropped says why the page is to give no result, and Left has an example of each kind of link that it leaves out.
	Dropped Reason            `json:"dropped,omitempty"`
	Left    map[Reason]string `json:"left,omitempty"`

	Links []string    `json:"links,omitempty"`
	Next  string      `json:"next,omitempty"`
	Found *RowPattern `json:"found,omitempty"`

	// Final is where a redirect led. Two pages that share one of their Marks are the same.
	Final string   `json:"final,omitempty"`
	Marks []uint64 `json:"marks,omitempty"`

	Doubt  *Doubt  `json:"doubt,omitempty"`
	Lesson *Lesson `json:"lesson,omitempty"`

	source *page.Source // kept where the page may be read again
}

// An Unread says why a page could not be read.
type Unread struct {
	Status page.Status `json:"status"`
	Error  string      `json:"error"`
}

// A Visit does a task, here or on another machine. It always returns an outcome, and is safe for concurrent use.
type Visit func(context.Context, Task) *Outcome

// A Visitor does tasks in this process. Pacing, robots.txt and headers are its loader's.
type Visitor struct {
	Loader page.Loader
	// Reader holds the models, and Walker what a list may use of a browser. Their loaders are not used.
	Reader read.Reader
	Walker items.Walker
	// Guard, if set, keeps a public page from leading to a private host that the user typed.
	Guard *egress.Guard
	// Recycles says that the loader keeps no page that it gives, so that the memory of one may serve the next.
	Recycles bool
}

// A visit is one task at work.
type visit struct {
	Task
	Outcome
	visitor *Visitor
	keeper  *keeper
	reader  read.Reader
	arrived *page.Source
}

var errElsewhere = errors.New("the address leads to another site")

// Visit is a [Visit].
func (r *Visitor) Visit(ctx context.Context, task Task) (outcome *Outcome) {
	defer func() {
		if fault := recover(); fault != nil {
			outcome = Failure(panicked(fault))
		}
	}()
	v := &visit{Task: task, visitor: r, keeper: keeping(r.Loader), reader: r.Reader}
	v.reader.Loader, v.reader.Store = v.keeper, nil
	maps.Copy(v.keeper.first, task.loaded)
	err := v.do(ctx)
	if reason := reasonToDrop(err); reason != "" && !task.Start && (task.Kind != listKind || reason == Offsite) {
		return &Outcome{Dropped: reason}
	} else if err != nil {
		return Failure(err)
	}
	if (v.Result != Result{}) && v.Status() == page.OK {
		v.mark()
	}
	if v.visitor.Recycles && task.loaded == nil && v.source == nil {
		fetch.Recycle(v.arrived.Body)
	}
	return new(v.Outcome) // a copy, which keeps no parsed page alive
}

func (v *visit) do(ctx context.Context) error {
	switch v.Kind {
	case listKind:
		return v.list(ctx)
	case recordKind:
		return v.record(ctx)
	case studyKind:
		return v.study(ctx)
	case contentKind:
		return v.content(ctx)
	}
	return errors.New("this dowse does not know the task; run the same version on every node")
}

// reasonToDrop is "" unless an error only shows that a link was not worth following.
func reasonToDrop(err error) Reason {
	switch {
	case errors.Is(err, fetch.ErrRobots) && !errors.Is(err, fetch.ErrRobotsUnread):
		return Disallowed
	case errors.Is(err, page.ErrNotHTML):
		return NoPage
	case errors.Is(err, errElsewhere):
		return Offsite
	}
	return ""
}

func (v *visit) load(ctx context.Context, render bool) (*page.Source, error) {
	source, err := v.keeper.Load(ctx, page.Request{Address: v.Address, Render: render})
	if err != nil {
		return nil, err
	}
	v.arrived, v.Final = source, page.FinalURL(v.Address, source)
	if v.File != "" && source.URL != nil && v.loaded == nil {
		source.URL = source.URL.ResolveReference(&url.URL{Path: v.File})
	}
	if v.Final != "" && !v.Start {
		asked, _ := url.Parse(v.Address) // it was fetched
		if !v.isWithin(asked, source.URL) {
			return nil, errElsewhere
		}
	}
	return source, nil
}

// isWithin keeps content to one host. Rows may lead to another of the same domain, as from a search to a shop.
func (v *visit) isWithin(from, to *url.URL) bool {
	return hostName(from) == hostName(to) || v.Kind != contentKind && fetch.SameSite(from, to)
}

// lead returns a link of the page at from as the crawl would ask for it, or "" if it may not.
func (v *visit) lead(ctx context.Context, from, link *url.URL) string {
	if egress.CheckScheme(link) != nil {
		return ""
	}
	to, guard := tidied(from, link), v.visitor.Guard
	if v.isWithin(from, to) && (guard == nil || to.Host == from.Host || guard.MayLead(ctx, from, to)) {
		return to.String()
	}
	if v.Kind == listKind {
		v.leave(Offsite, to.String())
	}
	return ""
}

// leave records the first link that is left out for a reason.
func (v *visit) leave(reason Reason, link string) {
	if v.Left == nil {
		v.Left = map[Reason]string{}
	}
	v.Left[reason] = cmp.Or(v.Left[reason], link)
}

var canonicalLink = sync.OnceValue(func() *page.Selector {
	selector, _ := page.Compile(`link[rel="canonical"]@href`) // it is valid
	return selector
})

// mark says what the page is known by. A canonical address counts only with all that was read, because
// sites give the same one to the pages of a thread, to the variants of a product, or to all their pages.
func (v *visit) mark() {
	source := v.arrived
	if v.File != "" || source.URL == nil {
		return
	}
	head, _ := source.Head() // the page was read
	own := keyOf(source.URL.String())
	canonical := cmp.Or(keyOf(canonicalOf(source, head)), own)
	v.Marks = append(v.Marks, hashOf(own, head.Title, head.Heading),
		hashOf(canonical, head.Title, head.Heading, v.substance()))
	if canonical != own && copyForm().MatchString(source.URL.RequestURI()) {
		v.Marks = append(v.Marks, hashOf(canonical, head.Title, head.Heading)) // its few other words say nothing
	}
}

// substance is what a result says, without where it is from.
func (r Result) substance() string {
	if r.Content != nil {
		return r.Content.Markdown
	}
	records := []map[string]any{r.Record.Values}
	for _, row := range r.Record.Rows {
		records = append(records, row.Values)
	}
	encoded, _ := json.Marshal(records) // values always encode
	return string(encoded)
}

func canonicalOf(source *page.Source, head page.Head) string {
	if end := page.Index(source.Body, "</head>"); end > 0 {
		source = &page.Source{URL: source.URL, Body: source.Body[:end]} // it counts nowhere else
	}
	if source.Body != nil && page.Index(source.Body, "canonical") < 0 {
		return ""
	}
	matches, _, err := source.Select([]page.Query{{Selector: canonicalLink()}})
	if err != nil || len(matches[0]) != 1 {
		return ""
	}
	u, err := page.ResolveBase(source.URL, head.Base).Parse(canonicalLink().Value(matches[0][0]))
	if err != nil || strings.Trim(u.Path, "/") == "" && strings.Trim(source.URL.Path, "/") != "" {
		return ""
	}
	return u.String()
}
