package notify

import (
	"crypto/x509"
	"encoding/pem"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// program returns a command of a real server, with nothing of the user's settings. Where it is not installed
// the test is skipped, except in CI.
func program(t *testing.T, name string, args ...string) *exec.Cmd {
	if _, err := exec.LookPath(name); err != nil && os.Getenv("CI") == "true" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
	cmd := exec.Command(name, args...)
	cmd.Env = []string{"HOME=" + t.TempDir(), "TMPDIR=" + t.TempDir()}
	return cmd
}

func freeAddress(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	return listener.Addr().String()
}

// serve runs a server until the test ends, and returns once it listens at some addresses.
func serve(t *testing.T, cmd *exec.Cmd, addresses ...string) {
	must(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Kill() // it may have ended by itself
		_ = cmd.Wait()
	})
	for deadline := time.Now().Add(time.Minute); len(addresses) > 0; time.Sleep(20 * time.Millisecond) {
		if conn, err := net.Dial("tcp", addresses[0]); err == nil {
			conn.Close()
			addresses = addresses[1:]
		} else if time.Now().After(deadline) {
			t.Fatal(err)
		}
	}
}

func getJSON(t *testing.T, address string) gjson.Result {
	response, err := http.Get(address)
	must(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	must(t, err)
	return gjson.ParseBytes(body)
}

// certify writes a certificate for loopback and its key, and returns a sender that trusts it.
func certify(t *testing.T) (certFile, keyFile string, trusting Sender) {
	certified := httptest.NewTLSServer(nil)
	defer certified.Close()
	pair, dir := certified.TLS.Certificates[0], t.TempDir()
	key, err := x509.MarshalPKCS8PrivateKey(pair.PrivateKey)
	must(t, err)
	certFile, keyFile = filepath.Join(dir, "cert.pem"), filepath.Join(dir, "key.pem")
	cert := pair.Certificate[0]
	must(t, os.WriteFile(certFile, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert}), 0o600))
	must(t, os.WriteFile(keyFile, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}), 0o600))
	return certFile, keyFile, Sender{MailTLS: certified.Client().Transport.(*http.Transport).TLSClientConfig}
}

var change = Message{
	ID: "id-1", Title: "Küche: changed", Link: "https://example.com/terms",
	Text: "within [30 → 14] days\n.\n" + strings.Repeat("a long line ", 120) + "€",
}

func TestMailpitTakesTheMail(t *testing.T) {
	t.Parallel()
	certFile, keyFile, sender := certify(t)
	for scheme, tlsFlag := range map[string]string{"smtp": "--smtp-require-starttls", "smtps": "--smtp-require-tls"} {
		smtp, web := freeAddress(t), freeAddress(t)
		cmd := program(t, "mailpit", "--smtp", smtp, "--listen", web, "--disable-version-check", "--smtp-disable-rdns",
			"--smtp-tls-cert", certFile, "--smtp-tls-key", keyFile, tlsFlag)
		cmd.Env = append(cmd.Env, "MP_SMTP_AUTH=ada:s3cret")
		serve(t, cmd, smtp, web)
		to := "@" + smtp + "?to=ada+shop@example.com&from=dowse@example.com"
		err := send(t, sender, scheme+"://ada:wr0ng"+to, change)
		if err == nil || strings.Contains(err.Error(), "wr0ng") {
			t.Errorf("%s with a wrong password: %v", scheme, err)
		}
		must(t, send(t, sender, scheme+"://ada:s3cret"+to, change))
		got := getJSON(t, "http://"+web+"/api/v1/message/latest")
		text := strings.ReplaceAll(got.Get("Text").Str, "\r\n", "\n")
		if got.Get("Subject").Str != change.Title || got.Get("To.0.Address").Str != "ada+shop@example.com" ||
			strings.TrimSpace(text) != change.Text+"\n\n"+change.Link {
			t.Errorf("%s: it holds %s", scheme, got.Raw)
		}
	}
}

func TestNtfyTakesTheNotification(t *testing.T) {
	t.Parallel()
	address, dir := freeAddress(t), t.TempDir()
	settings := filepath.Join(dir, "server.yml")
	// The hash is that of "s3cret".
	const hash = "$2a$10$rtwaNfEZxNUOI3n14wGA3uKYZ6W.WYLaNn4OhQrqp.0O4EkLPu4s6"
	const token = "tk_s3cret00000000000000000000000"
	must(t, os.WriteFile(settings, []byte(strings.Join([]string{
		"listen-http: " + address, "auth-file: " + filepath.Join(dir, "users.db"), "auth-default-access: read-only",
		`auth-users: ["ada:` + hash + `:admin"]`, `auth-tokens: ["ada:` + token + `"]`,
	}, "\n")), 0o600))
	serve(t, program(t, "ntfy", "serve", "--config", settings), address)
	err := send(t, Sender{}, "ntfy+http://"+address+"/prices", change)
	if err == nil || !strings.Contains(err.Error(), "403") {
		t.Errorf("with no password: %v", err)
	}
	for topic, user := range map[string]string{"by-password": "ada:s3cret", "by-token": ":" + token} {
		must(t, send(t, Sender{}, "ntfy+http://"+user+"@"+address+"/"+topic, change))
		var got gjson.Result
		for deadline := time.Now().Add(time.Minute); !got.Exists() && time.Now().Before(deadline); {
			got = getJSON(t, "http://"+address+"/"+topic+"/json?poll=1")
		}
		if got.Get("title").Str != change.Title || got.Get("message").Str != change.Text ||
			got.Get("click").Str != change.Link {
			t.Errorf("%s: it holds %s", topic, got.Raw)
		}
	}
}
