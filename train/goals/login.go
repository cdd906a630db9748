package main

import (
	"fmt"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"time"

	"github.com/PuerkitoBio/goquery"
)

// A login says how to get a session: by filling in the form at Page, or by asking for Page with Basic authentication.
type login struct {
	Page   string
	Fields map[string]string
	Basic  string // user:password
	Proof  string // text that only a signed-in user is shown
}

// signIn returns the cookies of a new session, or none for an application that has no users.
func (l login) signIn(origin string) ([]*http.Cookie, error) {
	if l.Page == "" {
		return nil, nil
	}
	jar, err := cookiejar.New(nil)
	if err != nil {
		return nil, err
	}
	client := &http.Client{Jar: jar, Timeout: time.Minute}
	address := origin + l.Page
	if l.Basic != "" {
		address = strings.Replace(address, "://", "://"+l.Basic+"@", 1)
	}
	page, err := fetch(client, http.MethodGet, address, origin, nil)
	if err == nil && l.Fields != nil {
		page, err = l.submit(client, page, origin)
	}
	if err != nil {
		return nil, err
	}
	if !strings.Contains(page.Text(), l.Proof) {
		return nil, fmt.Errorf("could not sign in: %.600s", strings.Join(strings.Fields(page.Text()), " "))
	}
	return jar.Cookies(page.Url), nil
}

func (l login) submit(client *http.Client, page *goquery.Document, origin string) (*goquery.Document, error) {
	form := page.Find("form:has(input[type=password])").First()
	values := url.Values{}
	for _, input := range form.Find("input[type=hidden]").EachIter() {
		values.Set(input.AttrOr("name", ""), input.AttrOr("value", ""))
	}
	for name, value := range l.Fields {
		values.Set(name, value)
	}
	action, err := page.Url.Parse(form.AttrOr("action", ""))
	if err != nil {
		return nil, err
	}
	return fetch(client, http.MethodPost, action.String(), origin, values)
}

func fetch(client *http.Client, method, address, origin string, form url.Values) (*goquery.Document, error) {
	request, err := http.NewRequest(method, address, strings.NewReader(form.Encode()))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	request.Header.Set("Origin", origin)
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	page, err := goquery.NewDocumentFromReader(response.Body)
	if err != nil {
		return nil, err
	}
	page.Url = response.Request.URL
	return page, nil
}
