package main

import (
	"bytes"
	"cmp"
	"mime/multipart"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/dowse/dowse/agent/internal/policy"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/wording"
	"github.com/dowse/dowse/page"
)

var tokenName, slugName = regexp.MustCompile("(?i)csrf|token|nonce"), regexp.MustCompile("slug|identifier")

// write puts a text in a field, in the form that a server takes.
func (v *visitor) write(c *controls.Control, text, part string) {
	day, isDate := wording.Date(text, time.Now())
	switch {
	case isDate && controls.TakesDate(c):
		text = day.Format(time.DateOnly)
	case c.Type == "number":
		text = strings.TrimLeft(text, "£$€")
	case part == policy.Appended && c.IsLongText():
		text = c.Value + "\n" + text
	case part == policy.Appended:
		text = c.Value + ", " + text
	}
	text = policy.Rewritten(c.Value, text, part)
	for _, other := range v.scene.Controls { // as a script would
		if other.Editable && other.Required && !other.Filled && other != c && slugName.MatchString(other.Name) {
			slug := strings.ToLower(strings.ReplaceAll(text, " ", "-"))
			v.entered[other.Element.Node] = controls.Live{Value: slug, Filled: true}
		}
	}
	v.set(c.Element, controls.Live{Value: text, Filled: text != ""})
}

// choose reports whether a list has the options.
func (v *visitor) choose(c *controls.Control, text, part string) bool {
	for _, option := range c.Options {
		if !c.Multiple || part == policy.Only {
			v.entered[option.Element.Node] = controls.Live{}
		}
	}
	for _, item := range policy.Items(c, text) {
		at := policy.PickChoice(c, item)
		if at < 0 {
			return false
		}
		v.set(c.Options[at].Element, controls.Live{Selected: part != policy.Removed})
	}
	return true
}

func (v *visitor) tick(c *controls.Control, isOn bool) {
	for _, other := range v.scene.Controls {
		if c.Role == controls.Radio && other.Role == controls.Radio && other.Name == c.Name {
			v.entered[other.Element.Node] = controls.Live{}
		}
	}
	v.set(c.Element, controls.Live{Checked: isOn})
}

// submit sends the form of a button or a field.
func (v *visitor) submit(by *controls.Control) policy.Receipt {
	form, values := by.Form.Element, v.valuesOf(by)
	here, _ := url.Parse(v.at.URL) // it has been fetched
	to, err := here.Parse(cmp.Or(by.Element.Attr("formaction"), form.Attr("action")))
	if err != nil {
		return policy.Receipt{Refusal: err.Error()}
	}
	if to.Fragment = ""; !strings.EqualFold(form.Attr("method"), "post") {
		to.RawQuery = values.Encode()
		v.open(v.read(to.String(), true))
		return policy.Receipt{Answered: true}
	}
	v.renewTokens(form, values)
	body, contentType := bytes.NewBufferString(values.Encode()), "application/x-www-form-urlencoded"
	if strings.Contains(form.Attr("enctype"), "multipart") {
		body, contentType = inParts(values)
	}
	v.acted = true
	answer := v.send(http.MethodPost, to.String(), contentType, body)
	if v.open(answer); answer.Status >= http.StatusBadRequest {
		return policy.Receipt{Refusal: http.StatusText(answer.Status)}
	}
	return policy.Receipt{Wrote: true, Settled: answer.Redirected || answer.HTML == ""}
}

func (v *visitor) valuesOf(by *controls.Control) url.Values {
	values := url.Values{}
	for _, e := range v.scene.Page.Subtree(by.Form.Element) {
		_, isOff := page.LookupAttr(e.Node, "disabled")
		name, kind, state := e.Attr("name"), strings.ToLower(e.Attr("type")), v.stateOf(e.Node)
		switch tag := e.Node.Data; {
		case name == "" || isOff:
		case tag == "select":
			values[name] = append(values[name], v.chosenIn(e)...)
		case tag == "button" || wording.Among(" submit image button file reset ", kind):
			if e.Node == by.Element.Node {
				values.Add(name, e.Attr("value"))
			}
		case kind == "checkbox" || kind == "radio":
			if state.Checked {
				values.Add(name, cmp.Or(e.Attr("value"), "on"))
			}
		case tag == "input" || tag == "textarea":
			values.Add(name, state.Value)
		}
	}
	return values
}

func (v *visitor) chosenIn(list *page.Element) (chosen []string) {
	var all []string
	for _, e := range v.scene.Page.Subtree(list) {
		if e.Node.Data != "option" {
			continue
		}
		value, isGiven := page.LookupAttr(e.Node, "value")
		if !isGiven {
			value = strings.TrimSpace(page.RawText(e.Node))
		}
		if all = append(all, value); v.stateOf(e.Node).Selected {
			chosen = append(chosen, value)
		}
	}
	if _, takesSeveral := page.LookupAttr(list.Node, "multiple"); len(chosen) == 0 && !takesSeveral {
		return all[:min(len(all), 1)]
	}
	return chosen
}

// renewTokens asks for the page again, since the tokens of one that has been kept are stale.
func (v *visitor) renewTokens(form *page.Element, values url.Values) {
	if v.acted {
		return
	}
	v.acted = true
	fresh := v.sceneOf(v.read(v.at.URL, false)).Page
	at := slices.IndexFunc(fresh.Elements, func(e *page.Element) bool {
		return e.Node.Data == "form" && e.Attr("action") == form.Attr("action") &&
			e.Attr("method") == form.Attr("method")
	})
	for _, e := range fresh.Subtree(fresh.Elements[max(at, 0)]) {
		if name := e.Attr("name"); values.Has(name) && e.Attr("type") == "hidden" && tokenName.MatchString(name) {
			values.Set(name, e.Attr("value"))
		}
	}
}

func inParts(values url.Values) (body *bytes.Buffer, contentType string) {
	body = &bytes.Buffer{}
	parts := multipart.NewWriter(body)
	for name := range values {
		for _, value := range values[name] {
			_ = parts.WriteField(name, value) // a buffer takes it
		}
	}
	_ = parts.Close()
	return body, parts.FormDataContentType()
}
