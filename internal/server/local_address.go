package server

import (
	"net"
	"net/netip"
	"slices"
)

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
