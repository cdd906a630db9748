package egress

import (
	"net/netip"
	"sync"
)

type class int

const (
	public   class = iota
	private        // what AllowPrivate opens
	reserved       // what it does not
)

type block struct {
	prefix netip.Prefix
	class  class
}

// specialBlocks are those that netip has no test for; the first match counts.
var specialBlocks = sync.OnceValue(func() []block {
	of := func(prefix string, c class) block { return block{netip.MustParsePrefix(prefix), c} }
	return []block{
		of("100.100.100.200/32", reserved), // Alibaba metadata
		of("168.63.129.16/32", reserved),   // Azure platform
		of("fd00:ec2::/32", reserved),      // AWS metadata
		of("fd20:ce::254/128", reserved),   // Google metadata
		of("0.0.0.0/8", reserved),
		of("192.0.0.0/24", reserved),
		of("240.0.0.0/4", reserved),
		of("::/96", reserved),     // IPv4-compatible
		of("2001::/32", reserved), // Teredo
		of("64:ff9b:1::/48", reserved),
		of("100.64.0.0/10", private), // carrier NAT and overlay networks
		of("198.18.0.0/15", private),
		of("fec0::/10", private),
	}
})

func classify(address netip.Addr) class {
	address = embedded(address.WithZone("").Unmap())
	if address.IsLoopback() {
		return private
	}
	for _, b := range specialBlocks() {
		if b.prefix.Contains(address) {
			return b.class
		}
	}
	switch {
	case address.IsPrivate():
		return private
	case address.IsGlobalUnicast():
		return public
	}
	return reserved
}

// embedded returns the IPv4 address that a NAT64 or 6to4 address leads to.
func embedded(address netip.Addr) netip.Addr {
	switch b := address.As16(); {
	case [12]byte(b[:12]) == [12]byte{0, 0x64, 0xff, 0x9b}:
		return netip.AddrFrom4([4]byte(b[12:]))
	case b[0] == 0x20 && b[1] == 0x02:
		return netip.AddrFrom4([4]byte(b[2:6]))
	}
	return address
}
