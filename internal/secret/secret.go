// Package secret encrypts what must not be stored in clear.
//
// A sealed text is a key's ID and an XChaCha20-Poly1305 box. It opens only with
// that key and for the purpose that it was sealed for, so that one cannot be
// moved into the place of another.
package secret

import (
	"bytes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"strings"

	"golang.org/x/crypto/chacha20poly1305"
)

// Errors of [Keys.Open].
var (
	ErrNoKey   = errors.New("it is encrypted with a key that is not here")
	ErrAltered = errors.New("it was damaged or altered after it was encrypted")
)

const idBytes = 4

type key struct {
	text, id string
	aead     cipher.AEAD
}

func newKey(text string) (key, error) {
	derived, err := hkdf.Key(sha256.New, []byte(text), nil, "dowse secrets", chacha20poly1305.KeySize+idBytes)
	if err != nil {
		return key{}, err
	}
	aead, err := chacha20poly1305.NewX(derived[idBytes:])
	return key{text, hex.EncodeToString(derived[:idBytes]), aead}, err
}

func (k key) open(sealed, purpose string) ([]byte, error) {
	box, err := base64.RawURLEncoding.DecodeString(strings.TrimPrefix(sealed, k.id+"."))
	if err != nil || len(box) < k.aead.NonceSize() {
		return nil, ErrAltered
	}
	plain, err := k.aead.Open(nil, box[:k.aead.NonceSize()], box[k.aead.NonceSize():], []byte(purpose))
	if err != nil {
		return nil, ErrAltered
	}
	return plain, nil
}

// Seal encrypts plain for a purpose.
func (k *Keys) Seal(plain []byte, purpose string) (string, error) {
	return k.Reseal("", plain, purpose)
}

// Reseal is Seal, but returns earlier if that holds the same under today's key.
// A record that has not changed then need not be written again.
func (k *Keys) Reseal(earlier string, plain []byte, purpose string) (string, error) {
	current, err := k.sealing()
	if err != nil {
		return "", err
	}
	if held, err := current.open(earlier, purpose); err == nil && bytes.Equal(held, plain) {
		return earlier, nil
	}
	nonce := make([]byte, current.aead.NonceSize())
	rand.Read(nonce)
	box := current.aead.Seal(nonce, nonce, plain, []byte(purpose))
	return current.id + "." + base64.RawURLEncoding.EncodeToString(box), nil
}

// Open decrypts what was sealed for a purpose. It never makes a key.
func (k *Keys) Open(sealed, purpose string) ([]byte, error) {
	id, _, _ := strings.Cut(sealed, ".")
	found, err := k.find(id)
	if err != nil {
		return nil, err
	}
	return found.open(sealed, purpose)
}

// Lost reports whether an error of [Keys.Open] is about that one secret, and not about reading the keys.
func Lost(err error) bool { return errors.Is(err, ErrNoKey) || errors.Is(err, ErrAltered) }
