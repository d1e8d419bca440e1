package live

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"quarrel/internal/game"
	"quarrel/internal/store"
)

// defaultPace outlasts the page's longest animation.
const defaultPace = 600 * time.Millisecond

// Setup asks for a new game. Its first five fields are those of a game.Board.
type Setup struct {
	Game     string             `json:"game"`
	Rules    string             `json:"rules,omitempty"`
	Settings map[string]float64 `json:"settings,omitempty"`
	RuleText string             `json:"ruleText,omitempty"`
	Position string             `json:"position,omitempty"`
	Bots     seatSpecs          `json:"bots"`              // a spec for each seat; empty for a person
	Guest    *game.Seat         `json:"guest,omitempty"`   // the seat to which a friend is invited
	Name     string             `json:"name,omitempty"`    // by which that friend knows the host
	Shuffle  bool               `json:"shuffle,omitempty"` // draw lots for the seats
	Clock    *TimeControl       `json:"clock,omitempty"`
	PaceMS   *int               `json:"paceMs,omitempty"`
}

// seatSpecs refuses a third seat, which an array would drop in silence.
type seatSpecs [2]string

func (s *seatSpecs) UnmarshalJSON(data []byte) error {
	var specs []string
	err := json.Unmarshal(data, &specs)
	if copy(s[:], specs); len(specs) > len(s) {
		return errors.New("bots has one entry for each of the two seats")
	}
	return err
}

// Start returns the state in which the game begins.
func (s Setup) Start(games game.Catalog) (game.State, error) {
	return game.Ref{Game: s.Game, Rules: s.Rules, Settings: s.Settings, RuleText: s.RuleText, Position: s.Position}.State(games)
}

// layTable makes as much of a new table as it takes to store it.
func (h *Manager) layTable(setup Setup, start game.State) (t *Table, err error) {
	setup.Game = start.Rules().Game().ID()
	t = &Table{id: store.NewID(), line: lineTo(start), saved: saved{Setup: setup, Verdict: game.Unfinished, Pace: defaultPace}}
	if setup.PaceMS != nil {
		if t.Pace, err = parsePace(*setup.PaceMS); err != nil {
			return nil, err
		}
	}
	if setup.Clock != nil {
		if err := setup.Clock.check(); err != nil {
			return nil, err
		}
		initial := time.Duration(setup.Clock.InitialMS) * time.Millisecond
		t.Left = [2]time.Duration{initial, initial}
	}
	var lot game.Seat
	if setup.Shuffle {
		lot = rand.N(game.Second + 1)
	}
	if setup.Guest != nil {
		return t, t.invite(*setup.Guest ^ lot)
	}
	for seat, text := range setup.Bots {
		player := Player{Name: "You"}
		if text != "" {
			spec, err := h.roster.Parse(start.Rules().Game(), text)
			if err != nil {
				return nil, err
			}
			player = Player{Name: spec.Title(), Bot: spec.String()}
		}
		t.Players[game.Seat(seat)^lot] = player
	}
	t.tellApart()
	return t, nil
}

func (t *Table) invite(seat game.Seat) (err error) {
	if err := checkSeat(seat); err != nil {
		return err
	}
	if t.Setup.Bots != [2]string{} {
		return errors.New("a game with a guest has no bots")
	}
	t.Invitation = &invitation{Code: store.NewID(), Seat: seat}
	if t.Players[seat.Other()].Name, err = cleanName(t.Setup.Name, "Host"); err != nil {
		return err
	}
	return t.seatGuest("", "")
}

// tellApart numbers two players of one name. Their colors would not do, since those can change hands.
func (t *Table) tellApart() {
	name := t.Players[game.First].Name
	if name != t.Players[game.Second].Name {
		return
	}
	if !t.isBot(game.First) {
		t.Players = [2]Player{{Name: "Player 1"}, {Name: "Player 2"}}
		return
	}
	for seat := range t.Players {
		t.Players[seat].Name = fmt.Sprintf("%s (%d)", name, seat+1)
	}
}
