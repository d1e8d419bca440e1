package cli

import (
	"math/rand/v2"

	"github.com/spf13/cobra"

	"quarrel/internal/bot"
	"quarrel/internal/bot/ugiserver"
	"quarrel/internal/game"
)

func engineCommand() *cobra.Command {
	var specText, rulesName string
	var seed uint64
	cmd := &cobra.Command{
		Use:               "engine GAME",
		Short:             "Serve a bot over UGI, on standard input and output",
		Example:           "  quarrel engine war\n  quarrel engine quax --bot level:5 --rules taylor",
		Args:              arguments(cobra.ExactArgs(1)),
		ValidArgsFunction: completeGame,
		RunE: gameAction(func(cmd *cobra.Command, g game.Game, _ []string) error {
			spec, err := bot.Parse(g, specText)
			if err != nil {
				return err
			}
			rules, err := loadRules(cmd, g, rulesName)
			if err != nil {
				return err
			}
			seeds := rand.New(rand.NewPCG(chosenSeed(cmd, seed), 0))
			ugiserver.Serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout(), ugiserver.Config{
				Name:      "Quarrel " + g.Title() + " " + spec.String(),
				Rules:     rules,
				RulesName: rulesName,
				Options:   spec.Options(),
				LoadRules: func(name string) (game.Rules, error) { return loadRules(cmd, g, name) },
				NewBot: func(rules game.Rules, options map[string]float64) game.Bot {
					return spec.With(options).New(rules, seeds.Uint64())
				},
			})
			return nil
		}),
	}
	cmd.Flags().StringVar(&specText, "bot", "engine", "the bot to serve")
	addRulesFlag(cmd, &rulesName)
	addSeedFlag(cmd, &seed)
	return cmd
}

func addSeedFlag(cmd *cobra.Command, target *uint64) {
	cmd.Flags().Uint64Var(target, "seed", 0, "the source of all chance (default: a random one)")
}

// chosenSeed is the flag's seed, or else a random one that is short enough to type.
func chosenSeed(cmd *cobra.Command, seed uint64) uint64 {
	if cmd.Flags().Changed("seed") {
		return seed
	}
	return rand.Uint64N(1e9)
}
