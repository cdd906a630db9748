package crawl

import (
	"cmp"
	"slices"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/load"
	"github.com/dowse/dowse/read"
)

// A Step is one change to a crawl: some of its first addresses, or what came of its next page.
// A crawl that is given the steps of another goes on where that one stopped.
type Step struct {
	// Starts are first addresses, and Seeded says that they are the last of those.
	Starts []string `json:"starts,omitempty"`
	Seeded bool     `json:"seeded,omitempty"`

	// Page is the address that was visited. It gave a result if it has a Status.
	Page    string      `json:"page,omitempty"`
	Status  page.Status `json:"status,omitempty"`
	Missing []string    `json:"missing,omitempty"`
	Final   string      `json:"final,omitempty"`
	Marks   []uint64    `json:"marks,omitempty"`

	Links   []string          `json:"links,omitempty"`
	Next    string            `json:"next,omitempty"`
	Pattern *RowPattern       `json:"pattern,omitempty"`
	Lesson  *Lesson           `json:"lesson,omitempty"`
	Left    map[Reason]string `json:"left,omitempty"`
}

// A Crawl is the state of a plan at work: its frontier, its recipes and its counts. It is for one goroutine.
type Crawl struct {
	plan             Plan
	want             *read.Want // nil where no model may find a recipe
	fields           []string
	depth, maxPages  int
	include, exclude patterns
	logins           logins

	frontier  frontier
	seeded    bool
	visited   int
	marks     hashSet
	traps     traps
	lists     []*RowPattern
	templates []Template // replaced and never changed, since tasks share it
	lessons   int
	// latestList holds, by depth, what the rows of the last list were like.
	latestList map[int32]*RowPattern

	pages, failed, gone int
	missing             map[string]int
	left                map[Reason]string
	constants           constants
}

// New returns a crawl that has not begun.
func New(plan Plan) (*Crawl, error) {
	if err := plan.Check(); err != nil {
		return nil, err
	}
	c := &Crawl{
		plan: plan, want: plan.Want, depth: plan.depth(), maxPages: cmp.Or(plan.MaxPages, DefaultMaxPages),
		include: compilePatterns(plan.Include), exclude: compilePatterns(plan.Exclude), logins: loginsOf(plan.named()),
		frontier: frontier{seen: hashSet{}}, marks: hashSet{}, missing: map[string]int{}, left: map[Reason]string{},
		latestList: map[int32]*RowPattern{},
	}
	c.fields = plan.FieldNames()
	if plan.Recipe != nil {
		c.templates = []Template{{Recipe: plan.Recipe, Given: true}}
	}
	if plan.Recipe != nil && !plan.NoHeal {
		c.want = wantOf(plan.Recipe)
	}
	return c, nil
}

// Recipes returns the recipe of each template that the crawl has met, in order.
func (c *Crawl) Recipes() (recipes []*read.Recipe) {
	for _, t := range c.templates {
		recipes = append(recipes, t.Recipe)
	}
	return recipes
}

// Replay takes a step that an earlier run of the same plan took.
func (c *Crawl) Replay(step Step) error {
	if step.Page != "" && (c.visited == c.frontier.size() || c.frontier.address(c.visited) != step.Page) ||
		step.Lesson != nil && (step.Lesson.Recipe == nil || uint(step.Lesson.Slot) > uint(len(c.templates))) {
		return errDamaged
	}
	if step.Lesson != nil {
		if err := step.Lesson.Recipe.Prepare(); err != nil {
			return err
		}
	}
	for _, address := range slices.Concat(step.Starts, step.Links, []string{step.Next, step.Final}) {
		c.frontier.discover(address)
	}
	c.apply(step)
	return nil
}

func (c *Crawl) apply(step Step) {
	for _, address := range step.Starts {
		c.frontier.push(address, place{})
	}
	c.seeded = c.seeded || step.Seeded
	for reason, example := range step.Left {
		c.left[reason] = example
	}
	if step.Page != "" {
		c.extend(step, c.frontier.places[c.visited])
		c.learn(step.Lesson)
		c.count(step)
	}
}

// extend puts a list's next page before its rows, so that more rows are known by the time that these are read.
func (c *Crawl) extend(step Step, from place) {
	if step.Pattern != nil {
		c.latestList[from.depth] = step.Pattern
	}
	if step.Pattern != nil && step.Next != "" {
		c.lists = append(c.lists, step.Pattern)
		from.list = int32(len(c.lists))
	}
	if step.Next != "" {
		c.frontier.push(step.Next, from)
	}
	for _, address := range step.Links {
		c.frontier.push(address, place{depth: from.depth + 1})
	}
}

func (c *Crawl) learn(lesson *Lesson) {
	if lesson == nil {
		return
	}
	others := c.templates[min(lesson.Slot+1, len(c.templates)):]
	c.templates = slices.Concat(c.templates[:lesson.Slot], []Template{lesson.Template}, others)
	c.lessons++
}

func (c *Crawl) count(step Step) {
	c.visited++
	for _, mark := range step.Marks {
		c.marks.add(mark)
	}
	switch step.Status {
	case "":
		return
	case page.OK:
		for _, name := range c.fields {
			if lacks(step.Missing, name) {
				c.missing[name]++
			}
		}
	case page.Gone:
		c.failed, c.gone = c.failed+1, c.gone+1
	default:
		c.failed++
	}
	c.pages++
}

// task returns the work on an address. No link is followed from a file.
func (c *Crawl) task(address string, at place) Task {
	t := Task{Address: c.logins.added(address), Start: at.isStart()}
	if !load.IsURL(address) {
		t.File = c.plan.relative(address)
	}
	leadsOn := c.leadsOn(address, at)
	switch {
	case c.plan.Markdown != nil:
		t.Kind, t.Markdown, t.Follow = contentKind, *c.plan.Markdown, leadsOn
	case leadsOn && at.list > 0:
		t.Kind, t.Pattern = listKind, c.lists[at.list-1]
	case leadsOn:
		t.Kind = listKind
	default:
		t.Kind, t.Want, t.Templates, t.NoHeal = recordKind, c.want, c.templates, c.plan.NoHeal
	}
	return t
}

func (c *Crawl) leadsOn(address string, at place) bool {
	return int(at.depth) < c.depth && load.IsURL(address)
}

// wants reports whether the patterns let a page give a result.
func (c *Crawl) wants(address string) bool {
	if !load.IsURL(address) && len(c.include)+len(c.exclude) > 0 {
		address = "/" + c.plan.relative(address)
	}
	return (len(c.include) == 0 || c.include.match(address)) && !c.exclude.match(address)
}

// admits is wants, but lets in a start and a list for the links that they have.
func (c *Crawl) admits(address string, at place) bool {
	if c.leadsOn(address, at) && (at.isStart() || c.plan.Markdown == nil) {
		return at.isStart() || !c.exclude.match(address)
	}
	return c.wants(address)
}
