package gameplay

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"quarrel/internal/bot"
	"quarrel/internal/fault"
	"quarrel/internal/game"
)

// You is the name of a person who plays a bot.
const You = "You"

// Setup asks for a new game. Its first five fields are those of a game.Ref.
type Setup struct {
	Game     string             `json:"game"`
	Rules    string             `json:"rules,omitempty"`
	Settings map[string]float64 `json:"settings,omitempty"`
	RuleText string             `json:"ruleText,omitempty"`
	Position string             `json:"position,omitempty"`
	Bots     seatSpecs          `json:"bots"`              // a spec for each seat; empty for a person
	Guest    *game.Seat         `json:"guest,omitempty"`   // the seat to which a friend is invited
	Name     string             `json:"name,omitempty"`    // by which that friend knows the host
	Shuffle  bool               `json:"shuffle,omitempty"` // choose the seats at random
	Clock    *TimeControl       `json:"clock,omitempty"`
	PaceMS   *int               `json:"paceMs,omitempty"`
	Playtest string             `json:"playtest,omitempty"` // on a site: the playtest whose rules to play by
}

// seatSpecs refuses a third seat, which an array would drop in silence.
type seatSpecs [2]string

func (s *seatSpecs) UnmarshalJSON(data []byte) error {
	var specs []string
	err := json.Unmarshal(data, &specs)
	copy(s[:], specs)
	if len(specs) > len(s) {
		return errors.New("bots has one entry for each of the two seats")
	}
	return err
}

// Start returns the state in which the game begins.
func (s Setup) Start(games game.Catalog) (game.State, error) {
	ref := game.Ref{Game: s.Game, Rules: s.Rules, Settings: s.Settings, RuleText: s.RuleText, Position: s.Position}
	return ref.State(games)
}

// Chance is all that is random about a new game.
type Chance struct {
	Names
	ExchangeSeats bool // counts only if the setup shuffles
}

// New makes a game that has not begun. The roster has the bots that the setup may name.
func New(setup Setup, start game.State, roster bot.Roster, chance Chance) (State, error) {
	played := start.Rules().Game()
	setup.Game = played.ID()
	d := Details{Setup: setup, Ending: game.Unfinished, Pace: defaultPace}
	if err := d.setPace(setup.PaceMS); err != nil {
		return State{}, err
	}
	if setup.Clock != nil {
		if err := setup.Clock.check(); err != nil {
			return State{}, err
		}
		d.Left = [2]time.Duration{setup.Clock.initial(), setup.Clock.initial()}
	}
	exchange := setup.Shuffle && chance.ExchangeSeats
	var err error
	if setup.Guest != nil {
		err = d.invite(chance.Code, exchange)
	} else {
		err = d.seatPlayers(played, roster, exchange)
	}
	return State{ID: chance.ID, Details: d, History: HistoryOf(start)}, err
}

func (d *Details) invite(code string, exchange bool) error {
	seat := *d.Setup.Guest
	if err := checkSeat(seat); err != nil {
		return err
	}
	if d.Setup.Bots != [2]string{} {
		return fault.Invalid.Errorf("a game with a guest has no bots")
	}
	if exchange {
		seat = seat.Other()
	}
	hostName, err := cleanName(d.Setup.Name, "Host")
	if err != nil {
		return err
	}
	d.Players[seat.Other()].Name = hostName
	return d.seatGuest(InvitedSeat{Code: code, Seat: seat}, "")
}

func (d *Details) seatPlayers(played game.Game, roster bot.Roster, exchange bool) error {
	for seat, text := range d.Setup.Bots {
		if text == "" {
			d.Players[seat] = Player{Name: You}
			continue
		}
		spec, err := roster.Parse(played, text)
		if err != nil {
			return err
		}
		d.Players[seat] = Player{Name: spec.Title(), Bot: spec.String()}
	}
	if exchange {
		slices.Reverse(d.Players[:])
	}
	d.numberNamesakes()
	return nil
}

// numberNamesakes numbers two players of one name. Their colors would not do, since a swap exchanges those.
func (d *Details) numberNamesakes() {
	first := d.Players[game.First]
	if first.Name != d.Players[game.Second].Name {
		return
	}
	if first.Bot == "" {
		d.Players = [2]Player{{Name: "Player 1"}, {Name: "Player 2"}}
		return
	}
	for seat := range d.Players {
		d.Players[seat].Name = fmt.Sprintf("%s (%d)", first.Name, seat+1)
	}
}
