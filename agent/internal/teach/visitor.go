package main

import (
	"cmp"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"time"

	"golang.org/x/net/html"

	"github.com/dowse/dowse/agent/internal/policy"
	"github.com/dowse/dowse/agent/internal/scout"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/page"
)

// origin takes the place of an application's own, whose port changes from run to run.
const origin = "http://127.0.0.1:12345"

// served is a page as it was sent.
type served struct {
	URL, HTML  string
	Status     int
	Redirected bool
}

// A visitor is a browser that runs no scripts.
type visitor struct {
	own    string // the application's origin
	client *http.Client
	known  *memory
	acted  bool // the application may have changed, so that what is known of it does not hold

	at      served
	scene   policy.Scene
	entered map[*html.Node]controls.Live
}

// newVisitor returns one that is at an address.
func newVisitor(start string, known *memory) (*visitor, error) {
	site, err := url.Parse(start)
	if err != nil {
		return nil, err
	}
	jar, _ := cookiejar.New(nil) // it fails for no options
	v := &visitor{own: "http://" + site.Host, known: known}
	v.client = &http.Client{Jar: jar, Timeout: time.Minute}
	v.client.CheckRedirect = func(next *http.Request, via []*http.Request) error {
		const mostRedirects = 6
		if next.URL.Host != site.Host || len(via) > mostRedirects {
			return http.ErrUseLastResponse
		}
		return nil
	}
	v.open(v.read(origin+strings.TrimPrefix(start, v.own), false))
	return v, nil
}

// send makes a request of the application, and of no other host.
func (v *visitor) send(method, address, contentType string, body io.Reader) served {
	path, isOwn := strings.CutPrefix(address, origin+"/")
	request, err := http.NewRequest(method, v.own+"/"+strings.ReplaceAll(path, " ", "%20"), body)
	if err != nil || !isOwn {
		return served{Status: http.StatusBadGateway}
	}
	request.Header = http.Header{
		"Accept": {"text/html"}, "Content-Type": {contentType}, "Sec-Fetch-Site": {"same-origin"},
		"Referer":    {strings.Replace(v.at.URL, origin, v.own, 1)},
		"User-Agent": {"Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0"},
	}
	response, err := v.client.Do(request)
	if err != nil {
		return served{Status: http.StatusBadGateway}
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil || !strings.Contains(response.Header.Get("Content-Type"), "html") {
		text = nil
	}
	return served{
		strings.Replace(response.Request.URL.String(), v.own, origin, 1),
		strings.ReplaceAll(string(text), v.own, origin), response.StatusCode, response.Request.Response != nil,
	}
}

// read returns the page at an address. A link that is clicked and sends the visitor on may have acted.
func (v *visitor) read(address string, isClicked bool) served {
	address, _, _ = strings.Cut(address, "#")
	if p, isKnown := v.known.Pages[address]; isKnown && !v.acted {
		return p
	}
	p := v.send(http.MethodGet, address, "", nil)
	if v.acted = v.acted || isClicked && (p.Redirected || p.HTML == ""); !v.acted {
		v.known.Pages[address] = p
	}
	return p
}

// fetch is a [scout.Fetch].
func (v *visitor) fetch(address string) (_ policy.Scene, ok bool) {
	if p := v.read(address, false); p.Status == http.StatusOK && p.HTML != "" {
		return v.sceneOf(p), true
	}
	return policy.Scene{}, false
}

func (v *visitor) sceneOf(p served) policy.Scene {
	scene, isKnown := v.known.scenes[p]
	if isKnown {
		return scene
	}
	scene, err := scout.SceneOf(p.HTML, cmp.Or(p.URL, origin))
	if err != nil {
		scene, _ = scout.SceneOf("<p>No page", origin) // it is well formed
	}
	if p.Status >= http.StatusBadRequest {
		scene.Status = page.Error
	}
	if !v.acted {
		v.known.scenes[p] = scene
	}
	return scene
}

func (v *visitor) open(p served) {
	v.at, v.scene, v.entered = p, v.sceneOf(p), map[*html.Node]controls.Live{}
}

func (v *visitor) stateOf(n *html.Node) controls.Live {
	if state, isEntered := v.entered[n]; isEntered {
		return state
	}
	return controls.AtRest(n)
}

// set gives an element a state, and finds the controls again.
func (v *visitor) set(e *page.Element, state controls.Live) {
	v.entered[e.Node] = state
	v.scene.Controls = controls.Find(v.scene.Page, v.stateOf)
}
