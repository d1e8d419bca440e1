//go:build unix

package cluster_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nkeys"
)

// selfSigned returns the files of a certificate that serves as authority, server and client.
func selfSigned(t *testing.T) (certificate, key string) {
	public, private, _ := ed25519.GenerateKey(nil)
	template := &x509.Certificate{
		NotAfter:              time.Now().Add(time.Hour),
		IPAddresses:           []net.IP{net.IPv4(127, 0, 0, 1)},
		IsCA:                  true,
		BasicConstraintsValid: true,
	}
	encoded, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	must(t, err)
	encodedKey, _ := x509.MarshalPKCS8PrivateKey(private)
	asPEM := func(kind string, data []byte) string {
		return writeFile(t, "pem", string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: data})))
	}
	return asPEM("CERTIFICATE", encoded), asPEM("PRIVATE KEY", encodedKey)
}

func newKey(kind nkeys.PrefixByte) (pair nkeys.KeyPair, public string, seed []byte) {
	pair, _ = nkeys.CreatePair(kind)
	public, _ = pair.PublicKey()
	seed, _ = pair.Seed()
	return pair, public, seed
}

// operated returns the settings of a server with an operator, and the credentials file of a user who may do only what
// the docs list.
func operated(t *testing.T) (settings, credentials string) {
	encode := func(claims jwt.Claims, signer nkeys.KeyPair) string {
		text, err := claims.Encode(signer)
		must(t, err)
		return text
	}
	operator, operatorID, _ := newKey(nkeys.PrefixByteOperator)
	account, accountID, _ := newKey(nkeys.PrefixByteAccount)
	_, systemID, _ := newKey(nkeys.PrefixByteAccount)
	_, userID, seed := newKey(nkeys.PrefixByteUser)
	accountClaims, user := jwt.NewAccountClaims(accountID), jwt.NewUserClaims(userID)
	accountClaims.Limits.DiskStorage = jwt.NoLimit
	user.Pub.Allow.Add("quarrel.>", "$JS.API.>", "$JS.ACK.>", "$SRV.>", "_INBOX.>")
	user.Sub.Allow.Add("quarrel.ended", "$SRV.>", "_INBOX.>")
	file, err := jwt.FormatUserConfig(encode(user, account), seed)
	must(t, err)
	return fmt.Sprintf("operator: %q\nsystem_account: %s\nresolver: MEMORY\nresolver_preload { %s: %q, %s: %q }\n",
		encode(jwt.NewOperatorClaims(operatorID), operator), systemID, accountID, encode(accountClaims, operator),
		systemID, encode(jwt.NewAccountClaims(systemID), operator)), writeFile(t, "creds", string(file))
}

func credentialsAndTLSReachAServer(t *testing.T) {
	certificate, key := selfSigned(t)
	operator, credentials := operated(t)
	_, user, seed := newKey(nkeys.PrefixByteUser)
	mutualTLS := fmt.Sprintf("tls { cert_file: %q, key_file: %q, ca_file: %[1]q, verify: true }", certificate, key)
	for _, way := range []struct {
		settings, scheme string
		flags            []string
	}{
		{
			operator + mutualTLS, "tls://",
			[]string{"--tlsca", certificate, "--tlscert", certificate, "--tlskey", key, "--creds", credentials},
		},
		{
			"authorization { users: [{ nkey: " + user + " }] }", "nats://",
			[]string{"--nkey", writeFile(t, "seed", string(seed))},
		},
		{"authorization { user: ann, password: sesame }", "nats://ann:sesame@", nil},
	} {
		address := freeAddress(t)
		server := natsServer(t, address, storeIn(t.TempDir())+way.settings)
		line := "match war random random --games 2 --max-plies 20 --cluster "
		quarrel(t, line+way.scheme+address, way.flags...).wantExit(0).out.waitFor(t, "2 games of war")
		wrongURL := strings.Replace(way.scheme, "sesame", "barley", 1) + address
		withoutLastFlag := way.flags[:max(len(way.flags)-2, 0)]
		refused := quarrel(t, line+wrongURL, withoutLastFlag...).wantExit(1)
		refused.log.waitFor(t, "refused the token or credentials")
		if strings.Contains(refused.log.String(), "barley") {
			t.Error("the password is shown:", &refused.log)
		}
		server.kill()
	}
	address := freeAddress(t)
	natsServer(t, address, "")
	said := quarrel(t, "worker --cluster nats://ann:bar,ley@"+address).wantExit(1).log.String()
	if strings.Contains(said, "bar") {
		t.Error("a part of the password is shown:", said)
	}
	quarrel(t, "match war random random --cluster "+address).wantExit(1).log.waitFor(t, "offers no JetStream")
}
