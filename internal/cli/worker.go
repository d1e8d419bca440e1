package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime"
	"time"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"quarrel/internal/lab/cluster"
)

func workerCommand() *cobra.Command {
	var access accessFlags
	worker := cluster.Worker{Games: games}
	cmd := &cobra.Command{
		Use:   "worker --cluster URL",
		Short: "Play games for a match or study elsewhere",
		Long: "Worker plays games for every match and study on a NATS server, until it is stopped. " +
			"A run with --listen prints the command to use.",
		Example: "  quarrel worker --cluster nats://127.0.0.1:4222\n" +
			"  quarrel worker --cluster tls://nats.example.org --creds quarrel.creds --jobs 8",
		Args: arguments(cobra.NoArgs),
		RunE: action(func(cmd *cobra.Command, _ []string) error {
			switch {
			case access.URL == "":
				return usageError{errors.New("--cluster must name a NATS server")}
			case worker.Cores < 1 || worker.Cores > cluster.MaxCores:
				return usageError{fmt.Errorf("--jobs must be from 1 to %d", cluster.MaxCores)}
			case worker.Idle < 0:
				return usageError{errors.New("--idle cannot be negative")}
			}
			if err := access.check(cmd); err != nil {
				return usageError{err}
			}
			return runWorker(cmd, worker, access.Access)
		}),
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.IntVar(&worker.Cores, "jobs", runtime.GOMAXPROCS(0),
		"games to play at once; one with several threads counts for as many")
	flags.StringVar(&worker.Name, "name", "",
		"what the progress display calls this worker (default: the machine's name and the process ID)")
	flags.DurationVar(&worker.Idle, "idle", 0, "stop after this long without a run, such as 10m (default: never)")
	access.add(cmd, "the URL of the NATS server, or several with commas")
	return cmd
}

func runWorker(cmd *cobra.Command, worker cluster.Worker, access cluster.Access) (err error) {
	collectLessOften()
	worker.Name = cmp.Or(worker.Name, fmt.Sprint(hostName(), "-", os.Getpid()))
	worker.Signature, err = engineSignature(cmd)
	if err != nil {
		return err
	}
	link, err := waitForServer(cmd, access, worker.Idle)
	if interrupted(cmd, err) {
		return nil // That is how a worker is meant to be stopped.
	}
	if err != nil {
		return err
	}
	defer link.Close()
	return worker.Work(cmd.Context(), link)
}

// connectGap is the time between two tries to reach a server that is not up yet.
const connectGap = time.Second / 4

// waitForServer keeps trying to connect for a time, or forever if that is 0.
func waitForServer(cmd *cobra.Command, access cluster.Access, limit time.Duration) (*cluster.Link, error) {
	say := func(line string) { cmd.PrintErrln(printable(line)) }
	began := time.Now()
	for try := 1; ; try++ {
		link, err := cluster.Connect(access, say)
		if !errors.Is(err, cluster.ErrUnreachable) {
			return link, err
		}
		if try == 1 {
			say(fmt.Sprintf("Waiting, since %v.", err))
		}
		if limit > 0 && time.Since(began) >= limit {
			return nil, err
		}
		select {
		case <-cmd.Context().Done():
			return nil, cmd.Context().Err()
		case <-time.After(connectGap):
		}
	}
}

func workerCommandLine(access cluster.Access) string {
	words := []string{"quarrel", "worker", "--cluster", access.URL}
	if access.Token != "" {
		words = append(words, "--token", access.Token, "--pin", access.Pin)
	}
	return shellquote.Join(words...)
}
