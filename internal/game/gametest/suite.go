// Package gametest is the suite that every game must pass.
package gametest

import (
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/game/rulefile"
)

// Suite plays seeded random games under every built-in rule set, and checks the contract at every ply.
func Suite(t *testing.T, g game.Game) {
	t.Helper()
	if g.BuiltIns()[0].ID != game.Standard {
		t.Errorf("the first built-in set is %q", g.BuiltIns()[0].ID)
	}
	if !slices.ContainsFunc(g.Bots(), func(kind game.BotKind) bool { return kind.Name == "engine" }) {
		t.Error("reviews and studies need a bot of game.EngineKind")
	}
	for _, set := range g.BuiltIns() {
		t.Run(set.ID, func(t *testing.T) {
			t.Parallel()
			CheckRules(t, Rules(t, g, set.Source), 3)
		})
	}
}

// Rules parses a rule file that must be valid.
func Rules(t testing.TB, g game.Game, text string) game.Rules {
	t.Helper()
	rules, err := g.ParseRules(text)
	if err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return rules
}

// Standard returns a game's standard rules.
func Standard(t testing.TB, g game.Game) game.Rules {
	t.Helper()
	return Rules(t, g, g.BuiltIns()[0].Source)
}

// Play plays moves, separated by spaces, that must be legal.
func Play(t testing.TB, s game.State, moves string) game.State {
	t.Helper()
	s, err := game.PlayAll(s, strings.Fields(moves))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// WantError fails the test unless err has every one of the phrases.
func WantError(t testing.TB, err error, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if err == nil || !strings.Contains(err.Error(), phrase) {
			t.Errorf("got error %v, want one with %q", err, phrase)
		}
	}
}

// WantBrief fails the test unless an error is fit to show: short however long the input was, and valid text.
func WantBrief(t testing.TB, err error) {
	t.Helper()
	if text := err.Error(); text == "" || len(text) > 2000 || !utf8.ValidString(text) {
		t.Fatalf("an error of %d bytes: %.300q", len(text), text)
	}
}

// RandomGame returns the states of a game of random moves, to its end or the ply limit.
func RandomGame(t testing.TB, rules game.Rules, seed uint64, plies int) []game.State {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 0))
	s := rules.Start()
	states := []game.State{s}
	for len(states) <= plies && !s.Outcome().Over() {
		moves := s.Moves()
		s = Play(t, s, moves[random.IntN(len(moves))])
		states = append(states, s)
	}
	return states
}

// CheckRules checks the contract on a number of random games of one rule set, and has every bot play it.
func CheckRules(t testing.TB, rules game.Rules, games int) {
	t.Helper()
	again := Rules(t, rules.Game(), rules.Text())
	if again.Text() != rules.Text() || again.Start().Position() != rules.Start().Position() {
		t.Errorf("the rules do not read back:\n%s\nbecame\n%s", rules.Text(), again.Text())
	}
	var header strings.Builder
	rulefile.WriteHeader(&header, rules.Form().Keys().Format(), rules.Game().ID(), rules.Name())
	if !strings.HasPrefix(rules.Text(), header.String()) {
		t.Errorf("the rules do not open with\n%s", &header)
	}
	for _, plies := range []int{-1, 0, 50} {
		opening := rules.Opening(rand.New(rand.NewPCG(1, 1)), plies)
		_, moves := game.History(opening)
		replayed := Play(t, rules.Start(), strings.Join(moves, " "))
		if opening.Outcome().Over() || replayed.Position() != opening.Position() {
			t.Errorf("the opening %v is over, or is not played from the start", moves)
		}
	}
	for seed := range uint64(games) {
		states := RandomGame(t, rules, seed, 500)
		for ply, s := range states {
			CheckState(t, s)
			if ply > 0 {
				checkStep(t, states[ply-1], s)
			}
		}
		if seed == 0 {
			checkBots(t, states[0], states[len(states)/2], states[len(states)-1])
		}
	}
}

// CheckState checks that a state's methods agree with one another.
func CheckState(t testing.TB, s game.State) {
	t.Helper()
	position, moves := s.Position(), slices.Sorted(slices.Values(s.Moves()))
	if s.Outcome().Over() != (len(moves) == 0) || s.Outcome().Over() != (s.Outcome().Reason != "") {
		t.Fatalf("%s: outcome %q with %d moves", position, s.Outcome(), len(moves))
	}
	if n := s.Perft(context.Background(), 1); n != uint64(len(slices.Compact(slices.Clone(moves)))) {
		t.Fatalf("%s: perft 1 is %d, for the moves %v", position, n, moves)
	}
	if s.Seat(game.Black) != s.Seat(game.White).Other() {
		t.Fatalf("%s: one seat holds both colors", position)
	}
	again, err := s.Rules().SetUp(position)
	if err != nil || again.Position() != position || game.SeatToMove(again) != game.SeatToMove(s) {
		t.Fatalf("%s does not read back: %v", position, err)
	}
	if !s.Outcome().Over() && !slices.Equal(moves, slices.Sorted(slices.Values(again.Moves()))) {
		t.Fatalf("%s has other moves once read back", position)
	}
	if _, err := json.Marshal(s.View()); err != nil || s.Diagram() == "" {
		t.Fatalf("%s cannot be shown: %v", position, err)
	}
	if _, err := s.Play("nonsense"); err == nil || s.Outcome().Over() != errors.Is(err, game.ErrOver) {
		t.Fatalf("%s answers nonsense with %v", position, err)
	}
	if _, err := s.Play("nonsense"); fault.KindOf(err) != fault.IllegalMove {
		t.Fatalf("%s refuses a move with an error of the kind %s", position, fault.KindOf(err))
	}
	if _, err := s.Rules().SetUp("nonsense"); fault.KindOf(err) != fault.BadPosition {
		t.Fatalf("a position is refused with an error of the kind %s", fault.KindOf(err))
	}
}

func checkStep(t testing.TB, before, after game.State) {
	t.Helper()
	position, step := before.Position(), after.Last()
	legal := slices.Contains(before.Moves(), step.Move)
	if after.Previous() != before || step.Color != before.Turn() || step.Text == "" || !legal {
		t.Fatalf("%s: wrong step %+v", position, step)
	}
	if g := before.Rules().Game(); !g.IsMove(strings.ToUpper(step.Move)) || g.IsMove("nonsense") || g.IsMove("1") {
		t.Fatalf("%s cannot be told from prose", step.Move)
	}
	if hint := before.Rules().Game().Coach().Hint(before, step.Move); hint.Text == "" || hint.Cells == nil {
		t.Fatalf("%s: no hint for %s", position, step.Move)
	}
	again := Play(t, before, strings.ToUpper(step.Move))
	if again.Position() != after.Position() || before.Position() != position {
		t.Fatalf("%s: playing %s again gives another position, or changes the first", position, step.Move)
	}
}

func checkBots(t testing.TB, states ...game.State) {
	t.Helper()
	canceled, cancel := context.WithCancel(context.Background())
	cancel()
	for _, kind := range states[0].Rules().Game().Bots() {
		for _, s := range states {
			for _, ctx := range []context.Context{context.Background(), canceled} {
				found, err := NewBot(kind, 1).Search(ctx, s, game.Limits{Depth: 2, Nodes: 500}, game.NoProgress)
				if s.Outcome().Over() != errors.Is(err, game.ErrOver) {
					t.Fatalf("%s in %s: %v", kind.Name, s.Position(), err)
				}
				if !s.Outcome().Over() {
					if err != nil {
						t.Fatalf("%s has no move in %s: %v", kind.Name, s.Position(), err)
					}
					Play(t, s, strings.Join(found.Lines[0].Moves, " "))
				}
			}
		}
	}
}

// Kind finds one of a game's bots by its name.
func Kind(t testing.TB, g game.Game, name string) game.BotKind {
	t.Helper()
	kinds := g.Bots()
	i := slices.IndexFunc(kinds, func(kind game.BotKind) bool { return kind.Name == name })
	if i < 0 {
		t.Fatalf("%s has no bot named %s", g.Title(), name)
	}
	return kinds[i]
}

// NewBot makes a bot with its default options.
func NewBot(kind game.BotKind, seed uint64) game.Bot {
	options := map[string]float64{}
	for _, option := range kind.Options {
		options[option.Name] = option.Default
	}
	return kind.New(options, seed)
}
