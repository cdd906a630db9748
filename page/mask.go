package page

import (
	"net/url"
	"strings"
	"unicode"

	"github.com/dowse/dowse/internal/pattern"
)

// Mask stands for a secret.
const Mask = "xxxxx"

// mostNested bounds the search for addresses within addresses, which a page can supply.
const mostNested = 8

var (
	credentials = pattern.Lazy(`(://)[^\s/?#"]*@`)
	// A value ends before the punctuation of a sentence that quotes its address.
	parameter  = pattern.Lazy(`([?&;#])([^\s?&;#="]+)=((?:[^\s&#"<>]*[^\s&#"<>:;,)'])?)`)
	secretName = pattern.Lazy(`^(key|sig|sid|pass|pw|auth|otp|hmac|session)$|` +
		`(token|secret|password|passwd|pwd|passcode|signature|credentials?|authorization|jwt|sessionid|sessid)$|` +
		`(api|app|access|auth|client|consumer|license|private|secret|session|subscription|user)key$`)
)

// IsSecretName reports whether a parameter or a field of that name usually holds a secret.
func IsSecretName(name string) bool {
	return secretName().MatchString(strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name))
}

// Masked returns an address, or a text that quotes some, as alerts and listings
// show it: with no user and password, and with [Mask] for the usual tokens.
// Addresses that differ may be masked alike, so a key comes from [Shown] instead.
func Masked(text string) string { return masked(text, mostNested) }

func masked(text string, depth int) string {
	if depth == 0 || !strings.ContainsAny(text, "@=") {
		return text
	}
	return parameter().ReplaceAllStringFunc(credentials().ReplaceAllString(text, "$1"), func(pair string) string {
		name, value, _ := strings.Cut(pair, "=")
		if value == "" || strings.HasPrefix(value, "{{") { // a template's slot holds nothing
			return pair
		} else if IsSecretName(unescaped(name)) {
			return name + "=" + Mask
		}
		// A value may be an address with a token of its own, as it is or escaped.
		value = masked(value, depth-1)
		if inner := unescaped(value); inner != value && masked(inner, depth-1) != inner {
			value = Mask
		}
		return name + "=" + value
	})
}

func unescaped(text string) string {
	plain, err := url.PathUnescape(text)
	if err != nil {
		return text
	}
	return plain
}
