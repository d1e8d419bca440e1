package cli

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"net/url"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/net/idna"
	"golang.org/x/net/netutil"

	"quarrel/internal/bot"
	"quarrel/internal/lab/study"
	"quarrel/internal/play/site"
	"quarrel/internal/play/site/account"
	"quarrel/internal/server"
	"quarrel/internal/store"
	"quarrel/internal/text/spelling"
)

const maxSiteConnections = 30_000

var usualPorts = map[string]string{"http": "80", "https": "443"}

type hostFlags struct {
	url, addr, cert, key, signUp string
	proxies                      []string
}

func hostCommand() *cobra.Command {
	var flags hostFlags
	cmd := &cobra.Command{
		Use:   "host --url URL",
		Short: "Serve a public site, with accounts, a lobby, ratings and playtests",
		Example: "  quarrel host --url https://play.example.org --trust-proxy 127.0.0.1\n" +
			"  quarrel host --url https://play.example.org --cert cert.pem --key key.pem\n  quarrel host admin Ann",
		Args: arguments(cobra.NoArgs),
		RunE: action(func(cmd *cobra.Command, _ []string) error { return flags.serve(cmd) }),
	}
	cmd.Flags().StringVar(&flags.url, "url", "", "the address at which people reach the site")
	cmd.Flags().StringVar(&flags.addr, "addr", "",
		"listen on HOST:PORT (default: with --cert, the URL's port on every interface; without, loopback)")
	cmd.Flags().StringVar(&flags.cert, "cert", "", "a PEM file with the certificate and its chain, to serve HTTPS")
	cmd.Flags().StringVar(&flags.key, "key", "", "a PEM file with that certificate's key")
	cmd.Flags().StringSliceVar(&flags.proxies, "trust-proxy", nil,
		"believe the X-Forwarded-For of these addresses or networks, as in 127.0.0.1 or 10.0.0.0/8")
	cmd.Flags().StringVar(&flags.signUp, "sign-up", string(account.Open), "who may sign up: open, invitation or closed")
	_ = cmd.MarkFlagRequired("url") // It fails only for an unknown flag.
	cmd.MarkFlagsRequiredTogether("cert", "key")
	cmd.AddCommand(adminCommands()...)
	return cmd
}

// publicURL returns the URL as a browser writes it in its requests.
func (f *hostFlags) publicURL() (*url.URL, error) {
	given, err := url.Parse(f.url)
	isSound := err == nil && usualPorts[given.Scheme] != "" && given.Hostname() != ""
	if !isSound || strings.Trim(given.RequestURI(), "/") != "" {
		return nil, errors.New("--url needs an address without a path, such as https://play.example.org")
	}
	if f.cert != "" && given.Scheme != "https" {
		return nil, errors.New("with --cert, --url must begin with https")
	}
	host, err := idna.ToASCII(strings.ToLower(strings.TrimSuffix(given.Host, ":"+usualPorts[given.Scheme])))
	return &url.URL{Scheme: given.Scheme, Host: host, Path: "/"}, err
}

func (f *hostFlags) trustedProxies() (proxies []netip.Prefix, _ error) {
	for _, text := range f.proxies {
		if address, err := netip.ParseAddr(text); err == nil {
			text = fmt.Sprint(address, "/", address.BitLen())
		}
		network, err := netip.ParsePrefix(text)
		if err != nil {
			return nil, fmt.Errorf("--trust-proxy needs an address or a network, not %s", spelling.Quote(text))
		}
		proxies = append(proxies, network)
	}
	return proxies, nil
}

func (f *hostFlags) listen(cmd *cobra.Command, public *url.URL) (net.Listener, error) {
	port := cmp.Or(public.Port(), usualPorts[public.Scheme])
	usual := net.JoinHostPort(loopback, preferredPort)
	var config *tls.Config
	if f.cert != "" {
		certificate, err := tls.LoadX509KeyPair(f.cert, f.key)
		if err != nil {
			return nil, fmt.Errorf("the certificate cannot be used: %w", err)
		}
		config = &tls.Config{Certificates: []tls.Certificate{certificate}, NextProtos: []string{"h2", "http/1.1"}}
		usual = net.JoinHostPort("::", port)
	} else if public.Scheme == "http" && server.IsLoopback(public.Hostname()) {
		usual = net.JoinHostPort(loopback, port)
	}
	listener, _, err := listen(cmd.Context(), cmp.Or(f.addr, usual))
	if err != nil {
		return nil, err
	}
	listener = netutil.LimitListener(listener, maxSiteConnections)
	if config != nil {
		listener = tls.NewListener(listener, config)
	}
	return listener, nil
}

func (f *hostFlags) serve(cmd *cobra.Command) error {
	public, urlErr := f.publicURL()
	proxies, proxyErr := f.trustedProxies()
	if err := cmp.Or(urlErr, proxyErr); err != nil {
		return usageError{err}
	}
	if known := account.Open.Values(); !slices.Contains(known, f.signUp) {
		return usageError{spelling.Unknown("value of --sign-up", f.signUp, known)}
	}
	listener, err := f.listen(cmd, public)
	if err != nil {
		return err
	}
	defer listener.Close()
	db, err := openSiteStore(cmd)
	if err != nil {
		return err
	}
	defer db.Close()
	lock, err := db.LockForSite()
	if err != nil {
		return err
	}
	defer lock.Close()

	slog.SetDefault(slog.New(slog.NewJSONHandler(cmd.ErrOrStderr(), nil)))
	cores := runtime.GOMAXPROCS(0)
	botPool, analysisPool := bot.NewBackgroundPool(cores), bot.NewBackgroundPool(cores-1)
	// Go lets a search keep its thread for 10 ms or more. With threads to spare, a move never waits for one.
	runtime.GOMAXPROCS(botPool.Size() + analysisPool.Size() + spareThreads)
	// Most of a busy site's memory is in use all the time, and Go's usual pace would double it.
	collectAt(60)
	running, err := site.Open(cmd.Context(), games, db, botPool, account.Admission(f.signUp))
	if err != nil {
		return err
	}
	defer running.Close()
	studies := &server.StudyFolders{
		Data: db.Folder(), Until: cmd.Context(),
		NewManager: func(folder string) *study.Manager { return newStudyManager(folder, analysisPool) },
	}
	defer studies.Close()
	routes := server.Public{
		Site: running, URL: public, Proxies: proxies, Pool: analysisPool, Studies: studies, Report: reportPage,
		Log: slog.Default(),
	}
	handler, err := routes.Handler(cmd.Context())
	if err != nil {
		return err
	}
	slog.Info("serving", "url", public.String(), "addr", listener.Addr().String(), "version", version())
	f.warn(cmd, db, public)
	fmt.Fprintln(cmd.OutOrStdout(), public)
	return server.Serve(cmd.Context(), listener, handler)
}

func (f *hostFlags) warn(cmd *cobra.Command, db *store.Store, public *url.URL) {
	if _, err := db.Account(cmd.Context(), store.Home); errors.Is(err, store.ErrNoAccount) {
		slog.Warn("the site has no admin yet: run 'quarrel host admin NAME'")
	}
	if public.Scheme == "https" && f.cert == "" && len(f.proxies) == 0 {
		slog.Warn("without --trust-proxy, all visitors share the quotas of the proxy's address")
	}
	if public.Scheme == "http" && !server.IsLoopback(public.Hostname()) {
		slog.Warn("with an http URL, passwords cross the network unencrypted")
	}
}

func openSiteStore(cmd *cobra.Command) (*store.Store, error) {
	folder, err := namedDataFolder(cmd)
	if err != nil {
		return nil, err
	}
	return store.OpenShared(folder)
}
