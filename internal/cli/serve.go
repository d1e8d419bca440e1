package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net"
	"runtime"
	"strconv"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"quarrel/internal/bots"
	"quarrel/internal/server"
	"quarrel/internal/table"
)

const (
	loopback = "127.0.0.1"
	// A steady port keeps the page's address, and with it the settings that the browser remembers.
	preferredPort = "7827"
)

type serveFlags struct {
	addr   string
	noOpen bool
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
	cmd.Flags().StringVar(&flags.addr, "addr", "", "listen on HOST:PORT (default: loopback, on a free port)")
	cmd.Flags().BoolVar(&flags.noOpen, "no-open", false, "print the address without opening a browser")
	return cmd
}

func (f *serveFlags) serve(cmd *cobra.Command) error {
	listener, host, err := listen(cmd.Context(), f.addr)
	if err != nil {
		return err
	}
	if !server.IsLoopback(host) {
		cmd.PrintErrln("Warning: anyone who can reach this address can play, and change your games.")
	}
	hall := table.NewHall(games, bots.NewPool(runtime.GOMAXPROCS(0)))
	defer hall.Close()
	url := pageURL(host, listener.Addr().(*net.TCPAddr))
	fmt.Fprintln(cmd.OutOrStdout(), url)
	cmd.PrintErrln("Quarrel is running at that address. Press Ctrl-C to stop it.")
	if !f.noOpen {
		go openBrowser(url, cmd.ErrOrStderr())
	}
	return server.Serve(cmd.Context(), listener, server.Handler(hall, host))
}

func listen(ctx context.Context, addr string) (listener net.Listener, host string, err error) {
	var config net.ListenConfig
	if addr == "" {
		if listener, err = config.Listen(ctx, "tcp", net.JoinHostPort(loopback, preferredPort)); err == nil {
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
	browser.Stdout, browser.Stderr = io.Discard, io.Discard
	if browser.OpenURL(url) != nil {
		fmt.Fprintln(stderr, "No browser could be opened: paste the address into one.")
	}
}
