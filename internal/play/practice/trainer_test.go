package practice_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/war"
	"quarrel/internal/play/practice"
	"quarrel/internal/store"
	"quarrel/internal/store/storetest"
)

// learner is a trainer with a calendar that the test turns.
type learner struct {
	practice.Trainer
	t     *testing.T
	store *store.Store
	today *time.Time
}

func newLearner(t *testing.T, g game.Game) learner {
	s := storetest.Open(t, t.TempDir())
	trainer, err := practice.NewTrainer(g, s, analyzer)
	must(t, err)
	evening := time.Date(2030, 3, 1, 21, 0, 0, 0, time.UTC)
	trainer.Now = func() time.Time { return evening }
	return learner{trainer, t, s, &evening}
}

func (l learner) wait(days int) { *l.today = l.today.AddDate(0, 0, days) }

func (l learner) next(theme string) practice.Exercise {
	l.t.Helper()
	e, err := l.Next(l.t.Context(), theme)
	must(l.t, err)
	return e
}

func (l learner) try(exercise, moves string) practice.Answer {
	l.t.Helper()
	answer, err := l.Try(l.t.Context(), practice.Try{Exercise: exercise, Moves: strings.Fields(moves)})
	must(l.t, err)
	return answer
}

func (l learner) giveUp(exercise string) practice.Solution {
	l.t.Helper()
	solution, err := l.Reveal(l.t.Context(), practice.Try{Exercise: exercise})
	must(l.t, err)
	return solution
}

func (l learner) progress() practice.Progress {
	l.t.Helper()
	progress, err := l.Progress(l.t.Context())
	must(l.t, err)
	return progress
}

func puzzleOf(t *testing.T, g game.Game, id string) practice.Puzzle {
	puzzles := bookOf(t, g).Puzzles
	return puzzles[slices.IndexFunc(puzzles, func(p practice.Puzzle) bool { return p.ID == id })]
}

func TestAFailedPuzzleComesBackAfterGrowingGaps(t *testing.T) {
	l := newLearner(t, war.Game{})
	failed := l.next("")
	solution := strings.Join(puzzleOf(t, war.Game{}, failed.ID).Solution, " ")
	l.giveUp(failed.ID)
	// Solving it right after the solution was shown is no repetition.
	l.try(failed.ID, solution)
	for _, gap := range []int{1, 3, 7, 16, 35} {
		l.wait(gap - 1)
		if l.next("").ID == failed.ID {
			t.Fatalf("it came back before %d days", gap)
		}
		l.wait(1)
		if got := l.next(""); got.ID != failed.ID || !got.Again || l.progress().Due != 1 {
			t.Fatalf("after %d days came %+v", gap, got)
		}
		// A request that is sent twice counts once.
		for range 2 {
			if answer := l.try(failed.ID, solution); !answer.Done || answer.Rating != nil {
				t.Fatalf("got %+v", answer)
			}
		}
	}
	l.wait(1000)
	if got := l.progress(); got.Due+got.Waiting != 0 || got.PuzzleRating.Results != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestFailingAgainStartsTheGapsAnew(t *testing.T) {
	l := newLearner(t, war.Game{})
	failed := l.next("")
	l.giveUp(failed.ID)
	l.wait(1)
	l.try(failed.ID, strings.Join(puzzleOf(t, war.Game{}, failed.ID).Solution, " "))
	l.wait(3)
	l.giveUp(failed.ID)
	l.wait(1)
	if got := l.next(""); got.ID != failed.ID {
		t.Errorf("got %+v", got)
	}
}

func TestOnlyFirstTriesMoveTheRatingAndThePuzzlesFollowIt(t *testing.T) {
	for _, g := range games {
		l := newLearner(t, g)
		var ratings []int
		for range 6 {
			p := puzzleOf(t, g, l.next("").ID)
			ratings = append(ratings, p.Rating)
			answer := l.try(p.ID, strings.Join(p.Solution, " "))
			if !answer.Done || answer.Rating.After <= answer.Rating.Before || len(answer.Themes) != len(p.Themes) {
				t.Fatalf("got %+v", answer)
			}
			if l.giveUp(p.ID).Rating != nil || l.progress().PuzzleRating.Now != answer.Rating.After {
				t.Fatal("a second try counted")
			}
		}
		if change := l.giveUp(l.next("").ID).Rating; change.After >= change.Before || ratings[5] < ratings[0]+300 {
			t.Errorf("the puzzles were rated %d, and a failure gave %+v", ratings, change)
		}
	}
}

func TestATaskAnswersExplainsAndTakesAnEquallyGoodMove(t *testing.T) {
	l := newLearner(t, war.Game{})
	if got := l.try("trades.2", "C2-C3"); !got.Right || got.Done || !slices.Equal(got.Moves, []string{"c5c3"}) {
		t.Errorf("got %+v", got)
	}
	const why = "No: that misses that the Tank on a3 could simply have taken the Tank on c3."
	if got := l.try("trades.2", "c2c3 c5c3 f1f2"); got.Right || got.Text != why {
		t.Errorf("got %+v", got)
	}
	// The other Tank may take first.
	other := l.try("trades.2", "a3c3")
	if got := l.try("trades.2", "a3c3 c5c3 c2c3"); !other.Right || len(other.Moves) != 1 || !got.Done {
		t.Errorf("got %+v, and then %+v", other, got)
	}
	lessons, err := l.Course(t.Context())
	must(t, err)
	if tasks := lessons[2].Tasks; tasks[0].Again || !tasks[1].Again || l.progress().Waiting != 0 {
		t.Errorf("got %+v", tasks)
	}
}

func TestATryThatMakesNoSenseIsRefused(t *testing.T) {
	l := newLearner(t, quax.Game{})
	puzzles := bookOf(t, quax.Game{}).Puzzles
	long := puzzles[slices.IndexFunc(puzzles, func(p practice.Puzzle) bool { return len(p.Solution) == 3 })]
	shuffled := []string{long.Solution[1], long.Solution[0], long.Solution[2]}
	for want, try := range map[string]practice.Try{
		"there is no exercise":     {Exercise: "x.1", Moves: []string{"a1"}},
		"end with one of your own": {Exercise: "links.1"},
		"ends before that move":    {Exercise: "saving.1", Moves: []string{"a1", "a2", "a3"}},
		"already holds":            {Exercise: "links.1", Moves: []string{"c2"}},
		"first move was wrong":     {Exercise: long.ID, Moves: shuffled},
	} {
		_, err := l.Try(t.Context(), try)
		gametest.WantError(t, err, want)
	}
	_, err := l.Next(t.Context(), "lader")
	gametest.WantError(t, err, `"ladders"`)
}

// lose stores a lost game of Quax against a level, in which Black twice missed a win on c3.
func (l learner) lose(level string) (id string, final game.State) {
	start := startOf(l.t, game.Ref{Game: "quax", Position: "2b2/w1b1w/1w1w1/2b2/2b2 4/4/4/4 b -"})
	final = gametest.Play(l.t, start, "a1 e1 a2 c3")
	stored := store.Game{ID: store.NewID(), Kind: store.AgainstBot, Score: store.Lost, Opponent: level}
	stored.SetMoves(final)
	must(l.t, l.store.Add(l.t.Context(), stored))
	return stored.ID, final
}

func TestOnesOwnMistakesComeBackAndGoWithTheirGame(t *testing.T) {
	l := newLearner(t, quax.Game{})
	id, final := l.lose("level:2")
	if got := l.progress(); !slices.Equal(got.Unreviewed, []string{id}) || got.Rating.Now >= 800 {
		t.Errorf("got %+v", got)
	}
	judged, err := analyzer.Review(t.Context(), final, func(float64) {})
	must(t, err)
	for range 2 {
		must(t, l.CountReview(t.Context(), id, game.First, judged))
	}
	got := l.progress()
	if len(got.Unreviewed) != 0 || len(got.Accuracy) != 1 || got.Waiting != 1 ||
		len(got.Weaknesses) != 1 || got.Weaknesses[0].Theme.ID != "finishing" || got.Weaknesses[0].Mistakes != 1 {
		t.Fatalf("got %+v", got)
	}
	l.wait(1)
	own := l.next("finishing")
	if own.Kind != practice.FromOwnGame || own.Played != "a1" || l.next("blocking").Kind != practice.FromPuzzles {
		t.Fatalf("got %+v", own)
	}
	if !l.try(own.ID, "c3").Done || l.try(own.ID, "a1").Right {
		t.Error("the wrong move solves it")
	}
	_, err = l.store.Delete(t.Context(), store.Filter{ID: id})
	must(t, err)
	if got := l.progress(); got.Waiting+got.Rating.Results+len(got.Accuracy)+len(got.Weaknesses) != 0 {
		t.Errorf("got %+v", got)
	}
}

func TestAGameThatIsTakenBackIsReviewedAnew(t *testing.T) {
	l := newLearner(t, quax.Game{})
	id, final := l.lose("level:2")
	count := func(final game.State) {
		judged, err := analyzer.Review(t.Context(), final, func(float64) {})
		must(t, err)
		must(t, l.CountReview(t.Context(), id, game.First, judged))
	}
	count(final)
	start := game.States(final)[0]
	other := gametest.Play(t, start, "e1 c3")
	for _, score := range []store.Score{"", store.Lost} {
		stored, err := l.store.Load(t.Context(), id)
		must(t, err)
		stored.Score = score
		stored.SetMoves(other)
		must(t, l.store.Save(t.Context(), stored))
	}
	if got := l.progress(); len(got.Unreviewed) != 1 || len(got.Accuracy) != 0 {
		t.Errorf("got %+v", got)
	}
	count(other)
	l.wait(1)
	if got := l.next(""); got.Played != "e1" {
		t.Errorf("got %+v", got)
	}
}

func TestOnlyGamesAgainstALevelAreRated(t *testing.T) {
	l := newLearner(t, quax.Game{})
	for _, opponent := range []string{"level:9", "classic", "", "level:1"} {
		l.lose(opponent)
	}
	// Losing to a weak level costs more than losing to a strong one.
	got := l.progress().Rating
	if len(got.Points) != 2 || 800-got.Points[0].Value > 30 || got.Points[0].Value-got.Now < 200 {
		t.Errorf("got %+v", got)
	}
}
