package watch

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/watch/internal/rules"
)

// Changes replace the parts of a watch that they name. Setting one of Every and Cron drops the other.
type Changes struct {
	// Edition, unless it is 0, is that of the watch which the changes were made to.
	Edition int64 `json:"edition,omitempty"`

	Every   *Duration `json:"every,omitempty"`
	Cron    *string   `json:"cron,omitempty"`
	Zone    *string   `json:"zone,omitempty"`
	When    *[]string `json:"when,omitempty"`
	Ignore  *[]string `json:"ignore,omitempty"`
	Confirm *int      `json:"confirm,omitempty"`
	Secret  *string   `json:"secret,omitempty"`
	Keep    *Duration `json:"keep,omitempty"`
	// Notify replaces all targets. RemoveNotify names some by their addresses, or as the watch shows them.
	Notify       *[]string `json:"notify,omitempty"`
	AddNotify    []string  `json:"add_notify,omitempty"`
	RemoveNotify []string  `json:"remove_notify,omitempty"`

	// A value that is given as the watch shows it, such as [page.Mask], stays what it is.
	Headers *map[string]string `json:"headers,omitempty"`
	Cookies *map[string]string `json:"cookies,omitempty"`
	Proxy   *string            `json:"proxy,omitempty"`
	Profile *string            `json:"profile,omitempty"`
	// URL is the same page with another password or token, and Values are some of those of the browse task.
	URL    string            `json:"url,omitempty"`
	Values map[string]string `json:"-"`

	// Recipe reads the same fields from other places. What these changes alone make differ is no alert.
	Recipe   *read.Recipe `json:"recipe,omitempty"`
	Selector *string      `json:"selector,omitempty"`
	Pages    *int         `json:"pages,omitempty"`
	Render   *bool        `json:"render,omitempty"`

	// Local says that the changes come from the command line.
	Local bool `json:"-"`
}

// Corrects reports whether the changes may have other things read.
func (c Changes) Corrects() bool {
	return c.Recipe != nil || c.Selector != nil || c.Pages != nil || c.Render != nil
}

// Apply makes all of the changes to a watch or none, and keeps its history. Alerts that wait
// for a target which is removed go to those that are added with it, and otherwise are dropped.
func (s *Service) Apply(ctx context.Context, name string, c Changes) (*Watch, error) {
	return s.edit(ctx, name, func(w *Watch) error {
		if c.Edition != 0 && c.Edition != w.edition() {
			return named(name, ErrEdited)
		}
		// Each step needs the one before it.
		err := w.reenter(c.URL, c.Values)
		if err == nil {
			err = s.changeAccess(ctx, w, c)
		}
		if err == nil {
			err = w.correct(c)
		}
		return invalid(cmp.Or(err, w.changePlan(c)))
	})
}

// Edit changes the plan of a watch, as [Service.Apply] does. edit sees the plan with its secrets, and may be called
// more than once. Targets that cannot be decrypted are seen by their names, and stay unless they are replaced.
func (s *Service) Edit(ctx context.Context, name string, edit func(*Plan)) (*Watch, error) {
	return s.edit(ctx, name, func(w *Watch) error {
		edit(&w.Plan)
		return nil
	})
}

// Correct gives a watch another recipe for the same fields, as [Service.Apply] does.
func (s *Service) Correct(ctx context.Context, name string, recipe *read.Recipe) (*Watch, error) {
	return s.Apply(ctx, name, Changes{Recipe: recipe})
}

func (s *Service) edit(ctx context.Context, name string, change func(*Watch) error) (*Watch, error) {
	var later []Delivery
	w, err := s.commit(ctx, name, func(commit *Commit) (err error) {
		w := commit.Watch
		earlier, targets := w.Plan, w.hidden().Notify
		earlier.Notify, earlier.Ignore = slices.Clone(w.Notify), slices.Clone(w.Ignore)
		if err := change(w); err != nil {
			return err
		}
		if err := s.admitEdit(ctx, w, earlier.Notify); err != nil {
			return err
		}
		w.followPlan(earlier)
		commit.Deliveries, later, err = s.redirect(ctx, w, targets)
		return err
	})
	for i := 0; i < len(later) && err == nil; i++ {
		err = copyDelivery(ctx, s.backend, later[i])
	}
	return w, err
}

func (w *Watch) followPlan(earlier Plan) {
	w.Edition = w.edition() + 1
	w.followIgnore(earlier.Ignore)
	if w.Checks > 0 && (w.Every != earlier.Every || w.Cron != earlier.Cron || w.Zone != earlier.Zone) {
		w.reschedule(now())
	}
}

func set[T any](to, from *T) {
	if from != nil {
		*to = *from
	}
}

func (w *Watch) changePlan(c Changes) error {
	if c.Every != nil && *c.Every == 0 && (c.Cron == nil || *c.Cron == "") {
		return ErrNoInterval
	}
	if c.Every != nil {
		w.Cron, w.Zone = "", ""
	}
	if c.Cron != nil {
		w.Every = 0
	}
	set(&w.Every, c.Every)
	set(&w.Cron, c.Cron)
	set(&w.Zone, c.Zone)
	set(&w.When, c.When)
	set(&w.Ignore, c.Ignore)
	set(&w.Confirm, c.Confirm)
	set(&w.Secret, c.Secret)
	set(&w.Keep, c.Keep)
	return w.changeTargets(c)
}

// correct changes what is read, and notes the fields whose next values are therefore no change.
func (w *Watch) correct(c Changes) error {
	var moved []string
	if c.Recipe != nil {
		given := Spec{Recipe: c.Recipe}
		if err := given.checkSubject(); err != nil {
			return err
		}
		if !reflect.DeepEqual(w.Shape(), given.Shape()) {
			return errors.New(
				"the recipe's fields differ from the watch's in name, type or order; add a new watch for it")
		}
		moved = movedFields(w.Recipe, given.Recipe)
		w.Recipe, w.Want = given.Recipe, nil
		w.forget(moved)
	}
	if c.Selector != nil || c.Pages != nil && *c.Pages != w.Pages || c.Render != nil && *c.Render != w.Render {
		for _, f := range w.Shape().Fields {
			moved = append(moved, f.Name)
		}
	}
	set(&w.Selector, c.Selector)
	set(&w.Pages, c.Pages)
	set(&w.Render, c.Render)
	if len(moved) > 0 {
		w.Memory.Corrected = slices.Compact(slices.Sorted(slices.Values(append(moved, w.Memory.Corrected...))))
		w.Memory.Memory, w.Memory.Layouts = rules.Memory{}, nil
	}
	return nil
}

// movedFields names those that a recipe reads from elsewhere than an earlier one, which may be nil.
func movedFields(earlier, recipe *read.Recipe) (names []string) {
	isOtherPage := earlier == nil || earlier.Row != recipe.Row ||
		earlier.Page != nil && recipe.Page != nil && earlier.Page.Subject != recipe.Page.Subject
	for i, f := range recipe.Fields {
		if isOtherPage || !samePlace(earlier.Fields[i], f) {
			names = append(names, f.Name)
		}
	}
	return names
}

func samePlace(a, b read.Field) bool {
	place := func(f read.Field) string {
		f.Fingerprint, f.Setting = nil, nil
		data, _ := json.Marshal([]any{f.Rule, f.Span, f.Absent}) // it holds only plain data
		return string(data)
	}
	return place(a) == place(b) && slices.EqualFunc(a.Fields, b.Fields, samePlace)
}

// forget drops what is known of fields that were read from the wrong place.
func (w *Watch) forget(names []string) {
	for _, name := range names {
		delete(w.Healed, name)
		if w.Last != nil {
			delete(w.Last.Typed, name)
		}
	}
}

func (s *Service) changeAccess(ctx context.Context, w *Watch, c Changes) error {
	earlier, shown := w.Access, w.masked()
	err := errors.Join(
		w.changeValues(headersPart, &w.Headers, c.Headers), w.changeValues(cookiesPart, &w.Cookies, c.Cookies))
	if c.Proxy != nil && (*c.Proxy != shown.Proxy || c.Local) {
		w.Proxy = *c.Proxy
		w.unlock(proxyPart)
	}
	if c.Profile != nil && *c.Profile != shown.Profile {
		w.Profile = *c.Profile
		w.unlock(profilePart)
	}
	err = cmp.Or(err, s.admitAccess(ctx, &w.Access, earlier, c.Local))
	if err != nil || c.Local || w.Proxy == "" || w.ProxyOrigin() == shown.Proxy {
		return err
	}
	w.Local = false // the user has not typed all of its addresses
	if kept := w.keptSecrets(c); kept != "" {
		return fmt.Errorf("another proxy could read the watch's %s; give them again along with it", kept)
	}
	return nil
}

// keptSecrets names some that are sent to the page and that the changes do not give anew, or returns "".
func (w *Watch) keptSecrets(c Changes) string {
	keeps := func(held map[string]string, given *map[string]string) bool {
		return len(held) > 0 && (given == nil || slices.Contains(slices.Collect(maps.Values(*given)), page.Mask))
	}
	switch {
	case keeps(w.Headers, c.Headers):
		return "headers"
	case keeps(w.Cookies, c.Cookies):
		return "cookies"
	case c.URL == "" && (w.URL != w.shownURL() || w.lacks(urlPart)):
		return "password and tokens in its URL"
	case w.Browse != nil && len(c.Values) < len(w.Browse.names()):
		return "values for its goal"
	}
	return ""
}

// changeValues replaces headers or cookies. One whose value is the mask keeps that which it has.
func (w *Watch) changeValues(p part, held, given *map[string]string) error {
	if given == nil || maps.Equal(*given, maskedValues(*held)) {
		return nil
	}
	values := maps.Clone(*given)
	for name, value := range values {
		kept, isHeld := (*held)[name]
		if value == page.Mask && (!isHeld || w.lacks(p)) {
			return fmt.Errorf("the value of %.60q is not known; enter it", name)
		} else if value == page.Mask {
			values[name] = kept
		}
	}
	*held = values
	w.unlock(p)
	return nil
}
