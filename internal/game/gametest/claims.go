package gametest

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"quarrel/internal/game"
)

// Claim is a reason that a coach gave, with the states of the line that shows it. The first is that before the move.
type Claim struct {
	T     *testing.T
	Words []string // the groups of the pattern that the reason matches
	game.Reason
	States       []game.State
	Played, Best string // Played is "" in what is said of a good move
	// BestStates is the states of the engine's best line.
	BestStates []game.State
}

// Checks holds a check for each pattern of words. Faults are for the reasons against a move, and Purposes for what is
// said of a good one.
type Checks struct{ Faults, Purposes map[string]func(Claim) bool }

// Unexplained is the pattern of a reason without a lesson.
const Unexplained = `is worse than (\S+), though only the engine's search shows it`

// IsUnexplained is its check.
func IsUnexplained(c Claim) bool { return c.Words[1] == c.Best && c.Theme == game.NoTheme }

var patterns sync.Map

// Match returns the groups of a pattern that matches a whole text, or nil.
func Match(pattern, text string) []string {
	compiled, ok := patterns.Load(pattern)
	if !ok {
		compiled = regexp.MustCompile("^" + pattern + "$")
		patterns.Store(pattern, compiled)
	}
	return compiled.(*regexp.Regexp).FindStringSubmatch(text)
}

// Run has a coach explain many moves, and replays each reason with the check whose pattern matches it whole.
// It returns how often each pattern was used.
func (checks Checks) Run(t *testing.T, start game.State, seed uint64, plies int) map[string]int {
	t.Helper()
	engine := NewBot(Kind(t, start.Rules().Game(), "engine"), seed)
	defer game.Release(engine)
	random := rand.New(rand.NewPCG(seed, 0))
	used := map[string]int{}
	for s := start; plies > 0 && !s.Outcome().Over(); plies-- {
		lines := bestLines(t, engine, s, 6)
		best := lines[0]
		// Half of the mistakes are plausible ones.
		move := lines[random.IntN(len(lines))].Moves[0]
		if moves := s.Moves(); random.IntN(2) == 0 {
			move = moves[random.IntN(len(moves))]
		}
		reply := bestLines(t, engine, Play(t, s, move), 1)[0]
		played := game.Line{Moves: append([]string{move}, reply.Moves...), Mate: -reply.Mate}
		checks.compare(t, s, played, best, used)
		// Two moves in three are the engine's, so that the game stays like a real one.
		if random.IntN(3) > 0 {
			move = best.Moves[0]
		}
		s = Play(t, s, move)
	}
	return used
}

// Plant is Run for two lines that are given, with spaces between their moves. It is for reasons that are rare.
func (checks Checks) Plant(t *testing.T, s game.State, played, best string) map[string]int {
	t.Helper()
	used := map[string]int{}
	checks.compare(t, s, game.Line{Moves: strings.Fields(played)}, game.Line{Moves: strings.Fields(best)}, used)
	return used
}

func (checks Checks) compare(t *testing.T, s game.State, played, best game.Line, used map[string]int) {
	t.Helper()
	coach := s.Rules().Game().Coach()
	claim := Claim{T: t, Reason: coach.Purpose(s, best), Best: best.Moves[0], BestStates: statesOf(t, s, best.Moves)}
	if claim.Text != "" {
		claim.check(claim.Best, checks.Purposes, used)
	}
	if played.Moves[0] != claim.Best {
		claim.Played = played.Moves[0]
		claim.Reason = coach.Explain(s, played, best)
		claim.check(claim.Played, checks.Faults, used)
	}
}

// check also holds a reason to what all must do: begin with its move, and have a theme that it draws, or none.
func (c Claim) check(move string, checks map[string]func(Claim) bool, used map[string]int) {
	c.T.Helper()
	start := c.BestStates[0]
	c.States = statesOf(c.T, start, c.Moves)
	isTheme := func(theme game.Theme) bool { return theme.ID == c.Theme }
	isDrawn := len(c.Marks) > 0 && slices.ContainsFunc(start.Rules().Game().Coach().Themes(), isTheme)
	holds := false
	for pattern, check := range checks {
		c.Words = Match(pattern, c.Text)
		if c.Words != nil && c.Move(1) == move && (isDrawn || c.Theme == game.NoTheme) && check(c) {
			holds = true
			used[pattern]++
		}
	}
	if !holds {
		c.T.Errorf("in %s, where %s is best, it is false that %s %s: %v",
			start.Position(), c.Best, move, c.Text, c.Reason)
	}
}

// WantAllUsed fails for a check that no reason has needed. Some are rare, so it takes the slow tests' longer runs.
func (checks Checks) WantAllUsed(t *testing.T, used map[string]int) {
	t.Helper()
	for _, group := range []map[string]func(Claim) bool{checks.Faults, checks.Purposes} {
		for pattern := range group {
			if used[pattern] == 0 && runsSlowTests() {
				t.Errorf("no reason was of the kind %s", pattern)
			}
		}
	}
}

// bestLines has one empty line in a finished game.
func bestLines(t *testing.T, engine game.Bot, s game.State, count int) []game.Line {
	t.Helper()
	if s.Outcome().Over() {
		return []game.Line{{}}
	}
	limits := game.Limits{Nodes: s.Rules().Game().Coach().Effort(s) / 25, Lines: count}
	found, err := engine.Search(t.Context(), s, limits, game.NoProgress)
	if err != nil {
		t.Fatal(err)
	}
	return found.Lines
}

func statesOf(t *testing.T, s game.State, moves []string) []game.State {
	t.Helper()
	states := []game.State{s}
	for _, move := range moves {
		s = Play(t, s, move)
		states = append(states, s)
	}
	return states
}

// Last is the state at the end of the line.
func (c Claim) Last() game.State { return c.States[len(c.States)-1] }

// AfterBest is the state after the best move.
func (c Claim) AfterBest() game.State { return c.BestStates[1] }

// Move is a move of the line, counted from 1, or "".
func (c Claim) Move(ply int) string {
	if ply >= len(c.States) {
		return ""
	}
	return c.States[ply].Last().Move
}

// Mover is the color whose move is criticized.
func (c Claim) Mover() game.Color { return c.States[0].Turn() }

// WonBy reports whether a color has won at the end of the line.
func (c Claim) WonBy(color game.Color) bool {
	winner, won := c.Last().Outcome().Winner()
	return won && winner == color
}

// HasMark reports whether one of the reason's marks has all of some cells.
func (c Claim) HasMark(cells ...string) bool {
	return slices.ContainsFunc(c.Marks, func(m game.Mark) bool {
		return !slices.ContainsFunc(cells, func(cell string) bool { return !slices.Contains(m.Cells, cell) })
	})
}
