// Package library lists the stored games, and turns them into records and back.
package library

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/game/pgn"
	"quarrel/internal/play/live/gameplay"
	"quarrel/internal/store"
)

// Library is the user's games.
type Library struct {
	Games game.Catalog
	Store *store.Store
}

// Open returns a stored game as a record.
func (l Library) Open(ctx context.Context, id string) (pgn.Game, store.Game, error) {
	stored, err := l.Store.Load(ctx, id)
	if err != nil {
		return pgn.Game{}, stored, err
	}
	g, err := l.recordOf(stored)
	return g, stored, err
}

func (l Library) recordOf(stored store.Game) (pgn.Game, error) {
	final, err := stored.Replay(l.Games)
	if err != nil {
		return pgn.Game{}, err
	}
	notes, err := notesOf(stored)
	if err != nil {
		return pgn.Game{}, err
	}
	if notes.Moves == nil {
		notes.Moves = pgn.Plain(stored.Ref.Moves)
	}
	return pgn.Game{Players: stored.Players, Final: final, Outcome: stored.Outcome, Notes: notes}, nil
}

// playedEvent is the Event of every game that was played in Quarrel.
const playedEvent = "Quarrel game"

// notesOf returns a stored game's notes. They have no moves unless some move is annotated.
func notesOf(stored store.Game) (notes pgn.Notes, err error) {
	if stored.Kind == store.Imported {
		err = json.Unmarshal([]byte(stored.Details), &notes)
	} else {
		notes.Tags, err = tagsOfPlayed(stored)
	}
	if err != nil {
		return notes, fault.Storage.Errorf("the notes of the stored game %s cannot be read: %w", stored.ID, err)
	}
	return notes, nil
}

func tagsOfPlayed(stored store.Game) ([]pgn.Tag, error) {
	var details gameplay.Details
	err := json.Unmarshal([]byte(cmp.Or(stored.Details, "{}")), &details)
	tags := []pgn.Tag{{Name: "Event", Value: playedEvent}, {Name: "Date", Value: pgn.Date(stored.Created)}}
	if clock := details.Setup.Clock; clock != nil {
		control := pgn.TimeControl(game.Clock{
			Left:      time.Duration(clock.InitialMS) * time.Millisecond,
			Increment: time.Duration(clock.IncrementMS) * time.Millisecond,
		})
		tags = append(tags, pgn.Tag{Name: "TimeControl", Value: control})
	}
	return tags, err
}

func storedOf(g pgn.Game, id string) store.Game {
	notes := g.Notes
	// Most games have no notes on their moves, which then need not be kept twice.
	if !slices.ContainsFunc(notes.Moves, pgn.Move.Annotated) {
		notes.Moves = nil
	}
	details, _ := json.Marshal(notes) // Text and numbers cannot fail.
	stored := store.Game{
		ID: id, Kind: store.Imported, Players: g.Players, Outcome: g.Outcome, Details: string(details),
		Title: g.Final.Rules().Name() + "\n" + g.Tag("Event"),
	}
	stored.SetMoves(g.Final)
	return stored
}

// Add stores a record as a new game.
func (l Library) Add(ctx context.Context, g pgn.Game) (id string, err error) {
	id = store.NewID()
	return id, l.Store.Add(ctx, storedOf(g, id))
}

// AddOnce is Add for a request that is repeated if its answer is lost. The same key and record give the same game, for
// as long as that is neither changed nor deleted. The ID follows from them, so this also holds after a restart.
func (l Library) AddOnce(ctx context.Context, key string, g pgn.Game) (id string, err error) {
	hash := sha256.New()
	hash.Write([]byte(key))
	// No two owners may come to the same ID.
	if owner := l.Store.Owner(); owner != store.Home {
		fmt.Fprint(hash, owner)
	}
	if err := g.Write(hash); err != nil {
		return "", err
	}
	const idBytes = 16
	id = hex.EncodeToString(hash.Sum(nil)[:idBytes])
	if err := l.Store.AddIfNew(ctx, storedOf(g, id)); err != nil {
		return "", err
	}
	saves, err := l.Store.Saves(ctx, id)
	if saves > 0 || errors.Is(err, store.ErrNotFound) {
		return l.Add(ctx, g)
	}
	return id, err
}

// Replace stores a record in place of an imported game of the same start, whose Saves it quotes.
func (l Library) Replace(ctx context.Context, id string, saves int, g pgn.Game) error {
	old, err := l.Store.Load(ctx, id)
	if err != nil {
		return err
	}
	if old.Kind != store.Imported {
		return fault.Invalid.Errorf("a game that was played here cannot be changed: save a copy")
	}
	stored := storedOf(g, id)
	stored.Saves = saves
	oldRules := game.CanonicalRuleText(g.Final.Rules().Game(), old.Ref.RuleText)
	if oldRules != stored.Ref.RuleText || old.Ref.Position != stored.Ref.Position {
		return fault.Invalid.Errorf("a stored game keeps its rules and its start: save a copy")
	}
	return l.Store.Save(ctx, stored)
}
