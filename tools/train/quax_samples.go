package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"quarrel/internal/games/quax/train"
)

func lessonsCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "lessons DATA...",
		Short: "Print the training data of some matches as if it were games of self-play",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			for _, path := range paths {
				if err := printLessons(path, json.NewEncoder(cmd.OutOrStdout())); err != nil {
					return fmt.Errorf("%s: %w", path, err)
				}
			}
			return nil
		},
	}
}

func printLessons(path string, out *json.Encoder) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var games [][]train.DataLine
	for data := range bytes.Lines(text) {
		var line train.DataLine
		if err := json.Unmarshal(data, &line); err != nil {
			return err
		}
		if len(games) == 0 || games[len(games)-1][0].Game != line.Game {
			games = append(games, nil)
		}
		games[len(games)-1] = append(games[len(games)-1], line)
	}
	for _, lines := range games {
		g, err := train.GameOf(lines)
		if err == nil && len(g.Moves) > 0 {
			err = out.Encode(g)
		}
		if err != nil {
			return fmt.Errorf("game %d: %w", lines[0].Game, err)
		}
	}
	return nil
}

func samplesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "samples GAMES FOLDER",
		Short: "Write the positions of some games as the network sees them, in a file for each size",
		Args:  cobra.ExactArgs(2),
		RunE: func(_ *cobra.Command, args []string) error {
			bySize, err := readQuaxSamples(args[0])
			if err != nil {
				return err
			}
			for size, parts := range bySize {
				path := filepath.Join(args[1], fmt.Sprint(size, ".samples"))
				if err := os.WriteFile(path, slices.Concat(parts...), 0o600); err != nil {
					return err
				}
			}
			return nil
		},
	}
}

// readQuaxSamples uses all cores, since the self-play waits for it. The games come in any order.
func readQuaxSamples(path string) (map[int][][]byte, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	bySize := map[int][][]byte{}
	var mu sync.Mutex
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for index, line := range slices.Collect(bytes.Lines(text)) {
		group.Go(func() error {
			var g train.Game
			var samples []byte
			err := json.Unmarshal(line, &g)
			if err == nil {
				samples, err = g.AppendSamples(nil)
			}
			if err != nil {
				return fmt.Errorf("%s: game %d: %w", path, index+1, err)
			}
			mu.Lock()
			defer mu.Unlock()
			bySize[g.Size] = append(bySize[g.Size], samples)
			return nil
		})
	}
	return bySize, group.Wait()
}
