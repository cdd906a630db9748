package chromium

import (
	"context"
	"errors"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

// Auto as [Options.CDP] stands for the browser that the user has open, once they have allowed remote debugging in it.
const Auto = "auto"

// ErrNoOptIn is returned for [Auto] when no running browser allows remote debugging.
var ErrNoOptIn = errors.New("no running Chrome allows remote debugging; in Chrome 144 or later, open " +
	"chrome://inspect/#remote-debugging and turn it on")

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
