// Package tictactoe is a third game, which exists only to prove that the contract is enough.
package tictactoe

import (
	"context"
	"io/fs"
	"math/rand/v2"
	"slices"
	"strings"
	"testing/fstest"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/game/rulefile"
)

type Game struct{}

func (Game) ID() string              { return "tictactoe" }
func (Game) Title() string           { return "Tic-tac-toe" }
func (Game) Settings() []game.Option { return nil }
func (Game) Coach() game.Coach       { return coach{} }
func (Game) IsMove(word string) bool { return slices.Contains(cells, strings.ToLower(word)) }

func (Game) BuiltIns() []game.BuiltIn {
	const source = "game = 'tictactoe'\nname = 'Standard'"
	return []game.BuiltIn{{ID: game.Standard, Summary: "Three in a row.", Source: source}}
}

func (Game) Bots() []game.BotKind {
	newBot := func(s game.EngineSettings) game.Bot {
		return sampler{s.Bounds, rand.New(rand.NewPCG(s.Seed, 0))}
	}
	return []game.BotKind{game.EngineKind(1, nil, newBot)}
}

func (g Game) ParseRules(text string) (game.Rules, error) {
	file, err := rulefile.Parse(text)
	if err != nil {
		return nil, err
	}
	r, _ := game.BaseRules(g, file).(rules)
	keys := (*form)(&r).Keys()
	r.name = file.Header(g.ID(), keys)
	file.Read(keys)
	return r, file.Err()
}

type form struct {
	name      string
	lineLoses bool
}

func (f *form) Keys() rulefile.Keys {
	return rulefile.Keys{rulefile.Bool("line_loses", "A line loses", &f.lineLoses)}
}

func (f *form) Check() (game.Rules, error) { return rules(*f), nil }

type rules form

func (rules) Game() game.Game        { return Game{} }
func (r rules) Name() string         { return r.name }
func (rules) Goal(game.Color) string { return "Three in a row" }
func (rules) CanDraw() bool          { return true }
func (rules) View() any              { return nil }
func (r rules) Start() game.State    { return &state{rules: r, board: "........."} }
func (r rules) Form() game.Form      { return new(form(r)) }
func (r rules) Text() string         { return rulefile.Write(Game{}.ID(), r.name, r.Form().Keys()) }

func (r rules) SetUp(position string) (game.State, error) {
	if len(position) != len(cells) || strings.Trim(position, ".xo") != "" {
		return nil, fault.BadPosition.Errorf("a position is nine marks or dots")
	}
	return &state{rules: r, board: position}, nil
}

func (r rules) Opening(random *rand.Rand, plies int) game.State {
	s := r.Start()
	if plies < 0 {
		plies = 2
	}
	for range min(plies, 4) {
		s = playAny(s, random)
	}
	return s
}

func playAny(s game.State, random *rand.Rand) game.State {
	moves := s.Moves()
	next, _ := s.Play(moves[random.IntN(len(moves))])
	return next
}

var (
	cells = strings.Fields("a1 b1 c1 a2 b2 c2 a3 b3 c3")
	lines = [][3]int{{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}}
)

type state struct {
	rules    rules
	board    string
	previous game.State
	last     game.Step
}

func (s *state) Rules() game.Rules         { return s.rules }
func (s *state) Position() string          { return s.board }
func (s *state) Turn() game.Color          { return game.Color(1 - strings.Count(s.board, ".")%2) }
func (*state) Seat(c game.Color) game.Seat { return game.Seat(c) }
func (s *state) Previous() game.State      { return s.previous }
func (s *state) Last() game.Step           { return s.last }
func (s *state) View() any                 { return s.board }
func (s *state) Diagram() string           { return s.board[6:] + "\n" + s.board[3:6] + "\n" + s.board[:3] }

func (s *state) Outcome() game.Outcome {
	for _, line := range lines {
		if mark := s.board[line[0]]; mark != '.' && mark == s.board[line[1]] && mark == s.board[line[2]] {
			maker, winner := s.Turn().Other(), s.Turn().Other()
			if s.rules.lineLoses {
				winner = s.Turn()
			}
			return game.Win(winner, maker.String()+" has three in a row")
		}
	}
	if !strings.Contains(s.board, ".") {
		return game.Draw("the board is full")
	}
	return game.Unfinished
}

func (s *state) Moves() (moves []string) {
	over := s.Outcome().Over()
	for i, cell := range cells {
		if s.board[i] == '.' && !over {
			moves = append(moves, cell)
		}
	}
	return moves
}

func (s *state) Play(move string) (game.State, error) {
	i := slices.Index(cells, strings.ToLower(move))
	if s.Outcome().Over() {
		return nil, fault.IllegalMove.Wrap(game.ErrOver)
	}
	if i < 0 || s.board[i] != '.' {
		return nil, fault.IllegalMove.Errorf("that is no empty cell")
	}
	step := game.Step{Move: cells[i], Color: s.Turn(), Text: s.Turn().String() + " marks " + cells[i]}
	board := []byte(s.board)
	board[i] = "xo"[s.Turn()]
	return &state{rules: s.rules, board: string(board), previous: s, last: step}, nil
}

func (s *state) Perft(ctx context.Context, depth int) (count uint64) {
	if depth == 0 {
		return 1
	}
	for _, move := range s.Moves() {
		next, _ := s.Play(move)
		count += next.Perft(ctx, depth-1)
	}
	return count
}

// sampler plays the move whose random games go best. A node is one such game.
type sampler struct {
	bounds game.Limits
	random *rand.Rand
}

func (b sampler) Search(
	_ context.Context, s game.State, limits game.Limits, _ func(game.SearchResult),
) (best game.SearchResult, _ error) {
	moves := s.Moves()
	if len(moves) == 0 {
		return best, game.ErrOver
	}
	tries := int(min(limits.Within(b.bounds).Nodes, 200))/len(moves) + 1
	for _, move := range moves {
		points := 0.0
		for range tries {
			end, _ := s.Play(move)
			for !end.Outcome().Over() {
				end = playAny(end, b.random)
			}
			if winner, won := end.Outcome().Winner(); !won {
				points += 0.5
			} else if winner == s.Turn() {
				points++
			}
		}
		if chances := points / float64(tries); best.Lines == nil || chances > best.Lines[0].Chances {
			best = game.Choice(move, chances)
		}
	}
	return best, nil
}

type coach struct{}

func (coach) Effort(game.State) int64 { return 200 }

func (coach) Explain(_ game.State, played, best game.Line) game.Reason {
	return game.Reason{Text: "misses " + best.Moves[0], Theme: game.NoTheme, Moves: played.Moves}
}

func (coach) Purpose(game.State, game.Line) game.Reason { return game.Reason{Theme: game.NoTheme} }
func (coach) UsualLoss() float64                        { return 0.3 }
func (coach) Survey(game.State) []game.Mark             { return nil }
func (coach) Themes() []game.Theme                      { return nil }

func (coach) Exercises() fs.FS { return fstest.MapFS{"course.toml": {}, "puzzles.jsonl": {}} }

func (coach) Hint(_ game.State, move string) game.Hint {
	return game.Hint{Text: "Look at file " + move[:1], Cells: []string{move}}
}
