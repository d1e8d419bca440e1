package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/spf13/cobra"

	"quarrel/internal/bot/ugi"
	"quarrel/internal/game"
	"quarrel/internal/lab/match"
	"quarrel/internal/stats"
	"quarrel/internal/text/spelling"
)

const (
	maxMatchBots  = 64
	maxMatchGames = 100_000_000
	sprtGames     = 1_000_000
)

type matchFlags struct {
	match                   match.Match
	rules, clock, sprt      string
	pgnOut, checkpoint, log string
	executor                executorFlags
	timeout                 time.Duration
	asJSON                  bool
}

func (f *matchFlags) add(cmd *cobra.Command) {
	flags, m := cmd.Flags(), &f.match
	flags.SortFlags = false
	flags.IntVar(&m.Games, "games", 100, "games for each pairing; with --sprt, the most")
	addRulesFlag(cmd, &f.rules)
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
	flags.IntVar(&m.OpeningPlies, "opening-plies", -1,
		"random plies that open each pair of games; -1 lets the game choose")
	flags.IntVar(&m.MaxPlies, "max-plies", 1000, "plies at which a game is drawn")
	flags.StringVar(&f.sprt, "sprt", "",
		"stop once a test decides, as in elo0=0,elo1=5[,alpha=0.05,beta=0.05,model=logistic]")
	flags.StringVar(&f.pgnOut, "pgnout", "", "save the games in this new file")
	flags.StringVar(&f.checkpoint, "checkpoint", "", "keep the results in this file, and resume from it")
	flags.StringVar(&f.log, "log", "", "add the traffic and errors of exec: bots to this file")
	flags.BoolVar(&f.asJSON, "json", false, "print JSON")
	f.executor.add(cmd)
}

// check refuses flags that make no sense, and completes the match from those that need parsing.
func (f *matchFlags) check(cmd *cobra.Command, bots int) (err error) {
	m := &f.match
	m.Seed = chosenSeed(cmd, m.Seed)
	switch {
	case bots > maxMatchBots:
		return fmt.Errorf("a match has at most %d bots", maxMatchBots)
	case m.Games < 1 || m.Games > maxMatchGames:
		return fmt.Errorf("--games must be from 1 to %d", maxMatchGames)
	case m.OpeningPlies > m.MaxPlies:
		return errors.New("--max-plies must be no less than --opening-plies")
	case f.timeout < 0:
		return errors.New("a limit cannot be negative")
	case nameOneFile(f.pgnOut, f.checkpoint, f.log):
		return errors.New("--pgnout, --checkpoint and --log each need a file of their own")
	case f.sprt != "" && bots != 2:
		return errors.New("--sprt compares exactly two bots")
	}
	if err := cmp.Or(m.Check(), f.executor.check(cmd)); err != nil {
		return err
	}
	if f.clock != "" {
		m.Limits.Clock, err = parseClock(f.clock)
		if err != nil {
			return err
		}
	}
	if f.sprt == "" {
		return nil
	}
	if !cmd.Flags().Changed("games") {
		m.Games = sprtGames
	}
	m.SPRT, err = parseSPRT(cmd, f.sprt)
	if err != nil {
		return fmt.Errorf("--sprt: %w", err)
	}
	return nil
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

func parseClock(text string) (game.Clock, error) {
	base, increment, _ := strings.Cut(text, "+")
	left, baseErr := time.ParseDuration(base + "s")
	added, incrementErr := time.ParseDuration(cmp.Or(increment, "0") + "s")
	// With a letter, "5m" would be read as 5ms.
	hasUnit := strings.ContainsFunc(text, unicode.IsLetter)
	if hasUnit || baseErr != nil || incrementErr != nil || left <= 0 || added < 0 {
		quoted := spelling.Quote(text)
		return game.Clock{}, fmt.Errorf("--tc needs seconds and an increment, such as 10+0.1, not %s", quoted)
	}
	return game.Clock{Left: left, Increment: added}, nil
}

func parseSPRT(cmd *cobra.Command, text string) (*stats.SPRT, error) {
	test := stats.SPRT{Alpha: 0.05, Beta: 0.05}
	numbers := map[string]*float64{"elo0": &test.Elo0, "elo1": &test.Elo1, "alpha": &test.Alpha, "beta": &test.Beta}
	given := map[string]string{}
	for setting := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r == ' ' }) {
		name, value, _ := strings.Cut(setting, "=")
		if earlier, repeated := given[name]; repeated && earlier != value {
			warnOfRepeat(cmd, name+" in --sprt")
		}
		given[name] = value
		switch {
		case numbers[name] != nil:
			number, err := strconv.ParseFloat(value, 64)
			if err != nil {
				return nil, fmt.Errorf("%s needs a number, not %s", name, spelling.Quote(value))
			}
			*numbers[name] = number
		case name != "model":
			return nil, spelling.Unknown("setting", name, []string{"elo0", "elo1", "alpha", "beta", "model"})
		case value == "logistic" || value == "normalized":
			test.Logistic = value == "logistic"
		default:
			return nil, spelling.Unknown("model", value, []string{"normalized", "logistic"})
		}
	}
	return &test, test.Check()
}
