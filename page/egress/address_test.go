package egress

import (
	"net/netip"
	"strings"
	"testing"
)

func TestClassifySeesThroughEveryFormOfAnAddress(t *testing.T) {
	for want, addresses := range map[class]string{
		public: "203.0.113.7 172.32.0.1 2001:db8::1 ::ffff:203.0.113.7 64:ff9b::cb00:7107",
		private: "127.0.0.1 127.9.9.9 ::1 10.1.2.3 172.16.0.1 192.168.1.1 100.64.0.1 fd12::1 ::ffff:127.0.0.1 " +
			"64:ff9b::a00:1 2002:a00:1::",
		reserved: "0.0.0.0 :: 169.254.1.1 ::ffff:169.254.1.1 fe80::1%eth0 fd00:ec2::1 192.0.0.1 224.0.0.1 " +
			"255.255.255.255 ::10.0.0.1",
	} {
		for address := range strings.FieldsSeq(addresses) {
			if got := classify(netip.MustParseAddr(address)); got != want {
				t.Errorf("classify(%s) = %d, want %d", address, got, want)
			}
		}
	}
}
