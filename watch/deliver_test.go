package watch_test

import (
	"context"
	"io"
	"net"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/emersion/go-smtp"

	"github.com/dowse/dowse/internal/notify"
	"github.com/dowse/dowse/internal/watchtest"
	"github.com/dowse/dowse/watch"
)

// A postOffice is a mail server for one sender at a time.
type postOffice struct {
	mu            sync.Mutex
	refused       string
	taken, mailed []string // recipients of the mail under way, and of those before
}

func (*postOffice) Reset()        {}
func (*postOffice) Logout() error { return nil }

func (p *postOffice) Mail(string, *smtp.MailOptions) error { return nil }

func (p *postOffice) Rcpt(to string, _ *smtp.RcptOptions) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if to == p.refused {
		return &smtp.SMTPError{Code: 550, Message: "no such user"}
	}
	p.taken = append(p.taken, strings.TrimSuffix(to, "@example.com"))
	return nil
}

func (p *postOffice) Data(r io.Reader) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.taken, p.mailed = nil, append(p.mailed, p.taken...)
	_, err := io.Copy(io.Discard, r)
	return err
}

// reopen returns who has been mailed since the last call, and refuses nobody from now on.
func (p *postOffice) reopen() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	mailed := slices.Sorted(slices.Values(p.mailed))
	p.refused, p.mailed = "", nil
	return strings.Join(mailed, " ")
}

// newPostOffice refuses bob, and returns a target that names ann, bob and cy.
func newPostOffice(t *testing.T) (*postOffice, string) {
	office := &postOffice{refused: "bob@example.com"}
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return office, nil }))
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	go server.Serve(listener) //nolint:errcheck // it ends when it is closed
	t.Cleanup(func() { server.Close() })
	return office, "smtp://" + listener.Addr().String() + "?to=ann@example.com,bob@example.com,cy@example.com"
}

func changeTwice(t *testing.T, s *watch.Service, target string) {
	site := watchtest.NewSite(t)
	site.Show(watchtest.Product("€100.00"))
	add(t, s, watch.Spec{URL: site.URL, Recipe: watchtest.Recipe(), Plan: watch.Plan{Notify: []string{target}}})
	expect(t, s, site, watchtest.Product("€90.00"), watch.EventChanged)
	expect(t, s, site, watchtest.Product("€80.00"), watch.EventChanged)
}

func TestARefusedRecipientHoldsUpNoOtherAndLosesNothing(t *testing.T) {
	office, target := newPostOffice(t)
	s := newService(t)
	changeTwice(t, s, target)
	err := s.Flush(t.Context(), "w")
	got := office.reopen()
	if got != "ann ann cy cy" || err == nil || !strings.Contains(err.Error(), "bob@example.com") {
		t.Errorf("mailed %q with %v, want both alerts for the others and bob named", got, err)
	}
	must(t, s.Flush(t.Context(), "w"))
	if got := office.reopen(); got != "bob bob" {
		t.Errorf("then mailed %q, want both alerts for bob alone", got)
	}
}

// A wholeQueue queues each alert once for a whole target, as the first release did.
type wholeQueue struct {
	watch.Backend
	target notify.Target
}

func (q wholeQueue) Commit(ctx context.Context, commit watch.Commit) error {
	commit.Deliveries = commit.Deliveries[:min(len(commit.Deliveries), 1)]
	for i := range commit.Deliveries {
		commit.Deliveries[i].Lane, commit.Deliveries[i].Target = commit.Watch.ID+"."+q.target.ID(), q.target.ID()
	}
	return q.Backend.Commit(ctx, commit)
}

func TestAlertsQueuedForAWholeMailTargetStillGo(t *testing.T) {
	office, address := newPostOffice(t)
	target, err := notify.Parse(address)
	must(t, err)
	s := newService(t, func(config *watch.Config) { config.Backend = wholeQueue{config.Backend, target} })
	changeTwice(t, s, address)
	must(t, s.Flush(t.Context(), "w"))
	must(t, s.Flush(t.Context(), "w"))
	if got := office.reopen(); got != "ann ann cy cy" {
		t.Errorf("mailed %q, want each alert once for those who are taken", got)
	}
}
