package notify

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"crypto/tls"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/dowse/dowse/page/egress"
)

// timeout bounds one attempt.
const timeout = 20 * time.Second

// A Message is one alert in the forms that targets take.
type Message struct {
	ID    string // the same on every attempt
	Title string // one line, from the user's own words
	Text  string
	Link  string
	// JSON is the body of a webhook, which is signed with Secret.
	JSON   []byte
	Secret string
}

// A Sender delivers messages. It is safe for concurrent use.
type Sender struct {
	Guard *egress.Guard
	// MailTLS, if set, replaces the system's roots for mail servers.
	MailTLS *tls.Config
}

// Send makes one attempt. It follows no redirect.
func (s Sender) Send(ctx context.Context, t Target, m Message) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	send := s.post
	if t.kind == email {
		send = s.mail
	}
	if err := send(ctx, t, m); err != nil {
		return fmt.Errorf("send to %s: %w", t, explained(err))
	}
	return nil
}

// explained rewords the errors of a target that cannot be reached.
func explained(err error) error {
	_, unknown := errors.AsType[*net.DNSError](err)
	op, failed := errors.AsType[*net.OpError](err)
	switch {
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, os.ErrDeadlineExceeded):
		return fmt.Errorf("it did not answer within %s%.0w", timeout, err)
	case unknown:
		return fmt.Errorf("its host cannot be found%.0w; check the target's address", err)
	case failed && op.Op == "dial":
		return fmt.Errorf("it takes no connection%.0w; check the target's address, and that its server is up", err)
	}
	return err
}

func (s Sender) post(ctx context.Context, t Target, m Message) error {
	to := *t.url
	body, err := json.Marshal(t.kind.payload()(&to, m))
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, to.String(), bytes.NewReader(body))
	if err != nil {
		return errForm
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "dowse")
	if to.User != nil {
		password, _ := to.User.Password()
		request.SetBasicAuth(to.User.Username(), password)
	}
	if t.kind == webhook {
		if err := sign(request.Header, m, body); err != nil {
			return err
		}
	}
	// An http.Client would put the URL in its errors.
	response, err := s.Guard.For(ctx, &to).RoundTrip(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	reply, _ := io.ReadAll(io.LimitReader(response.Body, 64<<10)) // which also lets the connection be reused
	if response.StatusCode/100 == 2 {
		return nil
	}
	return t.refusal(request, response, reply)
}

// sign adds the headers of the Standard Webhooks specification.
func sign(header http.Header, m Message, body []byte) error {
	key, err := SigningKey(m.Secret)
	if err != nil {
		return err
	}
	now := strconv.FormatInt(time.Now().Unix(), 10)
	mac := hmac.New(sha256.New, key)
	fmt.Fprintf(mac, "%s.%s.%s", m.ID, now, body)
	header.Set("Webhook-Id", m.ID)
	header.Set("Webhook-Timestamp", now)
	header.Set("Webhook-Signature", "v1,"+base64.StdEncoding.EncodeToString(mac.Sum(nil)))
	return nil
}

// SigningKey returns the bytes of a secret: the base64 after "whsec_", or else the text itself.
func SigningKey(secret string) ([]byte, error) {
	encoded, standard := strings.CutPrefix(secret, "whsec_")
	if !standard {
		return []byte(secret), nil
	}
	key, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil {
		return nil, errors.New("a secret that starts with whsec_ must go on in base64; correct it, or drop that prefix")
	}
	return key, nil
}
