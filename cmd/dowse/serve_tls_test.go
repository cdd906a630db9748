package main

import (
	"crypto/x509"
	"encoding/pem"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dowse/dowse/internal/watchtest"
)

// newCertificate writes the files of a certificate for 127.0.0.1, and returns a client that trusts it.
func newCertificate(t *testing.T) (certFile, keyFile string, client *http.Client) {
	issuer := httptest.NewTLSServer(http.NotFoundHandler())
	t.Cleanup(issuer.Close)
	key, err := x509.MarshalPKCS8PrivateKey(issuer.TLS.Certificates[0].PrivateKey)
	watchtest.Must(t, err)
	write := func(kind string, data []byte) string {
		path := filepath.Join(t.TempDir(), "tls.pem")
		watchtest.Must(t, os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: data}), 0o600))
		return path
	}
	return write("CERTIFICATE", issuer.Certificate().Raw), write("PRIVATE KEY", key), issuer.Client()
}

func TestServeSpeaksOnlyHTTPSWithACertificate(t *testing.T) {
	t.Parallel()
	cert, key, client := newCertificate(t)
	s := newServed(t, "--tls-cert", cert, "--tls-key", key)
	if !strings.HasPrefix(s.url, "https://127.0.0.1:") {
		t.Fatalf("it listens at %s, want an https address", s.url)
	}
	s.client = client
	request := `{"html": "<p id=price>€5.00", ` + servedRecipe + "}"
	s.expect("/v1/extract", s.token, request, http.StatusOK, `"amount":"5.00"`)
	s.expect("/v1/extract", "", request, http.StatusUnauthorized, "dowse token")

	plain, err := client.Get(strings.Replace(s.url, "https:", "http:", 1) + "/healthz")
	if err == nil {
		defer plain.Body.Close()
		if plain.StatusCode != http.StatusBadRequest {
			t.Errorf("plain HTTP got %s, want a refusal", plain.Status)
		}
	}
}

func TestServeDoesNotFallBackToPlainHTTP(t *testing.T) {
	t.Parallel()
	cert, key, _ := newCertificate(t)
	for _, flags := range [][]string{{"--tls-cert", cert}, {"--tls-key", key}, {"--tls-cert", key, "--tls-key", cert}} {
		cmd := exec.CommandContext(t.Context(), "dowse",
			append([]string{"serve", "--listen", "127.0.0.1:0"}, flags...)...)
		cmd.Env = append(os.Environ(), "DOWSE_HOME="+t.TempDir(), "DOWSE_NATS=")
		said, _ := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != 2 || !strings.Contains(string(said), "--tls-key") {
			t.Errorf("%q: got %s and %q, want exit status 2 and the flags named", flags, cmd.ProcessState, said)
		}
	}
}

func TestTheAnnouncedAddressFitsTheCertificate(t *testing.T) {
	names := []string{"dowse.example"}
	for want, flags := range map[string]serveFlags{
		"http://127.0.0.1:8443":      {names: names},
		"https://127.0.0.1:8443":     {tlsCert: "cert.pem", names: []string{"*"}},
		"https://dowse.example:8443": {tlsCert: "cert.pem", names: names},
	} {
		if got := flags.urlOf(&net.TCPAddr{IP: net.IPv6unspecified, Port: 8443}); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
