package cluster

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nkeys"
)

func save(t *testing.T, data []byte) string {
	name := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(name, data, 0o600))
	return name
}

func newKey(t *testing.T, kind nkeys.PrefixByte) (pair nkeys.KeyPair, public string, seed []byte) {
	pair, err := nkeys.CreatePair(kind)
	must(t, err)
	public, _ = pair.PublicKey()
	seed, _ = pair.Seed()
	return pair, public, seed
}

func withMutualTLS(t *testing.T, o *server.Options) Options {
	public, private, _ := ed25519.GenerateKey(nil)
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{
		net.IPv4(127, 0, 0, 1),
	}, IsCA: true, BasicConstraintsValid: true}
	der, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	must(t, err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	must(t, err)
	certificate, pool := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}), x509.NewCertPool()
	pool.AppendCertsFromPEM(certificate)
	o.TLSVerify, o.TLSTimeout, o.TLSConfig = true, 30, &tls.Config{
		Certificates: []tls.Certificate{{Certificate: [][]byte{der}, PrivateKey: private}}, ClientCAs: pool,
		ClientAuth: tls.RequireAndVerifyClientCert,
	}
	return Options{
		CA: save(t, certificate), Cert: save(t, certificate),
		Key: save(t, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})),
	}
}

func withOperator(t *testing.T, o *server.Options) Options {
	operator, operatorKey, _ := newKey(t, nkeys.PrefixByteOperator)
	resolver := &server.MemAccResolver{}
	addAccount := func(storage int64) (nkeys.KeyPair, string) {
		account, key, _ := newKey(t, nkeys.PrefixByteAccount)
		claims := jwt.NewAccountClaims(key)
		claims.Limits.DiskStorage = storage
		token, err := claims.Encode(operator)
		must(t, err)
		must(t, resolver.Store(key, token))
		return account, key
	}
	_, o.SystemAccount = addAccount(0)
	o.TrustedKeys, o.AccountResolver = []string{operatorKey}, resolver
	account, _ := addAccount(jwt.NoLimit)
	_, userKey, seed := newKey(t, nkeys.PrefixByteUser)
	token, err := jwt.NewUserClaims(userKey).Encode(account)
	must(t, err)
	creds, err := jwt.FormatUserConfig(token, seed)
	must(t, err)
	return Options{Creds: save(t, creds)}
}

func TestConnectsOnlyWithTheCredentials(t *testing.T) {
	for name, secure := range map[string]func(*testing.T, *server.Options) Options{
		"password": func(_ *testing.T, o *server.Options) Options {
			o.Username, o.Password = "dowse", "s3cret"
			return Options{URL: "dowse:s3cret@"}
		},
		"token": func(_ *testing.T, o *server.Options) Options {
			o.Authorization = "s3cret"
			return Options{URL: "s3cret@"}
		},
		"nkey": func(t *testing.T, o *server.Options) Options {
			_, public, seed := newKey(t, nkeys.PrefixByteUser)
			o.Nkeys = []*server.NkeyUser{{Nkey: public}}
			return Options{NKey: save(t, seed)}
		},
		"credentials file": withOperator,
		"mutual TLS":       withMutualTLS,
	} {
		t.Run(name, func(t *testing.T) {
			var options Options
			address := strings.TrimPrefix(startServer(t, func(o *server.Options) { options = secure(t, o) }), "nats://")
			for _, wrong := range []string{"nats://dowse:wr0ng@" + address, "nats://dowse:wr0ng%@" + address} {
				_, err := Connect(t.Context(), Options{URL: wrong, CA: options.CA})
				if err == nil || strings.Contains(err.Error(), "wr0ng") {
					t.Errorf("wrong credentials gave %v", err)
				}
			}
			options.URL = "nats://" + options.URL + address
			c, err := Connect(t.Context(), options)
			must(t, err)
			c.Close()
		})
	}
}

func TestSaysThatJetStreamIsOff(t *testing.T) {
	url := startServer(t, func(o *server.Options) { o.JetStream = false })
	if _, err := Connect(t.Context(), Options{URL: url}); err == nil || !strings.Contains(err.Error(), "--jetstream") {
		t.Errorf("got %v", err)
	}
}
