package cluster

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/url"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/time/rate"

	"quarrel/internal/fault"
)

// Access is how to reach a NATS server, and to prove who is who. All but the URL are optional.
type Access struct {
	URL   string // or several, with commas
	Token string
	// Pin is the fingerprint of an embedded server's key, which takes the place of a certificate authority.
	Pin string
	// Files, named as by NATS's own tools.
	Creds, NKey, TLSCA, TLSCert, TLSKey string
}

// Link is a connection to a server, which comes back by itself after a break.
type Link struct {
	conn    *nats.Conn
	js      jetstream.JetStream
	storage jetstream.StorageType
	// say tells the user of something that happened.
	say func(string)
	// broken ends, with the cause, once the server will not take this link back.
	broken context.Context
	// complaints keeps a server that fails again and again from filling the screen.
	complaints rate.Sometimes
}

// ErrUnreachable marks a failure to connect that may pass by itself.
var ErrUnreachable = fault.Busy.Errorf("no NATS server answers")

// pingInterval is how soon a server that has gone silent is left for another, after three such intervals.
const pingInterval = 5 * time.Second

// Connect makes a link, and says when it breaks and comes back.
func Connect(access Access, say func(string), more ...nats.Option) (*Link, error) {
	broken, giveUp := context.WithCancelCause(context.Background())
	options, err := access.options(giveUp)
	if err != nil {
		return nil, fault.Invalid.Wrap(err)
	}
	options = append(options,
		nats.Name("quarrel"),
		nats.MaxReconnects(-1),
		nats.ReconnectWait(2*retryPause),
		nats.ReconnectJitter(retryPause, retryPause),
		nats.PingInterval(pingInterval),
		nats.NoCallbacksAfterClientClose(),
		// What was held back during a break would arrive stale. All that matters is tried again.
		nats.ReconnectBufSize(-1),
		nats.DisconnectErrHandler(func(*nats.Conn, error) { say("The server is gone. Waiting for it to come back.") }),
		nats.ReconnectHandler(func(*nats.Conn) { say("Connected again.") }),
		nats.ClosedHandler(func(conn *nats.Conn) { giveUp(access.explain(conn.LastError())) }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
			// The server only reports these, and the answers that the link waits for would then never come.
			switch {
			case errors.Is(err, nats.ErrPermissionViolation):
				giveUp(fault.Forbidden.Wrap(err))
			case errors.Is(err, nats.ErrMaxSubscriptionsExceeded):
				giveUp(fault.Forbidden.Errorf("the server's max_subscriptions is too low: %w", err))
			}
		}),
	)
	conn, err := nats.Connect(access.URL, append(options, more...)...)
	if err != nil {
		return nil, access.explain(err)
	}
	js, err := jetstream.New(conn, jetstream.WithDefaultTimeout(requestTimeout))
	if err != nil {
		conn.Close()
		return nil, err
	}
	return &Link{conn: conn, js: js, say: say, broken: broken, complaints: rate.Sometimes{Interval: time.Minute}}, nil
}

// Close ends the link.
func (l *Link) Close() { l.conn.Close() }

// warnOfRetry tells of a failure that is tried again. A break has been told of already.
func (l *Link) warnOfRetry(err error) {
	if l.conn.IsConnected() {
		l.warn(fmt.Sprintf("The server's queue does not answer (%v). Trying again.", err))
	}
}

// warn tells of trouble that may last, once a minute.
func (l *Link) warn(text string) { l.complaints.Do(func() { l.say(text) }) }

// bind returns a context that also ends when the link is broken for good.
func (l *Link) bind(ctx context.Context) (context.Context, context.CancelCauseFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	stop := context.AfterFunc(l.broken, func() { cancel(context.Cause(l.broken)) })
	return ctx, func(cause error) {
		stop()
		cancel(cause)
	}
}

func (a Access) options(giveUp func(error)) (options []nats.Option, err error) {
	if a.Token != "" {
		options = append(options, nats.Token(a.Token))
	}
	if a.Pin != "" {
		options = append(options, nats.Secure(pinned(a.Pin, giveUp)))
	}
	if a.Creds != "" {
		options = append(options, nats.UserCredentials(a.Creds))
	}
	if a.TLSCA != "" {
		options = append(options, nats.RootCAs(a.TLSCA))
	}
	if a.TLSCert != "" || a.TLSKey != "" {
		options = append(options, nats.ClientCert(a.TLSCert, a.TLSKey))
	}
	if a.NKey != "" {
		option, err := nats.NkeyOptionFromSeed(a.NKey)
		return append(options, option), err
	}
	return options, nil
}

// explain words a failure to connect. It leaves out a password in the URL.
func (a Access) explain(err error) error {
	where := a.URL[strings.LastIndex(a.URL, "@")+1:]
	_, badURL := errors.AsType[*url.Error](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case untrusted:
		return fault.Forbidden.Errorf("the certificate of the server at %s is not trusted: "+
			"give the --pin that its run printed, or --tlsca (%w)", where, err)
	case badURL:
		return fault.Invalid.Errorf("%s is not a server's address, such as nats://192.168.1.5:4222", where)
	case errors.Is(err, errWrongPin):
		return errWrongPin
	case errors.Is(err, nats.ErrAuthorization):
		return fault.Forbidden.Errorf("the server at %s refused the token or credentials", where)
	case errors.Is(err, nats.ErrNoServers) || mayDialLater(err):
		return fmt.Errorf("%w at %s", ErrUnreachable, where)
	}
	return fault.Invalid.Errorf("the server at %s: %w", where, err)
}

// mayDialLater reports whether a connection failed for a reason that may pass. A host that does not exist is none.
func mayDialLater(err error) bool {
	if lookup, ok := errors.AsType[*net.DNSError](err); ok && lookup.IsNotFound {
		return false
	}
	failure, ok := errors.AsType[*net.OpError](err)
	return ok && failure.Op == "dial"
}
