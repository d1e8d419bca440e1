package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"quarrel/internal/bot/ugi"
	"quarrel/internal/lab/match"
)

const maxMatchGames = 100_000_000

// playFlags are the flags that a match and a rating share.
type playFlags struct {
	match        match.Match
	clock        string
	timeout      time.Duration
	keepPrograms bool

	pgnOut, dataOut, checkpoint, log string
	comments, asJSON                 bool
	executor                         executorFlags
}

func (f *playFlags) addLimits(cmd *cobra.Command) {
	flags, m := cmd.Flags(), &f.match
	addSeedFlag(cmd, &m.Seed)
	flags.DurationVar(&m.Limits.MoveTime, "movetime", 0, "time a move, such as 100ms")
	flags.StringVar(&f.clock, "tc", "", "a clock, as seconds and increment, such as 10+0.1")
	flags.Int64Var(&m.Limits.Nodes, "nodes", 0, "nodes a move")
	flags.IntVar(&m.Limits.Depth, "depth", 0, "depth a move")
	flags.DurationVar(&m.TimeMargin, "timemargin", 50*time.Millisecond,
		"how far a bot may overstep its clock or its move time")
	flags.BoolVar(&m.ForfeitOverruns, "forfeit-overruns", false,
		"a bot loses the game if it oversteps --movetime by --timemargin")
	flags.DurationVar(&f.timeout, "timeout", ugi.DefaultTimeout,
		"how long a program may take to start, or beyond its time for a move")
	flags.BoolVar(&f.keepPrograms, "keep-programs", false, "keep programs running between games")
}

func (f *playFlags) addOutput(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.pgnOut, "pgnout", "", "save the games in this new file")
	flags.BoolVar(&f.comments, "comments", false, "with --pgnout, give each move its score, depth and time")
	flags.StringVar(&f.dataOut, "dataout", "", "save each searched position as training data in this new file")
	flags.StringVar(&f.checkpoint, "checkpoint", "", "keep the results in this file, and resume from it")
	flags.StringVar(&f.log, "log", "", "add the traffic and errors of exec: bots to this file")
	flags.BoolVar(&f.asJSON, "json", false, "print JSON")
	f.executor.add(cmd)
}

// check refuses flags that make no sense, and completes the match from those that need parsing.
func (f *playFlags) check(cmd *cobra.Command) (err error) {
	m := &f.match
	m.Seed = chosenSeed(cmd, m.Seed)
	switch {
	case m.Games < 1 || m.Games > maxMatchGames:
		return fmt.Errorf("--games must be from 1 to %d", maxMatchGames)
	case f.timeout < 0:
		return errors.New("a limit cannot be negative")
	case nameOneFile(f.pgnOut, f.dataOut, f.checkpoint, f.log):
		return errors.New("--pgnout, --dataout, --checkpoint and --log each need a file of their own")
	case f.comments && f.pgnOut == "":
		return errors.New("--comments goes with --pgnout")
	}
	if f.clock != "" {
		m.Limits.Clock, err = parseClock(f.clock)
	}
	return cmp.Or(err, f.executor.check(cmd))
}

func nameOneFile(paths ...string) bool {
	seen := map[string]bool{}
	for _, path := range paths {
		if path == "" {
			continue
		}
		whole, _ := filepath.Abs(path)
		if seen[whole] {
			return true
		}
		seen[whole] = true
	}
	return false
}
