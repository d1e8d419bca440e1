// Package site is what "quarrel host" adds to the games: a lobby, ratings, playtests, and quotas for many people.
package site

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"quarrel/internal/bot"
	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/play/live"
	"quarrel/internal/play/live/gameplay"
	"quarrel/internal/play/site/account"
	"quarrel/internal/store"
)

const (
	// MaxTables is the number of games that a site keeps in memory.
	MaxTables = 10_000
	// maxThinking is more than any level takes. Only a classic bot of a great depth is cut short.
	maxThinking = 20 * time.Second
)

// Site is a running site.
type Site struct {
	Games    game.Catalog
	Store    *store.Store // with everyone's games
	Accounts *account.Accounts
	Tables   *live.Manager
	Quotas   *Quotas

	clock      clock
	followers  followers
	unhealthy  atomic.Bool
	stopUpkeep context.CancelFunc
	upkeep     sync.WaitGroup
}

// Visitor is whoever sends a request. A stranger's account has the number store.Nobody, and no role.
type Visitor struct {
	store.Account
	Address string
}

// Actor is the visitor at a game between two people.
func (v Visitor) Actor() gameplay.Actor { return gameplay.Visitor(v.Number) }

// Open starts a site. The pool is for the bots of its games, and should serve nothing else.
func Open(
	ctx context.Context, games game.Catalog, db *store.Store, pool *bot.Pool, admission account.Admission,
) (*Site, error) {
	s := &Site{Games: games, Store: db.For(store.Everyone), Quotas: newQuotas()}
	s.Accounts = account.New(s.Store, admission)
	if err := s.clock.resume(ctx, s.Store); err != nil {
		return nil, err
	}
	s.Tables = live.NewManagerWith(games, bot.Roster{}, pool, s.Store, live.Options{
		MaxTables: MaxTables, Shared: true, Turn: s.Quotas.botTurns.Wait,
		Now: s.clock.now, MaxThinking: maxThinking, Meter: s.Quotas.meterOfBots,
		Changed: func(accounts [2]int64) { s.followers.notify(accounts[:]...) },
	})
	ctx, s.stopUpkeep = context.WithCancel(context.WithoutCancel(ctx))
	s.every(ctx, 2*time.Second, "noting the time", func() error {
		err := s.clock.note(ctx, s.Store)
		s.unhealthy.Store(err != nil)
		if err == nil {
			s.Tables.Resume()
		}
		return err
	})
	s.every(ctx, 2*time.Second, "ending games on time", func() error { return s.wakeDueGames(ctx) })
	s.every(ctx, time.Hour, "clearing away", func() error { return s.clearAway(ctx) })
	return s, nil
}

// Healthy reports whether the database could be written a moment ago.
func (s *Site) Healthy() bool { return !s.unhealthy.Load() }

// Close stops the site. Its games go on at the next start.
func (s *Site) Close() {
	s.stopUpkeep()
	s.upkeep.Wait()
	s.Tables.Close()
}

// every does a chore now, and again and again. It logs a failure once, for as long as that lasts.
func (s *Site) every(ctx context.Context, gap time.Duration, name string, chore func() error) {
	s.upkeep.Go(func() {
		failing := false
		for ticks := time.Tick(gap); ctx.Err() == nil; {
			err := chore()
			if err != nil && !failing && ctx.Err() == nil {
				slog.Error("a chore failed", "chore", name, "error", err)
			}
			failing = err != nil
			select {
			case <-ctx.Done():
			case <-ticks:
			}
		}
	})
}

// wakeDueGames has games time out although nobody opens them.
func (s *Site) wakeDueGames(ctx context.Context) error {
	due, err := s.Store.DueGames(ctx, s.clock.now())
	for _, id := range due {
		// One game that cannot be read must not keep the others going.
		if failure := s.Tables.Wake(ctx, id); failure != nil {
			err = failure
		}
	}
	return err
}

// How long things are kept.
const (
	keptLiveChallenge = 24 * time.Hour
	keptChallenge     = 30 * 24 * time.Hour
	keptUnwantedGame  = 24 * time.Hour
	keptLostGuest     = 24 * time.Hour
)

func (s *Site) clearAway(ctx context.Context) error {
	now := time.Now()
	guests, err := s.Store.LostGuests(ctx, now.Add(-keptLostGuest))
	for _, guest := range guests {
		err = errors.Join(err, s.DeleteAccount(ctx, guest))
	}
	err = errors.Join(err, s.Store.DropUnwantedGames(ctx, now.Add(-keptUnwantedGame)))
	return errors.Join(err, s.Store.DropOldChallenges(ctx, now.Add(-keptLiveChallenge), now.Add(-keptChallenge)))
}

// StoreOf returns the database as an account sees it, with the room that it has.
func (s *Site) StoreOf(a store.Account) *store.Store {
	return s.Store.For(a.Number).WithRoom(roomOf[a.Role])
}

// DeleteAccount gives up an account's games in progress, and then removes it.
func (s *Site) DeleteAccount(ctx context.Context, a store.Account) error {
	if a.Role == store.Admin {
		return fault.Invalid.Errorf("an admin's account cannot be deleted")
	}
	if err := s.leaveGames(ctx, a.Number, func(store.Pairing) bool { return true }); err != nil {
		return err
	}
	if err := s.Store.DeleteAccount(ctx, a.Number); err != nil {
		return err
	}
	s.Tables.CloseDeleted(ctx, a.Number, "")
	return nil
}

// MergeGuest gives an account all that a guest has. The guest first gives up any game against that very account.
func (s *Site) MergeGuest(ctx context.Context, guest int64, into store.Account) error {
	isOwn := func(p store.Pairing) bool { return slices.Contains(p.Accounts[:], into.Number) }
	if err := s.leaveGames(ctx, guest, isOwn); err != nil {
		return err
	}
	return s.Store.MergeGuest(ctx, guest, into)
}

func (s *Site) leaveGames(ctx context.Context, number int64, which func(store.Pairing) bool) error {
	pairings, err := s.Store.For(number).PairingsInProgress(ctx)
	if err != nil {
		return err
	}
	for _, pairing := range pairings {
		if !which(pairing) {
			continue
		}
		t, err := s.Tables.FindFor(ctx, number, pairing.ID)
		if err != nil {
			return err
		}
		if err := t.Do(ctx, t.State().Leave(gameplay.Visitor(number))); err != nil {
			return err
		}
	}
	return nil
}
