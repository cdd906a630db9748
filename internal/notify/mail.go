package notify

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"

	"github.com/wneessen/go-mail"
	"github.com/wneessen/go-mail/smtp"
)

// ErrPartlySent is wrapped by the error for a mail that some recipients were sent.
var ErrPartlySent = errors.New("the mail went to only some of its recipients")

// Split returns a target for each recipient of a mail, so that one who is
// refused can be tried again alone. Any other target is returned as it is.
func (t Target) Split() []Target {
	recipients := t.recipients()
	if len(recipients) < 2 {
		return []Target{t}
	}
	parts := make([]Target, len(recipients))
	for i, recipient := range recipients {
		parts[i] = t
		parts[i].only, parts[i].id = recipient, t.id+"-"+strconv.Itoa(i+1)
	}
	return parts
}

func (t Target) recipients() []string {
	if t.only != "" {
		return []string{t.only}
	}
	msg, err := t.envelope()
	if err != nil || t.kind != email {
		return nil
	}
	all, _ := msg.GetRecipients() // an envelope has at least one
	return slices.Compact(slices.Sorted(slices.Values(all)))
}

// envelope returns a mail with the target's sender and recipients. The sender
// defaults to the user name if that is an address, and else to the first recipient.
func (t Target) envelope() (*mail.Msg, error) {
	// A plus sign in an address is meant as one.
	to := *t.url
	to.RawQuery = strings.ReplaceAll(to.RawQuery, "+", "%2B")
	query := to.Query()
	recipients := strings.Split(strings.Join(query["to"], ","), ",")
	from := recipients[0]
	if user := to.User.Username(); strings.Contains(user, "@") {
		from = user
	}
	msg := mail.NewMsg(mail.WithNoDefaultUserAgent())
	if msg.To(recipients...) != nil || msg.From(cmp.Or(query.Get("from"), from)) != nil || recipients[0] == "" {
		return nil, errors.New("the mail target needs valid addresses; " +
			"write it like smtp://USER:PASSWORD@HOST?to=you@example.com&from=dowse@example.com")
	}
	return msg, nil
}

// mail sends plain text. A password goes only over TLS.
func (s Sender) mail(ctx context.Context, t Target, m Message) error {
	msg, err := t.envelope()
	if err != nil {
		return err
	}
	msg.Subject(m.Title)
	msg.SetMessageIDWithValue(m.ID + "@dowse")
	msg.SetBodyString(mail.TypeTextPlain, m.Text+"\n\n"+m.Link+"\n")

	config := cmp.Or(s.MailTLS, &tls.Config{}).Clone()
	config.ServerName = t.url.Hostname()
	options := []mail.Option{
		mail.WithTLSConfig(config), mail.WithTimeout(timeout), mail.WithDialContextFunc(s.mailDialer(ctx, t, config)),
	}
	if t.url.Scheme == "smtps" {
		options = append(options, mail.WithSSL())
	}
	if password, ok := t.url.User.Password(); ok {
		// Behind our own dialer the library does not see implicit TLS, and would refuse these two methods.
		auth := mail.WithOpportunisticSMTPAuth(mail.SMTPAuthPlain, mail.SMTPAuthLogin)
		options = append(options, auth, mail.WithUsername(t.url.User.Username()), mail.WithPassword(password))
	} else {
		options = append(options, mail.WithTLSPolicy(mail.TLSOpportunistic))
	}
	client, err := mail.NewClient(t.url.Hostname(), options...)
	if err != nil {
		return err
	}
	session, err := client.DialToSMTPClientWithContext(ctx)
	if err != nil {
		return err
	}
	defer session.Quit() //nolint:errcheck // the mail has been taken or refused by then
	return submit(session, msg, t.recipients())
}

// submit sends to the recipients that the server takes, where the library would send to none.
func submit(session *smtp.Client, msg *mail.Msg, recipients []string) error {
	from, err := msg.GetSender(false)
	if err != nil {
		return err
	}
	if err := session.Mail(from); err != nil {
		return fmt.Errorf("it refused the sender: %w; check the target's from address", err)
	}
	var refused []error
	for _, recipient := range recipients {
		if err := session.Rcpt(recipient); err != nil {
			refused = append(refused, fmt.Errorf("it refused %s: %w; check that address", recipient, err))
		}
	}
	if len(refused) == len(recipients) {
		return errors.Join(refused...)
	}
	data, err := session.Data()
	if err != nil {
		return err
	}
	if _, err := msg.WriteTo(data); err != nil {
		return err
	}
	if err := data.Close(); err != nil || len(refused) == 0 {
		return err
	}
	return fmt.Errorf("%w: %w", ErrPartlySent, errors.Join(refused...))
}

// mailDialer connects through the guard, and closes the connection when the attempt ends.
func (s Sender) mailDialer(attempt context.Context, t Target, config *tls.Config) mail.DialContextFunc {
	implicitTLS, port := t.url.Scheme == "smtps", "587"
	if implicitTLS {
		port = "465"
	}
	return func(ctx context.Context, network, _ string) (net.Conn, error) {
		address := net.JoinHostPort(t.url.Hostname(), cmp.Or(t.url.Port(), port))
		conn, err := s.Guard.For(ctx, t.Origin()).DialContext(ctx, network, address)
		if err != nil {
			return nil, err
		}
		context.AfterFunc(attempt, func() { conn.Close() })
		if implicitTLS {
			return tls.Client(conn, config), nil
		}
		return conn, nil
	}
}
