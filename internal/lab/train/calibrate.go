package train

import (
	"context"
	"log"
	"math/rand/v2"
	"os"
	"time"

	"github.com/spf13/cobra"

	"quarrel/internal/bot"
	"quarrel/internal/game"
)

// Score is a color's points in a finished game.
func Score(outcome game.Outcome, c game.Color) float64 {
	switch winner, won := outcome.Winner(); {
	case !won:
		return 0.5
	case winner == c:
		return 1
	default:
		return 0
	}
}

// CalibrateCommand checks a game's engine's winning chances on fresh games against itself.
func CalibrateCommand(g game.Game) *cobra.Command {
	cmd := &cobra.Command{Use: "calibrate", Short: "Compare the stated winning chances with the results of fresh self-play"}
	duration := cmd.Flags().Duration("time", time.Minute, "how long to play")
	botText := cmd.Flags().String("bot", "engine:nodes=3000", "the bot")
	seed := cmd.Flags().Uint64("seed", 1, "the source of the openings")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		spec, err := bot.Parse(g, *botText)
		if err != nil {
			return err
		}
		rules, err := game.BuiltInRules(g, game.Standard)
		if err != nil {
			return err
		}
		var calibration Calibration
		Repeat(*duration, func(n uint64) {
			random := rand.New(rand.NewPCG(*seed, n))
			players := [2]game.Bot{spec.New(rules, random.Uint64()), spec.New(rules, random.Uint64())}
			calibration.AddGame(stateChances(cmd.Context(), players, rules.Opening(random, -1)))
		})
		calibration.Report(os.Stdout)
		return nil
	}
	return cmd
}

func stateChances(ctx context.Context, players [2]game.Bot, s game.State) (stated, results []float64) {
	var movers []game.Seat
	for !s.Outcome().Over() {
		seat := game.SeatToMove(s)
		found := Must(players[seat].Search(ctx, s, game.Limits{}, game.NoProgress))
		stated, movers = append(stated, found.Lines[0].Chances), append(movers, seat)
		s = Must(s.Play(found.Move()))
	}
	return stated, game.Map(movers, func(seat game.Seat) float64 { return Score(s.Outcome(), game.ColorOf(s, seat)) })
}

// Must ends a training program at an error, which there can only be a bug or a full disk.
func Must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// Main runs a training program.
func Main(commands ...*cobra.Command) {
	root := &cobra.Command{Use: "train", SilenceUsage: true}
	root.AddCommand(commands...)
	if root.Execute() != nil {
		os.Exit(1)
	}
}
