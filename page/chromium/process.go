package chromium

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/remote"

	"github.com/dowse/dowse/page/egress"
)

const (
	windowWidth, windowHeight = 1366, 900
	startLimit                = 60 * time.Second
	stopLimit                 = 5 * time.Second

	// nowhere never resolves, so nothing leaves a context that has it as its proxy.
	nowhere = "http://offline.invalid"
	// Chromium lets loopback skip a proxy unless it is told otherwise.
	bypassNothing = "<-loopback>"
)

// ErrNotFound is returned when no Chromium is installed.
var ErrNotFound = errors.New("no Chromium found; install chromium or Google Chrome, or set DOWSE_CHROME to its path")

// Find returns the path of the browser: DOWSE_CHROME, or else the first
// Chromium, Chrome or Edge on PATH or in its usual folder.
func Find() (string, error) {
	if name := os.Getenv("DOWSE_CHROME"); name != "" {
		path, err := exec.LookPath(name)
		if err != nil {
			return "", fmt.Errorf("%w (it is now %q, which is no program)", ErrNotFound, name)
		}
		return path, nil
	}
	names := []string{
		"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge",
	}
	switch runtime.GOOS {
	case "darwin":
		for _, app := range []string{"Chromium", "Google Chrome", "Microsoft Edge"} {
			names = append(names, "/Applications/"+app+".app/Contents/MacOS/"+app)
		}
	case "windows":
		for _, program := range []string{
			`Chromium\Application\chrome.exe`, `Google\Chrome\Application\chrome.exe`,
			`Microsoft\Edge\Application\msedge.exe`,
		} {
			for _, folder := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"} {
				names = append(names, filepath.Join(os.Getenv(folder), program))
			}
		}
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", ErrNotFound
}

// A process is a running Chromium, or a connection to the user's.
type process struct {
	ctx     context.Context // chromedp's; it ends when the browser does
	browser *chromedp.Browser
	guard   *egress.Guard // that of a kept profile
	folder  string        // of the profile
	undo    []func()
	gates   gates

	mu      sync.Mutex
	proxies map[*egress.Guard]*egress.Proxy

	open, served int // tabs, under the pool's lock
}

func start(ctx context.Context, options Options, guard *egress.Guard) (*process, error) {
	p := &process{guard: guard, proxies: map[*egress.Guard]*egress.Proxy{}}
	begin := p.launch
	if options.CDP != "" {
		begin = p.connect
	}
	if err := begin(ctx, options); err != nil {
		p.stop()
		return nil, err
	}
	return p, nil
}

func (p *process) stop() {
	for _, undo := range slices.Backward(p.undo) {
		undo()
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, proxy := range p.proxies {
		_ = proxy.Close()
	}
}

// proxyFor returns the local proxy that puts traffic under a guard.
func (p *process) proxyFor(guard *egress.Guard) (*egress.Proxy, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.proxies[guard] == nil {
		proxy, err := guard.Listen()
		if err != nil {
			return nil, err
		}
		p.proxies[guard] = proxy
	}
	return p.proxies[guard], nil
}

func (p *process) connect(ctx context.Context, options Options) error {
	if options.CDP == Auto {
		return p.connectToEveryday(ctx)
	}
	allocator, cancel := remote.NewAllocator(context.Background(), options.CDP)
	if err := p.allocate(ctx, allocator, cancel); err != nil {
		return fmt.Errorf("connect to the browser at %s: %w; start it with --remote-debugging-port=9222 and a "+
			"--user-data-dir of its own, or use --cdp auto", options.CDP, err)
	}
	return nil
}

func (p *process) launch(ctx context.Context, options Options) (err error) {
	if options.Path == "" {
		options.Path, err = Find()
		if err != nil {
			return err
		}
	}
	folder, release, err := claimProfile(options.Profile)
	if err != nil {
		return err
	}
	p.folder, p.undo = folder, append(p.undo, release)
	// Jobs name the guard's proxy for their own contexts. The default context,
	// where Chromium would call home from, has a network only to keep logins.
	network := nowhere
	if options.Profile != "" {
		proxy, err := p.proxyFor(p.guard)
		if err != nil {
			return err
		}
		network = addressOf(proxy)
	}

	allocator, cancel := chromedp.NewExecAllocator(context.Background(), launchFlags(options, folder, network)...)
	if err := p.allocate(ctx, allocator, cancel); errors.Is(err, chromedp.ErrNoDisplay) {
		return errors.New("a browser window needs a display; set DISPLAY, or run under xvfb-run")
	} else if err != nil {
		return fmt.Errorf("start %s: %w; %s", options.Path, err, startRemedy(err))
	}
	p.undo = append(p.undo, p.quit)
	return nil
}

func startRemedy(err error) string {
	switch said := strings.ToLower(err.Error()); {
	case strings.Contains(said, "sandbox"):
		return "allow unprivileged user namespaces, or install the package chromium-sandbox"
	case strings.Contains(said, "socket path too long"):
		return "set TMPDIR to a shorter path"
	}
	return "reinstall it, or set DOWSE_CHROME to a Chromium that starts"
}

// allocate makes the first call, which owns the browser's life and so cannot
// carry the caller's deadline.
func (p *process) allocate(ctx, allocator context.Context, cancelAllocator func()) error {
	quiet := func(string, ...any) {}
	root, _ := chromedp.NewContext(allocator, chromedp.WithLogf(quiet), chromedp.WithErrorf(quiet))
	p.ctx, p.undo = root, append(p.undo, cancelAllocator)

	ctx, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	defer context.AfterFunc(ctx, cancelAllocator)()
	if _, err := chromedp.Targets(root); err != nil {
		return errors.Join(ctx.Err(), err)
	}
	p.browser = chromedp.FromContext(root).Browser
	return nil
}

// quit lets Chromium write out its cookies and end its own children.
func (p *process) quit() {
	ctx, cancel := context.WithTimeout(p.ctx, stopLimit)
	defer cancel()
	done := make(chan struct{})
	go func() {
		_ = chromedp.Cancel(ctx) // the process is killed next in any case
		close(done)
	}()
	select {
	case <-done:
	case <-ctx.Done():
	}
}

// The features that call home, and parts of the window that cost a process each.
const unwantedFeatures = "Translate,OptimizationHints,OptimizationGuideModelDownloading,MediaRouter," +
	"DialMediaRouteProvider,AutofillServerCommunication,CertificateTransparencyComponentUpdater," +
	"NetworkTimeServiceQuerying,InterestFeedContentSuggestions,PrivacySandboxSettings4,PasswordLeakDetection," +
	"PreconnectToSearch,AimEnabled,AimServerEligibilityEnabled,LensOverlay,HttpsUpgrades,WebUIOmniboxPopup," +
	"WebUIOmniboxAimPopup,WebUIReloadButton,InitialWebUI,PreloadTopChromeWebUI,PaintHolding,BackForwardCache," +
	"SpareRendererForSitePerProcess"

func launchFlags(options Options, folder, proxy string) []chromedp.ExecAllocatorOption {
	flags := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(options.Path),
		chromedp.UserDataDir(folder),
		chromedp.Env("CHROME_CONFIG_HOME="+folder),
		chromedp.WindowSize(windowWidth, windowHeight),
		chromedp.ProxyServer(proxy),
		// What no flag turns off is sent to an address that goes nowhere.
		chromedp.Flag("proxy-bypass-list", bypassNothing+";"+nowhere),
		chromedp.Flag("gaia-url", nowhere),
		chromedp.Flag("gcm-checkin-url", nowhere),
		chromedp.Flag("component-updater", "url-source="+nowhere),
		chromedp.Flag("host-resolver-rules", "MAP "+proxyHost+" 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("webrtc-ip-handling-policy", "disable_non_proxied_udp"),
		chromedp.Flag("disable-features", unwantedFeatures),
		chromedp.Flag("allow-pre-commit-input", true), // or a page that is not painted yet drops its clicks
		chromedp.Flag("enable-features", "NetworkServiceInProcess2"),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	)
	for name := range strings.FieldsSeq("disable-quic disable-component-update disable-domain-reliability " +
		"no-pings deny-permission-prompts disable-component-extensions-with-background-pages " +
		"disable-field-trial-config disable-search-engine-choice-screen no-startup-window") {
		flags = append(flags, chromedp.Flag(name, true))
	}
	if options.UserAgent != "" {
		flags = append(flags, chromedp.UserAgent(options.UserAgent))
	}
	if options.Headed {
		return append(flags, chromedp.VisibleWindow, chromedp.Flag("start-maximized", false))
	}
	return append(flags, chromedp.Flag("disable-gpu", true))
}

// lost reports whether the browser has died, and if so waits until the pool can see that.
func (p *process) lost() bool {
	select {
	case <-p.browser.LostConnection:
		<-p.ctx.Done()
		return true
	default:
		return p.ctx.Err() != nil
	}
}
