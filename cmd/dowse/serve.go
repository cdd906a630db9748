package main

import (
	"context"
	"crypto/tls"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"
	"golang.org/x/term"

	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/api/rest"
)

func init() { commands = append(commands, newServeCommand, newTokenCommand) }

// mounts make further handlers that serve puts behind its token, by path. ctx
// ends when serve is told to stop, and release is called before the browser closes.
var mounts = map[string]mount{}

type mount func(ctx context.Context, service *api.Service, f *serveFlags) (handler http.Handler, release func())

type serveFlags struct {
	serviceFlags
	listen, logFormat string
	tlsCert, tlsKey   string
	names             []string
	verbose, mcpYes   bool
}

func newServeCommand() *cobra.Command {
	var f serveFlags
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the watches, the HTTP API and the web page",
		Example: `  dowse serve
  curl -H "Authorization: Bearer $(dowse token)" http://127.0.0.1:8080/v1/markdown -d '{"url": "https://example.com"}'
  DOWSE_API_TOKEN=... dowse serve --listen :8080 --nats nats://nats.example.com:4222 --log-format json`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd.Context()) },
	}
	f.add(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.listen, "listen", "127.0.0.1:8080",
		"the `address` to answer on; :8080 is open to other machines")
	flags.StringSliceVar(&f.names, "server-name", nil, "answer to this host `name` too, as behind a proxy (repeatable)")
	flags.StringVar(&f.tlsCert, "tls-cert", "", "speak HTTPS, with the certificate chain in this PEM `file`")
	flags.StringVar(&f.tlsKey, "tls-key", "", "the PEM `file` with the private key of --tls-cert")
	flags.StringVar(&f.logFormat, "log-format", "text", "write the log as text or json")
	flags.BoolVar(&f.mcpYes, "mcp-yes", false,
		"let an assistant at /mcp confirm steps that cannot be taken back, without asking you")
	flags.BoolVarP(&f.verbose, "verbose", "v", false, "log the GET requests that succeed too")
	return cmd
}

func (f *serveFlags) run(ctx context.Context) error {
	log, err := f.logger()
	if err != nil {
		return err
	}
	if _, _, err := net.SplitHostPort(f.listen); err != nil {
		return misused("--listen %q is no address; write it like 127.0.0.1:8080", f.listen)
	}
	tlsConfig, err := f.tlsConfig()
	if err != nil {
		return err
	}
	service, err := f.open(ctx, log)
	if err != nil {
		return err
	}
	defer service.close()
	config := rest.Config{Hosts: f.names, Mounts: map[string]http.Handler{}, Log: log}
	config.Token, err = apiToken()
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", f.listen)
	if err != nil {
		return fmt.Errorf("%w; stop what uses that address, or choose another with --listen", err)
	}
	if tlsConfig != nil {
		listener = tls.NewListener(listener, tlsConfig)
	}
	f.announce(log, listener.Addr().(*net.TCPAddr), &config)

	group, ctx := errgroup.WithContext(ctx)
	for path, mount := range mounts {
		handler, release := mount(ctx, service.Service, f)
		defer release()
		config.Mounts[path] = handler
	}
	group.Go(func() error { return rest.New(service.Service, config).Serve(ctx, listener) })
	group.Go(func() error { return service.work(ctx) })
	defer log.Info("stopped")
	return group.Wait()
}

func (f *serveFlags) logger() (*slog.Logger, error) {
	options := &slog.HandlerOptions{}
	if f.verbose {
		options.Level = slog.LevelDebug
	}
	switch f.logFormat {
	case "text":
		return slog.New(slog.NewTextHandler(os.Stderr, options)), nil
	case "json":
		return slog.New(slog.NewJSONHandler(os.Stderr, options)), nil
	}
	return nil, misused("--log-format takes text or json")
}

// tlsConfig returns nil for plain HTTP.
func (f *serveFlags) tlsConfig() (*tls.Config, error) {
	if f.tlsCert == "" && f.tlsKey == "" {
		return nil, nil
	}
	if f.tlsCert == "" || f.tlsKey == "" {
		return nil, misused("--tls-cert and --tls-key go together; give both")
	}
	certificate, err := tls.LoadX509KeyPair(f.tlsCert, f.tlsKey)
	if err != nil {
		return nil, misused("%w; --tls-cert takes a PEM certificate, and --tls-key its private key", err)
	}
	return &tls.Config{Certificates: []tls.Certificate{certificate}}, nil
}

// urlOf returns the address to open. With TLS it has the server's name, since a certificate is made out to one.
func (f *serveFlags) urlOf(address *net.TCPAddr) string {
	shown := *address
	if shown.IP.IsUnspecified() {
		shown.IP = net.IPv4(127, 0, 0, 1)
	}
	switch {
	case f.tlsCert == "":
		return "http://" + shown.String()
	case len(f.names) > 0 && f.names[0] != "*":
		return "https://" + net.JoinHostPort(f.names[0], strconv.Itoa(shown.Port))
	}
	return "https://" + shown.String()
}

// announce says where the server is. Open to other machines, it answers to any
// name unless some are given. The token is shown only to a terminal, never logged.
func (f *serveFlags) announce(log *slog.Logger, address *net.TCPAddr, config *rest.Config) {
	shown := f.urlOf(address)
	log.Info("listening", "url", shown, "version", currentVersion())
	if !address.IP.IsLoopback() {
		if f.tlsCert == "" {
			log.Warn("other machines can connect, and plain HTTP shows them the token; " +
				"give --tls-cert and --tls-key, or put a TLS proxy in front")
		}
		if len(config.Hosts) == 0 {
			config.Hosts = []string{"*"}
		}
	}
	if term.IsTerminal(int(os.Stderr.Fd())) && os.Getenv("DOWSE_API_TOKEN") == "" {
		fmt.Fprintf(os.Stderr, "\nOpen %s/#token=%s\n\n", shown, url.QueryEscape(config.Token))
	}
}

func newTokenCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "token",
		Short:   "Print the token that serve asks for",
		Example: `  curl -H "Authorization: Bearer $(dowse token)" http://127.0.0.1:8080/v1/watches`,
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			token, err := apiToken()
			if err == nil {
				_, err = fmt.Fprintln(cmd.OutOrStdout(), token)
			}
			return err
		},
	}
}

func apiToken() (string, error) {
	if token := strings.TrimSpace(os.Getenv("DOWSE_API_TOKEN")); token != "" {
		return token, nil
	}
	dir, err := home()
	if err != nil {
		return "", err
	}
	return rest.KeptToken(filepath.Join(dir, "token"))
}
