package crawl

import (
	"encoding/binary"
	"hash/fnv"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/pager"
	"github.com/dowse/dowse/internal/pattern"
	"github.com/dowse/dowse/page/load"
	"github.com/dowse/dowse/types"
)

// A hashSet stands for a set of texts. Among a million, two share a hash in one crawl of thirty million.
type hashSet map[[8]byte]struct{}

// packed takes half the room of a number in a map, where that is padded.
func packed(hash uint64) (key [8]byte) {
	binary.LittleEndian.PutUint64(key[:], hash)
	return key
}

// hashOf is the same in every process, since journals hold it.
func hashOf(texts ...string) uint64 {
	hash := fnv.New64a()
	for _, text := range texts {
		_, _ = hash.Write(append([]byte(text), 0)) // writing to a hash never fails
	}
	return hash.Sum64()
}

func (s hashSet) has(hash uint64) bool {
	_, found := s[packed(hash)]
	return found
}

// add reports whether the hash is new.
func (s hashSet) add(hash uint64) bool {
	before := len(s)
	s[packed(hash)] = struct{}{}
	return len(s) > before
}

var indexPages = []string{"index.html", "index.htm", "index.php", "default.aspx"}

// keyOf is equal for the spellings of one address: with or without its scheme, "www.", a final
// slash or "index.html", a fragment and tracking parameters, and with its parameters in any order.
func keyOf(address string) string {
	if !load.IsURL(address) {
		return address
	}
	u, err := url.Parse(types.Untracked(address))
	if err != nil {
		return address
	}
	u.Host = hostName(u)
	u.Path, _, _ = strings.Cut(u.Path, ";jsessionid=")
	if folder, file := path.Split(u.Path); slices.Contains(indexPages, file) {
		u.Path = folder
	}
	return pager.Key(u)
}

// hostName is equal for the hosts that a crawl takes for one site.
func hostName(u *url.URL) string {
	host := strings.TrimPrefix(strings.ToLower(u.Host), "www.")
	return strings.TrimSuffix(strings.TrimSuffix(host, ":80"), ":443")
}

// tidied returns a link on the page at from as a crawl asks for it.
func tidied(from, link *url.URL) *url.URL {
	u := *link
	u.User = nil
	if isRoute := strings.IndexAny(u.Fragment, "/!") == 0; !isRoute {
		u.Fragment, u.RawFragment = "", ""
	}
	if from.Scheme == "https" && u.Port() == "" && hostName(from) == hostName(&u) {
		u.Scheme = from.Scheme
	}
	return &u
}

var (
	download = pattern.Lazy(`(?i)\.(pdf|epub|docx?|xlsx?|pptx?|od[tsp]|csv|txt|xml|rss|atom|ics|css|` +
		`zip|tar|t?gz|bz2|xz|7z|rar|exe|msi|dmg|deb|rpm|apk|iso|jar|whl|` +
		`png|jpe?g|gif|webp|avif|svg|ico|bmp|tiff?|mp[34]|mov|avi|webm|ogg|wav|flac|woff2?|ttf)$`)
	// copyForm knows the address of a page's copy for printers or phones.
	copyForm = pattern.Lazy(`(?i)[/?&=](print(able)?|amp)($|[/=&?.])`)
	signOut  = pattern.Lazy(`(?i)[/=](log|sign)[-_]?(out|off)(\.(php|aspx?|jsp|do))?/?($|[?&])`)
)

// reasonNotToAsk is "" but for a download, and for a link that may end the user's session.
func reasonNotToAsk(u *url.URL) Reason {
	switch {
	case download().MatchString(path.Ext(u.Path)):
		return NoPage
	case signOut().MatchString(u.RequestURI()):
		return SignOut
	}
	return ""
}

// logins hold the user and password of each origin that a plan names with them, so that no journal or result does.
type logins map[string]*url.Userinfo

func loginsOf(addresses []string) logins {
	l := logins{}
	for _, address := range addresses {
		if u := withLogin(address); u != nil {
			l[u.Scheme+"://"+u.Host] = u.User
		}
	}
	return l
}

// withLogin returns nil unless address is a URL with a user.
func withLogin(address string) *url.URL {
	if !strings.Contains(address, "@") {
		return nil
	}
	if u, err := url.Parse(address); err == nil && u.User != nil {
		return u
	}
	return nil
}

func withoutLogin(address string) string {
	u := withLogin(address)
	if u == nil {
		return address
	}
	u.User = nil
	return u.String()
}

func (l logins) added(address string) string {
	if len(l) == 0 {
		return address
	}
	u, err := url.Parse(address)
	if err != nil || l[u.Scheme+"://"+u.Host] == nil {
		return address
	}
	u.User = l[u.Scheme+"://"+u.Host]
	return u.String()
}
