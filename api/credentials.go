package api

import (
	"context"

	"github.com/dowse/dowse/page/fetch"
)

// Credentials go to the site of a request's URL, for that request alone.
type Credentials struct {
	Headers map[string]string `json:"headers,omitempty"`
	Cookies map[string]string `json:"cookies,omitempty"`
}

func (c Credentials) given() bool { return len(c.Headers)+len(c.Cookies) > 0 }

func (c Credentials) check() error {
	if err := fetch.CheckCredentials(c.Headers, c.Cookies); err != nil {
		return Invalid("%w", err)
	}
	return nil
}

// attach returns the context in which to load address.
func (c Credentials) attach(ctx context.Context, address string) context.Context {
	return fetch.Attach(ctx, address, c.Headers, c.Cookies)
}
