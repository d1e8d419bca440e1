package practice_test

import (
	"io/fs"
	"slices"
	"testing"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/war"
	"quarrel/internal/play/practice"
	"quarrel/internal/play/review"
)

var games = game.Catalog{war.Game{}, quax.Game{}}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func bookOf(t testing.TB, g game.Game) *practice.Book {
	t.Helper()
	book, err := practice.BookOf(g)
	must(t, err)
	return book
}

func startOf(t testing.TB, ref game.Ref) game.State {
	t.Helper()
	s, err := ref.State(games)
	must(t, err)
	return s
}

func themeIDs(g game.Game) []string {
	return game.Map(g.Coach().Themes(), func(theme game.Theme) string { return theme.ID })
}

// wantPlayable checks that a solution is legal, spelled as the game spells it, and ends with the solver's move.
func wantPlayable(t *testing.T, s game.State, solution []string) {
	t.Helper()
	end, err := game.PlayAll(s, solution)
	if err != nil {
		t.Errorf("in %s: %v", s.Position(), err)
		return
	}
	if _, spelled := game.History(end); !slices.Equal(spelled, solution) || len(solution)%2 == 0 {
		t.Errorf("in %s, the solution %s is played as %s", s.Position(), solution, spelled)
	}
}

func TestEachThemeHasALessonOfSeveralMoves(t *testing.T) {
	for _, g := range games {
		lessons := bookOf(t, g).Lessons
		got := game.Map(lessons, func(c practice.Chapter) string { return c.Theme })
		if !slices.Equal(got, themeIDs(g)) {
			t.Errorf("%s has the lessons %s", g.ID(), got)
		}
		for _, lesson := range lessons {
			moves := 0
			for _, task := range lesson.Tasks {
				wantPlayable(t, startOf(t, task.Start(g)), task.Moves())
				moves += (len(task.Moves()) + 1) / 2
			}
			if moves < 3 {
				t.Errorf("the lesson %s has %d moves", lesson.Theme, moves)
			}
		}
	}
}

// weigher has the engine weigh moves.
type weigher struct {
	t       testing.TB
	efforts float64
}

var analyzer = review.Analyzer{Pool: bot.NewPool(2)}

func (w weigher) move(s game.State, move string) game.Line {
	line, err := analyzer.Weigh(w.t.Context(), gametest.Play(w.t, s, move), w.efforts)
	must(w.t, err)
	return line
}

func (w weigher) lines(s game.State, count int) []game.Line {
	lines, err := analyzer.Lines(w.t.Context(), s, w.efforts, count)
	must(w.t, err)
	return lines
}

func TestTheEngineAgreesWithEveryAnswerOfTheCourse(t *testing.T) {
	gametest.Slow(t)
	for _, g := range games {
		for _, lesson := range bookOf(t, g).Lessons {
			t.Run(g.ID()+" "+lesson.Theme, func(t *testing.T) {
				t.Parallel()
				for _, task := range lesson.Tasks {
					checkTask(t, startOf(t, task.Start(g)), task.Moves())
				}
			})
		}
	}
}

func checkTask(t *testing.T, s game.State, solution []string) {
	t.Helper()
	w := weigher{t, 0.5}
	for ply, move := range solution {
		choice := w.lines(s, 1)[0].Moves[0]
		if choice != move {
			played, best := w.move(s, move), w.move(s, choice)
			// A reply need only be no inaccuracy, since its side is mostly lost.
			isFairReply := ply%2 == 1 && best.Chances-played.Chances < 0.08
			if !isFairReply && !review.AsGood(played, best) {
				t.Errorf("in %s, %s has %.2f, and %s has %.2f",
					s.Position(), move, played.Chances, choice, best.Chances)
			}
		}
		if ply == 0 {
			wantMostMovesToFail(t, s, w.move(s, move))
		}
		s = gametest.Play(t, s, move)
	}
}

// wantMostMovesToFail tries some moves from all over the list. A task that any move solves teaches nothing.
func wantMostMovesToFail(t *testing.T, s game.State, answer game.Line) {
	t.Helper()
	const tried = 5
	moves, solving := s.Moves(), 0
	for i := range tried {
		if review.AsGood(weigher{t, 0.1}.move(s, moves[i*len(moves)/tried]), answer) {
			solving++
		}
	}
	if 2*solving > tried {
		t.Errorf("in %s, %d moves of %d are as good as the answer", s.Position(), solving, tried)
	}
}

func TestThePuzzlesAreManySmallAndWellFormed(t *testing.T) {
	var bytes int64
	for _, g := range games {
		puzzles, seen := bookOf(t, g).Puzzles, map[string]bool{}
		var ratings []int
		for _, p := range puzzles {
			wantPlayable(t, startOf(t, game.Ref{Game: g.ID(), Rules: p.Rules, Position: p.Position}), p.Solution)
			isUnknown := func(theme string) bool { return !slices.Contains(themeIDs(g), theme) }
			if seen[p.ID] || p.ID != practice.PuzzleID(p.Rules, p.Position) || p.Point == "" ||
				len(p.Themes) == 0 || slices.ContainsFunc(p.Themes, isUnknown) {
				t.Errorf("got %+v", p)
			}
			seen[p.ID] = true
			ratings = append(ratings, p.Rating)
		}
		if len(puzzles) < 500 || slices.Min(ratings) > 500 || slices.Max(ratings) < 1500 {
			t.Errorf("%s has %d puzzles, rated from %d to %d",
				g.ID(), len(puzzles), slices.Min(ratings), slices.Max(ratings))
		}
		file, err := fs.Stat(g.Coach().Exercises(), "puzzles.jsonl")
		must(t, err)
		bytes += file.Size()
	}
	if bytes >= 1e6 {
		t.Errorf("the puzzles take %d bytes", bytes)
	}
}

// BenchmarkPuzzleGaps checks every tenth puzzle with searches that the miner did not make: one after the solution, and
// one after each of the engine's next choices. It reports the share whose first move is still the only one that good.
func BenchmarkPuzzleGaps(b *testing.B) {
	for _, g := range games {
		b.Run(g.ID(), func(b *testing.B) {
			var checked, held float64
			for b.Loop() {
				for some := range slices.Chunk(bookOf(b, g).Puzzles, 10) {
					checked++
					if isOnlyMove(b, g, some[0]) {
						held++
					}
				}
			}
			b.ReportMetric(100*held/checked, "%-held")
		})
	}
}

func isOnlyMove(b *testing.B, g game.Game, p practice.Puzzle) bool {
	b.Helper()
	w := weigher{b, 10}
	s := startOf(b, game.Ref{Game: g.ID(), Rules: p.Rules, Position: p.Position})
	best := w.move(s, p.Solution[0])
	for _, line := range (weigher{b, 2}).lines(s, 3) {
		if line.Moves[0] == p.Solution[0] {
			continue
		}
		other := w.move(s, line.Moves[0])
		if isOnlyWin := best.Chances == 1 && other.Chances < 1; !isOnlyWin && best.Chances-other.Chances < 0.35 {
			b.Logf("%s: %s has %.2f, and %s has %.2f", p.ID, p.Solution[0], best.Chances, line.Moves[0], other.Chances)
			return false
		}
	}
	return true
}
