package match_test

import (
	"encoding/json"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/quax/quaxtest"
	"quarrel/internal/games/war"
	"quarrel/internal/lab/match"
)

func TestCommentsAreThoseOfChessPrograms(t *testing.T) {
	played := playWithScores(t, quaxtest.Rules(t, "size = 5"), match.Terms{}, "a1 a2 b1 b2 c1 c2", "12 -305 0 M5 M-4 ?")
	for i := range played.Searches {
		played.Searches[i].Time = 52 * time.Millisecond
	}
	got, err := match.Heading{Names: []string{"bot"}, Comments: true}.PGN(played)
	const want = "1. a1 {+0.12/1 0.052s} 1... a2 {-3.05/1 0.052s} 2. b1 {+0.00/1 0.052s} 2... b2\n" +
		"{+M5/1 0.052s} 3. c1 {-M4/1 0.052s} 3... c2 {0.052s} 1/2-1/2\n\n"
	if err != nil || !strings.HasSuffix(got, want) {
		t.Errorf("got %s, %v", got, err)
	}
}

// writeData runs a match with a checkpoint in a folder, and returns its games and its data.
func writeData(t *testing.T, folder string, m *match.Match, jobs int) (games []match.Game, data string, err error) {
	t.Helper()
	path := filepath.Join(folder, "data")
	checkpoint, err := m.OpenCheckpoint(filepath.Join(folder, "checkpoint"), match.Defaults{}, "")
	if err != nil {
		t.Fatal(err)
	}
	defer checkpoint.Close()
	file, err := match.OpenData(path, checkpoint.Resumed())
	if err != nil {
		return nil, "", err
	}
	keep := func(g match.Game, _ *match.Tally) { games = append(games, g) }
	runner := match.Runner{Executor: match.Local(jobs), Checkpoint: checkpoint}
	_, err = m.Run(t.Context(), runner, match.Output{Files: match.Files{Data: file}, OnGame: keep})
	err = errors.Join(err, file.Close())
	text, _ := os.ReadFile(path)
	return games, string(text), err
}

type dataLine struct {
	Game, Ply           int
	Bot, Position, Move string
	Policy              map[string]float64
	Score               *int
	Scores              map[string]int
	Result              float64
}

func parseData(t *testing.T, data string) (lines []dataLine) {
	t.Helper()
	for text := range strings.Lines(data) {
		var line dataLine
		if err := json.Unmarshal([]byte(text), &line); err != nil {
			t.Fatal(err)
		}
		lines = append(lines, line)
	}
	return lines
}

func TestTrainingDataTellsEachSearchedPositionTruly(t *testing.T) {
	m := smallMatch(t, 12, "engine:nodes=300", "classic:swap=1")
	games, data, err := writeData(t, t.TempDir(), m, 2)
	if err != nil {
		t.Fatal(err)
	}
	moves, spread, swaps := 0, 0, 0
	for _, g := range games {
		moves += len(g.Moves)
	}
	lines := parseData(t, data)
	for _, line := range lines {
		g := games[line.Game-1]
		final, _ := g.Replay(m.Rules)
		state := game.States(final)[line.Ply]
		winner, _ := g.Outcome.Winner()
		won := m.Names()[g.Bots[final.Seat(winner)]] == line.Bot
		if line.Position != state.Position() || line.Move != g.AllMoves()[line.Ply] || won != (line.Result == 1) {
			t.Errorf("%+v is not of the game %+v", line, g.Result)
		}
		total := 0.0
		for move, share := range line.Policy {
			total += share
			if !slices.Contains(state.Moves(), move) || share > line.Policy[line.Move] {
				t.Errorf("%+v has %s", line, move)
			}
		}
		if math.Abs(total-1) > 1e-4 || (line.Score == nil) != (line.Bot == "classic:swap=1") {
			t.Errorf("%+v", line)
		}
		if len(line.Policy) > 3 {
			spread++
		}
		if line.Move == "swap" {
			swaps++
		}
	}
	if len(lines) != moves || spread == 0 || swaps == 0 {
		t.Errorf("%d lines for %d moves, with %d spread policies and %d swaps", len(lines), moves, spread, swaps)
	}
}

func TestAnEngineCanScoreSeveralMovesForTheData(t *testing.T) {
	m := newMatch(t, gametest.Standard(t, war.Game{}), 1, "engine:depth=2", "engine:depth=1")
	m.MaxPlies, m.Limits.Lines = 10, 4
	_, data, err := writeData(t, t.TempDir(), m, 1)
	lines := parseData(t, data)
	if err != nil || len(lines) != 4 {
		t.Fatal(data, err)
	}
	for _, line := range lines {
		if len(line.Scores) != 4 || line.Scores[line.Move] != *line.Score {
			t.Errorf("%+v", line)
		}
	}
}

func TestTrainingDataIsTheSameHoweverItWasInterrupted(t *testing.T) {
	newRun := func(games int) *match.Match { return smallMatch(t, games, "engine:nodes=50", "random") }
	_, want, err := writeData(t, t.TempDir(), newRun(6), 1)
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	_, first, _ := writeData(t, folder, newRun(3), 3)
	for _, left := range []string{first, first[:len(first)/2], ""} {
		_ = os.WriteFile(filepath.Join(folder, "data"), []byte(left), 0o600)
		if _, got, err := writeData(t, folder, newRun(6), 4); err != nil || got != want {
			t.Errorf("from %d bytes: got %d of %d, %v", len(left), len(got), len(want), err)
		}
	}
	for _, other := range []string{"my notes", want + "my notes"} {
		_ = os.WriteFile(filepath.Join(folder, "data"), []byte(other), 0o600)
		_, got, err := writeData(t, folder, newRun(6), 1)
		gametest.WantError(t, err, "is left alone")
		if got != other {
			t.Error("the file was changed")
		}
	}
}
