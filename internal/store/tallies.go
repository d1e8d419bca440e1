package store

import "context"

// Tally is the user's results against one bot.
type Tally struct {
	Won   int `json:"won"`
	Drawn int `json:"drawn"`
	Lost  int `json:"lost"`
}

// Tallies returns the results in a game, by the spec of the opponent.
func (s *Store) Tallies(ctx context.Context, gameID string) (map[string]Tally, error) {
	const query = `SELECT opponent, sum(score = ?), sum(score = ?), sum(score = ?) FROM games
		WHERE deleted IS NULL AND opponent != '' AND game = ? AND owner = ? GROUP BY opponent`
	tallies := map[string]Tally{}
	err := s.eachRow(ctx, query, []any{Won, Drawn, Lost, gameID, s.owner}, func(r row) error {
		var opponent string
		var t Tally
		err := r.Scan(&opponent, &t.Won, &t.Drawn, &t.Lost)
		tallies[opponent] = t
		return err
	})
	return tallies, err
}
