// Package practice sets the user exercises: puzzles, the tasks of a course, and their own mistakes.
// It judges their tries, brings back what they have failed, and sums up their progress.
package practice

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"

	"quarrel/internal/game"
)

// Puzzle is a position with one good move. It is a line of puzzles.jsonl.
type Puzzle struct {
	ID       string `json:"id"`
	Rules    string `json:"rules"` // a built-in set
	Position string `json:"position"`
	// Solution is the solver's moves, with the replies between them.
	Solution []string `json:"solution"`
	Themes   []string `json:"themes"`
	Rating   int      `json:"rating"`
	// Point says what the first move does.
	Point string `json:"point"`
}

// PuzzleID follows from the position, so that a user's results outlast a new set of puzzles.
func PuzzleID(rules, position string) string {
	return fmt.Sprintf("%.4x", sha256.Sum256([]byte(rules+" "+position)))
}

// Chapter is a lesson, as course.toml has it. Its theme is its ID.
type Chapter struct {
	Theme string
	Text  string
	Tasks []Task
}

// Task is one exercise of a lesson.
type Task struct {
	Rules    string // a built-in set, or "" for the standard one
	Position string
	Text     string
	Solution string // as a puzzle's, with spaces between the moves
	Point    string // what to say once it is solved
	Survey   bool   // show the coach's marks
}

// Start names the task's position.
func (t Task) Start(g game.Game) game.Ref {
	return game.Ref{Game: g.ID(), Rules: t.Rules, Position: t.Position}
}

// Moves is the task's solution.
func (t Task) Moves() []string { return strings.Fields(t.Solution) }

// Book is the exercises that come with a game.
type Book struct {
	Lessons []Chapter
	Puzzles []Puzzle `toml:"-"`
}

// books holds each game's, by its ID, from its first use on.
var books sync.Map

// BookOf returns a game's exercises, which the caller must not change.
func BookOf(g game.Game) (*Book, error) {
	read, _ := books.LoadOrStore(g.ID(), sync.OnceValues(func() (*Book, error) {
		return readBook(g.Coach().Exercises())
	}))
	return read.(func() (*Book, error))()
}

func readBook(files fs.FS) (*Book, error) {
	course, err := fs.ReadFile(files, "course.toml")
	if err != nil {
		return nil, err
	}
	var book Book
	if err := toml.NewDecoder(bytes.NewReader(course)).DisallowUnknownFields().Decode(&book); err != nil {
		return nil, fmt.Errorf("course.toml: %w", err)
	}
	puzzles, err := fs.ReadFile(files, "puzzles.jsonl")
	if err != nil {
		return nil, err
	}
	for line := range bytes.Lines(puzzles) {
		var p Puzzle
		if err := json.Unmarshal(line, &p); err != nil {
			return nil, fmt.Errorf("puzzles.jsonl: %w", err)
		}
		book.Puzzles = append(book.Puzzles, p)
	}
	return &book, nil
}
