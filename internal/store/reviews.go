package store

import (
	"context"
	"database/sql"
)

// maxReviews bounds the cache. A review that falls out of it is only worked out again.
const maxReviews = 2000

// Review returns what SaveReview has saved under a key, or ErrNotFound.
func (s *Store) Review(ctx context.Context, key []byte) ([]byte, error) {
	return queryValue[[]byte](ctx, s, `SELECT review FROM reviews WHERE key = ?`, key)
}

// SaveReview caches a review.
func (s *Store) SaveReview(ctx context.Context, key, review []byte) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		if _, err := tx.Exec(`REPLACE INTO reviews VALUES (NULL, ?, ?)`, key, string(review)); err != nil {
			return err
		}
		_, err := tx.Exec(`DELETE FROM reviews WHERE number <= last_insert_rowid() - ?`, maxReviews)
		return err
	})
}
