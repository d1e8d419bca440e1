package main

import (
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"quarrel/internal/bot"
	"quarrel/internal/games/war"
	"quarrel/internal/games/war/wartest"
	"quarrel/internal/lab/match"
	"quarrel/internal/lab/train"
)

func customCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "custom", Short: "Play the engine against classic under random rules that it was not fitted to"}
	sets := cmd.Flags().Uint64("sets", 24, "rule sets")
	games := cmd.Flags().Int("games", 10, "games under each")
	botText := cmd.Flags().String("bot", "engine:nodes=4000", "the bot")
	cmd.Run = func(cmd *cobra.Command, _ []string) {
		specs := []bot.Spec{train.Must(bot.Parse(war.Game{}, *botText)), train.Must(bot.Parse(war.Game{}, "classic"))}
		runner := match.Runner{Executor: match.Local(runtime.GOMAXPROCS(0)), OnGame: func(match.Result, *match.Tally) error { return nil }}
		var total match.Results
		for seed := range min(*sets, firstTrainingSeed) {
			rules := train.Must(war.Game{}.ParseRules(wartest.RandomRuleFile(seed)))
			m := match.Match{Rules: rules, Bots: specs, Games: *games, Seed: seed, OpeningPlies: -1, Terms: match.Terms{MaxPlies: 1000}}
			record := train.Must(runner.Run(cmd.Context(), &m)).Report().Bots[0].Results
			total = match.Results{Wins: total.Wins + record.Wins, Draws: total.Draws + record.Draws, Losses: total.Losses + record.Losses}
			fmt.Println(rules.Name(), record)
		}
		fmt.Println("In all", total)
	}
	return cmd
}
