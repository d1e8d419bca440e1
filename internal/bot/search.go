package bot

import (
	"context"
	"errors"
	"time"

	"quarrel/internal/game"
)

// Memory says what becomes of a bot's tables, or its process, after a search.
type Memory int

const (
	// Keep leaves them to the caller. A match needs that, since a bot that lost its tables would play other moves.
	Keep Memory = iota
	// Cache keeps them for the bot's next search, unless other bots need the room. Pool.Release ends that.
	Cache
	// Discard releases them at once.
	Discard
)

// Request asks for one search.
type Request struct {
	Bot    game.Bot
	State  game.State
	Limits game.Limits
	Memory Memory
	// GiveWay stops a long search early, once another waits for its core.
	GiveWay bool
	// OnStart is called when the search has got a core. It may be nil, as may OnProgress.
	OnStart    func()
	OnProgress func(game.SearchResult)
}

// giveWayCheck is how long a search that gives way may keep a core that another wants.
const giveWayCheck = 200 * time.Millisecond

// ErrGaveWay comes with the result of a search that stopped early for another.
var ErrGaveWay = errors.New("the search gave way to another")

var errNoMove = errors.New("the search returned no move")

// Search waits for a core, and has a bot search on it. If ctx ends during the search, the result is the best so far.
func (p *Pool) Search(ctx context.Context, r Request) (game.SearchResult, error) {
	if r.OnProgress == nil {
		r.OnProgress = game.NoProgress
	}
	var result game.SearchResult
	err := p.withBot(ctx, r.Bot, r.Memory, func() (err error) {
		if r.GiveWay {
			var stop context.CancelCauseFunc
			ctx, stop = context.WithCancelCause(ctx)
			defer stop(nil)
			go p.stopWhenWanted(ctx, stop)
		}
		if r.OnStart != nil {
			r.OnStart()
		}
		result, err = r.Bot.Search(ctx, r.State, r.Limits, r.OnProgress)
		return err
	})
	switch {
	case err != nil:
		return result, err
	case len(result.Lines) == 0 || len(result.Lines[0].Moves) == 0:
		return result, errNoMove
	case errors.Is(context.Cause(ctx), ErrGaveWay):
		return result, ErrGaveWay
	}
	return result, nil
}

// Rate waits for a core, has a bot rate every move on it, and releases the bot.
func (p *Pool) Rate(ctx context.Context, rater game.Rater, s game.State) ([]game.Rating, error) {
	var ratings []game.Rating
	err := p.withBot(ctx, rater, Discard, func() error {
		ratings = rater.Rate(ctx, s)
		return ctx.Err()
	})
	return ratings, err
}

// Release frees what an idle bot has cached.
func (p *Pool) Release(bot game.Bot) {
	if releaser, ok := bot.(game.Releaser); ok && p.idle.remove(releaser) {
		releaser.Release()
	}
}

func (p *Pool) withBot(ctx context.Context, bot game.Bot, memory Memory, search func() error) error {
	releaser, holdsMemory := bot.(game.Releaser)
	if !holdsMemory || memory == Keep {
		return p.Do(ctx, search)
	}
	return p.Do(ctx, func() error {
		p.idle.remove(releaser)
		// A panic may leave the tables half written, so they are cached only after a search that returned.
		returned := false
		defer func() {
			if returned && memory == Cache {
				p.idle.add(releaser)
			} else {
				releaser.Release()
			}
		}()
		err := search()
		returned = true
		return err
	})
}

func (p *Pool) stopWhenWanted(ctx context.Context, stop context.CancelCauseFunc) {
	checks := time.Tick(giveWayCheck)
	for {
		select {
		case <-ctx.Done():
			return
		case <-checks:
			if p.waiting.Load() > 0 {
				stop(ErrGaveWay)
			}
		}
	}
}
