package store

import (
	"context"
	"database/sql"
)

// Setting returns what SetSetting has saved, or "".
func (s *Store) Setting(ctx context.Context, name string) (string, error) {
	return queryValue[string](ctx, s, `SELECT coalesce(max(value), '') FROM settings WHERE name = ?`, name)
}

// SetSetting saves a value under a name.
func (s *Store) SetSetting(ctx context.Context, name, value string) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		_, err := tx.Exec(`REPLACE INTO settings VALUES (?, ?)`, name, value)
		return err
	})
}
