package ugiserver

import (
	"context"
	"fmt"
	"strings"
	"unicode"

	"quarrel/internal/bot/ugi"
	"quarrel/internal/game"
	"quarrel/internal/text/spelling"
)

var commandWords = []string{"ugi", "isready", "setoption", "uginewgame", "position", "go", "stop", "query", "quit"}

// command is a line's first word, and what follows it. A position is not split into words, since it can be long.
type command struct{ name, rest string }

func splitCommand(line string) command {
	line = strings.TrimSpace(strings.TrimPrefix(line, "\ufeff"))
	end := strings.IndexFunc(line, unicode.IsSpace)
	if end < 0 {
		return command{name: line}
	}
	return command{name: line[:end], rest: line[end:]}
}

// run carries out one command, and reports its error to the other end.
func (s *session) run(ctx context.Context, c command) {
	if err := s.dispatch(ctx, c); err != nil {
		s.sendError(err)
	}
}

func (s *session) dispatch(ctx context.Context, c command) error {
	switch c.name {
	case "ugi":
		lines := []string{"id name " + s.Name, "id author The Quarrel developers"}
		lines = append(lines, s.optionLines()...)
		s.send(append(lines, "ugiok")...)
	case "isready":
		err := s.readyBot(ctx)
		s.send("readyok")
		return err
	case "setoption":
		return s.setOption(strings.Fields(c.rest))
	case "uginewgame":
		s.dropBot()
		s.state = s.Rules.Start()
	case "position":
		state, err := s.positions.read(c.rest, s.Rules)
		if err != nil {
			return err
		}
		s.state = state
	case "go":
		return s.startSearch(ctx, strings.Fields(c.rest))
	case "stop":
		// It stops the queued searches too, and each of them still answers.
		for s.searchDone != nil {
			s.stopSearch()
			s.runQueue(ctx, false)
		}
	case "query":
		return s.query(strings.Join(strings.Fields(c.rest), " "))
	case lineTooLong:
		return fmt.Errorf("a line is longer than the limit of %d KB", ugi.MaxLine>>10)
	default:
		return spelling.Unknown("command", c.name, commandWords)
	}
	return nil
}

func (s *session) query(question string) error {
	outcome := s.state.Outcome()
	switch question {
	case "p1turn":
		s.send(fmt.Sprint("response ", game.SeatToMove(s.state) == game.First))
	case "gameover":
		s.send(fmt.Sprint("response ", outcome.Over()))
	case "result":
		result := string(outcome.Result)
		if winner, won := outcome.Winner(); won {
			result = seatWords[s.state.Seat(winner)] + "win"
		}
		s.send("response " + result)
	case "moves":
		s.send(strings.TrimSpace("response " + strings.Join(s.state.Moves(), " ")))
	case "fen":
		s.send("response " + s.state.Position())
	default:
		return spelling.Unknown("query", question, []string{"p1turn", "gameover", "result", "moves", "fen"})
	}
	return nil
}
