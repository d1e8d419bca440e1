package store

import (
	"database/sql"
	"fmt"

	"quarrel/internal/text/spelling"
)

// RuleSet is rules that the user has saved. No two of one game have a name that differs only in capitals.
type RuleSet struct {
	Game string `json:"game"`
	Name string `json:"name"`
	Text string `json:"text"`
}

// Named reports whether the rule set goes by a name.
func (r RuleSet) Named(name string) bool { return fold(r.Name) == fold(name) }

// RuleSets lists the saved rule sets.
func (s *Store) RuleSets() ([]RuleSet, error) {
	rows, err := s.readers.Query(`SELECT game, name, text FROM rule_sets ORDER BY game, key`)
	if err != nil {
		return nil, s.explain(err)
	}
	defer rows.Close()
	sets := []RuleSet{}
	for rows.Next() {
		var set RuleSet
		if err := rows.Scan(&set.Game, &set.Name, &set.Text); err != nil {
			return nil, s.explain(err)
		}
		sets = append(sets, set)
	}
	return sets, s.explain(rows.Err())
}

// SaveRuleSet saves rules in place of those of a former name, which may be "". It replaces no others.
func (s *Store) SaveRuleSet(set RuleSet, former string) error {
	return s.write(func(tx *sql.Tx) error {
		if _, err := tx.Exec(`DELETE FROM rule_sets WHERE game = ? AND key = ?`, set.Game, fold(former)); err != nil {
			return err
		}
		added, err := affected(tx.Exec(`INSERT OR IGNORE INTO rule_sets VALUES (?, ?, ?, ?)`, set.Game, fold(set.Name), set.Name, set.Text))
		if err == nil && added == 0 {
			return fmt.Errorf("another rule set is named %s", spelling.Quote(set.Name))
		}
		return err
	})
}

// DeleteRuleSet deletes rules. Games that were played by them keep their own copy.
func (s *Store) DeleteRuleSet(game, name string) error {
	return s.write(func(tx *sql.Tx) error {
		_, err := tx.Exec(`DELETE FROM rule_sets WHERE game = ? AND key = ?`, game, fold(name))
		return err
	})
}
