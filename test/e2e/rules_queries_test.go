package e2e

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// BenchmarkRulesQueries uses "quarrel engine" as a program that looks ahead does. A step sends a position that has one
// new move, and waits for its legal moves and its notation.
func BenchmarkRulesQueries(b *testing.B) {
	noDraws := filepath.Join(b.TempDir(), "rules.toml")
	if err := os.WriteFile(noDraws, []byte(warWithoutDraws), 0o600); err != nil {
		b.Fatal(err)
	}
	for _, plies := range []int{0, 100, 1000, 9996} {
		b.Run(fmt.Sprint("war/", plies), func(b *testing.B) {
			askForSteps(b, plies, "engine", "war", "--rules", noDraws)
		})
	}
	for _, plies := range []int{0, 100} {
		b.Run(fmt.Sprint("quax/", plies), func(b *testing.B) { askForSteps(b, plies, "engine", "quax") })
	}
}

const warWithoutDraws = "game = 'war'\nbase = 'standard'\nend = { quiet_plies = 0, repetitions = 0 }"

func askForSteps(b *testing.B, plies int, args ...string) {
	cmd := quarrel(args...)
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	defer func() { _, _ = in.Close(), cmd.Wait() }()
	answers := bufio.NewScanner(out)
	position := []byte("position startpos moves ")
	// Each step reuses the room after the position, so that copying a long one is not what gets measured.
	step := func(move string) (moves string) {
		length := len(position)
		position = append(position, move+"\nquery fen\nquery moves\n"...)
		_, _ = in.Write(position)
		position = position[:length]
		for range 2 {
			if !answers.Scan() || !strings.HasPrefix(answers.Text(), "response") {
				b.Fatal(answers.Text())
			}
		}
		return strings.TrimPrefix(answers.Text(), "response")
	}
	// Always playing the first legal move ends neither game within these lengths.
	moves := strings.Fields(step(""))
	for range plies {
		position = append(position, moves[0]+" "...)
		moves = strings.Fields(step(""))
	}
	for i := 0; b.Loop(); i++ {
		step(moves[i%len(moves)])
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "steps/s")
}
