package e2e

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"net/http"
	"net/http/cookiejar"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// hosted is a running "quarrel host".
type hosted struct {
	*program
	args []string
}

func freeAddress(t testing.TB) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	return listener.Addr().String()
}

func host(t testing.TB, url string, more ...string) *hosted {
	t.Helper()
	data := t.TempDir()
	h := &hosted{args: append([]string{"host", "--url", url, "--data", data}, more...)}
	h.program = start(t, quarrel(h.args...))
	h.data = data
	return h
}

// restart kills the site, and starts it again.
func (h *hosted) restart() {
	h.t.Helper()
	h.kill()
	h.cmd = start(h.t, quarrel(h.args...)).cmd
}

// visitor is a client of the site, with cookies of its own.
func (h *hosted) visitor(transport http.RoundTripper) *program {
	jar, _ := cookiejar.New(nil)
	return &program{t: h.t, url: h.url, client: &http.Client{Jar: jar, Transport: transport}}
}

// selfSigned writes a certificate for loopback and its key, and returns a transport that trusts it.
func selfSigned(t *testing.T) (certFile, keyFile string, trusting *http.Transport) {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(t, err)
	template := &x509.Certificate{IPAddresses: []net.IP{{127, 0, 0, 1}}, NotAfter: time.Now().Add(time.Hour)}
	cert, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	must(t, err)
	keyBytes, err := x509.MarshalPKCS8PrivateKey(key)
	must(t, err)
	certPEM := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert})
	certFile, keyFile = filepath.Join(t.TempDir(), "cert.pem"), filepath.Join(t.TempDir(), "key.pem")
	must(t, os.WriteFile(certFile, certPEM, 0o600))
	must(t, os.WriteFile(keyFile, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyBytes}), 0o600))
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(certPEM)
	return certFile, keyFile, &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}, ForceAttemptHTTP2: true}
}

// caddyfile is the manual's, but that it stays on loopback, and asks nobody for a certificate.
const caddyfile = `{
	admin off
	auto_https off
	ocsp_stapling off
	servers {
		protocols h1 h2
	}
}
https://%s {
	bind 127.0.0.1
	tls %s %s
	reverse_proxy %s
}
`

// hostBehindCaddy serves a site through a real proxy.
func hostBehindCaddy(t *testing.T) *hosted {
	t.Helper()
	if _, err := exec.LookPath("caddy"); err != nil {
		skipUnlessCI(t, "Caddy was not found")
	}
	cert, key, transport := selfSigned(t)
	outer, inner, folder := freeAddress(t), freeAddress(t), t.TempDir()
	h := host(t, "https://"+outer, "--addr", inner, "--trust-proxy", "127.0.0.1")
	config := filepath.Join(folder, "Caddyfile")
	must(t, os.WriteFile(config, fmt.Appendf(nil, caddyfile, outer, cert, key, inner), 0o600))
	caddy := exec.Command("caddy", "run", "--config", config)
	caddy.Env = append(os.Environ(), "XDG_DATA_HOME="+folder, "XDG_CONFIG_HOME="+folder)
	must(t, caddy.Start())
	t.Cleanup(func() { kill(caddy) })
	probe := h.visitor(transport)
	eventually(t, "Caddy answers", func() bool { return probe.try("GET", "games", nil, new(any)) == nil })
	return h
}

func TestASiteServesHTTPSWithACertificate(t *testing.T) {
	cert, key, transport := selfSigned(t)
	address := freeAddress(t)
	p := host(t, "https://"+address, "--addr", address, "--cert", cert, "--key", key).visitor(transport)
	p.call("POST", "visit", nil, new(any))
	p.call("GET", "library", nil, new(any))
}
