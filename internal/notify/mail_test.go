package notify

import (
	"crypto/tls"
	"errors"
	"io"
	"mime/quotedprintable"
	"net"
	"net/http"
	"net/http/httptest"
	"net/mail"
	"slices"
	"strings"
	"testing"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
)

// A mailbox is the one session of a test's mail server.
type mailbox struct {
	user, from, text string
	to               []string
	header           mail.Header
	mechanism        string
}

func (m *mailbox) AuthMechanisms() []string { return []string{m.mechanism} }
func (*mailbox) Reset()                     {}
func (*mailbox) Logout() error              { return nil }

func (m *mailbox) Auth(mechanism string) (sasl.Server, error) {
	switch {
	case mechanism != m.mechanism:
		return nil, smtp.ErrAuthUnknownMechanism
	case mechanism == sasl.Login:
		return m, nil
	}
	return sasl.NewPlainServer(m.admit), nil
}

func (m *mailbox) admit(_, user, password string) error {
	m.user = user
	if password != "s3cret" {
		return errors.New("wrong password")
	}
	return nil
}

// Next is the server's side of LOGIN.
func (m *mailbox) Next(response []byte) (challenge []byte, done bool, err error) {
	switch {
	case response == nil:
		return []byte("Username:"), false, nil
	case m.user == "":
		m.user = string(response)
		return []byte("Password:"), false, nil
	}
	return nil, true, m.admit("", m.user, string(response))
}

func (m *mailbox) Mail(from string, _ *smtp.MailOptions) error {
	m.from = from
	return nil
}

func (m *mailbox) Rcpt(to string, _ *smtp.RcptOptions) error {
	m.to = append(m.to, to)
	return nil
}

func (m *mailbox) Data(r io.Reader) error {
	msg, err := mail.ReadMessage(r)
	if err != nil {
		return err
	}
	text, err := io.ReadAll(quotedprintable.NewReader(msg.Body))
	m.header, m.text = msg.Header, string(text)
	return err
}

func TestMail(t *testing.T) {
	certified := httptest.NewTLSServer(nil)
	defer certified.Close()
	serverTLS := &tls.Config{Certificates: certified.TLS.Certificates}
	trusting := Sender{MailTLS: certified.Client().Transport.(*http.Transport).TLSClientConfig}
	for name, tt := range map[string]struct {
		start    string
		startTLS *tls.Config
		sender   Sender
		arrives  bool
	}{
		"STARTTLS":                 {"smtp://me%40example.com:s3cret@", serverTLS, trusting, true},
		"implicit TLS":             {"smtps://me%40example.com:s3cret@", nil, trusting, true},
		"LOGIN after STARTTLS":     {"smtp://me%40example.com:s3cret@", serverTLS, trusting, true},
		"LOGIN in implicit TLS":    {"smtps://me%40example.com:s3cret@", nil, trusting, true},
		"LOGIN in clear":           {"smtp://me:s3cret@", nil, trusting, false},
		"an open relay":            {"smtp://", nil, trusting, true},
		"no password in clear":     {"smtp://me:s3cret@", nil, trusting, false},
		"an untrusted server":      {"smtp://me:s3cret@", serverTLS, Sender{}, false},
		"a password that is wrong": {"smtp://me:s3cret2@", serverTLS, trusting, false},
	} {
		box := &mailbox{mechanism: sasl.Plain}
		if strings.HasPrefix(name, sasl.Login) {
			box.mechanism = sasl.Login
		}
		server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return box, nil }))
		server.TLSConfig, server.AllowInsecureAuth = tt.startTLS, true
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		} else if strings.HasPrefix(tt.start, "smtps") {
			listener = tls.NewListener(listener, serverTLS)
		}
		go server.Serve(listener) //nolint:errcheck // it ends when it is closed
		err = send(t, tt.sender, tt.start+listener.Addr().String()+"?to=me@example.com,you+a@example.com", message)
		server.Close()
		if !tt.arrives {
			if err == nil || strings.Contains(err.Error(), "s3cret") || box.from != "" ||
				tt.startTLS == nil && box.user != "" {
				t.Errorf("%s: %v; %+v", name, err, box)
			}
		} else if err != nil || box.from != "me@example.com" ||
			!slices.Equal(box.to, []string{"me@example.com", "you+a@example.com"}) ||
			!strings.Contains(box.text, hostile) || box.header.Get("Bcc") != "" ||
			box.header.Get("Message-Id") != "<id-1@dowse>" ||
			!strings.HasPrefix(box.header.Get("Content-Type"), "text/plain") {
			t.Errorf("%s: %v; %+v", name, err, box)
		}
	}
}
