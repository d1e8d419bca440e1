package store

import (
	"context"
	"database/sql"
	"errors"

	"quarrel/internal/fault"
	"quarrel/internal/text/spelling"
)

// RuleSet is rules that the user has saved. No two of one game have a name that differs only in capitals.
type RuleSet struct {
	Game string `json:"game"`
	Name string `json:"name"`
	Text string `json:"text"`
	// Origin names the rule set from which it was made, if that is known. That one may have been deleted since.
	Origin string `json:"origin,omitempty"`
}

// Named reports whether the rule set goes by a name.
func (r RuleSet) Named(name string) bool { return fold(r.Name) == fold(name) }

// RuleSets lists the saved rule sets.
func (s *Store) RuleSets(ctx context.Context) ([]RuleSet, error) {
	sets := []RuleSet{}
	query := `SELECT game, name, text, origin FROM rule_sets WHERE ` + s.owned() + ` ORDER BY game, key`
	err := s.eachRow(ctx, query, nil, func(r row) error {
		var set RuleSet
		err := r.Scan(&set.Game, &set.Name, &set.Text, &set.Origin)
		sets = append(sets, set)
		return err
	})
	return sets, err
}

// Replaced is the saved rule set in whose place another is saved. The zero value stands for none.
type Replaced struct {
	Name string
	// Text, unless it is empty, is what the caller last saw of it. If it has changed since, it is not replaced.
	Text string
	// Restorable keeps it among the deleted rule sets.
	Restorable bool
}

// SaveRuleSet saves rules in place of former ones. It replaces no others. To save the same rules again does nothing.
func (s *Store) SaveRuleSet(ctx context.Context, set RuleSet, former Replaced) error {
	return s.writeMore(ctx, func(tx *sql.Tx) error {
		current, err := s.ruleText(tx, set.Game, set.Name)
		if err != nil {
			return err
		}
		formerText, err := s.ruleText(tx, set.Game, former.Name)
		if err != nil {
			return err
		}
		if current != "" && current == set.Text && (formerText == "" || set.Named(former.Name)) {
			return nil
		}
		if formerText != "" && former.Text != "" && formerText != former.Text {
			return fault.Conflict.Errorf("%s has been changed elsewhere meanwhile", spelling.Quote(former.Name))
		}
		if err := s.makeRoom(tx, set, former); err != nil {
			return err
		}
		return s.insertRuleSet(tx, set)
	})
}

// ruleText returns the text of a saved rule set, or "" if there is none of that name.
func (s *Store) ruleText(tx *sql.Tx, game, name string) (text string, err error) {
	const query = `SELECT text FROM rule_sets WHERE game = ? AND key = ? AND owner = ?`
	err = tx.QueryRow(query, game, fold(name), s.owner).Scan(&text)
	if errors.Is(err, sql.ErrNoRows) {
		return "", nil
	}
	return text, err
}

// makeRoom removes the former rules. Those that were made from them get their successor as their origin.
func (s *Store) makeRoom(tx *sql.Tx, successor RuleSet, former Replaced) error {
	if former.Name == "" {
		return nil
	}
	game := successor.Game
	const inherit = `UPDATE rule_sets SET origin = ?1
		WHERE game = ?2 AND owner = ?4
		AND origin = (SELECT name FROM rule_sets WHERE game = ?2 AND key = ?3 AND owner = ?4)`
	if _, err := tx.Exec(inherit, successor.Name, game, fold(former.Name), s.owner); err != nil {
		return err
	}
	if former.Restorable {
		_, err := s.deleteRuleSet(tx, game, former.Name)
		return err
	}
	const remove = `DELETE FROM rule_sets WHERE game = ? AND key = ? AND owner = ?`
	_, err := tx.Exec(remove, game, fold(former.Name), s.owner)
	return err
}

func (s *Store) insertRuleSet(tx *sql.Tx, set RuleSet) error {
	const insert = `INSERT OR IGNORE INTO rule_sets VALUES (?, ?, ?, ?, ?, ?)`
	added, err := affected(tx.Exec(insert, set.Game, fold(set.Name), set.Name, set.Text, set.Origin, s.owner))
	if err == nil && added == 0 {
		return fault.Invalid.Errorf("another rule set is named %s", spelling.Quote(set.Name))
	}
	return err
}
