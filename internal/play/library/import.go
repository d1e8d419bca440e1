package library

import (
	"cmp"
	"context"
	"errors"
	"io"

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
	// Skipped counts the games that were in the library already.
	Skipped        int    `json:"skipped"`
	FirstSkippedID string `json:"firstSkippedId,omitempty"`
	// Doubted counts the games that were read with warnings. Warnings has the first MaxFaults of these.
	Doubted  int      `json:"doubted"`
	Warnings []string `json:"warnings"`
}

// MaxFaults is the number of refused games that a report explains.
const MaxFaults = 100

func (r *Report) noteWarnings(warnings []*pgn.Fault) {
	if len(warnings) > 0 {
		r.Doubted++
	}
	for _, warning := range warnings {
		if len(r.Warnings) < MaxFaults {
			r.Warnings = append(r.Warnings, warning.Error())
		}
	}
}

// A batch is one transaction, so it is short enough not to hold up a move.
const (
	batchGames = 100
	batchBytes = 1 << 20
)

// Import stores every game of a stream that can be read, and is not in the library yet.
func (l Library) Import(ctx context.Context, in io.Reader, assumed pgn.Assumptions) Report {
	run := importer{Library: l, copies: map[store.Fingerprint]int32{}}
	run.report = Report{Faults: []string{}, Warnings: []string{}}
	if err := l.Store.UpdateFingerprints(ctx, l.fingerprint); err != nil {
		run.report.Stopped = err.Error()
		return run.report
	}
	reader := pgn.Reader{Games: l.Games, Assumptions: assumed}
	var stop error
	for g, err := range reader.Read(in) {
		stop = run.take(ctx, g, err)
		if stop != nil {
			break
		}
	}
	// The games that were read before a stream broke off are kept.
	stop = cmp.Or(run.flush(context.WithoutCancel(ctx)), stop)
	if stop != nil {
		run.report.Stopped = stop.Error()
	}
	return run.report
}

// importer stores games in batches, and counts them.
type importer struct {
	Library
	copies map[store.Fingerprint]int32 // how often each game has come up in the stream
	report Report
	batch  []store.Arrival
	bytes  int // roughly, of the batch
}

// take deals with one result of the reader. Its error ends the import.
func (i *importer) take(ctx context.Context, g pgn.Game, readErr error) error {
	if _, oneGame := errors.AsType[*pgn.Fault](readErr); oneGame {
		i.report.Refused++
		if i.report.Refused <= MaxFaults {
			i.report.Faults = append(i.report.Faults, readErr.Error())
		}
		return nil
	}
	if readErr != nil {
		return readErr
	}
	i.report.noteWarnings(g.Warnings)
	stored := storedOf(g, store.NewID())
	fingerprint := i.fingerprintWith(stored, g.Notes)
	i.copies[fingerprint]++
	i.batch = append(i.batch, store.Arrival{Game: stored, Fingerprint: fingerprint, Copy: int(i.copies[fingerprint])})
	i.bytes += sizeInMemory(stored)
	if len(i.batch) < batchGames && i.bytes <= batchBytes {
		return nil
	}
	return i.flush(ctx)
}

func (i *importer) flush(ctx context.Context) error {
	batch := i.batch
	i.batch = nil
	i.bytes = 0
	if len(batch) == 0 {
		return nil
	}
	knownAs, err := i.Store.AddUnknown(ctx, batch)
	if err != nil {
		return err
	}
	for n, storedID := range knownAs {
		if storedID == "" {
			i.report.Imported++
			i.report.FirstID = cmp.Or(i.report.FirstID, batch[n].ID)
		} else {
			i.report.Skipped++
			i.report.FirstSkippedID = cmp.Or(i.report.FirstSkippedID, storedID)
		}
	}
	return nil
}

func sizeInMemory(g store.Game) int {
	const bytesPerMove = 24
	texts := len(g.Details) + len(g.Ref.RuleText) + len(g.Players[0]) + len(g.Players[1]) + len(g.Outcome.Reason)
	return texts + bytesPerMove*len(g.Ref.Moves)
}
