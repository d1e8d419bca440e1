package site

import (
	"context"
	"slices"
	"sync"

	"quarrel/internal/game"
)

// maxShownChallenges bounds an inbox, however many people challenge its owner.
const maxShownChallenges = 40

// Inbox is what waits for a person.
type Inbox struct {
	Games []Ongoing `json:"games"` // the most urgent first
	// Challenges are their own open ones, and those for them.
	Challenges []Challenge `json:"challenges"`
}

// Ongoing is a game in progress with another person.
type Ongoing struct {
	ID       string `json:"id"`
	Game     string `json:"game"`
	Opponent string `json:"opponent"`
	Rated    bool   `json:"rated"`
	Live     bool   `json:"live"`
	// These belong to a correspondence game.
	YourTurn bool  `json:"yourTurn"`
	LeftMS   int64 `json:"leftMs,omitempty"`
}

// InboxOf returns a visitor's inbox.
func (s *Site) InboxOf(ctx context.Context, v Visitor) (Inbox, error) {
	own := s.Store.For(v.Number)
	pairings, err := own.PairingsInProgress(ctx)
	if err != nil {
		return Inbox{}, err
	}
	inbox := Inbox{Games: []Ongoing{}}
	for _, p := range pairings {
		seat := game.Seat(slices.Index(p.Accounts[:], v.Number))
		shown := Ongoing{ID: p.ID, Game: p.Game, Opponent: p.Players[seat.Other()], Rated: p.Rated, Live: p.Live}
		if !p.Live {
			shown.YourTurn = p.ToMove == seat
			shown.LeftMS = max(p.Deadline.Sub(s.clock.now()).Milliseconds(), 0)
		}
		inbox.Games = append(inbox.Games, shown)
	}
	challenges, err := own.OwnChallenges(ctx, maxShownChallenges)
	if err != nil {
		return Inbox{}, err
	}
	inbox.Challenges, err = s.describeAll(ctx, v, challenges)
	return inbox, err
}

// Follow returns a channel that is signaled at once, and whenever an account's inbox may have changed.
// Until it is stopped, the account counts as being on the site.
func (s *Site) Follow(account int64) (changed <-chan struct{}, stop func()) {
	signals := make(chan struct{}, 1)
	signals <- struct{}{}
	s.followers.add(account, signals)
	return signals, func() { s.followers.remove(account, signals) }
}

// followers holds a channel for each open page, by its account.
type followers struct {
	mu    sync.Mutex
	pages map[int64][]chan struct{}
}

func (f *followers) add(account int64, page chan struct{}) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.pages == nil {
		f.pages = map[int64][]chan struct{}{}
	}
	f.pages[account] = append(f.pages[account], page)
}

func (f *followers) remove(account int64, page chan struct{}) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.pages[account] = slices.DeleteFunc(f.pages[account], func(other chan struct{}) bool { return other == page })
	if len(f.pages[account]) == 0 {
		delete(f.pages, account)
	}
}

func (f *followers) has(account int64) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return len(f.pages[account]) > 0
}

func (f *followers) notify(accounts ...int64) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, account := range accounts {
		for _, page := range f.pages[account] {
			// One signal that waits is enough, since the page reads its whole inbox.
			select {
			case page <- struct{}{}:
			default:
			}
		}
	}
}
