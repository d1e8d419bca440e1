package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"runtime"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	wartrain "quarrel/internal/games/war/train"
	"quarrel/internal/lab/match"
	"quarrel/internal/lab/study"
	"quarrel/internal/play/library"
	"quarrel/internal/play/live"
	"quarrel/internal/play/review"
	"quarrel/internal/server"
	"quarrel/internal/store"
)

const (
	loopback = "127.0.0.1"
	// A steady port keeps the page's address, and with it the settings that the browser remembers.
	preferredPort = "7827"
	spareThreads  = 2
)

type serveFlags struct {
	addr      string
	guestAddr string
	noOpen    bool
	programs  []string
}

func serveCommand() *cobra.Command {
	var flags serveFlags
	cmd := &cobra.Command{
		Use:     "quarrel",
		Short:   "Play the board games War and Quax",
		Long:    "Quarrel plays the board games War and Quax. Without a command it opens them in your browser.",
		Example: "  quarrel\n  quarrel --addr 127.0.0.1:8080 --no-open",
		RunE:    action(func(cmd *cobra.Command, _ []string) error { return flags.serve(cmd) }),
	}
	cmd.Flags().StringVar(&flags.addr, "addr", "",
		"listen on HOST:PORT (default: loopback, on port "+preferredPort+" or a free one)")
	cmd.Flags().StringVar(&flags.guestAddr, "guest-addr", "",
		"once you invite a friend, let guests in on HOST:PORT (default: the local network)")
	addDataFlag(cmd)
	cmd.Flags().BoolVar(&flags.noOpen, "no-open", false, "print the address without opening a browser")
	cmd.Flags().StringArrayVar(&flags.programs, "opponent", nil,
		"offer a UGI program as an opponent, as in 'war=exec:./mybot'")
	return cmd
}

func (f *serveFlags) serve(cmd *cobra.Command) error {
	roster, err := f.roster()
	if err != nil {
		return err
	}
	if _, _, err := net.SplitHostPort(f.guestAddr); err != nil && f.guestAddr != "" {
		return usageError{fmt.Errorf("--guest-addr needs HOST:PORT, such as 192.168.1.5:7828: %w", err)}
	}
	listener, host, err := listen(cmd.Context(), f.addr)
	if err != nil {
		return err
	}
	if !server.IsLoopback(host) {
		cmd.PrintErrln("Warning: anyone who can reach this address can play, and change your games.")
	}
	lib, err := openLibrary(cmd)
	if err != nil {
		return err
	}
	defer lib.Store.Close()
	pool := bot.NewBackgroundPool(runtime.GOMAXPROCS(0))
	// Go lets a search keep its thread for 10 ms or more. With threads to spare, a move never waits for one.
	runtime.GOMAXPROCS(pool.Size() + spareThreads)
	collectLessOften()
	tables := live.NewManager(games, roster, pool, lib.Store)
	defer tables.Close()
	guests := f.guestListener(cmd, tables, lib)
	defer guests.Close()
	studies := newStudyManager(server.StudyFolder(dataFolder(cmd), store.Home), pool)
	defer studies.Close()
	go studies.KeepErasing(cmd.Context(), store.KeptWhenDeleted)
	url := pageURL(host, listener.Addr().(*net.TCPAddr))
	fmt.Fprintln(cmd.OutOrStdout(), url)
	cmd.PrintErrln("Quarrel is running at that address. Press Ctrl-C to stop it.")
	if !f.noOpen {
		go openBrowser(url, cmd.ErrOrStderr())
	}
	routes := server.Host{
		Tables: tables, Library: lib, Analyzer: review.Analyzer{Pool: pool}, Guests: guests, Studies: studies,
		Pool: pool, Report: reportPage,
	}
	return server.Serve(cmd.Context(), listener, routes.Handler(host))
}

func newStudyManager(folder string, pool *bot.Pool) *study.Manager {
	return &study.Manager{
		Games: games, Folder: folder, Executor: match.Pooled{Pool: pool}, Report: reportPage,
		NewLearner: wartrain.NewLearner, NewSearch: newSearchOnPage,
	}
}

// guestListener opens at once if a game of an earlier run still has an invitation.
func (f *serveFlags) guestListener(
	cmd *cobra.Command, tables *live.Manager, lib library.Library,
) *server.GuestListener {
	guests := &server.GuestListener{
		Addr: f.guestAddr, Until: cmd.Context(), Store: lib.Store,
		Handler: func(host string) http.Handler { return server.Guests(tables, lib, host) },
		Opened:  func(url string) { cmd.PrintErrln("Guests with an invitation can reach their game at", url) },
	}
	if err := guests.OpenIfExpected(cmd.Context()); err != nil {
		cmd.PrintErrln("Warning:", err)
	}
	return guests
}

// roster reads each "GAME=exec:…". Without a game, a program is offered in all of them.
func (f *serveFlags) roster() (roster bot.Roster, err error) {
	for _, text := range f.programs {
		offeredIn := games
		if id, spec, named := strings.Cut(text, "="); named && !strings.Contains(id, ":") {
			g, err := games.Find(id)
			if err != nil {
				return roster, usageError{err}
			}
			offeredIn = game.Catalog{g}
			text = spec
		}
		for _, g := range offeredIn {
			spec, err := bot.Parse(g, text)
			if err != nil {
				return roster, err
			}
			if err := roster.Add(g, spec); err != nil {
				return roster, err
			}
		}
	}
	return roster, nil
}

func listen(ctx context.Context, addr string) (listener net.Listener, host string, err error) {
	var config net.ListenConfig
	if addr == "" {
		listener, err = config.Listen(ctx, "tcp", net.JoinHostPort(loopback, preferredPort))
		if err == nil {
			return listener, loopback, nil
		}
		addr = ":0"
	}
	host, port, err := net.SplitHostPort(addr)
	if err != nil {
		return nil, "", usageError{fmt.Errorf("--addr needs HOST:PORT, such as 127.0.0.1:8080: %w", err)}
	}
	// Go would take a missing host for every interface.
	host = cmp.Or(host, loopback)
	listener, err = config.Listen(ctx, "tcp", net.JoinHostPort(host, port))
	return listener, host, err
}

func pageURL(host string, bound *net.TCPAddr) string {
	if bound.IP.IsUnspecified() {
		host = loopback
	}
	return "http://" + net.JoinHostPort(host, strconv.Itoa(bound.Port)) + "/"
}

func openBrowser(url string, stderr io.Writer) {
	if runBrowser(url) != nil {
		fmt.Fprintln(stderr, "No browser could be opened: paste the address into one.")
	}
}
