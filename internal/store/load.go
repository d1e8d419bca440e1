package store

import (
	"context"
	"strings"
	"time"

	"quarrel/internal/game"
)

func (s *Store) selectGames() string { return `SELECT ` + s.ownerColumn() + `, ` + gameColumns }

const gameColumns = `games.number, id, game, kind, result, score, opponent, updated, saves,
	coalesce(invitation, ''), text, created, first_player, second_player, reason, position, start, moves, details
	FROM games JOIN contents USING (number) JOIN rules ON rules.number = contents.rules `

func scanGame(r row) (Game, error) {
	var g Game
	var created, updated int64
	var moves string
	err := r.Scan(
		&g.Owner, &g.number, &g.ID, &g.Ref.Game, &g.Kind, &g.Outcome.Result, &g.Score, &g.Opponent, &updated, &g.Saves,
		&g.Invitation, &g.Ref.RuleText, &created, &g.Players[0], &g.Players[1], &g.Outcome.Reason, &g.Position,
		&g.Ref.Position, &moves, &g.Details)
	g.Created = time.UnixMicro(created)
	g.Updated = time.UnixMicro(updated)
	g.Ref.Moves = strings.Fields(moves)
	return g, err
}

// queryGames returns the games that the rest of a query picks, from its WHERE on.
func (s *Store) queryGames(ctx context.Context, rest string, args ...any) ([]Game, error) {
	return queryAll(ctx, s, scanGame, s.selectGames()+rest, args...)
}

// Load returns a game by its ID.
func (s *Store) Load(ctx context.Context, id string) (Game, error) {
	query := s.selectGames() + `WHERE id = ? AND deleted IS NULL AND ` + s.owned()
	g, err := scanGame(s.readers.QueryRowContext(ctx, query, id))
	return g, s.explain(err)
}

// Saves returns just that field of a game.
func (s *Store) Saves(ctx context.Context, id string) (int, error) {
	return queryValue[int](ctx, s, `SELECT saves FROM games WHERE id = ? AND deleted IS NULL AND `+s.owned(), id)
}

// Invited returns the ID of the game that has an invitation.
func (s *Store) Invited(ctx context.Context, code string) (string, error) {
	const query = `SELECT id FROM games WHERE invitation = ? AND deleted IS NULL AND `
	return queryValue[string](ctx, s, query+s.owned(), code)
}

// guestsLinger is how long after a game's end its guest may still want a rematch.
const guestsLinger = time.Hour

// ExpectsGuests reports whether a game with an invitation is in progress, or has only just ended.
func (s *Store) ExpectsGuests(ctx context.Context) (bool, error) {
	// The plus signs make SQLite use the small index of invitations, and not that of all games.
	const query = `SELECT EXISTS (SELECT 1 FROM games
		WHERE invitation > '' AND +deleted IS NULL AND (result = ? OR +updated > ?))`
	return queryValue[bool](ctx, s, query, game.Ongoing, time.Now().Add(-guestsLinger).UnixMicro())
}
