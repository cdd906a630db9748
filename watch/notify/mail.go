package notify

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"net"
	"strings"

	"github.com/wneessen/go-mail"
)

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
		return nil, errors.New("the mail target needs valid addresses; write it like smtp://USER:PASSWORD@HOST?to=you@example.com&from=dowse@example.com")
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
	options := []mail.Option{mail.WithTLSConfig(config), mail.WithTimeout(Timeout), mail.WithDialContextFunc(s.mailDialer(ctx, t, config))}
	auth := mail.SMTPAuthAutoDiscover
	if t.url.Scheme == "smtps" {
		// Behind a dialer of ours, discovery takes the connection for unencrypted and finds nothing.
		options, auth = append(options, mail.WithSSL()), mail.SMTPAuthPlain
	}
	if password, ok := t.url.User.Password(); ok {
		options = append(options, mail.WithSMTPAuth(auth), mail.WithUsername(t.url.User.Username()), mail.WithPassword(password))
	} else {
		options = append(options, mail.WithTLSPolicy(mail.TLSOpportunistic))
	}
	client, err := mail.NewClient(t.url.Hostname(), options...)
	if err != nil {
		return err
	}
	return client.DialAndSendWithContext(ctx, msg)
}

// mailDialer connects through the guard, and closes the connection when the attempt ends.
func (s Sender) mailDialer(attempt context.Context, t Target, config *tls.Config) mail.DialContextFunc {
	implicitTLS, port := t.url.Scheme == "smtps", "587"
	if implicitTLS {
		port = "465"
	}
	return func(ctx context.Context, network, _ string) (net.Conn, error) {
		conn, err := s.Guard.For(ctx, t.Origin()).DialContext(ctx, network, net.JoinHostPort(t.url.Hostname(), cmp.Or(t.url.Port(), port)))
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
