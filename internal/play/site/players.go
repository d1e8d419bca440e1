package site

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"quarrel/internal/game"
	"quarrel/internal/play/site/account"
	"quarrel/internal/stats"
	"quarrel/internal/store"
)

// Player is a person, with their rating in one game.
type Player struct {
	Name   string  `json:"name"`
	Member bool    `json:"member"`           // who has a profile
	Rating *Rating `json:"rating,omitempty"` // absent before the first rated game
	// Change is what a rated game has added to the rating, which is then the one before it.
	Change *int `json:"change,omitempty"`
}

// Rating is a rating as it is shown.
type Rating struct {
	Value int `json:"value"`
	// Margin is half the width of its 95% interval.
	Margin      int  `json:"margin"`
	Provisional bool `json:"provisional"`
	Games       int  `json:"games"`
}

func round(value float64) int { return int(math.Round(value)) }

func ratingOf(standing stats.Standing) *Rating {
	if standing.Games == 0 {
		return nil
	}
	now := standing.AsOf(time.Now())
	return &Rating{
		Value: round(now.Rating), Margin: round(2 * now.Deviation), Provisional: now.Deviation >= stats.Provisional,
		Games: standing.Games,
	}
}

// changeOf is the difference of two ratings as they are shown, so that the figures on a page add up.
func changeOf(p store.Pairing, seat int) int {
	return round(*p.Ratings[seat]+*p.Changes[seat]) - round(*p.Ratings[seat])
}

func (s *Site) playerOf(ctx context.Context, number int64, gameID string) (Player, error) {
	found, err := s.Store.Account(ctx, number)
	if errors.Is(err, store.ErrNoAccount) {
		return Player{Name: store.DeletedName}, nil
	}
	if err != nil {
		return Player{}, err
	}
	standing, err := s.Store.For(number).Standing(ctx, gameID)
	return Player{Name: found.Name, Member: found.Role != store.Guest, Rating: ratingOf(standing)}, err
}

// PlayersOf returns the people of a game between two, by seat.
func (s *Site) PlayersOf(ctx context.Context, id string) (players [2]Player, err error) {
	pairing, err := s.Store.Pairing(ctx, id)
	if err != nil {
		return players, err
	}
	for seat, number := range pairing.Accounts {
		players[seat], err = s.playerOf(ctx, number, pairing.Game)
		if err != nil {
			return players, err
		}
		if shown := &players[seat]; shown.Rating != nil && pairing.Changes[seat] != nil {
			shown.Rating.Value = round(*pairing.Ratings[seat])
			shown.Change = new(changeOf(pairing, seat))
		}
	}
	return players, nil
}

// Profile is all that is public of a member.
type Profile struct {
	Name    string            `json:"name"`
	SinceMS int64             `json:"sinceMs"`
	Banned  bool              `json:"banned"`
	Ratings map[string]Rating `json:"ratings"` // by game
	Games   []RatedGame       `json:"games"`   // the last ones, the latest first
}

// RatedGame is a finished game on a profile.
type RatedGame struct {
	ID       string  `json:"id"`
	Game     string  `json:"game"`
	Opponent string  `json:"opponent"`
	Score    float64 `json:"score"`
	Rating   int     `json:"rating"` // after it
	Change   int     `json:"change"`
	AtMS     int64   `json:"atMs"`
}

const profileGames = 50

// ProfileOf returns a member's profile.
func (s *Site) ProfileOf(ctx context.Context, name string) (Profile, error) {
	found, err := account.Find(ctx, s.Store, name)
	if err != nil {
		return Profile{}, err
	}
	own := s.Store.For(found.Number)
	profile := Profile{
		Name: found.Name, SinceMS: found.Created.UnixMilli(), Banned: found.Banned,
		Ratings: map[string]Rating{}, Games: []RatedGame{},
	}
	for _, g := range s.Games {
		standing, err := own.Standing(ctx, g.ID())
		if err != nil {
			return Profile{}, err
		}
		if rating := ratingOf(standing); rating != nil {
			profile.Ratings[g.ID()] = *rating
		}
	}
	pairings, err := own.RatedPairings(ctx, profileGames)
	for _, p := range pairings {
		seat := slices.Index(p.Accounts[:], found.Number)
		profile.Games = append(profile.Games, RatedGame{
			ID: p.ID, Game: p.Game, Opponent: p.Players[game.Seat(seat).Other()],
			Score:  [2]float64{*p.Score, 1 - *p.Score}[seat],
			Rating: round(*p.Ratings[seat]) + changeOf(p, seat), Change: changeOf(p, seat), AtMS: p.Updated.UnixMilli(),
		})
	}
	return profile, err
}

const (
	leaderboardSize = 100
	// rankedFor is how long a player stays on the leaderboard without a rated game.
	rankedFor = 180 * 24 * time.Hour
)

// Leaderboard lists the best players of a game. Those with a provisional rating come after the others.
func (s *Site) Leaderboard(ctx context.Context, gameID string) ([]Player, error) {
	g, err := s.Games.Find(gameID)
	if err != nil {
		return nil, err
	}
	best, err := s.Store.BestRatings(ctx, g.ID(), time.Now().Add(-rankedFor), leaderboardSize)
	var settled, provisional []Player
	// A rating becomes provisional again while its player stays away.
	slices.SortStableFunc(best, func(a, b store.Rating) int { return cmp.Compare(b.Rating, a.Rating) })
	for _, each := range best {
		player := Player{Name: each.Name, Member: true, Rating: ratingOf(each.Standing)}
		if player.Rating.Provisional {
			provisional = append(provisional, player)
		} else {
			settled = append(settled, player)
		}
	}
	return append(append([]Player{}, settled...), provisional...), err
}
