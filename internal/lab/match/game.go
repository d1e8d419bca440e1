package match

import (
	"strconv"
	"strings"

	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/game/pgn"
)

// Game is a finished game, with all that counting and writing it need, so that neither replays it.
// It holds no states, since thousands of games may wait for an earlier one to end.
type Game struct {
	Result
	// BlackSeat is the seat that held Black at the end.
	BlackSeat   game.Seat
	Observation metrics.Observation // if the setup asks for one
	Text        string              // what the task's Format made of it
	Data        string              // what the task's FormatData made of it
}

// Heading is what a game's record says beside the game itself.
type Heading struct {
	Event string
	Round int
	Names []string   // of the setup's bots
	Clock game.Clock // at which both seats start, if there is one
	// FromBook says that the opening is not a random one.
	FromBook bool
	// Comments asks for each move's score, depth and time, where the game's searches were kept.
	Comments bool
}

// PGN writes a game's record. It serves as a task's Format.
func (h Heading) PGN(played Played) (string, error) {
	notes := pgn.Notes{
		Moves: pgn.Plain(played.AllMoves()),
		Tags: []pgn.Tag{
			{Name: "Event", Value: h.Event},
			{Name: "Date", Value: played.Date},
			{Name: "Round", Value: strconv.Itoa(h.Round)},
		},
	}
	if h.Clock.Left > 0 {
		notes.Tags = append(notes.Tags, pgn.Tag{Name: "TimeControl", Value: pgn.TimeControl(h.Clock)})
	}
	if len(played.Opening) > 0 {
		notes.Moves[len(played.Opening)-1].Comment = h.endOfOpening()
	}
	if h.Comments && played.HasSearches() {
		for i, search := range played.Searches {
			notes.Moves[len(played.Opening)+i].Comment = comment(search)
		}
	}
	players := [2]string{h.Names[played.Bots[game.First]], h.Names[played.Bots[game.Second]]}
	var text strings.Builder
	err := pgn.Game{Players: players, Final: played.Final, Outcome: played.Outcome, Notes: notes}.Write(&text)
	return text.String(), err
}

func (h Heading) endOfOpening() string {
	if h.FromBook {
		return "end of the opening"
	}
	return "end of the random opening"
}

// ColorOf returns the color that a seat held at the end.
func (g Game) ColorOf(seat game.Seat) game.Color {
	if seat == g.BlackSeat {
		return game.Black
	}
	return game.White
}
