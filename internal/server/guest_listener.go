package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strconv"
	"sync"

	"golang.org/x/net/netutil"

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
	// Until ends the listener along with the host's, so that the two take their leave side by side.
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

func (h Host) openDoor(*http.Request) (any, error) { return h.Guests.Open() }

// Open starts to listen, unless it already does.
func (d *GuestListener) Open() (GuestAddress, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.url != "" {
		return GuestAddress{URL: d.url}, nil
	}
	host, port, shown, err := d.place()
	if err != nil {
		return GuestAddress{}, err
	}
	listener, err := d.listen(host, port)
	if err != nil {
		return GuestAddress{}, fmt.Errorf("guests cannot be let in: %w", err)
	}
	port = strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	_ = d.Store.SetSetting(guestPortSetting, port) // Without it, only a later run's port may differ.
	var ctx context.Context
	ctx, d.stop = context.WithCancel(d.Until)
	d.serving.Go(func() { _ = Serve(ctx, netutil.LimitListener(listener, maxGuestConnections), d.Handler(host)) })
	d.url = "http://" + net.JoinHostPort(shown, port) + "/"
	d.Opened(d.url)
	return GuestAddress{URL: d.url}, nil
}

// place returns where to listen, and the host that a link must name for it.
func (d *GuestListener) place() (host, port, shown string, err error) {
	if port = "0"; d.Addr != "" {
		if host, port, err = net.SplitHostPort(d.Addr); err != nil {
			return "", "", "", err
		}
	}
	if address, _ := netip.ParseAddr(host); host != "" && !address.IsUnspecified() {
		return host, port, host, nil
	}
	local, found := LocalAddress()
	if !found {
		return "", "", "", errors.New("this computer is on no local network: join one, or name an address with --guest-addr")
	}
	return cmp.Or(host, local.String()), port, local.String(), nil
}

// listen prefers the port of the last run, so that invitations outlive a restart.
func (d *GuestListener) listen(host, port string) (listener net.Listener, err error) {
	ports := []string{port}
	if last, _ := d.Store.Setting(guestPortSetting); port == "0" && (last != "" || d.Addr == "") {
		ports = []string{cmp.Or(last, guestPort), port}
	}
	for _, port := range ports {
		if listener, err = net.Listen("tcp", net.JoinHostPort(host, port)); err == nil {
			break
		}
	}
	return listener, err
}

// Close stops listening.
func (d *GuestListener) Close() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.stop != nil {
		d.stop()
		d.serving.Wait()
	}
}

// LocalAddress is where the local network most likely reaches this machine.
func LocalAddress() (netip.Addr, bool) { return likeliestLocal(ownAddresses()) }

func ownAddresses() (addresses []netip.Addr) {
	interfaces, _ := net.Interfaces() // Without any, there is no local network.
	for _, each := range interfaces {
		networks, _ := each.Addrs()
		for _, network := range networks {
			if prefix, err := netip.ParsePrefix(network.String()); err == nil && each.Flags&net.FlagRunning != 0 {
				addresses = append(addresses, prefix.Addr())
			}
		}
	}
	return addresses
}

// likeliestLocal picks a private address, and so never one that the internet reaches. Homes use the first of these
// ranges, and containers and virtual machines the last.
func likeliestLocal(addresses []netip.Addr) (netip.Addr, bool) {
	for _, network := range []string{"192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12"} {
		if i := slices.IndexFunc(addresses, netip.MustParsePrefix(network).Contains); i >= 0 {
			return addresses[i], true
		}
	}
	return netip.Addr{}, false
}
