package cluster

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/google/renameio/v2/maybe"

	"quarrel/internal/fault"
)

// Secret is the random text from which an embedded server's token and key are derived.
// Workers are given the token, and cannot work the key out from it.
type Secret string

// NewSecret makes a secret for one run.
func NewSecret() Secret { return Secret(rand.Text()) }

// KeptSecret returns the secret in a file that only the user can read, and makes one if there is none.
// A run that is resumed thus lets its workers back in.
func KeptSecret(path string) (Secret, error) {
	kept, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", fault.Storage.Wrap(err)
	}
	secret := NewSecret()
	if len(kept) == len(secret) {
		return Secret(kept), nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", fault.Storage.Wrap(err)
	}
	return secret, fault.Storage.Wrap(maybe.WriteFile(path, []byte(secret), 0o600))
}

func (s Secret) derive(use string) []byte {
	sum := sha256.Sum256([]byte(use + " " + string(s)))
	return sum[:]
}

func (s Secret) token() string { return hex.EncodeToString(s.derive("token")[:16]) }

// certificate returns a self-signed certificate, and the pin by which workers know its key.
func (s Secret) certificate() (certificate tls.Certificate, pin string, err error) {
	key := ed25519.NewKeyFromSeed(s.derive("key"))
	template := &x509.Certificate{NotBefore: time.Now(), NotAfter: time.Now().AddDate(1, 0, 0)}
	encoded, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return certificate, "", err
	}
	leaf, err := x509.ParseCertificate(encoded)
	if err != nil {
		return certificate, "", err
	}
	return tls.Certificate{Certificate: [][]byte{encoded}, PrivateKey: key}, pinOf(leaf), nil
}

func pinOf(certificate *x509.Certificate) string {
	sum := sha256.Sum256(certificate.RawSubjectPublicKeyInfo)
	return hex.EncodeToString(sum[:16])
}

var errWrongPin = fault.Forbidden.Errorf(
	"the server's key does not match --pin: it belongs to another run, so copy the command that it printed")

// pinned trusts only the server that holds one key. The token is sent after the handshake, and so never to another.
func pinned(pin string, refused func(error)) *tls.Config {
	return &tls.Config{
		MinVersion:         tls.VersionTLS13,
		InsecureSkipVerify: true, // No authority vouches for the certificate. VerifyConnection checks it.
		VerifyConnection: func(state tls.ConnectionState) error {
			if len(state.PeerCertificates) == 0 || !strings.EqualFold(pinOf(state.PeerCertificates[0]), pin) {
				refused(errWrongPin)
				return errWrongPin
			}
			return nil
		},
	}
}
