package practice

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/play/review"
)

// Try is the moves that have been played in an exercise, with the replies between them.
type Try struct {
	Exercise string   `json:"exercise"`
	Moves    []string `json:"moves"`
}

// Answer is what the coach says to the last move of a try.
type Answer struct {
	Right bool   `json:"right"`
	Done  bool   `json:"done"`
	Text  string `json:"text"`
	// Moves is the reply to a right move or, after a wrong one, the play that shows why it is wrong.
	Moves []string    `json:"moves,omitempty"`
	Marks []game.Mark `json:"marks,omitempty"`
	// Themes is given once the exercise is done.
	Themes []game.Theme `json:"themes,omitempty"`
	// Rating is given if this was a first try at a puzzle.
	Rating *RatingChange `json:"rating,omitempty"`
}

// RatingChange is the user's puzzle rating after a first try.
type RatingChange struct {
	Before int `json:"before"`
	After  int `json:"after"`
}

// Solution is the next move of an exercise.
type Solution struct {
	Move   string        `json:"move"`
	Rating *RatingChange `json:"rating,omitempty"`
}

// replay returns the state after a try, and its moves in their standard spelling.
func (t Trainer) replay(e Exercise, moves []string) (game.State, []string, error) {
	s, err := e.Start.State(game.Catalog{t.game})
	if err != nil {
		return nil, nil, err
	}
	if len(moves) > len(e.solution) {
		return nil, nil, fault.Invalid.Errorf("this exercise ends before that move")
	}
	s, err = game.PlayAll(s, moves)
	if err != nil {
		return nil, nil, err
	}
	_, spelled := game.History(s)
	spelled = spelled[len(e.Start.Moves):]
	if e.Kind == FromPuzzles && len(spelled) > 1 && spelled[0] != e.solution[0] {
		return nil, nil, fault.Invalid.Errorf("the first move was wrong, so the puzzle does not go on from there")
	}
	return s, spelled, nil
}

// follows reports whether some moves are those of the solution.
func (e Exercise) follows(moves []string) bool { return slices.Equal(moves, e.solution[:len(moves)]) }

// goesOnAfter reports whether more is asked after a right move. Another first move solves a puzzle only by a proof.
func (e Exercise) goesOnAfter(moves []string) bool {
	return len(moves) < len(e.solution) && (e.Kind != FromPuzzles || e.follows(moves[:1]))
}

// Try judges the last move of a try, and keeps the result.
func (t Trainer) Try(ctx context.Context, try Try) (Answer, error) {
	e, err := t.find(ctx, try.Exercise)
	if err != nil {
		return Answer{}, err
	}
	if len(try.Moves)%2 == 0 {
		return Answer{}, fault.Invalid.Errorf("the moves must end with one of your own")
	}
	after, moves, err := t.replay(e, try.Moves)
	if err != nil {
		return Answer{}, err
	}
	judged, err := t.judge(ctx, e, after, moves)
	if err != nil {
		return Answer{}, err
	}
	answer := Answer{Right: judged.Solves}
	switch {
	case !judged.Solves:
		answer.Text, answer.Marks, answer.Moves = refusal(judged)
	case e.goesOnAfter(moves) && !after.Outcome().Over():
		answer.Text, answer.Moves = "Right. Keep going.", []string{judged.Reply}
		return answer, nil
	default:
		answer.Done, answer.Text, answer.Themes = true, e.praise(moves), t.themesOf(e)
	}
	answer.Rating, err = t.count(ctx, e, judged.Solves)
	return answer, err
}

func (t Trainer) judge(ctx context.Context, e Exercise, after game.State, moves []string) (review.Judgment, error) {
	last := len(moves) - 1
	switch {
	case e.follows(moves) && len(moves) < len(e.solution):
		return review.Judgment{Solves: true, Reply: e.solution[len(moves)]}, nil
	case e.follows(moves):
		return review.Judgment{Solves: true}, nil
	case e.follows(moves[:last]):
		// A puzzle's first move is known to be the only good one, and the user's own move to be bad.
		isOnly := e.Kind == FromPuzzles && last == 0 || moves[last] == e.Played
		return t.analyzer.JudgeAgainst(ctx, after, e.solution[last], isOnly)
	}
	return t.analyzer.Judge(ctx, after)
}

// refusal says what is wrong with a move, but does not show the right one.
func refusal(judged review.Judgment) (text string, marks []game.Mark, moves []string) {
	if judged.Theme == game.NoTheme {
		if judged.Reply == "" {
			return "No: there is something better.", nil, nil
		}
		text = fmt.Sprintf("No: the engine answers %s, and finds another move much better for you.", judged.Reply)
		return text, nil, []string{judged.Reply}
	}
	marks = slices.DeleteFunc(judged.Marks, func(m game.Mark) bool { return m.Kind == game.Plan })
	return "No: that " + judged.Why + ".", marks, judged.WhyLine[1:]
}

func (e Exercise) praise(moves []string) string {
	if e.follows(moves) {
		return strings.TrimSpace("Solved. " + e.point)
	}
	return strings.TrimSpace(fmt.Sprintf("That works too. The coach had %s in mind. %s",
		strings.Join(e.solution, " "), e.point))
}

func (t Trainer) themesOf(e Exercise) (themes []game.Theme) {
	for _, id := range e.themes {
		if theme, ok := t.theme(id); ok {
			themes = append(themes, theme)
		}
	}
	return themes
}

// count keeps a result, and returns its effect on the puzzle rating, if it has any.
func (t Trainer) count(ctx context.Context, e Exercise, solved bool) (*RatingChange, error) {
	isRated, err := t.record(ctx, e, solved)
	if err != nil || !isRated {
		return nil, err
	}
	tries, err := t.store.FirstTries(ctx, t.game.ID())
	if err != nil {
		return nil, err
	}
	return &RatingChange{Before: puzzleRating(tries[:len(tries)-1]).Now, After: puzzleRating(tries).Now}, nil
}

// Reveal gives the user's next move, and counts the exercise as failed.
func (t Trainer) Reveal(ctx context.Context, try Try) (Solution, error) {
	e, err := t.find(ctx, try.Exercise)
	if err != nil {
		return Solution{}, err
	}
	if len(try.Moves)%2 == 1 {
		return Solution{}, fault.Invalid.Errorf("the moves must end before one of your own")
	}
	s, moves, err := t.replay(e, try.Moves)
	if err != nil {
		return Solution{}, err
	}
	solution := Solution{Move: e.solution[len(moves)]}
	if !e.follows(moves) {
		advice, err := t.analyzer.Advise(ctx, s)
		if err != nil {
			return Solution{}, err
		}
		solution.Move = advice.Step.Move
	}
	solution.Rating, err = t.count(ctx, e, false)
	return solution, err
}
