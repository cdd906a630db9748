package watch

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/dowse/dowse/internal/notify"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/watch/internal/prose"
	"github.com/dowse/dowse/watch/internal/rules"
)

// The limits of one watch.
const (
	maxNameBytes = 100
	MaxTargets   = 10
	maxRules     = 20
	maxPages     = 50
	// MaxReadingBytes bounds the typed values of one check, as JSON.
	MaxReadingBytes = 256 << 10
)

// DefaultPages is the default of [Spec.Pages].
const DefaultPages = 5

type invalidError struct{ error }

func (e invalidError) Unwrap() []error { return []error{e.error, ErrInvalid} }

func invalid(err error) error {
	if err == nil {
		return nil
	}
	return invalidError{err}
}

func nameRune(r rune) bool {
	return unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) || strings.ContainsRune(" ._-", r)
}

func checkName(name string) error {
	if name == "" || len(name) > maxNameBytes || strings.Trim(name, " .-") != name ||
		strings.ContainsFunc(name, func(r rune) bool { return !nameRune(r) }) {
		return fmt.Errorf("%.120q is no name for a watch; use up to %d letters and digits, with spaces, dots, "+
			"hyphens or underscores between them", name, maxNameBytes)
	}
	return nil
}

// admit fills in a spec's defaults and reports what is wrong with it.
func (s *Service) admit(ctx context.Context, spec *Spec, local bool) error {
	if err := checkName(spec.Name); err != nil {
		return invalid(err)
	}
	if err := s.AdmitPage(ctx, spec, local); err != nil {
		return err
	}
	if spec.Shape().List {
		spec.Pages = cmp.Or(spec.Pages, DefaultPages)
	}
	return s.admitPlan(ctx, spec, nil)
}

// AdmitPage reports what is wrong with the page of a spec, what is read on it and how it is reached.
// local says that the spec comes from the command line.
func (s *Service) AdmitPage(ctx context.Context, spec *Spec, local bool) error {
	if err := cmp.Or(spec.checkSubject(), spec.checkExtent()); err != nil {
		return invalid(err)
	}
	u, err := url.Parse(spec.URL)
	switch {
	case err != nil || u.Host == "":
		return invalid(errors.New("a watch needs the URL of a page; write it like https://example.com/page"))
	case spec.Browse != nil && strings.TrimSpace(spec.Browse.Goal) == "":
		return invalid(errors.New("the browse task has no goal; say what to do on the page"))
	}
	return invalid(cmp.Or(s.config.Guard.CheckURL(ctx, u), s.admitAccess(ctx, &spec.Access, Access{}, local)))
}

func (s *Spec) checkSubject() error {
	subjects := slices.DeleteFunc([]bool{s.Want != nil, s.Recipe != nil, s.Items, s.Text}, func(is bool) bool {
		return !is
	})
	switch {
	case len(subjects) != 1:
		return errors.New("a watch needs exactly one of a want, a recipe, items and text")
	case s.Want != nil:
		return s.Want.Check()
	case s.Recipe == nil:
		return nil
	}
	if err := s.Recipe.CheckSelectors(); err != nil {
		return err
	}
	s.Recipe = own(s.Recipe)
	return s.Recipe.Prepare()
}

// checkExtent judges what says how much of a list or a text is watched.
func (s *Spec) checkExtent() error {
	switch {
	case s.Pages < 0 || s.Pages > maxPages:
		return fmt.Errorf("a list watch reads from 1 to %d pages; give a number between", maxPages)
	case s.Pages > 0 && !s.Shape().List:
		return errors.New("only a list has further pages; leave pages out")
	case !s.Text && (s.Selector != "" || len(s.Ignore) > 0):
		return errors.New("a selector and lines to ignore go with a text watch; leave them out")
	case s.Selector != "":
		if err := prose.CheckSelector(s.Selector); err != nil {
			return fmt.Errorf("the selector: %w", err)
		}
	}
	_, err := prose.ParsePatterns(s.Ignore)
	return err
}

// own returns a copy that can be prepared while the caller shares the recipe.
func own(recipe *read.Recipe) *read.Recipe {
	recipe = new(*recipe)
	recipe.Fields = slices.Clone(recipe.Fields)
	for i := range recipe.Fields {
		recipe.Fields[i].Fallbacks = slices.Clone(recipe.Fields[i].Fallbacks)
	}
	return recipe
}

// admitPlan holds each target to the guard, but for the accepted ones.
func (s *Service) admitPlan(ctx context.Context, spec *Spec, accepted []string) error {
	p := &spec.Plan
	if p.Every == 0 && p.Cron == "" {
		p.Every = Duration(defaultEvery)
	}
	if p.Secret == "" {
		p.Secret = "whsec_" + base64.StdEncoding.EncodeToString([]byte(rand.Text()[:24]))
	}
	if len(p.Notify) > MaxTargets || len(p.When) > maxRules {
		return invalid(fmt.Errorf("a watch has at most %d targets and %d rules; split it in two", MaxTargets, maxRules))
	} else if p.Confirm < 0 || p.Keep < 0 {
		return invalid(errors.New("confirm and keep cannot be negative; leave them out"))
	}
	_, scheduleErr := p.schedule(time.Now())
	_, secretErr := notify.SigningKey(p.Secret)
	var rulesErr error
	if !spec.Items || spec.Recipe != nil { // a table's columns are not known before it is read
		_, rulesErr = spec.judge()
	}
	targetsErr := s.checkTargets(ctx, p.Notify, accepted)
	return invalid(cmp.Or(scheduleErr, secretErr, rulesErr, spec.checkExtent(), targetsErr))
}

func (s *Service) checkTargets(ctx context.Context, addresses, accepted []string) error {
	for i, address := range addresses {
		target, err := notify.Parse(address)
		if err == nil && slices.Contains(addresses[:i], address) {
			err = errors.New("it is given twice; drop one")
		}
		if err == nil && !slices.Contains(accepted, address) {
			err = s.config.Guard.CheckURL(ctx, target.Origin())
		}
		if err != nil {
			return fmt.Errorf("notify target %d: %w", i+1, err)
		}
	}
	return nil
}

func (s *Spec) judge() (rules.Judge, error) {
	judge := rules.Judge{Shape: s.Shape(), Confirm: s.Confirm}
	for _, text := range s.When {
		rule, err := rules.Parse(text, judge.Shape)
		if err != nil {
			return judge, err
		}
		judge.Rules = append(judge.Rules, rule)
	}
	return judge, nil
}
