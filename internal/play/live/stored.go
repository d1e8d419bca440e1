package live

import (
	"context"
	"encoding/json"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/play/live/gameplay"
	"quarrel/internal/store"
)

// Store is what live games need of the database. *store.Store documents each method.
type Store interface {
	Add(ctx context.Context, games ...store.Game) error
	Save(ctx context.Context, g store.Game, added ...store.Game) error
	SaveDetails(ctx context.Context, all ...store.Details) error
	Load(ctx context.Context, id string) (store.Game, error)
	Saves(ctx context.Context, id string) (int, error)
	Invited(ctx context.Context, code string) (id string, err error)
	List(ctx context.Context, f store.Filter, cursor string, limit int) (games []store.Game, next string, err error)
}

func fromStored(stored store.Game, games game.Catalog) (gameplay.State, error) {
	if stored.Kind == store.Imported {
		return gameplay.State{}, store.ErrNotFound
	}
	final, err := stored.Replay(games)
	if err != nil {
		return gameplay.State{}, err
	}
	state := gameplay.State{ID: stored.ID, History: gameplay.HistoryOf(final)}
	if err := json.Unmarshal([]byte(stored.Details), &state.Details); err != nil {
		return gameplay.State{}, fault.Storage.Errorf("the stored game %s cannot be read: %w", stored.ID, err)
	}
	return state, nil
}

func detailsText(details gameplay.Details) string {
	text, _ := json.Marshal(details) // All of it came from JSON.
	return string(text)
}

// toStored writes a game for the store, which has counted this many saves of it.
func toStored(s gameplay.State, saves int) store.Game {
	stored := store.Game{
		ID:       s.ID,
		Kind:     store.BetweenPeople,
		Ref:      s.Ref(),
		Position: s.Current().Position(),
		Players:  [2]string{s.Players[0].Name, s.Players[1].Name},
		Outcome:  s.Outcome(),
		Title:    s.Current().Rules().Name(),
		Details:  detailsText(s.Details),
		Saves:    saves,
	}
	if s.Setup.Playtest != "" {
		stored.Playtest = &store.PlaytestGame{Playtest: s.Setup.Playtest, Plies: s.Plies(), Score: firstScore(s)}
	}
	hostSeats := s.SeatsOf(gameplay.Host)
	switch {
	case s.Site != nil:
		stored.Owner = store.Site
		stored.Site = toSiteGame(s)
	case s.Invitation != nil:
		stored.Invitation = s.Invitation.Code
	case len(hostSeats) == 0:
		stored.Kind = store.BetweenBots
	case len(hostSeats) == 1:
		stored.Kind = store.AgainstBot
		// A game from a position that was set up, or under rules from the lab, says nothing of the user's strength.
		if s.Setup.Position == "" && s.Setup.RuleText == "" {
			stored.Opponent = s.Players[hostSeats[0].Other()].Bot
		}
	}
	if len(hostSeats) == 1 && s.Outcome().Over() {
		stored.Score = scoreOf(s, hostSeats[0])
	}
	return stored
}

func toSiteGame(s gameplay.State) *store.SiteGame {
	site := &store.SiteGame{
		Accounts: s.Site.Accounts, Live: s.IsLive(), Rated: s.Site.Rated,
		ToMove: game.SeatToMove(s.Current()), Deadline: s.Deadline, Score: firstScore(s),
	}
	// The start is everyone's, and no secret.
	if site.Rated && !site.Live && s.Plies() > 0 {
		site.Outline = game.OutlineOf(s.Current())
	}
	for i, account := range site.Accounts {
		if seat := game.Seat(i); site.Score != nil && account != store.Nobody {
			own := toStored(s.AsSeenFrom(seat), 0)
			own.ID, own.Owner = store.CopyID(s.ID, seat), account
			site.Copies = append(site.Copies, own)
		}
	}
	return site
}

// firstScore returns the first seat's points, or nil for a game that has no result.
func firstScore(s gameplay.State) *float64 {
	if !s.Outcome().Over() || s.Aborted {
		return nil
	}
	return new(map[store.Score]float64{store.Won: 1, store.Drawn: 0.5}[scoreOf(s, game.First)])
}

func scoreOf(s gameplay.State, seat game.Seat) store.Score {
	winner, won := s.Outcome().Winner()
	switch {
	case !won:
		return store.Drawn
	case s.Current().Seat(winner) == seat:
		return store.Won
	}
	return store.Lost
}
