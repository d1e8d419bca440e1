package server

import (
	"cmp"
	"context"
	"net"
	"net/http"
	"net/netip"
	"strconv"
	"sync"

	"golang.org/x/net/netutil"

	"quarrel/internal/fault"
	"quarrel/internal/store"
)

const (
	guestPort           = "7828"
	guestPortSetting    = "guest port"
	maxGuestConnections = 1000
)

// GuestListener is the guests' listener. It stays shut until the user invites someone.
type GuestListener struct {
	// Addr is where to listen. If it is empty, that is this machine's address on the local network.
	Addr string
	// Until ends the listener along with the host's, so that neither waits for the other to stop.
	Until   context.Context
	Store   *store.Store
	Handler func(listenHost string) http.Handler
	Opened  func(url string)

	mu      sync.Mutex
	url     string
	stop    context.CancelFunc
	serving sync.WaitGroup
}

// GuestAddress is where guests find the program.
type GuestAddress struct {
	URL string `json:"url"`
}

func (h Host) admitGuests(r *http.Request) (any, error) { return h.Guests.Open(r.Context()) }

// Open starts to listen, unless it already does.
func (l *GuestListener) Open(ctx context.Context) (GuestAddress, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.url != "" {
		return GuestAddress{URL: l.url}, nil
	}
	host, port, shown, err := l.place()
	if err != nil {
		return GuestAddress{}, err
	}
	listener, err := l.listen(ctx, host, port)
	if err != nil {
		return GuestAddress{}, fault.Invalid.Errorf("guests cannot be let in: %w", err)
	}
	port = strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	_ = l.Store.SetSetting(ctx, guestPortSetting, port) // Without it, only a later run's port may differ.
	open, stop := context.WithCancel(l.Until)
	l.stop = stop
	limited := netutil.LimitListener(listener, maxGuestConnections)
	l.serving.Go(func() { _ = Serve(open, limited, l.Handler(host)) })
	l.url = "http://" + net.JoinHostPort(shown, port) + "/"
	l.Opened(l.url)
	return GuestAddress{URL: l.url}, nil
}

// OpenIfExpected opens the listener if some game's guest may be trying to reach it.
func (l *GuestListener) OpenIfExpected(ctx context.Context) error {
	expected, err := l.Store.ExpectsGuests(ctx)
	if expected {
		_, err = l.Open(ctx)
	}
	return err
}

// place returns where to listen, and the host that a link must name for it.
func (l *GuestListener) place() (host, port, shown string, err error) {
	host, port, err = net.SplitHostPort(cmp.Or(l.Addr, ":0"))
	if err != nil {
		return "", "", "", fault.Invalid.Wrap(err)
	}
	if address, _ := netip.ParseAddr(host); host != "" && !address.IsUnspecified() {
		return host, port, host, nil
	}
	local, found := LocalAddress()
	if !found {
		const advice = "join one, or name an address with --guest-addr"
		return "", "", "", fault.Invalid.Errorf("this computer is on no local network: %s", advice)
	}
	return cmp.Or(host, local.String()), port, local.String(), nil
}

// listen prefers the port of the last run, so that invitations outlive a restart.
func (l *GuestListener) listen(ctx context.Context, host, port string) (listener net.Listener, err error) {
	ports := []string{port}
	last, _ := l.Store.Setting(ctx, guestPortSetting)
	if port == "0" && (last != "" || l.Addr == "") {
		ports = []string{cmp.Or(last, guestPort), port}
	}
	for _, port := range ports {
		listener, err = net.Listen("tcp", net.JoinHostPort(host, port))
		if err == nil {
			break
		}
	}
	return listener, err
}

// Close stops listening.
func (l *GuestListener) Close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.stop != nil {
		l.stop()
		l.serving.Wait()
	}
}
