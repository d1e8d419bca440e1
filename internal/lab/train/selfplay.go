// Package train plays the games from which an engine learns, and checks its winning chances.
// What is learned, and how, is in each game's own train package.
package train

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"

	"quarrel/internal/bot"
	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/game/selfplay"
	"quarrel/internal/lab/match"
)

// SelfPlay is a run of games that makes training data.
type SelfPlay struct {
	Game   game.Game
	Recipe selfplay.Recipe
	Seed   uint64
	Games  int
	// Warn is told if the games are of several engines, or of an earlier one. It may be nil.
	Warn func(warning string)
}

// player is a recipe's bot, which is the game's engine.
type player struct {
	selfplay.Recipe
	engine bot.Spec
}

func (p player) Identify(started game.Bot) bot.Identity { return p.engine.Identify(started) }

// Run writes each game as a line of JSON, starting with those of the checkpoint, and returns their number.
// If it ends early with an error, the lines so far are whole.
func (p SelfPlay) Run(ctx context.Context, runner match.Runner, out io.Writer) (games int, err error) {
	engine, err := bot.ParseBuiltIn(p.Game, "engine")
	if err != nil {
		return 0, err
	}
	engines := match.NewEngineLog(p.Recipe.String(), engine.Identify(nil))
	count := func(g match.Game) error {
		engines.Add(g.Engines[:]...)
		games++
		_, err := io.WriteString(out, g.Text)
		return fault.Storage.Wrap(err)
	}
	tasks := func(yield func(match.Task) bool) {
		for index := 0; ; index++ {
			random := rand.New(rand.NewPCG(p.Seed, uint64(index)))
			task := newTask(index, player{p.Recipe, engine}, p.Recipe.Start(random), random)
			task.Setup.Adjudicate = p.Recipe.Adjudicate
			task.Format = formatBy(p.Recipe.Data)
			task.Count = count
			if !yield(task) {
				return
			}
		}
	}
	remaining := func() int { return p.Games - games }
	err = runner.Run(ctx, match.Plan{Noun: "training run", Tasks: tasks, Remaining: remaining})
	for _, warning := range engines.Warnings() {
		if p.Warn != nil {
			p.Warn(warning)
		}
	}
	return games, err
}

// newTask has a bot play itself on from a state, and keeps what its searches found.
func newTask(index int, maker match.BotMaker, opened game.State, random *rand.Rand) match.Task {
	start, opening := game.History(opened)
	return match.Task{
		Setup: &match.Setup{
			Rules:        opened.Rules(),
			Bots:         []match.BotMaker{maker},
			Terms:        match.Terms{MaxPlies: game.MaxPlies},
			KeepSearches: true,
		},
		Job:   match.Job{Index: index, Start: start.Position(), Opening: opening, Seed: random.Uint64()},
		Check: match.RefuseForfeit,
	}
}

// formatBy returns a task's Format that writes a game's training data as a line of JSON.
func formatBy(dataOf func(game.State, []selfplay.Search) (any, error)) func(match.Played) (string, error) {
	return func(played match.Played) (string, error) {
		if !played.HasSearches() {
			return "", fault.Invalid.Errorf("game %d does not have a search for each move", played.Index+1)
		}
		// A game from a worker comes without the states before its last.
		final, err := played.Replay(played.Final.Rules())
		if err != nil {
			return "", err
		}
		data, err := dataOf(final, played.Searches)
		if err != nil {
			return "", fmt.Errorf("game %d: %w", played.Index+1, err)
		}
		line, err := json.Marshal(data)
		return string(line) + "\n", err
	}
}

const checkpointFormat = 1

// header is all that decides a run's games. It leaves out their number, so that a run can be extended.
type header struct {
	Format int    `json:"quarrelTraining"`
	Game   string `json:"game"`
	Bot    string `json:"bot"`
	Seed   uint64 `json:"seed"`
}

// OpenCheckpoint starts the run's checkpoint, or resumes it.
func (p SelfPlay) OpenCheckpoint(path string) (*match.Checkpoint, error) {
	wanted := header{Format: checkpointFormat, Game: p.Game.ID(), Bot: p.Recipe.String(), Seed: p.Seed}
	return match.OpenCheckpoint(path, wanted, func(line []byte) error {
		var found header
		if json.Unmarshal(line, &found) != nil || found != wanted {
			return fault.Invalid.Errorf("this is not a checkpoint of training with this game, bot and seed, " +
				"so it is left alone")
		}
		return nil
	})
}

// ReadData calls take for each game in files that SelfPlay has written.
func ReadData[Data any](paths []string, take func(Data) error) error {
	for _, path := range paths {
		if err := readFile(path, take); err != nil {
			return err
		}
	}
	return nil
}

func readFile[Data any](path string, take func(Data) error) error {
	file, err := os.Open(path)
	if err != nil {
		return fault.Storage.Wrap(err)
	}
	defer file.Close()
	decoder := json.NewDecoder(file)
	decoder.DisallowUnknownFields() // They would be those of another game.
	for number := 1; ; number++ {
		var data Data
		err := decoder.Decode(&data)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = take(data)
		}
		if err != nil {
			return fault.Invalid.Errorf("%s: game %d: %w", path, number, err)
		}
	}
}
