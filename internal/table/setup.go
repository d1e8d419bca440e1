package table

import (
	"cmp"
	"crypto/rand"
	"fmt"
	mathrand "math/rand/v2"
	"strings"
	"time"

	"quarrel/internal/game"
)

// defaultPace outlasts the page's longest animation.
const defaultPace = 600 * time.Millisecond

// Setup asks for a new game.
type Setup struct {
	Game     string             `json:"game"`
	Rules    string             `json:"rules,omitempty"`    // a built-in set, never a path
	Settings map[string]float64 `json:"settings,omitempty"` // values for the game's settings
	Position string             `json:"position,omitempty"` // in place of the start
	Bots     [2]string          `json:"bots"`               // a spec for each seat; empty for a person
	Shuffle  bool               `json:"shuffle,omitempty"`  // draw lots for the seats
	PaceMS   *int               `json:"paceMs,omitempty"`
}

// Start returns the state in which the game begins.
func (s Setup) Start(games game.Catalog) (game.State, error) {
	g, err := games.Find(s.Game)
	if err != nil {
		return nil, err
	}
	rules, err := game.VariedRules(g, cmp.Or(s.Rules, game.Standard), s.Settings)
	if err != nil {
		return nil, err
	}
	if s.Position != "" {
		return rules.SetUp(s.Position)
	}
	return rules.Start(), nil
}

func (h *Hall) newTable(setup Setup) (*Table, error) {
	start, err := setup.Start(h.games)
	if err != nil {
		return nil, err
	}
	setup.Game = start.Rules().Game().ID()
	t := &Table{
		id: strings.ToLower(rand.Text()), setup: setup, pool: h.pool, pace: defaultPace,
		states: []game.State{start}, verdict: game.Unfinished, watchers: map[chan struct{}]bool{},
	}
	if setup.PaceMS != nil {
		if t.pace, err = parsePace(*setup.PaceMS); err != nil {
			return nil, err
		}
	}
	specs := setup.Bots
	if setup.Shuffle && mathrand.IntN(2) == 1 {
		specs[0], specs[1] = specs[1], specs[0]
	}
	for seat, text := range specs {
		if t.players[seat], err = h.newPlayer(start.Rules(), text); err != nil {
			return nil, err
		}
	}
	t.tellApart()
	return t, nil
}

func (h *Hall) newPlayer(rules game.Rules, botSpec string) (player, error) {
	if botSpec == "" {
		return player{name: "You"}, nil
	}
	spec, err := h.roster.Parse(rules.Game(), botSpec)
	if err != nil {
		return player{}, err
	}
	return player{name: spec.Title(), spec: spec, bot: spec.New(rules, mathrand.Uint64())}, nil
}

// tellApart numbers two players of one name. Their colors would not do, since those can change hands.
func (t *Table) tellApart() {
	name := t.players[game.First].name
	if name != t.players[game.Second].name {
		return
	}
	format := name + " (%d)"
	if !t.isBot(game.First) {
		format = "Player %d"
	}
	for seat := range t.players {
		t.players[seat].name = fmt.Sprintf(format, seat+1)
	}
}
