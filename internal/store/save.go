package store

import (
	"context"
	"database/sql"
	"errors"
	"strings"
	"time"
)

// Add saves new games: all of them, or none.
func (s *Store) Add(ctx context.Context, games ...Game) error {
	return s.writeMore(ctx, func(tx *sql.Tx) error { return s.insertGames(tx, games) })
}

// AddIfNew saves a new game, unless some game has its ID, even a deleted one.
func (s *Store) AddIfNew(ctx context.Context, g Game) error {
	return s.writeMore(ctx, func(tx *sql.Tx) error {
		var isTaken bool
		err := tx.QueryRow(`SELECT EXISTS (SELECT 1 FROM games WHERE id = ?)`, g.ID).Scan(&isTaken)
		if err != nil || isTaken {
			return err
		}
		return s.insertGames(tx, []Game{g})
	})
}

// Save stores a game's new moves, outcome and details. Its rules and its start stay as they are.
// If anyone has saved the game since g was loaded, which g.Saves tells, it fails with ErrConflict.
// New games that follow from the change, such as a rematch, are added in the same transaction.
func (s *Store) Save(ctx context.Context, g Game, added ...Game) error {
	return s.writeMore(ctx, func(tx *sql.Tx) error {
		if err := s.updateGame(tx, g); err != nil {
			return err
		}
		return s.insertGames(tx, added)
	})
}

func (s *Store) insertGames(tx *sql.Tx, games []Game) error {
	if len(games) == 0 {
		return nil
	}
	inserter, err := s.newGameInserter(tx)
	if err != nil {
		return err
	}
	for _, g := range games {
		if _, err := inserter.insert(g); err != nil {
			return err
		}
	}
	return nil
}

// gameInserter adds games within one transaction.
type gameInserter struct {
	tx                   *sql.Tx
	addGame, addContents *sql.Stmt
	ruleNumbers          map[string]int64
	now, owner           int64
}

func (s *Store) newGameInserter(tx *sql.Tx) (i gameInserter, err error) {
	i = gameInserter{tx: tx, ruleNumbers: map[string]int64{}, now: time.Now().UnixMicro(), owner: s.owner}
	i.addGame, err = tx.Prepare(`INSERT INTO games
		(id, game, kind, result, score, opponent, words, updated, invitation, saves, owner)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, nullif(?, ''), 0, ?)`)
	if err != nil {
		return i, err
	}
	i.addContents, err = tx.Prepare(`INSERT INTO contents
		(number, rules, created, first_player, second_player, reason, position, start, moves, details)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`)
	return i, err
}

func (i gameInserter) insert(g Game) (number int64, err error) {
	rules, known := i.ruleNumbers[g.Ref.RuleText]
	if !known {
		rules, err = insertRules(i.tx, g.Ref.RuleText)
		if err != nil {
			return 0, err
		}
		i.ruleNumbers[g.Ref.RuleText] = rules
	}
	if i.owner != Everyone {
		g.Owner = i.owner
	}
	added, err := i.addGame.Exec(
		g.ID, g.Ref.Game, g.Kind, g.Outcome.Result, g.Score, g.Opponent, g.words(), i.now, g.Invitation, g.Owner)
	if err != nil {
		return 0, err
	}
	number, _ = added.LastInsertId() // SQLite's driver always has it.
	_, err = i.addContents.Exec(
		number, rules, i.now, g.Players[0], g.Players[1], g.Outcome.Reason, g.Position,
		g.Ref.Position, strings.Join(g.Ref.Moves, " "), g.Details)
	if err != nil {
		return 0, err
	}
	if err := g.Site.insert(i.tx, number); err != nil {
		return 0, err
	}
	if err := g.Playtest.save(i.tx, number); err != nil {
		return 0, err
	}
	return number, indexComments(i.tx, number, g)
}

// insertRules stores a rule file once, however many games use it, and returns its number.
func insertRules(tx *sql.Tx, text string) (number int64, err error) {
	if _, err := tx.Exec(`INSERT OR IGNORE INTO rules (text) VALUES (?)`, text); err != nil {
		return 0, err
	}
	err = tx.QueryRow(`SELECT number FROM rules WHERE text = ?`, text).Scan(&number)
	return number, err
}

func (s *Store) updateGame(tx *sql.Tx, g Game) error {
	update := `UPDATE games
		SET result = ?, score = ?, words = ?, updated = ?, invitation = nullif(?, ''), saves = saves + 1
		WHERE id = ? AND saves = ? AND deleted IS NULL AND ` + s.owned() + ` RETURNING number`
	var number int64
	now := time.Now().UnixMicro()
	err := tx.QueryRow(update, g.Outcome.Result, g.Score, g.words(), now, g.Invitation, g.ID, g.Saves).Scan(&number)
	if errors.Is(err, sql.ErrNoRows) {
		return ErrConflict
	}
	if err != nil {
		return err
	}
	const updateContents = `UPDATE contents
		SET first_player = ?, second_player = ?, reason = ?, position = ?, moves = ?, details = ? WHERE number = ?`
	moves := strings.Join(g.Ref.Moves, " ")
	_, err = tx.Exec(updateContents, g.Players[0], g.Players[1], g.Outcome.Reason, g.Position, moves, g.Details, number)
	if err != nil {
		return err
	}
	if err := g.Playtest.save(tx, number); err != nil {
		return err
	}
	if g.Site != nil {
		return s.updateSiteGame(tx, number, g)
	}
	if g.Score == "" {
		// A finished game can be taken back, and its review is then of other moves.
		if _, err := tx.Exec(`DELETE FROM own_reviews WHERE number = ?`, number); err != nil {
			return err
		}
	}
	return indexComments(tx, number, g)
}

// Details is a new value for Game.Details, with the Saves of the game that it belongs to.
type Details struct {
	ID    string
	Saves int
	Text  string
}

// SaveDetails stores the running clocks of many games in one transaction. That does not count as a save, so it makes
// no later Save fail. It leaves out the games that have been saved since.
func (s *Store) SaveDetails(ctx context.Context, all ...Details) error {
	if len(all) == 0 {
		return nil
	}
	return s.write(ctx, func(tx *sql.Tx) error {
		update, err := tx.Prepare(`UPDATE contents SET details = ?
			WHERE number = (SELECT number FROM games WHERE id = ? AND saves = ? AND deleted IS NULL)`)
		if err != nil {
			return err
		}
		for _, details := range all {
			if _, err := update.Exec(details.Text, details.ID, details.Saves); err != nil {
				return err
			}
		}
		return nil
	})
}
