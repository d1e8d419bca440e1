package library

import (
	"cmp"
	"errors"
	"io"

	"quarrel/internal/game"
	"quarrel/internal/game/pgn"
	"quarrel/internal/store"
)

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

// Import stores every game of a stream that can be read. byDefault is as for a pgn.Reader.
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
	for g, err := range (pgn.Reader{Games: l.Games, Default: byDefault}).Read(in) {
		if _, oneGame := errors.AsType[*pgn.Fault](err); oneGame {
			if report.Refused++; report.Refused <= MaxFaults {
				report.Faults = append(report.Faults, err.Error())
			}
			continue
		}
		if stop = err; stop == nil {
			stored := storedOf(g, store.NewID())
			size += len(stored.Details) + len(stored.Ref.RuleText) + len(g.Players[0]) + len(g.Players[1]) + len(g.Outcome.Reason) + 24*len(stored.Ref.Moves)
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
