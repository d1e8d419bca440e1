// Package library lists the stored games, and turns them into records and back.
package library

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"quarrel/internal/game"
	"quarrel/internal/record"
	"quarrel/internal/store"
)

// Library is the user's games.
type Library struct {
	Games game.Catalog
	Store *store.Store
}

// Open returns a stored game as a record.
func (l Library) Open(id string) (record.Game, store.Game, error) {
	stored, err := l.Store.Load(id)
	if err != nil {
		return record.Game{}, stored, err
	}
	g, err := l.recordOf(stored)
	return g, stored, err
}

func (l Library) recordOf(stored store.Game) (record.Game, error) {
	final, err := stored.Replay(l.Games)
	if err != nil {
		return record.Game{}, err
	}
	g := record.Game{Players: stored.Players, Final: final, Outcome: stored.Outcome}
	if stored.Kind != store.Imported {
		g.Tags = []record.Tag{{Name: "Event", Value: "Quarrel game"}, {Name: "Date", Value: stored.Created.Format("2006.01.02")}}
	} else if err := json.Unmarshal([]byte(stored.Details), &g.Notes); err != nil {
		return g, fmt.Errorf("the notes of the stored game %s cannot be read: %w", stored.ID, err)
	}
	if g.Moves == nil {
		g.Moves = record.Plain(stored.Board.Moves)
	}
	return g, nil
}

func storedOf(g record.Game, id string) store.Game {
	notes := g.Notes
	// Most games have no notes on their moves, which then need not be kept twice.
	if !slices.ContainsFunc(notes.Moves, record.Move.Annotated) {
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
func (l Library) Add(g record.Game) (id string, err error) {
	id = store.NewID()
	return id, l.Store.Add(storedOf(g, id))
}

// Replace stores a record in place of an imported game of the same start, whose Saves it quotes.
func (l Library) Replace(id string, saves int, g record.Game) error {
	old, err := l.Store.Load(id)
	stored := storedOf(g, id)
	switch stored.Saves = saves; {
	case err != nil:
		return err
	case old.Kind != store.Imported:
		return errors.New("a game that was played here cannot be changed: save a copy")
	case old.Board.RuleText != stored.Board.RuleText || old.Board.Position != stored.Board.Position:
		return errors.New("a stored game keeps its rules and its start: save a copy")
	}
	return l.Store.Save(stored)
}

// Export writes games as PGN, the last one changed first.
func (l Library) Export(filter store.Filter, out io.Writer) error {
	const batch = 100
	for cursor := ""; ; {
		games, next, err := l.Store.List(filter, cursor, batch)
		for _, stored := range games {
			var g record.Game
			if g, err = l.recordOf(stored); err != nil {
				return err
			}
			if err := g.Write(out); err != nil {
				return err
			}
		}
		if cursor = next; next == "" {
			return err
		}
	}
}

// Report is what became of an import.
type Report struct {
	Imported int      `json:"imported"`
	Refused  int      `json:"refused"`
	Faults   []string `json:"faults"`            // why, for the first MaxFaults of those
	Stopped  string   `json:"stopped,omitempty"` // why the rest of the file was not read
	FirstID  string   `json:"firstId,omitempty"`
}

// MaxFaults is the number of refused games that a report explains.
const MaxFaults = 100

// A batch is one transaction, so it is short enough not to hold up a move.
const batchGames, batchBytes = 100, 1 << 20

// Import stores every game of a stream that can be read. byDefault is as for a record.Reader.
func (l Library) Import(in io.Reader, byDefault game.State) Report {
	report := Report{Faults: []string{}}
	var batch []store.Game
	size := 0
	flush := func() error {
		if len(batch) == 0 {
			return nil
		}
		err := l.Store.Add(batch...)
		if err == nil {
			report.Imported, report.FirstID = report.Imported+len(batch), cmp.Or(report.FirstID, batch[0].ID)
		}
		batch, size = nil, 0
		return err
	}
	var stop error
	for g, err := range (record.Reader{Games: l.Games, Default: byDefault}).Read(in) {
		if _, oneGame := errors.AsType[*record.Fault](err); oneGame {
			if report.Refused++; report.Refused <= MaxFaults {
				report.Faults = append(report.Faults, err.Error())
			}
			continue
		}
		if stop = err; stop == nil {
			stored := storedOf(g, store.NewID())
			size += len(stored.Details) + len(stored.Board.RuleText) + len(g.Players[0]) + len(g.Players[1]) + len(g.Outcome.Reason) + 24*len(stored.Board.Moves)
			if batch = append(batch, stored); len(batch) == batchGames || size > batchBytes {
				stop = flush()
			}
		}
		if stop != nil {
			break
		}
	}
	if stop = cmp.Or(flush(), stop); stop != nil {
		report.Stopped = stop.Error()
	}
	return report
}
