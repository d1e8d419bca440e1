package store

import (
	"context"
	"database/sql"
	"errors"
	"sync"
)

// writeQueue lets the changes that wait for the disk share one transaction, and so one wait.
type writeQueue struct {
	mu      sync.Mutex
	waiting []*change
	isBusy  bool // someone has the turn to write for all
}

// change is one call of write. Whoever has the turn fills in its result.
type change struct {
	ctx  context.Context
	work func(*sql.Tx) error
	done bool
	err  error
	// wake says that it is done, or has the turn. With a mutex, those who are done would leave only one by one.
	wake chan struct{}
}

var errUnwritten = errors.New("a change that was saved along with this one has crashed")

// write makes a change, wholly or not at all, which is on the disk when it returns. The context only keeps it from
// beginning: a change that has begun is finished, so that its caller always learns whether it took effect.
func (s *Store) write(ctx context.Context, work func(*sql.Tx) error) error {
	if refusal := s.refusal.Load(); refusal != nil {
		return *refusal
	}
	own := &change{ctx: ctx, work: work, wake: make(chan struct{}, 1)}
	if hasTurn := s.writes.join(own); !hasTurn {
		<-own.wake
	}
	if !own.done {
		defer s.writes.passTurn()
		s.writeAll(s.writes.take())
	}
	return s.explain(own.err)
}

func (q *writeQueue) join(c *change) (hasTurn bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waiting = append(q.waiting, c)
	hasTurn, q.isBusy = !q.isBusy, true
	return hasTurn
}

func (q *writeQueue) passTurn() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.isBusy = len(q.waiting) > 0
	if q.isBusy {
		q.waiting[0].wake <- struct{}{}
	}
}

func (q *writeQueue) take() []*change {
	q.mu.Lock()
	defer q.mu.Unlock()
	changes := q.waiting
	q.waiting = nil
	return changes
}

func (s *Store) writeAll(changes []*change) {
	failure := errUnwritten
	defer func() {
		for _, c := range changes {
			c.done = true
			if failure != nil {
				c.err = failure
			}
			c.wake <- struct{}{}
		}
	}()
	failure = s.transact(changes)
}

// transact gives each change its own error. The one that it returns is of the whole transaction.
func (s *Store) transact(changes []*change) error {
	tx, err := s.writer.Begin()
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // It does nothing after a commit.
	for _, c := range changes {
		c.err = c.ctx.Err()
		if c.err != nil {
			continue
		}
		// A savepoint costs a copy of each page that is changed, which a change on its own can do without.
		if len(changes) == 1 {
			if err := c.work(tx); err != nil {
				return err
			}
		} else if err := c.runAmongOthers(tx); err != nil {
			return err
		}
	}
	return tx.Commit()
}

func (c *change) runAmongOthers(tx *sql.Tx) error {
	if _, err := tx.Exec(`SAVEPOINT change`); err != nil {
		return err
	}
	c.err = c.work(tx)
	if c.err != nil {
		// After some errors, such as a full disk, SQLite has rolled the whole transaction back by itself.
		if _, err := tx.Exec(`ROLLBACK TO change`); err != nil {
			return c.err
		}
	}
	_, err := tx.Exec(`RELEASE change`)
	return err
}

// exec is write for one statement.
func (s *Store) exec(ctx context.Context, statement string, args ...any) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		_, err := tx.Exec(statement, args...)
		return err
	})
}

// execOne is exec for a statement that fails with the given error unless it changes a row.
func (s *Store) execOne(ctx context.Context, missing error, statement string, args ...any) error {
	return s.write(ctx, func(tx *sql.Tx) error { return changeOne(tx, missing, statement, args...) })
}

func changeOne(tx *sql.Tx, missing error, statement string, args ...any) error {
	changed, err := affected(tx.Exec(statement, args...))
	if err == nil && changed == 0 {
		return missing
	}
	return err
}
