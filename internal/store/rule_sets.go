package store

import (
	"context"
	"database/sql"

	"quarrel/internal/fault"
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
func (s *Store) RuleSets(ctx context.Context) ([]RuleSet, error) {
	sets := []RuleSet{}
	err := s.eachRow(ctx, `SELECT game, name, text FROM rule_sets ORDER BY game, key`, nil, func(r row) error {
		var set RuleSet
		err := r.Scan(&set.Game, &set.Name, &set.Text)
		sets = append(sets, set)
		return err
	})
	return sets, err
}

// SaveRuleSet saves rules in place of those of a former name, which may be "". It replaces no others.
func (s *Store) SaveRuleSet(ctx context.Context, set RuleSet, former string) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		if _, err := tx.Exec(`DELETE FROM rule_sets WHERE game = ? AND key = ?`, set.Game, fold(former)); err != nil {
			return err
		}
		return insertRuleSet(tx, set)
	})
}

func insertRuleSet(tx *sql.Tx, set RuleSet) error {
	const insert = `INSERT OR IGNORE INTO rule_sets VALUES (?, ?, ?, ?)`
	added, err := affected(tx.Exec(insert, set.Game, fold(set.Name), set.Name, set.Text))
	if err == nil && added == 0 {
		return fault.Invalid.Errorf("another rule set is named %s", spelling.Quote(set.Name))
	}
	return err
}
