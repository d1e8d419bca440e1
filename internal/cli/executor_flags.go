package cli

import (
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"quarrel/internal/bot"
	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/lab/cluster"
	"quarrel/internal/lab/match"
	"quarrel/internal/server"
	"quarrel/internal/text/spelling"
)

// executorFlags say where the games of a match or study are played.
type executorFlags struct {
	jobs    int
	listen  string
	secure  bool
	ackWait time.Duration
	access  accessFlags
}

func (f *executorFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.IntVar(&f.jobs, "jobs", runtime.GOMAXPROCS(0),
		"games to play at once in this process; 0 leaves them all to workers")
	flags.StringVar(&f.listen, "listen", "", "share the games with workers, through a server of its own on HOST:PORT")
	flags.BoolVar(&f.secure, "secure", false, "with --listen, use a token and encryption on loopback too")
	flags.DurationVar(&f.ackWait, "ack-wait", cluster.DefaultAckWait,
		"how long a worker may be silent before its games go to others")
	f.access.add(cmd, "share the games with workers, through the NATS server at this URL")
}

func (f *executorFlags) shared() bool { return f.listen != "" || f.access.URL != "" }

func (f *executorFlags) check(cmd *cobra.Command) error {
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

// runInfo is what an executor must know of a match or study.
type runInfo struct {
	title string
	game  game.Game
	bots  []bot.Spec
	// checkpoint is the file or folder from which it can be resumed, if any.
	checkpoint string
}

// run calls play with the executor that the flags name.
func (f *executorFlags) run(
	cmd *cobra.Command, info runInfo, display *progress, play func(match.Executor) error,
) error {
	defer display.close()
	collectLessOften()
	threads := slices.Max(game.Map(info.bots, bot.Spec.Threads))
	jobs := f.jobs
	if !cmd.Flags().Changed("jobs") {
		jobs = max(jobs/threads, 1)
	}
	if !f.shared() {
		return play(match.Local(jobs))
	}
	for _, spec := range info.bots {
		if _, err := bot.ParseBuiltIn(info.game, spec.Portable()); err != nil {
			return err
		}
	}
	signature, err := engineSignature(cmd)
	if err != nil {
		return err
	}
	conn, err := f.connect(cmd, info, display)
	if err != nil {
		return err
	}
	defer conn.close()
	coordinator, err := cluster.Coordinate(cmd.Context(), conn.link, cluster.Run{
		Title:     info.title,
		Signature: signature,
		Threads:   threads,
		AckWait:   f.ackWait,
		Own:       cluster.Worker{Games: games, Name: "(this process)", Signature: signature, Cores: jobs * threads},
	})
	if err != nil {
		return err
	}
	defer coordinator.Close()
	display.follow(func() []string { return game.Map(coordinator.Workers(), describeWorker) })
	if err := play(coordinator); err != nil {
		return err
	}
	if conn.secretFile != "" {
		_ = os.Remove(conn.secretFile) // If it stays, nobody else can read it.
	}
	return nil
}

func describeWorker(w cluster.WorkerStatus) string {
	row := fmt.Sprintf("  %-24s %8d games %9.2f a second", w.Name, w.Games, w.Rate)
	switch {
	case w.Absent:
		return row + "  (left)"
	case w.Cores > 0:
		return row + "  " + spelling.Counted(w.Cores, "core")
	}
	return row
}

// connection is a coordinator's link, with the server that it has started, if any.
type connection struct {
	link     *cluster.Link
	embedded *cluster.Embedded
	// secretFile lets workers back in when the run is resumed. It is empty if the run keeps no secret.
	secretFile string
}

func (c connection) close() {
	c.link.Close()
	if c.embedded != nil {
		c.embedded.Close()
	}
}

func (f *executorFlags) connect(cmd *cobra.Command, info runInfo, display *progress) (connection, error) {
	if f.listen == "" {
		link, err := cluster.Connect(f.access.Access, display.say)
		return connection{link: link}, err
	}
	conn, err := f.startServer(cmd, info)
	if err != nil {
		return conn, fmt.Errorf("--listen %s: %w", f.listen, err)
	}
	conn.link, err = conn.embedded.Connect(display.say)
	if err != nil {
		conn.embedded.Close()
		return conn, err
	}
	display.say("To add a machine, run this on it:")
	display.say("  " + workerCommandLine(conn.embedded.Access))
	return conn, nil
}

func (f *executorFlags) startServer(cmd *cobra.Command, info runInfo) (conn connection, err error) {
	addr, err := net.ResolveTCPAddr("tcp", f.listen)
	if err != nil {
		return conn, fault.Invalid.Wrap(err)
	}
	var secret cluster.Secret
	switch {
	case !f.secure && addr.IP.IsLoopback():
	case info.checkpoint == "":
		secret = cluster.NewSecret()
	default:
		// It is kept in the data folder, and not beside the checkpoint, since results are often passed around.
		path, _ := filepath.Abs(info.checkpoint) // Without a working folder, the checkpoint fails too.
		conn.secretFile = filepath.Join(dataFolder(cmd), "secrets", fmt.Sprintf("%016x", match.Fingerprint(path)))
		secret, err = cluster.KeptSecret(conn.secretFile)
		if err != nil {
			return conn, err
		}
	}
	conn.embedded, err = cluster.Listen(addr, f.hostForWorkers(addr), secret)
	return conn, err
}

// hostForWorkers is the name by which other machines reach an address of this one.
func (f *executorFlags) hostForWorkers(addr *net.TCPAddr) string {
	if addr.IP != nil && !addr.IP.IsUnspecified() {
		host, _, _ := net.SplitHostPort(f.listen)
		return host
	}
	if local, found := server.LocalAddress(); found {
		return local.String()
	}
	return hostName()
}
