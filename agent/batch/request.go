package batch

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/page/chromium"
)

// A Request is a write to the definition's origin. Its texts may hold {{slots}},
// each of which is escaped for the place where it stands.
type Request struct {
	Method string            `json:"method,omitempty"` // POST by default
	URL    string            `json:"url"`
	Header map[string]string `json:"header,omitempty"`
	Form   map[string]string `json:"form,omitempty"`
	// JSON is any value. A string that is only "{{name:number}}" becomes a number.
	JSON any `json:"json,omitempty"`
}

func (r *Request) method() string { return strings.ToUpper(cmp.Or(r.Method, http.MethodPost)) }

func (d *Definition) checkRequest(r *Request, known []string) error {
	if !slices.Contains([]string{http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete}, r.method()) {
		return fmt.Errorf("the method is %q; use POST, PUT, PATCH or DELETE", r.Method)
	}
	if r.Form != nil && r.JSON != nil {
		return errors.New("the request has both form and json; keep one")
	}
	for name, value := range r.Header {
		if !httpguts.ValidHeaderFieldName(name) {
			return fmt.Errorf("%q cannot be a header's name; write it like X-CSRF-Token", name)
		}
		name = http.CanonicalHeaderKey(name)
		if name == "Cookie" || name == "Authorization" && len(goal.Slots(value)) == 0 {
			return fmt.Errorf("the %s header would put a secret in every plan; use --profile, --cookies or --header, "+
				"or read it as a token", name)
		}
	}
	if err := d.checkAddress(r.URL); err != nil {
		return err
	}
	var unknown error
	_, err := d.render(r, func(slot string) string {
		unknown = cmp.Or(unknown, checkSlots("the request", known, "{{"+slot+"}}"))
		return "1"
	})
	return cmp.Or(unknown, err)
}

// checkAddress makes sure that no value can choose the host.
func (d *Definition) checkAddress(template string) error {
	fixed, _, _ := strings.Cut(template, "{{")
	to, err := d.queue.Parse(fixed)
	if err != nil || !strings.HasPrefix(fixed, "/") && (!strings.Contains(fixed, "://") || to.Path == "") ||
		!d.isOwn(to) {
		return fmt.Errorf("%q is not on the queue's origin; write it like /path or %s/path",
			template, originOf(d.queue))
	}
	return nil
}

func originOf(u *url.URL) string {
	host := strings.ToLower(u.Host)
	return u.Scheme + "://" + strings.TrimSuffix(host, map[string]string{"http": ":80", "https": ":443"}[u.Scheme])
}

func (d *Definition) isOwn(u *url.URL) bool {
	return u != nil && u.User == nil && originOf(u) == originOf(d.queue)
}

// wholeSlot reports whether a template is one slot and nothing else.
func wholeSlot(template string) (slot string, whole bool) {
	slots := goal.Slots(template)
	if len(slots) != 1 || goal.Expand(template, map[string]string{slots[0]: ""}) != "" {
		return "", false
	}
	return slots[0], true
}

func fill(template string, value func(slot string) string) string {
	return goal.ExpandFunc(template, func(slot string) (string, bool) { return value(slot), true })
}

// address fills a URL's template. A value stays within its segment or parameter.
func (d *Definition) address(template string, value func(slot string) string) (string, error) {
	var err error
	end := strings.IndexAny(template+"?", "?#")
	filled := fill(template[:end], func(slot string) string {
		text := value(slot)
		if strings.Trim(text, ".") == "" {
			err = fmt.Errorf("{{%s}} is %q, which would lead to another path", slot, text)
		}
		return escape(text)
	}) + fill(template[end:], func(slot string) string { return escape(value(slot)) })
	if err != nil {
		return "", err
	}
	return d.resolve(filled)
}

func escape(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }

func (d *Definition) resolve(address string) (string, error) {
	to, err := d.queue.Parse(address)
	if err != nil || !d.isOwn(to) {
		return "", fmt.Errorf("the address is not on %s", originOf(d.queue))
	}
	return to.String(), nil
}

// render builds a request. Its errors quote no token.
func (d *Definition) render(r *Request, value func(slot string) string) (out chromium.Request, err error) {
	out = chromium.Request{Method: r.method(), Header: map[string]string{}}
	out.URL, err = d.address(r.URL, value)
	if err != nil {
		return out, err
	}
	if r.JSON != nil {
		filled, err := fillJSON(r.JSON, value)
		if err != nil {
			return out, err
		}
		body, err := json.Marshal(filled)
		if err != nil {
			return out, err
		}
		out.Body, out.Header["Content-Type"] = string(body), "application/json"
	} else if r.Form != nil {
		form := url.Values{}
		for name, template := range r.Form {
			form.Set(name, fill(template, value))
		}
		out.Body, out.Header["Content-Type"] = form.Encode(), "application/x-www-form-urlencoded"
	}
	for _, name := range slices.Sorted(maps.Keys(r.Header)) {
		text := fill(r.Header[name], value)
		if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
			return out, fmt.Errorf("the %s header would hold a line break or a character beyond ASCII", name)
		}
		out.Header[http.CanonicalHeaderKey(name)] = text
	}
	return out, nil
}

func fillJSON(template any, value func(slot string) string) (_ any, err error) {
	switch t := template.(type) {
	case string:
		slot, _ := wholeSlot(t)
		name, numeric := strings.CutSuffix(slot, ":number")
		if !numeric {
			return fill(t, value), nil
		}
		number := json.Number(value(name))
		if _, err := json.Marshal(number); err != nil || number == "" {
			return nil, fmt.Errorf("{{%s}} is no number", name)
		}
		return number, nil
	case []any:
		list := make([]any, len(t))
		for i := 0; i < len(t) && err == nil; i++ {
			list[i], err = fillJSON(t[i], value)
		}
		return list, err
	case map[string]any:
		object := map[string]any{}
		for key, member := range t {
			object[key], err = fillJSON(member, value)
			if err != nil {
				return nil, err
			}
		}
		return object, nil
	}
	return template, nil
}
