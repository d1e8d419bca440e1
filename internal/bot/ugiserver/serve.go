// Package ugiserver serves a bot as an engine that speaks the Universal Game Interface.
package ugiserver

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"quarrel/internal/bot"
	"quarrel/internal/bot/ugi"
	"quarrel/internal/game"
)

// Config says what an engine serves.
type Config struct {
	Name      string
	Rules     game.Rules
	RulesName string
	// LoadRules finds a rule set by name or path.
	LoadRules func(string) (game.Rules, error)
	// Options are the bot's. Their defaults are the values with which it starts.
	Options []game.Option
	NewBot  func(rules game.Rules, options map[string]float64) game.Bot
}

// session is one conversation. A search runs on its own goroutine, and shares only the output with the rest.
type session struct {
	Config
	pool  *bot.Pool
	outMu sync.Mutex
	out   io.Writer

	end context.CancelFunc

	// mu guards all that follows.
	mu      sync.Mutex
	options map[string]float64
	lines   int      // how many best lines a search reports
	bot     game.Bot // nil until a search needs it
	state   game.State

	positions positionReader

	searchDone   chan struct{} // nil unless a search is running
	cancelSearch context.CancelFunc
	infinite     bool      // the search waits for "stop"
	queue        []command // those that have not run yet
	inputEnded   bool
}

// Serve answers commands until "quit", the end of the input, or the end of ctx.
func Serve(ctx context.Context, in io.Reader, out io.Writer, config Config) {
	s := &session{
		Config:  config,
		pool:    bot.NewPool(1),
		out:     out,
		options: map[string]float64{},
		lines:   1,
		state:   config.Rules.Start(),
	}
	for _, option := range config.Options {
		s.options[option.Name] = option.Default
	}
	ctx, s.end = context.WithCancel(ctx)
	go s.readCommands(ctx, in)
	<-ctx.Done()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.dropBot()
}

// handle deals with one event, and then with the commands that have waited for it. It runs on the goroutine that
// noticed the event, since waking another one would take longer than answering a query.
func (s *session) handle(ctx context.Context, event func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if ctx.Err() != nil {
		return
	}
	event()
	s.runQueue(ctx, s.inputEnded)
	// A script that pipes its commands in still gets its answers.
	if s.inputEnded && s.searchDone == nil {
		s.end()
	}
}

func (s *session) receive(ctx context.Context, c command) {
	switch {
	case c.name == "":
	case c.name == "quit":
		s.queue = nil
		s.end()
	case c.name == "isready" || c.name == "stop":
		s.run(ctx, c)
	case len(s.queue) >= maxQueued:
		s.sendError(fmt.Errorf("more than %d commands are waiting for the search to end", maxQueued))
	default:
		s.queue = append(s.queue, c)
	}
}

const maxQueued = 10_000

// commandsThatNeedTheBot cannot run while it is searching.
var commandsThatNeedTheBot = []string{"go", "setoption", "uginewgame"}

// runQueue runs the queued commands in order, until one has to wait for the search.
func (s *session) runQueue(ctx context.Context, inputEnded bool) {
	for {
		if inputEnded && s.infinite {
			// No "stop" can come any more.
			s.stopSearch()
		}
		if len(s.queue) == 0 {
			return
		}
		c := s.queue[0]
		if s.searchDone != nil && slices.Contains(commandsThatNeedTheBot, c.name) {
			return
		}
		s.queue = s.queue[1:]
		s.run(ctx, c)
	}
}

// lineTooLong is the command that stands in for a line that is over the limit.
const lineTooLong = "\x00overlong"

func (s *session) readCommands(ctx context.Context, in io.Reader) {
	reader := bufio.NewReaderSize(ugi.WithLineFeeds(in), ugi.MaxLine)
	for ctx.Err() == nil {
		data, more, err := reader.ReadLine()
		line := string(data)
		for more && err == nil {
			line = lineTooLong
			_, more, err = reader.ReadLine()
		}
		if err != nil {
			break
		}
		s.handle(ctx, func() { s.receive(ctx, splitCommand(line)) })
	}
	s.handle(ctx, func() { s.inputEnded = true })
}

func (s *session) send(lines ...string) {
	s.outMu.Lock()
	defer s.outMu.Unlock()
	fmt.Fprintln(s.out, strings.Join(lines, "\n"))
}

// sendError reports an error on one line, as the protocol requires.
func (s *session) sendError(err error) {
	s.send("info string error: " + strings.Join(strings.Fields(err.Error()), " "))
}
