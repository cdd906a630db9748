package crawl

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/dowse/dowse/page"
)

const (
	// A recipe is found on up to mostSamples pages, which are looked for among mostHeld.
	mostSamples, mostHeld = 5, 12
	// startsInStep keeps the steps of a large sitemap small.
	startsInStep = 2000
	// A crawl may visit so many pages that give no result for each one that it is asked for, and at least leastIdle.
	idleShare, leastIdle = 5, 1000
	// recordBytes is how much text weighs as much as a record while it waits.
	recordBytes = 2 << 10
)

// Means are what a crawl runs on.
type Means struct {
	Jobs  int
	Visit Visit
	// Sitemap is needed if the plan has one: it is [WalkSitemap] with a client.
	Sitemap func(ctx context.Context, address string, visit func(page string) error) error
	// OnPause, if set, is told when a host's pages begin to wait.
	OnPause func(host string, until time.Time)
	// Keep is given each step in order, one call at a time. result is nil unless the step has a Status.
	// The crawl has taken the step by then, and Keep may ask for its summary.
	Keep func(step Step, result *Result) error
}

// A run is a crawl on its way.
type run struct {
	*Crawl
	Means
	// held are the pages that have come and are not yet steps, because the first of them waits for samples.
	held      []*arrival
	witnesses map[string]string
}

// An arrival is a page's outcome under the templates as they were after so many lessons.
type arrival struct {
	*Outcome
	address string
	place   place
	lessons int
	like    *RowPattern // of another list, for a page that shows none by itself
}

// Run goes on until no page is left, the plan's limit is reached, Keep fails or ctx ends.
func (c *Crawl) Run(ctx context.Context, means Means) error {
	r := &run{Crawl: c, Means: means, witnesses: map[string]string{}}
	if err := r.seed(ctx); err != nil {
		return err
	}
	first := c.visited
	return course[*arrival]{
		known:   func() int { return r.horizon() - first },
		address: func(index int) string { return c.frontier.address(first + index) },
		prepare: func(index int) func(context.Context) *arrival { return r.prepare(first + index) },
		weigh:   (*arrival).weight,
		emit:    func(a *arrival) error { return r.receive(ctx, a) },
	}.run(ctx, means.Jobs, means.OnPause)
}

func (r *run) seed(ctx context.Context) error {
	if r.seeded {
		return nil
	}
	var step Step
	err := r.eachStart(ctx, func(address string) error {
		address = withoutLogin(address)
		if r.frontier.discover(address) && r.admit(&step, address, place{}) {
			step.Starts = append(step.Starts, address)
		}
		if len(step.Starts) < startsInStep {
			return nil
		}
		defer func() { step = Step{} }()
		return r.take(step, nil)
	})
	if err != nil {
		return err
	}
	step.Seeded = true
	return r.take(step, nil)
}

func (r *run) eachStart(ctx context.Context, visit func(address string) error) error {
	if sitemap := r.plan.SitemapAddress(); sitemap != "" && r.Sitemap == nil {
		return errors.New("the crawl has nothing to fetch a sitemap with; set Means.Sitemap")
	} else if sitemap != "" {
		return r.Sitemap(ctx, sitemap, visit)
	}
	starts, err := Expand(r.plan.Starts)
	for _, address := range slices.Concat(starts, r.plan.Pages) {
		if err == nil {
			err = visit(address)
		}
	}
	return err
}

func (r *run) take(step Step, result *Result) error {
	r.apply(step)
	return r.Keep(step, result)
}

// horizon counts the pages that may be asked for by now: no more than could
// still give a result, and only the samples while there is no recipe.
func (c *Crawl) horizon() int {
	ahead := c.maxPages - c.pages
	if c.want != nil && len(c.templates) == 0 {
		ahead = min(ahead, mostHeld)
	}
	if c.isIdle() {
		ahead = 0
	}
	return min(c.frontier.size(), c.visited+ahead)
}

func (c *Crawl) isIdle() bool { return c.visited-c.pages >= max(idleShare*c.maxPages, leastIdle) }

func (r *run) prepare(index int) func(context.Context) *arrival {
	a := &arrival{address: r.frontier.address(index), place: r.frontier.places[index], lessons: r.lessons}
	task := r.task(a.address, a.place)
	return func(ctx context.Context) *arrival {
		a.Outcome = r.Visit(ctx, task)
		return a
	}
}

func (a *arrival) weight() int {
	weight := 1 + len(a.Links)/16
	if a.Record != nil {
		weight += len(a.Record.Rows)
	}
	if a.Content != nil {
		weight += len(a.Content.Markdown) / recordBytes
	}
	if a.source != nil {
		weight += len(a.source.Body) / recordBytes
	}
	return weight
}

// receive turns pages into steps, in order. A page in doubt waits until others like it have come, if any can.
func (r *run) receive(ctx context.Context, a *arrival) error {
	for r.held = append(r.held, a); len(r.held) > 0; r.held = slices.Delete(r.held, 0, 1) {
		first := r.held[0]
		r.reconsider(ctx)
		if first.Doubt != nil {
			samples := r.samplesFor(first)
			if len(samples) < mostSamples && r.mayWait() {
				return nil
			}
			r.revisit(ctx, studyKind, samples...)
		}
		if first.Dropped == NoList && !r.readLikeOthers(ctx, first) && r.mayWait() {
			return nil
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if err := r.take(r.stepFor(first)); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) mayWait() bool { return len(r.held) < mostHeld && r.visited+len(r.held) < r.horizon() }

// readLikeOthers seeks on a page with no list the rows of another list of its depth, since
// one row is no list by itself. It reports whether there is such another list.
func (r *run) readLikeOthers(ctx context.Context, a *arrival) bool {
	like := r.latestList[a.place.depth]
	for _, other := range r.held {
		if other.place.depth == a.place.depth {
			like = cmp.Or(like, other.Found)
		}
	}
	if like == nil {
		return false
	}
	before := a.Outcome
	a.like = &RowPattern{Recipe: like.Recipe}
	r.revisit(ctx, listKind, a)
	const mostRows = 2 // more would have been a list, were they not a menu or an aside
	if len(a.Links) == 0 || len(a.Links) > mostRows {
		a.Outcome = before
	}
	return true
}

// reconsider tries what has been learnt on the pages in doubt, and notes which pages gave which fields.
func (r *run) reconsider(ctx context.Context) {
	for _, a := range r.held {
		if a.Doubt != nil && a.lessons < r.lessons {
			r.revisit(ctx, recordKind, a)
		}
		if a.Record != nil {
			for name := range a.Record.Values {
				r.witnesses[name] = a.address
			}
		}
	}
}

// samplesFor returns the first page and those like it.
func (r *run) samplesFor(first *arrival) []*arrival {
	samples := slices.DeleteFunc(slices.Clone(r.held), func(a *arrival) bool { return !first.Doubt.isLike(a.Doubt) })
	return samples[:min(len(samples), mostSamples)]
}

// revisit gives the first of some pages a new outcome. On this machine, none is fetched again.
func (r *run) revisit(ctx context.Context, as kind, pages ...*arrival) {
	first := pages[0]
	task := r.task(first.address, first.place)
	task.Kind, task.Witnesses, task.loaded = as, map[string]string{}, map[string]*page.Source{}
	task.Pattern = first.like
	for name, address := range r.witnesses {
		task.Witnesses[name] = r.logins.added(address)
	}
	for _, a := range pages {
		address := r.logins.added(a.address)
		if a != first {
			task.Samples = append(task.Samples, address)
		}
		if a.source != nil {
			task.loaded[address] = a.source
		}
	}
	first.Outcome, first.lessons = r.Visit(ctx, task), r.lessons
}

func (r *run) stepFor(a *arrival) (Step, *Result) {
	step := Step{Page: a.address, Lesson: a.Lesson, Marks: a.Marks, Pattern: a.Found}
	for reason, example := range a.Left {
		r.leave(&step, reason, example)
	}
	if a.Final != "" && a.Unread == nil && r.frontier.discover(a.Final) {
		step.Final = a.Final
	}
	r.follow(&step, a)
	result := r.resultOf(&step, a)
	if result != nil {
		step.Status = result.Status()
	}
	return step, result
}

// resultOf returns nil for a list, and for a page that is left out.
func (r *run) resultOf(step *Step, a *arrival) *Result {
	result := a.Result
	switch {
	case a.Unread != nil:
		result = r.plan.unread(*a.Unread)
	case a.Dropped != "":
		r.leave(step, a.Dropped, a.address)
		return nil
	case result == Result{}:
		return nil
	case a.place.isStart() && !r.wants(a.address):
		step.Marks = nil // or the page would not be read under an address that is wanted
		return nil
	case slices.ContainsFunc(a.Marks, r.marks.has):
		r.leave(step, Repeated, a.address)
		return nil
	}
	if result.Content != nil {
		result.Content.Source = page.Shown(a.address)
	} else {
		result.Record.Source, result.Record.Recipe, step.Missing = page.Shown(a.address), nil, result.Record.Missing
		r.constants.note(result.Record)
	}
	return &result
}

// follow adds a page's new links to its step. A list whose page repeats another has ended, whatever is next.
func (r *run) follow(step *Step, a *arrival) {
	isTrap := func(string) bool { return false }
	if r.plan.Markdown != nil && len(a.Links) > 0 {
		isTrap = r.traps.note(a.address, cmp.Or(a.Content, &Content{}).Markdown)
	}
	for _, link := range a.Links {
		key := hashOf(keyOf(link))
		if r.frontier.seen.has(key) {
			continue
		} else if isTrap(link) {
			r.leave(step, Endless, link) // another page may yet vouch for it
			continue
		}
		r.frontier.seen.add(key)
		if r.admit(step, link, place{depth: a.place.depth + 1}) {
			step.Links = append(step.Links, link)
		}
	}
	isRepeat := a.Found == nil && slices.ContainsFunc(a.Marks, r.marks.has)
	if a.Next == "" || isRepeat || !r.frontier.discover(a.Next) {
		return
	}
	if r.admit(step, a.Next, place{depth: a.place.depth, list: 1}) {
		step.Next = a.Next
	}
}

func (r *run) admit(step *Step, address string, at place) bool {
	switch {
	case !r.admits(address, at):
		r.leave(step, Filtered, address)
	case r.frontier.size() >= mostAddresses:
		r.leave(step, TooMany, address)
	default:
		return true
	}
	return false
}

// leave records the first address that is left out for a reason.
func (r *run) leave(step *Step, reason Reason, address string) {
	if r.left[reason] != "" || step.Left[reason] != "" {
		return
	}
	if step.Left == nil {
		step.Left = map[Reason]string{}
	}
	step.Left[reason] = address
}
