package match

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/text/textfile"
)

// Limits of a file of openings.
const (
	MaxBookSize = 64 << 20 // bytes
	MaxOpenings = 1_000_000
)

// Book is the openings of a file, in its order.
type Book []Opening

// fingerprint tells books apart in a checkpoint. It is empty if there is no book.
func (b Book) fingerprint() string {
	if b == nil {
		return ""
	}
	var hash uint64
	for _, opening := range b {
		hash = Fingerprint(slices.Concat([]string{fmt.Sprint(hash), opening.Start}, opening.Moves)...)
	}
	return fmt.Sprintf("%d:%016x", len(b), hash)
}

// BookReader reads openings, and checks that a game can go on from each.
type BookReader struct {
	Rules game.Rules
	// Plies is the most moves to take of each. If it is below 0, all are taken.
	Plies int
	// MaxPlies is the length at which a game ends.
	MaxPlies int
}

// ReadFile reads PGN, or one opening on each line.
func (r BookReader) ReadFile(ctx context.Context, path string) (Book, error) {
	text, err := textfile.Read(path, MaxBookSize)
	if err != nil {
		return nil, err
	}
	book, err := r.Read(ctx, text)
	if err != nil && ctx.Err() == nil {
		return nil, fault.Invalid.Errorf("%s: %w", path, err)
	}
	return book, err
}

// Read is ReadFile for a file's text.
func (r BookReader) Read(ctx context.Context, text string) (book Book, err error) {
	for entry, err := range r.entries(text) {
		if err != nil {
			return nil, err
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if len(book) == MaxOpenings {
			return nil, fmt.Errorf("it has more openings than the limit of %d", MaxOpenings)
		}
		opening, err := r.check(entry)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", entry.line, err)
		}
		book = append(book, opening)
	}
	if book == nil {
		return nil, errors.New("it holds no openings")
	}
	return book, nil
}

func (r BookReader) check(entry bookEntry) (Opening, error) {
	moves := entry.Moves
	if r.Plies >= 0 {
		moves = moves[:min(len(moves), r.Plies)]
	}
	state, err := Job{Start: entry.Start}.playFromStart(r.Rules, moves)
	switch {
	case err != nil:
		return Opening{}, err
	case state.Outcome().Over() && len(moves) == 0:
		return Opening{}, errors.New("the game is over in this position")
	case state.Outcome().Over():
		return Opening{}, errors.New("these moves end the game: --opening-plies takes only the first few")
	case len(moves) >= r.MaxPlies:
		return Opening{}, fmt.Errorf("its %d plies leave none to play within --max-plies", len(moves))
	}
	// One spelling makes the same games of a file, however it was typed.
	start, spelled := game.History(state)
	if start.Position() == r.Rules.Start().Position() {
		return Opening{Moves: spelled}, nil
	}
	return Opening{Start: start.Position(), Moves: spelled}, nil
}
