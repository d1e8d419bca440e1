package store

import "database/sql"

// maxReviews bounds the cache. A review that falls out of it is only worked out again.
const maxReviews = 2000

// Review returns what SaveReview has saved under a key, or ErrNotFound.
func (s *Store) Review(key []byte) (review []byte, err error) {
	err = s.readers.QueryRow(`SELECT review FROM reviews WHERE key = ?`, key).Scan(&review)
	return review, s.explain(err)
}

// SaveReview caches a review.
func (s *Store) SaveReview(key, review []byte) error {
	return s.write(func(tx *sql.Tx) error {
		if _, err := tx.Exec(`REPLACE INTO reviews VALUES (NULL, ?, ?)`, key, string(review)); err != nil {
			return err
		}
		_, err := tx.Exec(`DELETE FROM reviews WHERE number <= last_insert_rowid() - ?`, maxReviews)
		return err
	})
}
