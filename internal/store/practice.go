package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// FirstTry is how the user did when they first met a puzzle.
type FirstTry struct {
	Puzzle string
	Rating int // the puzzle's, at that time
	Solved bool
	At     time.Time
}

// FirstTries lists them, the earliest first.
func (s *Store) FirstTries(ctx context.Context, gameID string) (tries []FirstTry, err error) {
	const query = `SELECT puzzle, rating, solved, at FROM first_tries WHERE game = ? AND owner = ? ORDER BY rowid`
	err = s.eachRow(ctx, query, []any{gameID, s.owner}, func(r row) error {
		var t FirstTry
		var at int64
		err := r.Scan(&t.Puzzle, &t.Rating, &t.Solved, &at)
		t.At = time.UnixMicro(at)
		tries = append(tries, t)
		return err
	})
	return tries, err
}

// Repetition is an exercise that comes back.
type Repetition struct {
	Exercise string
	// Step counts the times in a row that it has been solved when it was due.
	Step int
	// Due is zero once it has been learned.
	Due time.Time
	// Mistake is JSON for one of the user's own, and "" for a puzzle.
	Mistake string
}

const selectRepetitions = `SELECT exercise, step, due, mistake FROM repetitions LEFT JOIN games USING (number)
	WHERE repetitions.game = ? AND repetitions.owner = ? AND deleted IS NULL `

func scanRepetition(r row) (Repetition, error) {
	var found Repetition
	var due sql.NullInt64
	err := r.Scan(&found.Exercise, &found.Step, &due, &found.Mistake)
	if due.Valid {
		found.Due = time.UnixMicro(due.Int64)
	}
	return found, err
}

// Repetition returns one, or ErrNotFound.
func (s *Store) Repetition(ctx context.Context, gameID, exercise string) (Repetition, error) {
	const query = selectRepetitions + `AND exercise = ?`
	found, err := scanRepetition(s.readers.QueryRowContext(ctx, query, gameID, s.owner, exercise))
	return found, s.explain(err)
}

// Repetitions lists those that have not been learned, the first that is due first.
func (s *Store) Repetitions(ctx context.Context, gameID string) (all []Repetition, err error) {
	const rest = `AND due IS NOT NULL ORDER BY due, repetitions.rowid`
	err = s.eachRow(ctx, selectRepetitions+rest, []any{gameID, s.owner}, func(r row) error {
		found, err := scanRepetition(r)
		all = append(all, found)
		return err
	})
	return all, err
}

// Attempt is the result of one showing of an exercise.
type Attempt struct {
	Game, Exercise string
	// First is kept unless the puzzle has one. It is nil for any other exercise.
	First *FirstTry
	// Reschedule is given the exercise's repetition, or nil, and returns what is to be stored, or nil for no change.
	Reschedule func(old *Repetition) *Repetition
}

// SaveAttempt reports whether the attempt was a first try.
func (s *Store) SaveAttempt(ctx context.Context, a Attempt) (isFirst bool, err error) {
	err = s.write(ctx, func(tx *sql.Tx) error {
		if t := a.First; t != nil {
			added, err := affected(tx.Exec(`INSERT OR IGNORE INTO first_tries VALUES (?, ?, ?, ?, ?, ?)`,
				a.Game, a.Exercise, t.Rating, t.Solved, t.At.UnixMicro(), s.owner))
			if err != nil {
				return err
			}
			isFirst = added > 0
		}
		return s.reschedule(tx, a)
	})
	return isFirst, err
}

func (s *Store) reschedule(tx *sql.Tx, a Attempt) error {
	var old *Repetition
	found, err := scanRepetition(tx.QueryRow(selectRepetitions+`AND exercise = ?`, a.Game, s.owner, a.Exercise))
	if err == nil {
		old = &found
	} else if !errors.Is(err, sql.ErrNoRows) {
		return err
	}
	next := a.Reschedule(old)
	if next == nil {
		return nil
	}
	due := sql.NullInt64{Int64: next.Due.UnixMicro(), Valid: !next.Due.IsZero()}
	_, err = tx.Exec(`INSERT INTO repetitions VALUES (?1, ?2, ?3, ?4, NULL, '', ?5)
		ON CONFLICT DO UPDATE SET step = ?3, due = ?4`, a.Game, a.Exercise, next.Step, due, s.owner)
	return err
}

// TasksDone lists the tasks of a game's course that the user has solved.
func (s *Store) TasksDone(ctx context.Context, gameID string) ([]string, error) {
	const query = `SELECT task FROM tasks_done WHERE game = ? AND owner = ?`
	tasks, err := column(s.readers.QueryContext(ctx, query, gameID, s.owner))
	return tasks, s.explain(err)
}

// SaveTaskDone adds to those.
func (s *Store) SaveTaskDone(ctx context.Context, gameID, task string) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		_, err := tx.Exec(`INSERT OR IGNORE INTO tasks_done VALUES (?, ?, ?)`, gameID, task, s.owner)
		return err
	})
}
