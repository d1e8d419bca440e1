package practice

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/play/review"
	"quarrel/internal/store"
	"quarrel/internal/text/spelling"
)

// Trainer is the user's practice in one game.
type Trainer struct {
	// Now tells the time.
	Now func() time.Time

	game     game.Game
	book     *Book
	store    *store.Store
	analyzer review.Analyzer
}

// NewTrainer makes one, which is cheap.
func NewTrainer(g game.Game, s *store.Store, analyzer review.Analyzer) (Trainer, error) {
	book, err := BookOf(g)
	return Trainer{Now: time.Now, game: g, book: book, store: s, analyzer: analyzer}, err
}

// Kind is where an exercise comes from.
type Kind string

// The kinds.
const (
	FromPuzzles Kind = "puzzle"
	FromCourse  Kind = "task"
	FromOwnGame Kind = "mistake"
)

// Values lists the kinds.
func (Kind) Values() []string {
	return []string{string(FromPuzzles), string(FromCourse), string(FromOwnGame)}
}

// Exercise is a position in which the user is to find a good move.
type Exercise struct {
	ID    string      `json:"id"`
	Kind  Kind        `json:"kind"`
	Start game.Ref    `json:"start"`
	Text  string      `json:"text"`
	Marks []game.Mark `json:"marks,omitempty"`
	// Played is the user's move, in a mistake of their own.
	Played string `json:"played,omitempty"`
	// Again says that the user has met it before or, for a task, solved it.
	Again bool `json:"again"`

	solution []string
	point    string
	themes   []string
	rating   int
}

func (t Trainer) puzzle(p Puzzle) Exercise {
	return Exercise{
		ID: p.ID, Kind: FromPuzzles, Start: game.Ref{Game: t.game.ID(), Rules: p.Rules, Position: p.Position},
		Text:     "One move is far better than all others. Find it.",
		solution: p.Solution, point: p.Solution[0] + " " + p.Point + ".", themes: p.Themes, rating: p.Rating,
	}
}

func (t Trainer) tasks(c Chapter) (tasks []Exercise) {
	for i, task := range c.Tasks {
		tasks = append(tasks, Exercise{
			ID: fmt.Sprintf("%s.%d", c.Theme, i+1), Kind: FromCourse, Start: task.Start(t.game),
			Text: task.Text, solution: task.Moves(), point: task.Point, themes: []string{c.Theme},
		})
	}
	return tasks
}

// mistake is what is stored of one of the user's own. It has the moves before it, since a game can be taken back.
type mistake struct {
	Before []string `json:"before"`
	Played string   `json:"played"`
	Best   string   `json:"best"`
	Better string   `json:"better"`
	Theme  string   `json:"theme"`
}

func mistakeIn(r store.Repetition) (m mistake, err error) {
	if err := json.Unmarshal([]byte(r.Mistake), &m); err != nil {
		return m, fault.Storage.Errorf("the stored mistake %s cannot be read: %w", r.Exercise, err)
	}
	return m, nil
}

func (t Trainer) ownMistake(ctx context.Context, r store.Repetition) (Exercise, error) {
	m, err := mistakeIn(r)
	if err != nil {
		return Exercise{}, err
	}
	id, _, _ := strings.Cut(r.Exercise, ".")
	stored, err := t.store.Load(ctx, id)
	if err != nil {
		return Exercise{}, err
	}
	e := Exercise{
		ID: r.Exercise, Kind: FromOwnGame, Start: stored.Ref, Played: m.Played, Again: true,
		Text:     fmt.Sprintf("You played %s here, in your game of %s.", m.Played, stored.Updated.Format("January 2")),
		solution: []string{m.Best}, themes: []string{m.Theme},
	}
	e.Start.Moves = m.Before
	if m.Better != "" {
		e.point = m.Best + " " + m.Better + "."
	}
	return e, nil
}

func (t Trainer) findPuzzle(id string) (_ Puzzle, ok bool) {
	i := slices.IndexFunc(t.book.Puzzles, func(p Puzzle) bool { return p.ID == id })
	if i < 0 {
		return Puzzle{}, false
	}
	return t.book.Puzzles[i], true
}

func (t Trainer) find(ctx context.Context, id string) (Exercise, error) {
	if p, ok := t.findPuzzle(id); ok {
		return t.puzzle(p), nil
	}
	for _, c := range t.book.Lessons {
		for _, task := range t.tasks(c) {
			if task.ID == id {
				return task, nil
			}
		}
	}
	r, err := t.store.Repetition(ctx, t.game.ID(), id)
	if errors.Is(err, store.ErrNotFound) || err == nil && r.Mistake == "" {
		return Exercise{}, fault.NotFound.Errorf("there is no exercise %s: its game may have been deleted",
			spelling.Quote(id))
	}
	if err != nil {
		return Exercise{}, err
	}
	return t.ownMistake(ctx, r)
}

// Lesson is a part of the course, with the user's place in it.
type Lesson struct {
	Theme   game.Theme `json:"theme"`
	Text    string     `json:"text"`
	Tasks   []Exercise `json:"tasks"`
	Puzzles int        `json:"puzzles"` // how many have its theme
}

// Course lists the lessons in order.
func (t Trainer) Course(ctx context.Context) ([]Lesson, error) {
	done, err := t.store.TasksDone(ctx, t.game.ID())
	if err != nil {
		return nil, err
	}
	lessons := []Lesson{}
	for _, c := range t.book.Lessons {
		theme, _ := t.theme(c.Theme)
		lesson := Lesson{Theme: theme, Text: c.Text, Tasks: t.tasks(c), Puzzles: len(t.puzzlesOf(c.Theme))}
		for i := range lesson.Tasks {
			task := &lesson.Tasks[i]
			task.Again = slices.Contains(done, task.ID)
			start, err := task.Start.State(game.Catalog{t.game})
			if err != nil {
				return nil, err
			}
			if c.Tasks[i].Survey {
				task.Marks = t.game.Coach().Survey(start)
			}
		}
		lessons = append(lessons, lesson)
	}
	return lessons, nil
}

func (t Trainer) theme(id string) (_ game.Theme, ok bool) {
	themes := t.game.Coach().Themes()
	i := slices.IndexFunc(themes, func(theme game.Theme) bool { return theme.ID == id })
	if i < 0 {
		return game.Theme{}, false
	}
	return themes[i], true
}

// puzzlesOf lists the puzzles of a theme, or all of them for "".
func (t Trainer) puzzlesOf(theme string) []Puzzle {
	return slices.DeleteFunc(slices.Clone(t.book.Puzzles), func(p Puzzle) bool {
		return theme != "" && !slices.Contains(p.Themes, theme)
	})
}
