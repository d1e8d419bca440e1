package store

import (
	"context"
	"database/sql"
	"errors"
)

// Fingerprint is equal for two games exactly when they are the same record. A game keeps the fingerprints that it had
// before it was changed, so a file that it came from still counts as imported.
type Fingerprint [16]byte

// Arrival is a game that an import offers.
type Arrival struct {
	Game
	Fingerprint Fingerprint
	// Copy is 1 for the first game of its file with this fingerprint, and so on. Two games can be alike in every
	// detail, and a file that holds both must add both, once.
	Copy int
}

func (s *Store) selectCopies() string {
	return `FROM fingerprints JOIN games ON games.number = fingerprints.number
		WHERE hash = ? AND +deleted IS NULL AND +` + s.owned()
}

// AddUnknown adds the arrivals that are not stored yet. For each other one, it returns the ID of the stored game.
// Call UpdateFingerprints first.
func (s *Store) AddUnknown(ctx context.Context, arrivals []Arrival) (knownAs []string, err error) {
	knownAs = make([]string, len(arrivals))
	err = s.writeMore(ctx, func(tx *sql.Tx) error {
		find, err := tx.Prepare(`SELECT id ` + s.selectCopies() + ` AND copy = ?`)
		if err != nil {
			return err
		}
		mark, err := tx.Prepare(`INSERT INTO fingerprints VALUES (?, ?, ?, 0)`)
		if err != nil {
			return err
		}
		inserter, err := s.newGameInserter(tx)
		if err != nil {
			return err
		}
		for i, arrival := range arrivals {
			err := find.QueryRow(arrival.Fingerprint[:], arrival.Copy).Scan(&knownAs[i])
			if err == nil {
				continue
			}
			if !errors.Is(err, sql.ErrNoRows) {
				return err
			}
			number, err := inserter.insert(arrival.Game)
			if err != nil {
				return err
			}
			if _, err := mark.Exec(number, arrival.Fingerprint[:], arrival.Copy); err != nil {
				return err
			}
		}
		return nil
	})
	return knownAs, err
}

// UpdateFingerprints takes the fingerprint of each game that was played or changed since its last one.
func (s *Store) UpdateFingerprints(ctx context.Context, take func(Game) Fingerprint) error {
	outdated := s.owned() + ` AND +deleted IS NULL AND NOT EXISTS (
		SELECT 1 FROM fingerprints WHERE fingerprints.number = games.number AND fingerprints.saves = games.saves)`
	for games, err := range s.batches(ctx, outdated, nil) {
		if err != nil {
			return err
		}
		err = s.write(ctx, func(tx *sql.Tx) error {
			upsert, err := tx.Prepare(`INSERT INTO fingerprints
				SELECT number, ?, coalesce((SELECT copy ` + s.selectCopies() + ` ORDER BY copy DESC LIMIT 1), 0) + 1, ?
				FROM games WHERE number = ?
				ON CONFLICT DO UPDATE SET saves = excluded.saves`)
			if err != nil {
				return err
			}
			for _, g := range games {
				hash := take(g)
				if _, err := upsert.Exec(hash[:], hash[:], g.Saves, g.number); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}
