package fetch

import (
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/http/httpguts"

	"github.com/dowse/dowse/internal/plain"
)

// ParseCookies reads a Netscape cookie file, as curl and browser extensions
// write it. A cookie's Domain starts with a dot if subdomains get it too.
func ParseCookies(file []byte) ([]*http.Cookie, error) {
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(plain.Decode(file)))
	var cookies []*http.Cookie
	for i, line := range strings.Split(text, "\n") {
		line, httpOnly := strings.CutPrefix(strings.TrimSpace(line), "#HttpOnly_")
		if line == "" || line[0] == '#' {
			continue
		}
		cookie, err := parseCookie(line)
		if err != nil {
			// The line is left out because it holds a secret.
			return nil, fmt.Errorf("line %d %w; export the cookies in Netscape format (cookies.txt)", i+1, err)
		}
		cookie.HttpOnly = httpOnly
		cookies = append(cookies, cookie)
	}
	if len(cookies) == 0 {
		return nil, errors.New("it holds no cookies; export them in Netscape format (cookies.txt)")
	}
	return cookies, nil
}

func parseCookie(line string) (*http.Cookie, error) {
	fields := strings.Split(line, "\t")
	if len(fields) == 1 { // an editor turned the tabs into spaces
		fields = strings.Fields(line)
	} else if len(fields) > 7 {
		return nil, errors.New("has a tab too many")
	}
	for i, field := range fields {
		fields[i] = strings.TrimSpace(field)
	}
	if len(fields) < 6 {
		return nil, errors.New("does not have the fields domain, subdomains, path, secure, expiry, name and value")
	}
	subdomains, subdomainsErr := strconv.ParseBool(fields[1])
	secure, secureErr := strconv.ParseBool(fields[3])
	expiry, expiryErr := strconv.ParseFloat(fields[4], 64)
	if subdomainsErr != nil || secureErr != nil || expiryErr != nil && fields[4] != "" {
		return nil, errors.New("needs TRUE or FALSE in its second and fourth fields, and seconds in its fifth")
	}
	cookie := &http.Cookie{
		Domain: strings.ToLower(strings.TrimPrefix(fields[0], ".")), Path: fields[2], Secure: secure,
		Name: fields[5], Value: strings.Join(fields[6:], " "),
	}
	if !httpguts.ValidHeaderFieldValue(cookie.Name + cookie.Value) {
		return nil, errors.New("holds a control character")
	}
	if subdomains {
		cookie.Domain = "." + cookie.Domain
	}
	if expiry > 0 {
		const year9999 = 253402300799
		cookie.Expires = time.Unix(int64(min(expiry, year9999)), 0)
	}
	return cookie, nil
}
