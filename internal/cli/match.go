package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/lab/match"
)

const (
	maxMatchBots = 64
	sprtGames    = 1_000_000
)

const botHelp = "A BOT is random, classic, level:1 to level:10, engine, or 'exec:PROGRAM ARGS' for any UGI program.\n" +
	"Options follow a colon, as in classic:depth=4,noise=0 or engine:movetime=100ms,threads=2."

func matchCommand() *cobra.Command {
	var flags matchFlags
	cmd := &cobra.Command{
		Use:   "match GAME BOT BOT...",
		Short: "Play bots against each other",
		Long:  "Match plays every two bots against each other, in pairs of games from one opening.\n\n" + botHelp,
		Example: "  quarrel match war level:4 classic --games 200\n" +
			"  quarrel match quax 'exec:./new' 'exec:./old' --tc 5+0.05 --sprt elo0=0,elo1=10 " +
			"--checkpoint test.jsonl",
		Args:              arguments(cobra.MinimumNArgs(3)),
		ValidArgsFunction: gameThen(completeBot),
		RunE:              gameAction(flags.runMatch),
	}
	flags.add(cmd)
	return cmd
}

type matchFlags struct {
	playFlags
	rules, openings    string
	sprt, resign, draw string
}

func (f *matchFlags) add(cmd *cobra.Command) {
	flags, m := cmd.Flags(), &f.match
	flags.SortFlags = false
	flags.IntVar(&m.Games, "games", 100, "games for each pairing; with --sprt, the most")
	flags.BoolVar(&m.Gauntlet, "gauntlet", false, "the first bot plays each of the others, and those do not meet")
	addRulesFlag(cmd, &f.rules)
	f.addLimits(cmd)
	flags.StringVar(&f.openings, "openings", "", "take the openings from this file: PGN, or one position a line")
	flags.IntVar(&m.OpeningPlies, "opening-plies", -1,
		"random plies that open each pair of games, or the most to take from --openings; -1 leaves that open")
	flags.IntVar(&m.MaxPlies, "max-plies", match.DefaultMaxPlies, "plies at which a game is drawn")
	flags.StringVar(&f.resign, "resign", "", "a bot resigns by its score, as in movecount=3,score=600[,twosided=true]")
	flags.StringVar(&f.draw, "draw", "", "a game is drawn by its scores, as in movenumber=40,movecount=8,score=10")
	flags.StringVar(&f.sprt, "sprt", "",
		"stop once a test decides, as in elo0=0,elo1=5[,alpha=0.05,beta=0.05,model=logistic]")
	flags.IntVar(&m.Limits.Lines, "multipv", 0, "with --dataout, a built-in engine scores this many of its best moves")
	f.addOutput(cmd)
}

// checkMatch refuses flags that make no sense, and completes the match from those that need parsing.
func (f *matchFlags) checkMatch(cmd *cobra.Command, bots int) error {
	m := &f.match
	switch {
	case bots > maxMatchBots:
		return fmt.Errorf("a match has at most %d bots", maxMatchBots)
	case m.OpeningPlies > m.MaxPlies:
		return errors.New("--max-plies must be no less than --opening-plies")
	case f.sprt != "" && bots != 2:
		return errors.New("--sprt compares exactly two bots")
	case f.openings != "" && slices.ContainsFunc([]string{f.pgnOut, f.dataOut, f.checkpoint, f.log}, f.isOpenings):
		return errors.New("--openings names a file that the match would write to")
	}
	var sprtErr, resignErr, drawErr error
	if f.sprt != "" {
		m.SPRT, sprtErr = parseSPRT(cmd, f.sprt)
		if !cmd.Flags().Changed("games") {
			m.Games = sprtGames
		}
	}
	if f.resign != "" {
		m.Resign, resignErr = parseResign(cmd, f.resign)
	}
	if f.draw != "" {
		m.Draw, drawErr = parseDraw(cmd, f.draw)
	}
	return cmp.Or(f.check(cmd), m.Check(), sprtErr, resignErr, drawErr)
}

func (f *matchFlags) isOpenings(path string) bool { return nameOneFile(f.openings, path) }

func (f *matchFlags) runMatch(cmd *cobra.Command, g game.Game, botTexts []string) (err error) {
	if err := f.checkMatch(cmd, len(botTexts)); err != nil {
		return usageError{err}
	}
	m := &f.match
	m.Rules, err = loadRules(cmd, g, f.rules)
	if err != nil {
		return err
	}
	if f.draw != "" && !m.Rules.CanDraw() {
		return usageError{fmt.Errorf("--draw: %s has no draws under these rules", g.Title())}
	}
	for _, text := range botTexts {
		spec, err := bot.Parse(g, text)
		if err != nil {
			return err
		}
		if err := spec.CheckRules(m.Rules); err != nil {
			return err
		}
		m.Bots = append(m.Bots, spec)
	}
	if f.openings != "" {
		reader := match.BookReader{Rules: m.Rules, Plies: m.OpeningPlies, MaxPlies: m.MaxPlies}
		m.Book, err = reader.ReadFile(cmd.Context(), f.openings)
		if err != nil {
			return err
		}
	}
	title := fmt.Sprintf("%s match %s", g.Title(), strings.Join(m.Names(), " v "))
	return f.run(cmd, title, func(tally *match.Tally) standings { return tally.Report() })
}
