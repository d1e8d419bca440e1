package ugiserver

import (
	"context"
	"fmt"
	"strings"

	"quarrel/internal/bot/ugi"
	"quarrel/internal/game"
	"quarrel/internal/text/spelling"
)

var commandWords = []string{"ugi", "isready", "setoption", "uginewgame", "position", "go", "stop", "query", "quit"}

// run carries out one command, and reports its error to the other end.
func (s *session) run(ctx context.Context, words []string) {
	if err := s.dispatch(ctx, words[0], words[1:]); err != nil {
		s.sendError(err)
	}
}

func (s *session) dispatch(ctx context.Context, command string, words []string) error {
	switch command {
	case "ugi":
		lines := []string{"id name " + s.Name, "id author The Quarrel developers"}
		lines = append(lines, s.optionLines()...)
		s.send(append(lines, "ugiok")...)
	case "isready":
		err := s.readyBot(ctx)
		s.send("readyok")
		return err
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
		// It stops the queued searches too, and each of them still answers.
		for s.searchDone != nil {
			s.stopSearch()
			s.runQueue(ctx, false)
		}
	case "query":
		return s.query(strings.Join(words, " "))
	case lineTooLong:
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
		s.send(fmt.Sprint("response ", game.SeatToMove(s.state) == game.First))
	case "gameover":
		s.send(fmt.Sprint("response ", outcome.Over()))
	case "result":
		result := string(outcome.Result)
		if winner, won := outcome.Winner(); won {
			result = seatWords[s.state.Seat(winner)] + "win"
		}
		s.send("response " + result)
	default:
		return spelling.Unknown("query", question, []string{"p1turn", "gameover", "result"})
	}
	return nil
}
