// Package pattern compiles regular expressions on first use, so that a process starts no slower for them.
package pattern

import (
	"regexp"
	"sync"
)

// Lazy returns a function that gives the compiled expression, which must be valid.
func Lazy(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
