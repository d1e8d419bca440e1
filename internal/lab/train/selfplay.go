package train

import (
	"bytes"
	"context"
	"encoding/json"
	"iter"
	"log"
	"math/rand/v2"
	"os"
	"sync"
	"time"

	"github.com/spf13/cobra"
)

// PlayCommand prints games of self-play as JSON lines.
func PlayCommand(play func(context.Context, *rand.Rand) any) *cobra.Command {
	cmd := &cobra.Command{Use: "play", Short: "Print games of self-play, as JSON lines"}
	duration := cmd.Flags().Duration("time", 5*time.Minute, "how long to play")
	seed := cmd.Flags().Uint64("seed", 1, "the source of the boards and openings")
	cmd.Run = func(cmd *cobra.Command, _ []string) {
		var mu sync.Mutex
		out := json.NewEncoder(os.Stdout)
		games := Repeat(*duration, func(n uint64) {
			played := play(cmd.Context(), rand.New(rand.NewPCG(*seed, n)))
			mu.Lock()
			defer mu.Unlock()
			Must(0, out.Encode(played))
		})
		log.Println(games, "games")
	}
	return cmd
}

// ReadGames yields what PlayCommand printed to the files.
func ReadGames[Game any](paths []string) iter.Seq[Game] {
	return func(yield func(Game) bool) {
		for _, path := range paths {
			for in := json.NewDecoder(bytes.NewReader(Must(os.ReadFile(path)))); in.More(); {
				var played Game
				if Must(0, in.Decode(&played)); !yield(played) {
					return
				}
			}
		}
	}
}
