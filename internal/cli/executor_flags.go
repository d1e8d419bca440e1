package cli

import (
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/lab/cluster"
	"quarrel/internal/lab/match"
	"quarrel/internal/server"
	"quarrel/internal/text/spelling"
)

// venueFlags say where the games of a match or study are played.
type venueFlags struct {
	jobs    int
	listen  string
	secure  bool
	ackWait time.Duration
	access  accessFlags
}

func (f *venueFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.IntVar(&f.jobs, "jobs", runtime.GOMAXPROCS(0), "games to play at once in this process; 0 leaves them all to workers")
	flags.StringVar(&f.listen, "listen", "", "share the games with workers, through a server of its own on HOST:PORT")
	flags.BoolVar(&f.secure, "secure", false, "with --listen, use a token and encryption on loopback too")
	flags.DurationVar(&f.ackWait, "ack-wait", cluster.DefaultAckWait, "how long a worker may be silent before its games go to others")
	f.access.add(cmd, "share the games with workers, through the NATS server at this URL")
}

func (f *venueFlags) shared() bool { return f.listen != "" || f.access.URL != "" }

func (f *venueFlags) check(cmd *cobra.Command) error {
	switch {
	case f.listen != "" && f.access.URL != "":
		return errors.New("--listen starts a server and --cluster names one: give only one of them")
	case f.jobs == 0 && !f.shared():
		return errors.New("--jobs 0 leaves the games to workers, so it needs --listen or --cluster")
	case f.jobs < 0 || f.jobs > cluster.MaxCores:
		return fmt.Errorf("--jobs must be from 1 to %d", cluster.MaxCores)
	case f.ackWait < time.Second || f.ackWait > time.Hour:
		return errors.New("--ack-wait must be from 1s to 1h")
	case f.secure && f.listen == "":
		return errors.New("--secure goes with --listen")
	}
	if _, _, err := net.SplitHostPort(f.listen); err != nil && f.listen != "" {
		return fmt.Errorf("--listen needs HOST:PORT, such as 0.0.0.0:4222: %w", err)
	}
	return f.access.check(cmd)
}

// work is what a venue must know of a match or study.
type work struct {
	title string
	game  game.Game
	bots  []bot.Spec
	// checkpoint is the file or folder from which it can be resumed, if any.
	checkpoint string
}

// hold runs work at the venue that the flags name.
func (f *venueFlags) hold(cmd *cobra.Command, w work, display *progress, run func(match.Executor) error) error {
	defer display.close()
	threads := 1
	for _, spec := range w.bots {
		threads = max(threads, spec.Threads())
		if _, err := bot.ParseBuiltIn(w.game, spec.String()); err != nil && f.shared() {
			return err
		}
	}
	jobs := f.jobs
	if !cmd.Flags().Changed("jobs") {
		jobs = max(jobs/threads, 1)
	}
	collectLessOften()
	if !f.shared() {
		return run(match.Local(jobs))
	}
	signature, err := benchSignature(cmd)
	if err != nil {
		return err
	}
	link, closeLink, err := f.connect(cmd, w, display)
	if err != nil {
		return err
	}
	finished := false
	defer func() { closeLink(finished) }()
	coordinator, err := cluster.Coordinate(cmd.Context(), link, cluster.Run{
		Title: w.title, Signature: signature, Threads: threads, AckWait: f.ackWait,
		Own: cluster.Worker{Games: games, Name: "(this process)", Signature: signature, Cores: jobs * threads},
	})
	if err != nil {
		return err
	}
	defer coordinator.Close()
	display.follow(func() []string { return game.Map(coordinator.Standings(), describeWorker) })
	err = run(coordinator)
	finished = err == nil
	return err
}

func describeWorker(s cluster.Standing) string {
	row := fmt.Sprintf("  %-24s %8d games %9.2f a second", s.Name, s.Games, s.Rate)
	if s.Absent {
		return row + "  (left)"
	} else if s.Cores > 0 {
		return row + "  " + spelling.Counted(s.Cores, "core")
	}
	return row
}

func (f *venueFlags) connect(cmd *cobra.Command, w work, display *progress) (link *cluster.Link, closeLink func(finished bool), err error) {
	if f.listen == "" {
		if link, err = cluster.Connect(f.access.Access, display.say); err != nil {
			return nil, nil, err
		}
		return link, func(bool) { link.Close() }, nil
	}
	embedded, secretFile, err := f.startServer(cmd, w)
	if err != nil {
		return nil, nil, fmt.Errorf("--listen %s: %w", f.listen, err)
	}
	if link, err = embedded.Connect(display.say); err != nil {
		embedded.Close()
		return nil, nil, err
	}
	display.say("To add a machine, run this on it:")
	display.say("  " + workerCommandLine(embedded.Access))
	return link, func(finished bool) {
		link.Close()
		if embedded.Close(); finished && secretFile != "" {
			_ = os.Remove(secretFile) // Nobody else can read it.
		}
	}, nil
}

// startServer keeps the secret of a run that can be resumed in the data folder, since results are often passed around.
func (f *venueFlags) startServer(cmd *cobra.Command, w work) (embedded *cluster.Embedded, secretFile string, err error) {
	addr, err := net.ResolveTCPAddr("tcp", f.listen)
	if err != nil {
		return nil, "", err
	}
	host, _, _ := net.SplitHostPort(f.listen)
	if addr.IP == nil || addr.IP.IsUnspecified() {
		host = hostName()
		if local, found := server.LocalAddress(); found {
			host = local.String()
		}
	}
	var secret cluster.Secret
	if secure := f.secure || !addr.IP.IsLoopback(); secure && w.checkpoint == "" {
		secret = cluster.NewSecret()
	} else if secure {
		path, _ := filepath.Abs(w.checkpoint) // Without a working folder, the checkpoint fails too.
		secretFile = filepath.Join(dataFolder(cmd), "secrets", fmt.Sprintf("%016x", match.Fingerprint(path)))
		if secret, err = cluster.KeptSecret(secretFile); err != nil {
			return nil, "", err
		}
	}
	embedded, err = cluster.Listen(addr, host, secret)
	return embedded, secretFile, err
}
