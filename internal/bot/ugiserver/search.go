package ugiserver

import (
	"context"
	"errors"
	"maps"
	"time"

	"quarrel/internal/bot"
	"quarrel/internal/game"
)

func (s *session) startSearch(ctx context.Context, words []string) error {
	limits, err := parseGo(words, game.SeatToMove(s.state))
	if err != nil && limits == (game.Limits{}) {
		return err
	}
	// Whoever gave a limit that makes sense is waiting for a move, whatever else went wrong.
	if err := errors.Join(err, s.readyBot(ctx)); err != nil {
		s.sendError(err)
	}
	limits.Lines = s.lines
	started, done := make(chan struct{}), make(chan struct{})
	request := bot.Request{Bot: s.bot, State: s.state, Limits: limits, OnStart: func() { close(started) }}
	searching, cancel := context.WithCancel(ctx)
	s.cancelSearch = cancel
	s.searchDone = done
	s.infinite = limits.Infinite
	go func() {
		s.search(searching, request)
		close(done)
		s.handle(ctx, func() {
			// After a "stop", another search may be running by now.
			if s.searchDone == done {
				s.stopSearch()
			}
		})
	}()
	// The pool refuses a search that is canceled before it starts, and "stop" must always get a move.
	select {
	case <-started:
	case <-done:
	}
	return nil
}

// search always ends with a bestmove line, since the other end is waiting for one.
func (s *session) search(ctx context.Context, request bot.Request) {
	began := time.Now()
	report := func(found game.SearchResult) { s.send(infoLines(found, time.Since(began))...) }
	request.OnProgress = report
	found, err := s.pool.Search(ctx, request)
	if _, crashed := errors.AsType[*bot.PanicError](err); crashed {
		// Its tables may be half written. The next search makes new ones.
		game.Release(request.Bot)
	}
	if err != nil {
		s.sendError(err)
		s.send("bestmove none")
		return
	}
	if request.Limits.Infinite {
		<-ctx.Done()
	}
	report(found)
	s.send("bestmove " + found.Move())
}

// readyBot makes the bot and starts it, unless it is searching.
func (s *session) readyBot(ctx context.Context) error {
	if s.bot == nil {
		s.bot = s.NewBot(s.Rules, maps.Clone(s.options))
	}
	if starter, ok := s.bot.(game.Starter); ok && s.searchDone == nil {
		return starter.Start(ctx)
	}
	return nil
}

// stopSearch ends the running search, if there is one, and waits for its answer.
func (s *session) stopSearch() {
	if s.searchDone != nil {
		s.cancelSearch()
		<-s.searchDone
		s.searchDone = nil
	}
}

func (s *session) dropBot() {
	s.stopSearch()
	game.Release(s.bot)
	s.bot = nil
}
