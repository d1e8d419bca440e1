package cluster

import (
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"quarrel/internal/fault"
	"quarrel/internal/leftovers"
)

// Embedded is a NATS server inside the coordinator. It keeps its queue in memory, since the checkpoint is what lasts.
type Embedded struct {
	server *server.Server
	folder string
	// Access is what a worker needs.
	Access Access
}

const startTimeout = 10 * time.Second

// folders names the temporary folders that the server needs in order to start.
const folders = "quarrel-nats-*"

// Listen starts a server. With a secret it is encrypted and needs a token; off loopback it always has one.
// shownHost is the name by which workers reach it.
func Listen(addr *net.TCPAddr, shownHost string, secret Secret) (_ *Embedded, err error) {
	e := &Embedded{}
	options, err := e.options(addr, secret)
	if err != nil {
		return nil, err
	}
	// These are of release 1, or of a coordinator that was killed while it started.
	leftovers.Remove(folders, time.Hour)
	e.folder, err = os.MkdirTemp("", folders)
	if err != nil {
		return nil, fault.Storage.Wrap(err)
	}
	// A queue in memory never uses the folder. It goes at once, so that a kill leaves nothing behind.
	defer os.RemoveAll(e.folder)
	defer func() {
		if err != nil {
			e.Close()
		}
	}()
	options.StoreDir = e.folder
	e.server, err = server.NewServer(options)
	if err != nil {
		return nil, err
	}
	failures := make(fatalLog, 1)
	e.server.SetLogger(failures, false, false)
	e.server.Start()
	select {
	case failure := <-failures:
		return nil, fault.Invalid.Errorf("%s", failure)
	default:
	}
	if !e.server.ReadyForConnections(startTimeout) {
		return nil, errors.New("the embedded server did not start")
	}
	e.Access.URL += net.JoinHostPort(shownHost, strconv.Itoa(e.server.Addr().(*net.TCPAddr).Port))
	return e, nil
}

func (e *Embedded) options(addr *net.TCPAddr, secret Secret) (*server.Options, error) {
	options := &server.Options{Host: "0.0.0.0", Port: addr.Port, JetStream: true, NoSigs: true, MaxConn: maxWorkers}
	if addr.IP != nil {
		options.Host = (&net.IPAddr{IP: addr.IP, Zone: addr.Zone}).String()
	}
	if addr.Port == 0 {
		options.Port = server.RANDOM_PORT
	}
	if secret == "" {
		if addr.IP.IsLoopback() {
			e.Access.URL = "nats://"
			return options, nil
		}
		secret = NewSecret()
	}
	certificate, pin, err := secret.certificate()
	e.Access = Access{URL: "tls://", Token: secret.token(), Pin: pin}
	options.Authorization = e.Access.Token
	options.TLSTimeout = startTimeout.Seconds()
	options.TLSConfig = &tls.Config{Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS13}
	return options, err
}

// Connect makes the coordinator's link, which does not go through the network.
func (e *Embedded) Connect(say func(string)) (*Link, error) {
	link, err := Connect(Access{Token: e.Access.Token}, say, nats.InProcessServer(e.server))
	if err == nil {
		link.storage = jetstream.MemoryStorage
	}
	return link, err
}

// Close stops the server.
func (e *Embedded) Close() {
	if e.server != nil {
		e.server.Shutdown()
		e.server.WaitForShutdown()
	}
	_ = os.RemoveAll(e.folder) // A client may have made it again, with a stream on disk.
}

// fatalLog catches why the server cannot start, which it tells only to its logger.
type fatalLog chan string

func (f fatalLog) Fatalf(format string, values ...any) {
	select {
	case f <- fmt.Sprintf(format, values...):
	default:
	}
}

func (fatalLog) Noticef(string, ...any) {}
func (fatalLog) Warnf(string, ...any)   {}
func (fatalLog) Errorf(string, ...any)  {}
func (fatalLog) Debugf(string, ...any)  {}
func (fatalLog) Tracef(string, ...any)  {}
