// Package demo is a small review queue to try batches on. It keeps everything
// in memory and counts every write that it receives.
package demo

import (
	"crypto/rand"
	_ "embed"
	"encoding/json"
	"html/template"
	"maps"
	"net/http"
	"strconv"
	"strings"
	"sync"
)

//go:embed reviews.yaml
var definition string

//go:embed pages.html
var pages string

// Address is where the definition in this folder expects the queue.
const Address = "127.0.0.1:8099"

const (
	pageSize = 20
	pending  = "Pending"
)

// Definition returns the batch for a queue that is served at an origin.
func Definition(origin string) string {
	return strings.ReplaceAll(definition, "http://"+Address, origin)
}

// A Review is one entry of the queue. IDs count from 1.
type Review struct {
	ID                    int
	Product, Text, Status string
}

// A Queue is the site.
type Queue struct {
	// Token is what each write must carry, as a site's defence against forged requests.
	Token string

	mux   *http.ServeMux
	pages *template.Template

	mu      sync.Mutex
	reviews []Review
	writes  map[string]int
}

// New returns a queue of so many pending reviews.
func New(size int) *Queue {
	products := []string{"Steel kettle", "Desk lamp", "Wool blanket", "Garden shears"}
	texts := []string{
		"Sturdy, and it arrived a day early.",
		"Smaller than it looks, but well made.",
		"CHEAP WATCHES, best prices, visit my shop!",
		"Broke after a week. I would not buy it again.",
		"It gave off smoke and nearly started a fire.",
		"Only an idiot would sell this, and only idiots buy it.",
		`Très bien; "five stars" from me & my family.`,
	}
	q := &Queue{
		Token: rand.Text(), mux: http.NewServeMux(), pages: template.Must(template.New("").Parse(pages)),
		writes: map[string]int{},
	}
	for i := range size {
		q.reviews = append(q.reviews, Review{i + 1, products[i%len(products)], texts[i%len(texts)], pending})
	}
	q.mux.Handle("GET /{$}", http.RedirectHandler("/reviews", http.StatusFound))
	q.mux.HandleFunc("GET /reviews", q.list)
	q.mux.HandleFunc("GET /reviews/{id}", q.show)
	q.mux.HandleFunc("POST /reviews/{id}/{action}", q.moderate)
	q.mux.HandleFunc("GET /writes", func(w http.ResponseWriter, _ *http.Request) {
		_ = json.NewEncoder(w).Encode(q.writes)
	})
	q.mux.HandleFunc("GET /reviews.yaml", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		_, _ = w.Write([]byte(Definition("http://" + r.Host)))
	})
	return q
}

func (q *Queue) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	r.Body = http.MaxBytesReader(w, r.Body, 1<<20)
	_ = r.ParseForm() // outside the lock; a bad form fails the token check
	q.mu.Lock()
	defer q.mu.Unlock()
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		q.writes[r.URL.Path]++
	}
	q.mux.ServeHTTP(w, r)
}

// Writes counts, by path, the requests that were not reads, refused ones too.
func (q *Queue) Writes() map[string]int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return maps.Clone(q.writes)
}

// Edit changes a review, as its author or another moderator might.
func (q *Queue) Edit(id int, change func(*Review)) {
	q.mu.Lock()
	defer q.mu.Unlock()
	change(&q.reviews[id-1])
}

func (q *Queue) list(w http.ResponseWriter, r *http.Request) {
	var waiting []Review
	for _, review := range q.reviews {
		if review.Status == pending {
			waiting = append(waiting, review)
		}
	}
	number, _ := strconv.Atoi(r.FormValue("page"))
	number = min(max(number, 1), len(waiting)/pageSize+1)
	shown, next := waiting[(number-1)*pageSize:], 0
	if len(shown) > pageSize {
		shown, next = shown[:pageSize], number+1
	}
	writes := 0
	for _, count := range q.writes {
		writes += count
	}
	_ = q.pages.ExecuteTemplate(w, "queue", map[string]any{
		"Reviews": shown, "Next": next, "Waiting": len(waiting), "Writes": writes,
	})
}

func (q *Queue) find(w http.ResponseWriter, r *http.Request) *Review {
	id, _ := strconv.Atoi(r.PathValue("id"))
	if id < 1 || id > len(q.reviews) {
		http.NotFound(w, r)
		return nil
	}
	return &q.reviews[id-1]
}

func (q *Queue) show(w http.ResponseWriter, r *http.Request) {
	if review := q.find(w, r); review != nil {
		_ = q.pages.ExecuteTemplate(w, "review", struct {
			*Review
			Token string
		}{review, q.Token})
	}
}

func (q *Queue) moderate(w http.ResponseWriter, r *http.Request) {
	review := q.find(w, r)
	switch action, reason := r.PathValue("action"), r.FormValue("reason"); {
	case review == nil:
		return
	case r.FormValue("csrf") != q.Token:
		http.Error(w, "the form's token is wrong", http.StatusForbidden)
		return
	case action == "publish":
		review.Status = "Published"
	case action == "reject" && reason != "":
		review.Status = "Rejected as " + reason
	default:
		http.Error(w, "publish, or reject with a reason", http.StatusBadRequest)
		return
	}
	http.Redirect(w, r, "/reviews/"+strconv.Itoa(review.ID), http.StatusSeeOther)
}
