package chromium

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/chromedp/chromedp/remote"
)

// Auto as [Options.CDP] stands for the browser that the user has open, once they have allowed remote debugging in it.
const Auto = "auto"

// ErrNoOptIn is returned for [Auto] when no running browser allows remote debugging.
var ErrNoOptIn = errors.New("no running Chrome allows remote debugging; in Chrome 144 or later, open " +
	"chrome://inspect/#remote-debugging and turn it on")

// ErrNotAllowed is returned for [Auto] when the user has not answered the browser's question with Allow.
var ErrNotAllowed = errors.New("your browser has not allowed the connection")

// refusalLife is how long a refusal also answers for later pages, so that a run over many asks only once.
const refusalLife = 5 * time.Second

// connectToEveryday waits while the browser asks its user whether to allow the connection.
func (p *process) connectToEveryday(ctx context.Context) error {
	address, err := everydayAddress(ctx)
	if err != nil {
		return err
	}
	allocator, cancel := remote.NewAllocator(context.Background(), address, remote.NoModifyURL,
		remote.WithDialTimeout(0))
	const remedy = "try again, and choose Allow when it asks about remote debugging"
	switch err := p.allocate(ctx, allocator, cancel); {
	case err == nil || ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("%w, since nobody answered it within a minute; %s", ErrNotAllowed, remedy)
	case strings.Contains(err.Error(), "403 Forbidden"): // chromedp has no type for it
		return fmt.Errorf("%w; %s", ErrNotAllowed, remedy)
	default:
		return fmt.Errorf("connect to your browser: %w; restart it", err)
	}
}

// awaitConsent connects to the user's browser, so that their time to answer is not taken from a page's.
func (b *Browser) awaitConsent(ctx context.Context) error {
	if b.options.CDP != Auto {
		return nil
	}
	p, err := b.acquire(ctx, nil)
	if err == nil {
		b.release(p)
	}
	return err
}

// everydayAddress finds the user's browser by the file in which it notes its debugging port and path. A browser
// that was opted in answers no HTTP request, so the file is the only way to learn the path.
func everydayAddress(ctx context.Context) (string, error) {
	for _, folder := range everydayFolders() {
		data, err := os.ReadFile(filepath.Join(folder, "DevToolsActivePort"))
		lines := strings.Fields(string(data))
		if err != nil || len(lines) != 2 || !strings.HasPrefix(lines[1], "/devtools/browser") {
			continue
		}
		// The file outlasts a browser that has been killed.
		address := net.JoinHostPort("127.0.0.1", lines[0])
		if connection, err := (&net.Dialer{Timeout: time.Second}).DialContext(ctx, "tcp", address); err == nil {
			_ = connection.Close()
			return "ws://" + address + lines[1], nil
		}
	}
	return "", ErrNoOptIn
}

// everydayFolders returns the usual folders of the users' data, Chrome's first.
func everydayFolders() (folders []string) {
	base, _ := os.UserConfigDir() // without one, no file is found
	names := "google-chrome,google-chrome-beta,google-chrome-unstable,chromium,microsoft-edge," +
		"BraveSoftware/Brave-Browser"
	switch runtime.GOOS {
	case "darwin":
		names = "Google/Chrome,Google/Chrome Beta,Google/Chrome Canary,Chromium,Microsoft Edge," +
			"BraveSoftware/Brave-Browser"
	case "windows":
		base = os.Getenv("LocalAppData")
		names = "Google/Chrome/User Data,Google/Chrome Beta/User Data,Chromium/User Data,Microsoft/Edge/User Data," +
			"BraveSoftware/Brave-Browser/User Data"
	}
	for name := range strings.SplitSeq(names, ",") {
		if base != "" {
			folders = append(folders, filepath.Join(base, name))
		}
	}
	return folders
}
