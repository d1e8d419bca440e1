package live

import (
	"context"
	"math/rand/v2"
	"strings"
	"time"

	"quarrel/internal/bot"
	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/play/live/gameplay"
)

const (
	// progressGap keeps a fast search from flooding the watchers.
	progressGap = 150 * time.Millisecond
	// drawOfferTime is how long a bot thinks about a draw.
	drawOfferTime = 300 * time.Millisecond
)

// botSeat is a seat's bot. It is zero for a person, and for a bot that is missing.
type botSeat struct {
	spec bot.Spec
	bot  game.Bot
}

// botRunner runs the searches that a game asks for, and reports them as events.
type botRunner struct {
	pool    *bot.Pool
	seats   [2]botSeat
	options *Options
	owner   func() int64

	// These need the table's lock.
	stopSearch context.CancelFunc
	done       chan struct{} // closed when all the work that was queued has returned
}

// reporter hands an event to the game.
type reporter func(gameplay.Action) error

// newBotRunner makes a game's bots. It also says, by seat, why one cannot be made.
func newBotRunner(pool *bot.Pool, roster bot.Roster, state gameplay.State) (r *botRunner, missing [2]error) {
	r = &botRunner{pool: pool, stopSearch: func() {}, done: make(chan struct{})}
	close(r.done)
	rules := state.Current().Rules()
	for seat, player := range state.Players {
		if player.Bot == "" {
			continue
		}
		spec, err := roster.Parse(rules.Game(), player.Bot)
		// Programs go by a number, which may stand for another one in this run.
		if err != nil || spec.IsProgram() && !strings.HasPrefix(player.Name, spec.Title()) {
			const advice = "start Quarrel with the same --opponent as before"
			missing[seat] = fault.Invalid.Errorf("%s is not here: %s", player.Name, advice)
			continue
		}
		r.seats[seat] = botSeat{spec: spec, bot: spec.New(rules, rand.Uint64())}
	}
	return r, missing
}

func (r *botRunner) carryOut(effects gameplay.Effects, report reporter) {
	if effects.StopSearch {
		r.stopSearch()
	}
	if search := effects.StartSearch; search != nil {
		ctx, cancel := context.WithCancel(context.Background())
		r.stopSearch = cancel
		r.queue(func() { r.move(ctx, *search, report) })
	}
	if effects.ReleaseBots {
		r.queue(r.release)
	}
}

// queue runs work after all that was queued before. A bot serves one call at a time, and a search that was stopped
// may still be winding down.
func (r *botRunner) queue(work func()) {
	earlier := r.done
	done := make(chan struct{})
	r.done = done
	go func() {
		defer close(done)
		<-earlier
		work()
	}()
}

func (r *botRunner) release() {
	for _, seat := range r.seats {
		r.pool.Release(seat.bot)
	}
}

// move searches, waits out the pace, and reports the move. The game refuses the events of an outdated search,
// so their errors need no answer.
func (r *botRunner) move(ctx context.Context, search gameplay.Search, report reporter) {
	paced := time.After(search.Pace)
	found, err := r.search(ctx, search, report)
	select {
	case <-paced:
	case <-ctx.Done():
		return
	}
	if err == nil {
		err = report(gameplay.BotMove{SearchID: search.ID, Move: found.Move()})
	}
	if err != nil {
		_ = report(gameplay.BotFailed{SearchID: search.ID, Err: err})
	}
}

func (r *botRunner) search(ctx context.Context, search gameplay.Search, report reporter) (game.SearchResult, error) {
	request := bot.Request{Bot: r.seats[search.Seat].bot, State: search.State, Limits: search.Limits, Memory: bot.Cache}
	if r.options.Meter != nil {
		ctx = bot.WithMeter(ctx, r.options.Meter(r.owner()))
	}
	if r.options.Turn != nil {
		release, err := r.options.Turn(ctx, r.owner())
		if err != nil {
			return game.SearchResult{}, err
		}
		defer release()
	}
	ctx, cutShort := context.WithCancel(ctx)
	defer cutShort()
	request.OnStart = func() {
		if r.options.MaxThinking > 0 {
			time.AfterFunc(r.options.MaxThinking, cutShort)
		}
		if search.Limits.Clock.Left > 0 {
			_ = report(gameplay.BotStarted{SearchID: search.ID})
		}
	}
	lastShown := time.Now()
	show := func(found game.SearchResult) {
		_ = report(gameplay.BotProgress{SearchID: search.ID, Found: found})
		lastShown = time.Now()
	}
	// A bot that reports no progress has no opinion worth showing.
	reportsProgress := false
	request.OnProgress = func(found game.SearchResult) {
		reportsProgress = true
		if time.Since(lastShown) >= progressGap {
			show(found)
		}
	}
	found, err := r.pool.Search(ctx, request)
	if err == nil && reportsProgress {
		show(found)
	}
	return found, err
}

// answerDraw asks a copy of a seat's bot, so that an offer changes nothing in how the bot itself plays on.
func (r *botRunner) answerDraw(ctx context.Context, question gameplay.DrawQuestion) (gameplay.BotDrawAnswer, error) {
	found, err := r.pool.Search(ctx, bot.Request{
		Bot:    r.seats[question.Seat].spec.New(question.State.Rules(), 0),
		State:  question.State,
		Limits: game.Limits{MoveTime: drawOfferTime},
		Memory: bot.Discard,
	})
	if err != nil && r.seats[question.Seat].spec.IsProgram() {
		// The failure of a user's program is no bug of ours.
		err = fault.Invalid.Wrap(err)
	}
	if err != nil {
		return gameplay.BotDrawAnswer{}, err
	}
	return gameplay.BotDrawAnswer{DrawQuestion: question, Chances: found.Lines[0].Chances}, nil
}
