package watch

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/secret"
	"github.com/dowse/dowse/page"
)

// A part is a field of a Spec that may hold a secret. Each is sealed, and can be entered again, on its own.
// A new one goes in [Spec.secrets], [Watch.hidden] and [Watch.wanted].
type part string

const (
	urlPart     part = "url"
	browsePart  part = "browse"
	notifyPart  part = "notify"
	signingPart part = "secret"
	headersPart part = "headers"
	cookiesPart part = "cookies"
	proxyPart   part = "proxy"
	profilePart part = "profile"
)

// secrets returns a pointer to each part.
func (s *Spec) secrets() map[part]any {
	return map[part]any{
		urlPart: &s.URL, browsePart: &s.Browse, notifyPart: &s.Notify, signingPart: &s.Secret,
		headersPart: &s.Headers, cookiesPart: &s.Cookies, proxyPart: &s.Proxy, profilePart: &s.Profile,
	}
}

// hidden returns the spec with a stand-in for each secret, as it is shown and stored.
func (w *Watch) hidden() Spec {
	hidden := w.Spec
	hidden.URL, hidden.Secret, hidden.Access = w.shownURL(), "", w.masked()
	if !w.lacks(notifyPart) && len(w.Notify) > 0 {
		hidden.Notify = nil
		for _, target := range w.targets() {
			hidden.Notify = append(hidden.Notify, target.String())
		}
	}
	if w.Browse != nil {
		// A password may be among the values without being declared a secret.
		hidden.Browse = &Task{Goal: w.Browse.Goal, Values: slots(w.Browse.Values), Secrets: slots(w.Browse.Secrets)}
	}
	return hidden
}

func slots(values map[string]string) map[string]string {
	slots := map[string]string{}
	for slot := range values {
		slots[slot] = "{{" + slot + "}}"
	}
	return slots
}

func (w *Watch) lacks(p part) bool { return slices.Contains(w.locked, p) }

// held reports whether the watch must wait for a secret: a check without it would fail, or alert nobody.
func (w *Watch) held() bool {
	return slices.ContainsFunc(w.locked, func(p part) bool { return p != signingPart || len(w.Notify) > 0 })
}

func (w *Watch) unlock(p part) {
	w.locked = slices.DeleteFunc(w.locked, func(locked part) bool { return locked == p })
}

// wanted names the secrets to enter again, each with what enters it.
func (w *Watch) wanted() (wanted []string) {
	if w.lacks(urlPart) {
		wanted = append(wanted, "the URL with its password or token (--url)")
	}
	if w.lacks(browsePart) && w.Browse != nil {
		wanted = append(wanted, "the values "+strings.Join(w.Browse.names(), ", ")+" (--values, --secret)")
	}
	for _, p := range []part{headersPart, cookiesPart, proxyPart, profilePart} {
		if w.lacks(p) {
			wanted = append(wanted, fmt.Sprintf("the %s (--%s)", p, strings.Replace(string(p), "headers", "header", 1)))
		}
	}
	if w.lacks(notifyPart) {
		wanted = append(wanted, "the targets "+strings.Join(w.Notify, ", ")+" (--notify)")
	}
	if w.lacks(signingPart) && (len(w.Notify) > 0 || len(wanted) == 0) {
		wanted = append(wanted, "the webhook signing secret (DOWSE_WEBHOOK_SECRET; without it a new one is made)")
	}
	return wanted
}

func (w *Watch) lockedError() error {
	return fmt.Errorf(`%w; give their key in %s, or enter these again with "dowse watch edit": %s`,
		ErrLocked, secret.Variable, strings.Join(w.wanted(), "; "))
}

// admitEdit judges an edited plan. It keeps sealed what the edit has not replaced, since the key may come back.
func (s *Service) admitEdit(ctx context.Context, w *Watch, earlierTargets []string) error {
	if !slices.Equal(w.Notify, earlierTargets) {
		w.unlock(notifyPart)
	}
	trial := w.Spec
	if w.lacks(notifyPart) {
		trial.Notify = nil
	}
	if err := s.admitPlan(ctx, &trial, earlierTargets); err != nil {
		return err
	}
	w.Every = trial.Every
	if !w.lacks(signingPart) || w.Secret != "" || len(trial.Notify) > 0 {
		w.Secret = trial.Secret
		w.unlock(signingPart)
	}
	return nil
}

// reenter replaces the password and tokens in the URL, unless address is empty, and
// those values of the browse task that are given. The page stays the same.
func (w *Watch) reenter(address string, values map[string]string) error {
	if address != "" {
		if page.Masked(address) != w.shownURL() {
			const other = "the URL may differ from %s only in its password and tokens; add another watch"
			return fmt.Errorf(other, w.shownURL())
		}
		w.URL = address
		w.unlock(urlPart)
	}
	if len(values) == 0 {
		return nil
	}
	return w.enter(values)
}

func (w *Watch) enter(values map[string]string) error {
	if w.Browse == nil {
		return errors.New("the watch has no browse goal, and so no values; add a new watch with --goal")
	}
	known, given := w.Browse.names(), slices.Sorted(maps.Keys(values))
	unknown := slices.ContainsFunc(given, func(name string) bool { return !slices.Contains(known, name) })
	if unknown || w.lacks(browsePart) && len(given) < len(known) {
		return fmt.Errorf("the values of the goal are %s; give those", strings.Join(known, ", "))
	}
	for _, held := range []map[string]string{w.Browse.Values, w.Browse.Secrets} {
		for slot := range held {
			if value, ok := values[valueName(slot)]; ok {
				held[slot] = value
			}
		}
	}
	w.unlock(browsePart)
	return nil
}

// valueName leaves out the site of a secret.
func valueName(slot string) string {
	name, _, _ := strings.Cut(slot, "@")
	return name
}

func (t *Task) names() (names []string) {
	for _, held := range []map[string]string{t.Values, t.Secrets} {
		for slot := range held {
			names = append(names, valueName(slot))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
