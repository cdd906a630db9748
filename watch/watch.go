// Package watch rereads pages on a schedule, keeps their history and sends
// alerts when typed values change.
//
// A [Service] holds all of the logic and keeps nothing itself. Its [Backend]
// stores watches and says when each is due: package embedded on one machine,
// package cluster on many. A reading, its history entry and its alerts are
// stored together or not at all, and an alert is retried until it is delivered.
package watch

import (
	"cmp"
	"errors"
	"net/url"
	"slices"
	"time"

	"github.com/dowse/dowse/internal/notify"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/types"
	"github.com/dowse/dowse/watch/internal/prose"
	"github.com/dowse/dowse/watch/internal/rules"
)

// Version is the format of the watches that this program stores and the newest that it reads.
const Version = 2

// Errors that callers can tell apart.
var (
	ErrNotFound = errors.New(`no such watch; "dowse watch list" names them`)
	ErrExists   = errors.New("a watch of that name exists; choose another name, or edit or remove that one")
	// ErrInvalid is wrapped by every error that is the fault of a Spec or a Plan.
	ErrInvalid = errors.New("invalid watch")
	// ErrUnread is wrapped when the first reading of a new watch gives no value.
	ErrUnread = errors.New("nothing to watch")
	// ErrLocked is wrapped when work needs a secret that cannot be decrypted.
	ErrLocked = errors.New("its secrets cannot be decrypted")
	// ErrEdited means that changes were made to an edition of a watch that is no longer its latest.
	ErrEdited = errors.New("it was edited elsewhere meanwhile; look at it again, and then make your changes")
	// ErrConflict means that a watch was stored again after it was loaded.
	ErrConflict = errors.New("the watch was changed meanwhile")
)

// A Spec says what to watch. It has one of Want, Recipe, Items and Text.
type Spec struct {
	Name string `json:"name"`
	URL  string `json:"url"`
	// Want is found on the page, and kept as Recipe.
	Want   *read.Want   `json:"want,omitempty"`
	Recipe *read.Recipe `json:"recipe,omitempty"`
	// Items watches the page's main list.
	Items bool `json:"items,omitempty"`
	// Pages is the most pages of a list that a check follows; [DefaultPages] by default.
	Pages int `json:"pages,omitempty"`
	// Text watches the words of the page's main content, or of what Selector matches.
	Text     bool   `json:"text,omitempty"`
	Selector string `json:"selector,omitempty"`
	// Render has every check read the page in a browser.
	Render bool `json:"render,omitempty"`
	// Browse is done in a browser, starting at URL, to reach the page that is read.
	Browse *Task `json:"browse,omitempty"`
	Access
	Plan
}

// A Task is a goal for the browse agent.
type Task struct {
	Goal    string            `json:"goal"`
	Values  map[string]string `json:"values,omitempty"`
	Secrets map[string]string `json:"secrets,omitempty"` // values that are masked on pages too, by NAME or NAME@URL
}

// A Plan is the part of a watch that can be edited. With neither Every nor Cron, it is checked hourly.
type Plan struct {
	Every Duration `json:"every,omitempty"`
	Cron  string   `json:"cron,omitempty"`
	Zone  string   `json:"zone,omitempty"` // of Cron, such as Europe/Berlin; UTC by default
	// When are rules, of which one must fire. With none, any change is an alert.
	When []string `json:"when,omitempty"`
	// Ignore are the lines that a text watch leaves out: words that they hold, or a /regular expression/.
	Ignore []string `json:"ignore,omitempty"`
	// Confirm is in how many checks in a row a value must differ before it is an alert.
	Confirm int      `json:"confirm,omitempty"`
	Notify  []string `json:"notify,omitempty"`
	// Secret signs webhooks. One is made if it is empty.
	Secret string `json:"secret,omitempty"`
	// Keep is how long history is kept; 0 keeps all of it.
	Keep Duration `json:"keep,omitempty"`
}

// Health sums up a watch.
type Health string

// The healths.
const (
	New      Health = "new" // not read yet
	OK       Health = "ok"
	Retrying Health = "retrying" // the last one or two checks failed
	Failing  Health = "failing"
	Stuck    Health = "stuck" // its alerts cannot be delivered
	Paused   Health = "paused"
	Locked   Health = "locked" // it waits for secrets that cannot be decrypted
)

// Healths lists them, the gravest first.
func Healths() []Health { return []Health{Locked, Failing, Stuck, Retrying, New, OK, Paused} }

// failingAfter is how many checks in a row must fail before an alert says so.
const failingAfter = 3

// A Watch is a Spec with its state. Those that a [Service] returns hold no
// secret and are safe to print.
type Watch struct {
	Version int    `json:"version"`
	ID      string `json:"id"` // differs from that of an earlier watch of the same name
	Spec
	Health  Health    `json:"health,omitempty"`
	Paused  bool      `json:"paused,omitempty"`
	Created time.Time `json:"created"`
	// Local says that the user typed the watch's addresses on the command line.
	Local bool `json:"local,omitempty"`
	// Edition counts the edits, from 1.
	Edition int64 `json:"edition,omitempty"`
	Pulse

	// Last holds the last known value of each field, and Changed is when one last changed.
	Last    *rules.Reading `json:"last,omitempty"`
	Changed time.Time      `json:"changed,omitzero"`
	// Glance is what [Watch.Summary] gives, in a watch that a [Service] returns.
	Glance string `json:"summary,omitempty"`
	// LastChange says in words what changed then, and Healed when each field was last found again.
	LastChange string               `json:"last_change,omitempty"`
	Healed     map[string]time.Time `json:"healed,omitempty"`
	// Status, Missing, Problem and SoldOut describe the last check. A sold-out page may lack its prices.
	Status  page.Status `json:"status,omitempty"`
	Missing []string    `json:"missing,omitempty"`
	Problem string      `json:"problem,omitempty"`
	SoldOut bool        `json:"sold_out,omitempty"`
	// Stale names the fields whose last known values the last check did not read.
	Stale []string `json:"stale,omitempty"`
	// Warnings say what may keep the watch from alerting as the user expects.
	Warnings []string `json:"warnings,omitempty"`
	// Undelivered says, by target, why its alerts are waiting.
	Undelivered map[string]string `json:"undelivered,omitempty"`
	// Entries counts the history entries ever made.
	Entries int64 `json:"entries"`

	Memory Memory `json:"memory,omitzero"`
	// Revision is the back end's, for [Backend.Commit].
	Revision uint64 `json:"-"`

	// sealed are the secrets as they were stored, and locked those of them that could not be opened.
	sealed map[part]string
	locked []part
}

// A Pulse is all that changes in a check which finds nothing new.
type Pulse struct {
	Due      time.Time `json:"due,omitzero"` // zero while paused
	Checked  time.Time `json:"checked,omitzero"`
	Checks   int64     `json:"checks,omitempty"`
	Failures int       `json:"failures,omitempty"` // in a row
}

// Memory is the working state of a watch, which a [Service] does not show.
type Memory struct {
	rules.Memory
	// Layouts are hashes of the selectors used so far. Going back to one sends no alert.
	Layouts []string `json:"layouts,omitempty"`
	// Sought is when the fields that were never found were last looked for, and Seeks how often.
	Sought time.Time `json:"sought,omitzero"`
	Seeks  int       `json:"seeks,omitempty"`
	// Phase shifts the interval, so that watches which were added at once are not always due at once.
	Phase Duration `json:"phase,omitempty"`
	// Corrected names the fields whose next value is no change, since they are now read from another place.
	Corrected []string `json:"corrected,omitempty"`
	// Prose is that of a text watch, and Unignored are the patterns that it has lost since its last reading.
	Prose     prose.Memory `json:"prose,omitzero"`
	Unignored []string     `json:"unignored,omitempty"`
}

// Host returns the host of the watched page.
func (w *Watch) Host() string {
	if u, err := url.Parse(w.URL); err == nil {
		return u.Host
	}
	return ""
}

// NeedsBrowser reports whether a check cannot do without one.
func (w *Watch) NeedsBrowser() bool {
	recipe := cmp.Or(w.Recipe, w.Want)
	return w.Browse != nil || w.Render || w.Profile != "" || recipe != nil && recipe.Render
}

// Shape returns the fields of the watch's readings.
func (s *Spec) Shape() rules.Shape {
	recipe := cmp.Or(s.Recipe, s.Want)
	if s.Text {
		return rules.Shape{Fields: []rules.Field{textField}}
	} else if recipe == nil {
		return rules.Shape{List: true, Fields: []rules.Field{
			{Name: "title", Kind: types.Text}, {Name: "link", Kind: types.URL}, {Name: "price", Kind: types.Money},
			{Name: "image", Kind: types.URL},
		}}
	}
	return shapeOf(recipe.Fields, recipe.Row != "" || recipe.Container)
}

// shown returns a copy with its health, and without secrets and working state.
func (w *Watch) shown() *Watch {
	shown := *w
	shown.Spec, shown.Health, shown.Memory, shown.sealed, shown.locked = w.hidden(), w.health(), Memory{}, nil, nil
	shown.Edition, shown.Glance, shown.Stale, shown.Warnings = w.edition(), w.Summary(), w.stale(), w.warnings()
	if w.held() {
		shown.Problem = w.lockedError().Error()
	}
	return &shown
}

func (w *Watch) edition() int64 { return max(w.Edition, 1) }

func (w *Watch) stale() (names []string) {
	if w.Last == nil || w.served() && len(w.Missing) == 0 && w.Failures == 0 {
		return nil
	}
	shape := w.Shape()
	for _, f := range shape.Fields {
		isKnown := shape.List || w.Last.Typed[f.Name] != nil
		if isKnown && (len(w.Missing) == 0 || slices.Contains(w.Missing, f.Name)) {
			names = append(names, f.Name)
		}
	}
	return names
}

func (s *Spec) shownURL() string { return page.Masked(s.URL) }

func (w *Watch) health() Health {
	switch {
	case w.held():
		return Locked
	case w.Paused:
		return Paused
	case w.Failures >= failingAfter:
		return Failing
	case len(w.Undelivered) > 0:
		return Stuck
	case w.Failures > 0:
		return Retrying
	case w.Last == nil:
		return New
	}
	return OK
}

func (p *Plan) targets() []notify.Target {
	var targets []notify.Target
	for _, address := range p.Notify {
		if target, err := notify.Parse(address); err == nil { // each was checked before it was stored
			targets = append(targets, target)
		}
	}
	return targets
}
