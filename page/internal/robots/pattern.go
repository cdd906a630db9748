package robots

import (
	"encoding/hex"
	"fmt"
	"strings"
)

// reserved are the delimiters of RFC 3986, but for "*" and "$", which patterns use.
const reserved = ":/?#[]@!&'()+,;="

var querySeparators = strings.NewReplacer(":", "%3A", "/", "%2F")

// normalPattern is [normalPath] around the wildcards and a closing "$".
func normalPattern(pattern string) string {
	open, anchored := strings.CutSuffix(pattern, "$")
	pieces := strings.Split(open, "*")
	for i, piece := range pieces {
		pieces[i] = normalPath(piece)
	}
	if anchored {
		return strings.Join(pieces, "*") + "$"
	}
	return strings.Join(pieces, "*")
}

// normalPath gives every spelling of a path the same escapes. A delimiter and its escape stay distinct.
func normalPath(path string) string {
	var normal []byte
	for i := 0; i < len(path); i++ {
		c, escaped := path[i], false
		if c == '%' && i+2 < len(path) {
			decoded, err := hex.DecodeString(path[i+1 : i+3])
			if err == nil {
				c, escaped, i = decoded[0], true, i+2
			}
		}
		if isUnreserved(c) || !escaped && strings.IndexByte(reserved, c) >= 0 {
			normal = append(normal, c)
		} else {
			normal = fmt.Appendf(normal, "%%%02X", c)
		}
	}
	return string(normal)
}

func isUnreserved(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || strings.IndexByte("-._~", c) >= 0
}

// escapeQuery lets a URL inside a query match whether or not it was escaped.
func escapeQuery(path string) string {
	at := strings.IndexByte(path, '?')
	if at < 0 {
		return path
	}
	return path[:at] + querySeparators.Replace(path[at:])
}

// matches takes each piece between wildcards as early as it can, so that no pattern makes it backtrack.
func matches(pattern, path string) bool {
	pattern, anchored := strings.CutSuffix(pattern, "$")
	piece, pattern, wild := strings.Cut(pattern, "*")
	path, found := strings.CutPrefix(path, piece)
	for found && wild {
		piece, pattern, wild = strings.Cut(pattern, "*")
		if anchored && !wild {
			return strings.HasSuffix(path, piece)
		}
		_, path, found = strings.Cut(path, piece)
	}
	return found && (!anchored || path == "")
}
