package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/lab/match"
	"quarrel/internal/lab/rate"
)

func rateCommand() *cobra.Command {
	var flags playFlags
	cmd := &cobra.Command{
		Use:   "rate GAME BOT",
		Short: "Rate a bot against the levels",
		Long: "Rate plays a bot against the levels that are nearest to its strength, and ends with its rating.\n" +
			"Limits such as --movetime bind only that bot. Without any, a program gets " +
			rate.ProgramMoveTime.String() + " a move.\n\n" + botHelp,
		Example: "  quarrel rate quax exec:./mybot\n" +
			"  quarrel rate war engine:nodes=500 --games 400 --checkpoint rating.jsonl",
		Args:              arguments(cobra.ExactArgs(2)),
		ValidArgsFunction: gameThen(completeBot),
		RunE:              gameAction(flags.runRating),
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().IntVar(&flags.match.Games, "games", 200, "games in all")
	flags.addLimits(cmd)
	flags.addOutput(cmd)
	return cmd
}

func (f *playFlags) runRating(cmd *cobra.Command, g game.Game, args []string) error {
	m := &f.match
	if m.Games < 2 {
		return usageError{errors.New("--games must be at least 2, since games are played in pairs")}
	}
	if err := f.check(cmd); err != nil {
		return usageError{err}
	}
	rated, err := bot.Parse(g, args[0])
	if err != nil {
		return err
	}
	if err := rate.Prepare(m, g, rated); err != nil {
		return err
	}
	if err := rated.CheckRules(m.Rules); err != nil {
		return err
	}
	if err := m.Check(); err != nil {
		return usageError{err}
	}
	title := fmt.Sprintf("%s rating of %s", g.Title(), rated)
	return f.run(cmd, title, func(tally *match.Tally) standings { return rate.NewReport(m, tally) })
}
