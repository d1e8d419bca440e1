package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/game/selfplay"
	"quarrel/internal/games/war"
	"quarrel/internal/games/war/engine"
	"quarrel/internal/games/war/randomrules"
	"quarrel/internal/games/war/train"
	"quarrel/internal/lab/match"
)

func warCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "war", Short: "Train War's engine"}
	cmd.AddCommand(
		warPlayCommand(), warFitCommand(), customCommand(),
		calibrateCommand(war.Game{}, "engine:nodes=3000"), openingsCommand(), randomRulesCommand())
	return cmd
}

func warPlayCommand() *cobra.Command {
	var moreSets bool
	newRecipe := func(nodes int64) (selfplay.Recipe, error) { return train.NewRecipe(nodes, moreSets) }
	cmd := playCommand(war.Game{}, newRecipe, 1500)
	cmd.Flags().BoolVar(&moreSets, "more-sets", false, "give any built-in rules 40% of the games, and not 20%")
	return cmd
}

func warFitCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fit GAMES...",
		Short: "Print the weights that best predict the games",
		Args:  cobra.MinimumNArgs(1),
	}
	epochs := cmd.Flags().Int("epochs", 12, "passes over the positions")
	foresight := cmd.Flags().Float64("foresight", train.UsualForesight,
		"how much of the next ply's target a position inherits; the rest is its own search's")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if isShare := *foresight >= 0 && *foresight <= 1; !isShare {
			return errors.New("--foresight must be from 0 to 1")
		}
		samplesOf := func(g train.Game) ([]train.Sample, error) {
			return g.Samples(train.Sampling{Weights: engine.Fitted(), Foresight: *foresight})
		}
		samples, err := readSamples(cmd, paths, samplesOf)
		if err != nil {
			return err
		}
		weights := train.Fit(cmd.Context(), engine.Fitted(), samples, *epochs, func(squaredError float64) {
			cmd.PrintErrf("squared error %.5f\n", squaredError)
		})
		if err := cmd.Context().Err(); err != nil {
			return err
		}
		standard, err := game.BuiltInRules(war.Game{}, game.Standard)
		if err != nil {
			return err
		}
		set := standard.(war.Rules).Set
		for i, value := range engine.NewAnalyzer(set, weights).Values() {
			cmd.PrintErrln(set.Kinds[i].Name, value)
		}
		return printLearned(cmd, "Each term, with its weight for full armies and for the ending.", weights)
	}
	return cmd
}

func customCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "custom",
		Short: "Play the engine against classic under random rules that it was not fitted to",
		Args:  cobra.NoArgs,
	}
	sets := cmd.Flags().Uint64("sets", 24, "rule sets")
	games := cmd.Flags().Int("games", 10, "games under each")
	botText := cmd.Flags().String("bot", "engine:nodes=4000", "the bot")
	withOptions := cmd.Flags().Bool("options", false, "give the rules ground, leaps and the other options of format 2")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		file := randomrules.File
		if *withOptions {
			file = randomrules.FileWithOptions
		}
		m := match.Match{Games: *games, OpeningPlies: -1, Terms: match.Terms{MaxPlies: 1000}}
		for _, text := range []string{*botText, "classic"} {
			spec, err := bot.Parse(war.Game{}, text)
			if err != nil {
				return err
			}
			m.Bots = append(m.Bots, spec)
		}
		var total match.Results
		for seed := range min(*sets, train.FirstTrainingSeed) {
			rules, err := war.Game{}.ParseRules(file(seed))
			if err != nil {
				return err
			}
			m.Rules = rules
			m.Seed = seed
			tally, err := m.Run(cmd.Context(), match.Runner{Executor: allCores()}, match.Output{})
			if err != nil {
				return err
			}
			results := tally.Report().Bots[0].Results
			total.Wins += results.Wins
			total.Draws += results.Draws
			total.Losses += results.Losses
			fmt.Fprintln(cmd.OutOrStdout(), rules.Name(), results)
		}
		fmt.Fprintln(cmd.OutOrStdout(), "In all", total)
		return nil
	}
	return cmd
}
