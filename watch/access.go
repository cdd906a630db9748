package watch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/fetch"
)

const (
	maxAccessBytes = 32 << 10
	// A secret shorter than these is not looked for in an error, or in a page's values, where it may be a plain word.
	leastSecretBytes, leastTokenBytes = 6, 16
)

// Access is how a watch reaches its page. It is stored encrypted, and shown with [page.Mask] for its values.
type Access struct {
	// Headers and Cookies go to the site of the watch's URL alone.
	Headers map[string]string `json:"headers,omitempty"`
	Cookies map[string]string `json:"cookies,omitempty"`
	// Proxy is an http, https or socks5 URL, which may hold a user and a password.
	Proxy string `json:"proxy,omitempty"`
	// Profile names the logins that "dowse login" has kept on the machine that checks the watch.
	Profile string `json:"profile,omitempty"`
}

// Detours reports whether the page is loaded by another way than the service's own.
func (a Access) Detours() bool { return a.Proxy != "" || a.Profile != "" }

// ProxyOrigin returns the proxy with no user and password, or "".
func (a Access) ProxyOrigin() string {
	u, err := url.Parse(withScheme(a.Proxy))
	if err != nil || u.Host == "" {
		return ""
	}
	return u.Scheme + "://" + u.Host
}

func withScheme(proxy string) string {
	if proxy == "" || strings.Contains(proxy, "://") {
		return proxy
	}
	return "http://" + proxy
}

func (a Access) masked() Access {
	shown := Access{Headers: maskedValues(a.Headers), Cookies: maskedValues(a.Cookies), Proxy: a.ProxyOrigin()}
	if a.Profile != "" {
		shown.Profile = page.Mask
	}
	return shown
}

func maskedValues(values map[string]string) map[string]string {
	masked := maps.Clone(values)
	for name := range masked {
		masked[name] = page.Mask
	}
	return masked
}

// admitAccess judges what differs from the earlier access. local says that it comes from the command line.
func (s *Service) admitAccess(ctx context.Context, a *Access, earlier Access, local bool) error {
	a.Proxy = withScheme(strings.TrimSpace(a.Proxy))
	newProxy, newProfile := a.Proxy != "" && a.Proxy != earlier.Proxy, a.Profile != "" && a.Profile != earlier.Profile
	switch {
	case len(fmt.Sprint(*a)) > maxAccessBytes:
		return fmt.Errorf("the headers and cookies take over %d KB; keep those that the page needs", maxAccessBytes>>10)
	case a.Profile != "" && len(a.Cookies) > 0:
		return errors.New("a profile has cookies of its own; give a profile or cookies")
	case newProfile && (!filepath.IsLocal(a.Profile) || strings.ContainsAny(a.Profile, `/\`) || a.Profile == "."):
		return errors.New("the profile is not a plain name; write it like work or shop-admin")
	case newProfile && !local && !slices.Contains(s.config.Profiles, a.Profile):
		return errors.New("this server lends its callers no profile of that name; " +
			"ask whoever runs it to allow the profile, or to give it to the watch")
	case (newProxy || newProfile) && !local && a.Proxy != "" && a.Profile != "":
		return errors.New("a proxy would see the logins of a profile; only the command line can give a watch both")
	case newProxy:
		if err := s.checkProxy(ctx, a.Proxy); err != nil {
			return err
		}
	}
	return fetch.CheckCredentials(a.Headers, a.Cookies)
}

func (s *Service) checkProxy(ctx context.Context, proxy string) error {
	// With such a character unescaped, a part of the password would be taken for the host.
	if _, rest, _ := strings.Cut(proxy, "://"); strings.ContainsAny(strings.TrimSuffix(rest, "/"), "/?#") {
		return errors.New("the proxy has a path; write it like http://user:password@host:3128, " +
			"with any /, ? or # in the password escaped")
	}
	_, err := s.config.Guard.Through(ctx, proxy)
	return err
}

// secretTexts returns the values that are at least so long, by their words, the longest first.
func (a Access) secretTexts(least int) (texts []string) {
	whole := slices.Concat(slices.Collect(maps.Values(a.Headers)), slices.Collect(maps.Values(a.Cookies)))
	if proxy, err := url.Parse(a.Proxy); err == nil && proxy.User != nil {
		password, _ := proxy.User.Password()
		whole = append(whole, password)
	}
	isGap := func(r rune) bool { return strings.ContainsRune(` ;="\`, r) }
	texts = strings.FieldsFunc(strings.Join(whole, " "), isGap)
	texts = slices.DeleteFunc(texts, func(text string) bool { return len(text) < least })
	slices.SortFunc(texts, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	return texts
}

func masker(texts []string) *strings.Replacer {
	var pairs []string
	for _, text := range texts {
		pairs = append(pairs, text, page.Mask)
	}
	return strings.NewReplacer(pairs...)
}

// tokens masks those secrets that a page may repeat and that cannot be a part of its own values.
func (a Access) tokens() *strings.Replacer {
	return masker(slices.DeleteFunc(a.secretTexts(leastTokenBytes), func(text string) bool {
		return strings.Contains(text, "://") || !strings.ContainsAny(text, "0123456789")
	}))
}

// Scrubbed returns the text of an error without the secrets that it may quote.
func (a Access) Scrubbed(text string) string {
	if a.Profile != "" {
		text = strings.ReplaceAll(text, fmt.Sprintf("%q", a.Profile), page.Mask)
	}
	return masker(a.secretTexts(leastSecretBytes)).Replace(text)
}
