// Package ugiserver serves a bot as an engine that speaks the Universal Game Interface.
package ugiserver

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"quarrel/internal/bot/ugi"
	"quarrel/internal/game"
	"quarrel/internal/text/spelling"
)

// Host is what an engine serves.
type Host struct {
	Name      string
	Rules     game.Rules
	RulesName string
	// LoadRules finds a rule set by name or path.
	LoadRules func(string) (game.Rules, error)
	// Options are the bot's. Their defaults are the values with which it starts.
	Options []game.Option
	NewBot  func(rules game.Rules, options map[string]float64) game.Bot
}

type session struct {
	Host
	outMu sync.Mutex
	out   io.Writer

	options map[string]float64
	lines   int
	bot     game.Bot // nil until a search needs it
	state   game.State
	stop    context.CancelFunc
	endless bool          // the search waits for "stop"
	done    chan struct{} // nil unless a search is running
	waiting [][]string
}

// Serve answers commands until "quit", the end of the input, or the end of ctx.
func Serve(ctx context.Context, in io.Reader, out io.Writer, host Host) {
	s := &session{Host: host, out: out, options: map[string]float64{}, lines: 1, state: host.Rules.Start()}
	for _, option := range host.Options {
		s.options[option.Name] = option.Default
	}
	ctx, cancel := context.WithCancel(ctx)
	defer s.dropBot()
	defer cancel()
	commands := make(chan string)
	go readCommands(ctx, in, commands)
	for commands != nil || s.done != nil {
		select {
		case <-ctx.Done():
			return
		case <-s.done:
			s.stopSearch()
		case line, open := <-commands:
			words := strings.Fields(strings.TrimPrefix(line, "\ufeff"))
			switch {
			case !open:
				// A script that pipes its commands in still gets its answers.
				commands = nil
			case len(words) == 0:
			case words[0] == "quit":
				return
			case words[0] == "isready" || words[0] == "stop":
				s.obey(ctx, words)
			case len(s.waiting) >= maxWaiting:
				s.complain(fmt.Errorf("more than %d commands are waiting for the search to end", maxWaiting))
			default:
				s.waiting = append(s.waiting, words)
			}
		}
		s.catchUp(ctx, commands == nil)
	}
}

const maxWaiting = 10_000

// catchUp runs the waiting commands, up to one that needs the bot while it is searching.
func (s *session) catchUp(ctx context.Context, inputEnded bool) {
	for {
		if inputEnded && s.endless {
			s.stopSearch()
		}
		if len(s.waiting) == 0 || s.done != nil && slices.Contains([]string{"go", "setoption", "uginewgame"}, s.waiting[0][0]) {
			return
		}
		s.obey(ctx, s.waiting[0])
		s.waiting = s.waiting[1:]
	}
}

func (s *session) obey(ctx context.Context, words []string) {
	if err := s.run(ctx, words[0], words[1:]); err != nil {
		s.complain(err)
	}
}

const overlong = "\x00overlong"

func readCommands(ctx context.Context, in io.Reader, commands chan<- string) {
	defer close(commands)
	reader := bufio.NewReaderSize(in, ugi.MaxLine)
	for {
		data, more, err := reader.ReadLine()
		line := string(data)
		for more && err == nil {
			line = overlong
			_, more, err = reader.ReadLine()
		}
		if err != nil {
			return
		}
		select {
		case commands <- line:
		case <-ctx.Done():
			return
		}
	}
}

func (s *session) say(lines ...string) {
	s.outMu.Lock()
	defer s.outMu.Unlock()
	fmt.Fprintln(s.out, strings.Join(lines, "\n"))
}

func (s *session) complain(err error) {
	s.say("info string error: " + strings.Join(strings.Fields(err.Error()), " "))
}

var commandWords = []string{"ugi", "isready", "setoption", "uginewgame", "position", "go", "stop", "query", "quit"}

func (s *session) run(ctx context.Context, command string, words []string) error {
	switch command {
	case "ugi":
		s.say(append(append([]string{"id name " + s.Name, "id author The Quarrel developers"}, s.optionLines()...), "ugiok")...)
	case "isready":
		defer s.say("readyok")
		return s.readyBot(ctx)
	case "setoption":
		return s.setOption(words)
	case "uginewgame":
		s.dropBot()
		s.state = s.Rules.Start()
	case "position":
		state, err := parsePosition(words, s.Rules)
		if err != nil {
			return err
		}
		s.state = state
	case "go":
		return s.startSearch(ctx, words)
	case "stop":
		// It stops the searches that are waiting too, each of which still answers.
		for s.done != nil {
			s.stopSearch()
			s.catchUp(ctx, false)
		}
	case "query":
		return s.query(strings.Join(words, " "))
	case overlong:
		return fmt.Errorf("a line is longer than the limit of %d KB", ugi.MaxLine>>10)
	default:
		return spelling.Unknown("command", command, commandWords)
	}
	return nil
}

func (s *session) query(question string) error {
	outcome := s.state.Outcome()
	switch question {
	case "p1turn":
		s.say(fmt.Sprint("response ", game.SeatToMove(s.state) == game.First))
	case "gameover":
		s.say(fmt.Sprint("response ", outcome.Over()))
	case "result":
		result := string(outcome.Result)
		if winner, won := outcome.Winner(); won {
			result = seatWords[s.state.Seat(winner)] + "win"
		}
		s.say("response " + result)
	default:
		return spelling.Unknown("query", question, []string{"p1turn", "gameover", "result"})
	}
	return nil
}

func (s *session) startSearch(ctx context.Context, words []string) error {
	limits, err := parseGo(words, game.SeatToMove(s.state))
	if err != nil && limits == (game.Limits{}) {
		return err
	}
	// Whoever gave a limit that makes sense is waiting for a move, whatever else went wrong.
	if err := errors.Join(err, s.readyBot(ctx)); err != nil {
		s.complain(err)
	}
	limits.Lines = s.lines
	ctx, s.stop = context.WithCancel(ctx)
	s.endless, s.done = limits.Infinite, make(chan struct{})
	go s.search(ctx, s.bot, s.state, limits, s.done)
	return nil
}

func (s *session) search(ctx context.Context, bot game.Bot, state game.State, limits game.Limits, done chan<- struct{}) {
	defer close(done)
	began := time.Now()
	report := func(found game.SearchResult) { s.say(infoLines(found, time.Since(began))...) }
	found, err := bot.Search(ctx, state, limits, report)
	if err != nil {
		// Whoever asked is waiting for a bestmove.
		s.complain(err)
		s.say("bestmove none")
		return
	}
	if limits.Infinite {
		<-ctx.Done()
	}
	report(found)
	s.say("bestmove " + found.Move())
}

// readyBot makes the bot and starts it, unless it is searching.
func (s *session) readyBot(ctx context.Context) error {
	if s.bot == nil {
		s.bot = s.NewBot(s.Rules, maps.Clone(s.options))
	}
	if starter, ok := s.bot.(game.Starter); ok && s.done == nil {
		return starter.Start(ctx)
	}
	return nil
}

func (s *session) stopSearch() {
	if s.done != nil {
		s.stop()
		<-s.done
		s.done = nil
	}
}

func (s *session) dropBot() {
	s.stopSearch()
	game.Release(s.bot)
	s.bot = nil
}
