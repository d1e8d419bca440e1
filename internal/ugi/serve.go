package ugi

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"maps"
	"strings"
	"sync"
	"time"

	"quarrel/internal/game"
	"quarrel/internal/spelling"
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
	endless bool // the search waits for "stop"
	done    chan struct{}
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
	for {
		select {
		case <-ctx.Done():
			return
		case line, open := <-commands:
			words := strings.Fields(strings.TrimPrefix(line, "\ufeff"))
			if !open {
				// A script that pipes its commands in still wants its answer.
				s.finishSearch()
				return
			}
			if len(words) == 0 {
				continue
			}
			if words[0] == "quit" {
				return
			}
			if err := s.run(ctx, words[0], words[1:]); err != nil {
				s.complain(err)
			}
		}
	}
}

const overlong = "\x00overlong"

func readCommands(ctx context.Context, in io.Reader, commands chan<- string) {
	defer close(commands)
	reader := bufio.NewReaderSize(in, maxLine)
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
		s.say("readyok")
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
		s.stopSearch()
	case "query":
		return s.query(strings.Join(words, " "))
	case overlong:
		return fmt.Errorf("a line is longer than the limit of %d KB", maxLine>>10)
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
	if err != nil {
		return err
	}
	s.finishSearch()
	if s.bot == nil {
		s.bot = s.NewBot(s.Rules, maps.Clone(s.options))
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
	report := func(thought game.Thought) { s.say(infoLines(thought, time.Since(began))...) }
	thought, err := bot.Think(ctx, state, limits, report)
	if err != nil {
		// Whoever asked is waiting for a bestmove.
		s.complain(err)
		s.say("bestmove none")
		return
	}
	if limits.Infinite {
		<-ctx.Done()
	}
	report(thought)
	s.say("bestmove " + thought.Move())
}

// finishSearch lets a bounded search run to its end.
func (s *session) finishSearch() {
	if s.done != nil && !s.endless {
		<-s.done
	}
	s.stopSearch()
}

func (s *session) stopSearch() {
	if s.done != nil {
		s.stop()
		<-s.done
		s.done = nil
	}
}

func (s *session) dropBot() {
	s.finishSearch()
	game.Release(s.bot)
	s.bot = nil
}
