package store

import (
	"context"
	"database/sql"
	"fmt"
	"strings"
)

// ownedTables are those whose rows belong to an account.
var ownedTables = []string{
	"games", "rule_sets", "deleted_rule_sets", "first_tries", "repetitions", "tasks_done",
	"challenges", "ratings", "playtests", "playtest_answers",
}

// DeletedName stands in the games of an account that has been deleted.
const DeletedName = "Deleted player"

// MergeGuest gives an account all that a guest has, and removes the guest. Where both have tried a puzzle or answered
// a playtest, the account's own stands. A rule set whose name is taken goes among the deleted ones.
func (s *Store) MergeGuest(ctx context.Context, guest int64, into Account) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		// A second request finds nothing to do, and a guest who has just signed up is left alone.
		removed, err := affected(tx.Exec(`DELETE FROM accounts WHERE number = ? AND role = ?`, guest, Guest))
		if err != nil || removed == 0 {
			return err
		}
		return s.handOver(tx, guest, into)
	})
}

// MakeHome gives an account the number Home, and with it all that the data folder held before it served a site.
func (s *Store) MakeHome(ctx context.Context, a Account) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		const renumber = `UPDATE accounts SET number = ?1 WHERE number = ?2;
			UPDATE sessions SET owner = ?1 WHERE owner = ?2`
		if _, err := tx.Exec(renumber, Home, a.Number); err != nil {
			return err
		}
		return s.handOver(tx, a.Number, Account{Number: Home, Name: a.Name})
	})
}

func (s *Store) handOver(tx *sql.Tx, from int64, to Account) error {
	// The count of saves makes a game that is in memory notice.
	_, err := tx.Exec(`UPDATE games SET saves = saves + 1 WHERE owner = ?1 AND kind != ?3;
		UPDATE challenges SET target = ?2 WHERE target = ?1`, from, to.Number, Imported)
	if err != nil {
		return err
	}
	if err := s.For(from).deleteRuleSetsThatClash(tx, to.Number); err != nil {
		return err
	}
	for _, table := range ownedTables {
		if _, err := tx.Exec(`UPDATE OR IGNORE `+table+` SET owner = ? WHERE owner = ?`, to.Number, from); err != nil {
			return err
		}
	}
	if err := reseat(tx, from, to.Number, to.Name); err != nil {
		return err
	}
	return dropOwned(tx, from)
}

func (s *Store) deleteRuleSetsThatClash(tx *sql.Tx, other int64) error {
	const clashing = `SELECT own.game, own.name FROM rule_sets own JOIN rule_sets other USING (game, key)
		WHERE own.owner = ? AND other.owner = ? AND own.text != other.text LIMIT 1`
	for {
		var game, name string
		if err := tx.QueryRow(clashing, s.owner, other).Scan(&game, &name); err != nil {
			return orElse(err, nil)
		}
		if _, err := s.deleteRuleSet(tx, game, name); err != nil {
			return err
		}
	}
}

// DeleteAccount removes an account with all that it owns. Its games with other people stay, without its name.
func (s *Store) DeleteAccount(ctx context.Context, number int64) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		if err := changeOne(tx, ErrNoAccount, `DELETE FROM accounts WHERE number = ?`, number); err != nil {
			return err
		}
		if err := reseat(tx, number, Nobody, DeletedName); err != nil {
			return err
		}
		_, err := tx.Exec(`DELETE FROM challenges WHERE target = ?1;
			DELETE FROM playtest_answers WHERE playtest IN (SELECT id FROM playtests WHERE owner = ?1)`, number)
		if err != nil {
			return err
		}
		if err := dropOwned(tx, number); err != nil {
			return err
		}
		return dropUnusedRules(tx)
	})
}

func dropOwned(tx *sql.Tx, owner int64) error {
	for _, table := range append([]string{"sessions"}, ownedTables...) {
		if _, err := tx.Exec(`DELETE FROM `+table+` WHERE owner = ?`, owner); err != nil {
			return err
		}
	}
	return nil
}

// reseat puts an account and a name in each seat that an account holds at the site's games, and in their copies.
func reseat(tx *sql.Tx, from, to int64, name string) error {
	const statements = `
		UPDATE contents SET {seat}_player = ?3,
			details = json_replace(details, '$.players[{i}].name', ?3, '$.site.accounts[{i}]', ?2)
			WHERE number IN ({games});
		UPDATE games SET saves = saves + 1, words = (
			SELECT searchable(first_player || char(10) || second_player) FROM contents WHERE number = games.number
		) || substr({rest}, instr({rest}, char(10)))
			WHERE number IN ({games});
		UPDATE site_games SET {seat} = ?2 WHERE {seat} = ?1`
	const games = `SELECT copy.number FROM site_games JOIN games original USING (number)
		JOIN games copy ON copy.id IN (original.id, original.id || '0', original.id || '1') WHERE {seat} = ?1`
	// The words have a line for each player, and then the title.
	const afterFirstLine = `substr(words, instr(words, char(10)) + 1)`
	for i, seat := range seatColumns {
		filled := strings.NewReplacer("{games}", games, "{rest}", afterFirstLine).Replace(statements)
		filled = strings.NewReplacer("{seat}", seat, "{i}", fmt.Sprint(i)).Replace(filled)
		if _, err := tx.Exec(filled, from, to, name); err != nil {
			return err
		}
	}
	return nil
}
