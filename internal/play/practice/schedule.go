package practice

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/play/review"
	"quarrel/internal/store"
	"quarrel/internal/text/spelling"
)

// gaps is the days after which a failed exercise comes back, as long as it is solved each time.
var gaps = []int{1, 3, 7, 16, 35}

// repetitionAt is due at the start of a day, so that someone who practices each evening finds it then.
func (t Trainer) repetitionAt(step int) *store.Repetition {
	if step == len(gaps) {
		return &store.Repetition{Step: step}
	}
	now := t.Now()
	return &store.Repetition{
		Step: step, Due: time.Date(now.Year(), now.Month(), now.Day()+gaps[step], 0, 0, 0, 0, now.Location()),
	}
}

func (t Trainer) isDue(r store.Repetition) bool { return !r.Due.IsZero() && !r.Due.After(t.Now()) }

// record keeps the result of an exercise. A success counts only when the exercise is due, and moves its date on. So a
// request that is sent twice counts once. Any failure starts the gaps anew.
func (t Trainer) record(ctx context.Context, e Exercise, solved bool) (isRated bool, err error) {
	if e.Kind == FromCourse {
		if !solved {
			return false, nil
		}
		return false, t.store.SaveTaskDone(ctx, t.game.ID(), e.ID)
	}
	attempt := store.Attempt{Game: t.game.ID(), Exercise: e.ID}
	if e.Kind == FromPuzzles {
		attempt.First = &store.FirstTry{Rating: e.rating, Solved: solved, At: t.Now()}
	}
	attempt.Reschedule = func(old *store.Repetition) *store.Repetition {
		switch {
		case !solved:
			return t.repetitionAt(0)
		case old != nil && t.isDue(*old):
			return t.repetitionAt(old.Step + 1)
		}
		return nil
	}
	return t.store.SaveAttempt(ctx, attempt)
}

// due lists the exercises that have come back, of a theme or of any for "".
func (t Trainer) due(all []store.Repetition, theme string) (due []store.Repetition) {
	for _, r := range all {
		// A puzzle may have left the set since it was failed.
		p, isKnown := t.findPuzzle(r.Exercise)
		if m, err := mistakeIn(r); err == nil {
			p.Themes, isKnown = []string{m.Theme}, true
		}
		if isKnown && t.isDue(r) && (theme == "" || slices.Contains(p.Themes, theme)) {
			due = append(due, r)
		}
	}
	return due
}

// Next picks an exercise of a theme, or of any for "": one that is due, or else a new puzzle that suits the user.
func (t Trainer) Next(ctx context.Context, theme string) (Exercise, error) {
	if _, known := t.theme(theme); theme != "" && !known {
		ids := game.Map(t.game.Coach().Themes(), func(theme game.Theme) string { return theme.ID })
		return Exercise{}, spelling.Unknown("theme", theme, ids)
	}
	repetitions, err := t.store.Repetitions(ctx, t.game.ID())
	if err != nil {
		return Exercise{}, err
	}
	if due := t.due(repetitions, theme); len(due) > 0 {
		e, err := t.find(ctx, due[0].Exercise)
		e.Again = true
		return e, err
	}
	tries, err := t.store.FirstTries(ctx, t.game.ID())
	if err != nil {
		return Exercise{}, err
	}
	return t.newPuzzle(theme, tries)
}

func (t Trainer) newPuzzle(theme string, tries []store.FirstTry) (Exercise, error) {
	all := t.puzzlesOf(theme)
	if len(all) == 0 {
		return Exercise{}, fault.NotFound.Errorf("there are no puzzles of this theme")
	}
	tried := map[string]bool{}
	for _, try := range tries {
		tried[try.Puzzle] = true
	}
	fresh := slices.DeleteFunc(slices.Clone(all), func(p Puzzle) bool { return tried[p.ID] })
	if len(fresh) == 0 {
		e := t.puzzle(all[rand.IntN(len(all))])
		e.Again = true
		return e, nil
	}
	// A puzzle this much below the user's rating is solved about two times in three.
	const easier = 120
	wanted := puzzleRating(tries).Now - easier
	distance := func(p Puzzle) int { return int(math.Abs(float64(p.Rating - wanted))) }
	return t.puzzle(slices.MinFunc(fresh, func(a, b Puzzle) int { return distance(a) - distance(b) })), nil
}

// CountReview keeps what a review says of the user's moves in one of their games, whose mistakes then come back.
func (t Trainer) CountReview(ctx context.Context, id string, seat game.Seat, r review.Review) error {
	own := store.OwnReview{Accuracy: r.Sides[seat].Accuracy}
	moves := game.Map(r.Plies, func(p review.Ply) string { return p.Move })
	var mistakes []store.Repetition
	counted := map[int]bool{}
	for i, ply := range r.Plies {
		// A mistake that was made several times in a row counts once.
		first := cmp.Or(ply.Repeats, i+1)
		if ply.Seat != seat || ply.Verdict != review.Mistake && ply.Verdict != review.Blunder || counted[first] {
			continue
		}
		counted[first] = true
		own.Themes = append(own.Themes, ply.Theme)
		text, err := json.Marshal(mistake{moves[:i], ply.Move, ply.Best, ply.Better, ply.Theme})
		if err != nil {
			return err
		}
		comeback := t.repetitionAt(0)
		comeback.Exercise = fmt.Sprintf("%s.%d", id, i+1)
		comeback.Mistake = string(text)
		mistakes = append(mistakes, *comeback)
	}
	return t.store.SaveOwnReview(ctx, id, own, mistakes[:min(len(mistakes), mostMistakes)])
}

// mostMistakes is how many of one game come back. Each holds the moves before it, and a long game can have hundreds.
const mostMistakes = 20
