// Package war adapts War, a game by Kenny Cason, to the game contract.
package war

import (
	"embed"
	"fmt"

	"quarrel/internal/game"
	"quarrel/internal/games/war/rules"
	"quarrel/internal/rulefile"
)

//go:embed sets/*.toml
var sets embed.FS

var builtIns = game.EmbeddedRules(sets, game.Standard, "rulebook", "skirmish", "mesa", "canyon", "ramparts")

// Game is War.
type Game struct{}

func (Game) ID() string               { return rules.ID }
func (Game) Title() string            { return "War" }
func (Game) BuiltIns() []game.BuiltIn { return builtIns }
func (Game) Settings() []game.Option  { return nil }

func (g Game) ParseRules(text string) (game.Rules, error) {
	file, err := rulefile.Parse(text)
	if err != nil {
		return nil, err
	}
	base, _ := game.BaseRules(g, file).(Rules)
	set, err := rules.Read(file, base.Set)
	if err != nil {
		return nil, err
	}
	return Rules{set}, nil
}

// Rules is a rule set of War.
type Rules struct{ Set *rules.RuleSet }

func (Rules) Game() game.Game     { return Game{} }
func (r Rules) Name() string      { return r.Set.Name }
func (r Rules) Text() string      { return r.Set.Text() }
func (r Rules) Start() game.State { return newState(r.Set.Start(), nil, 0) }
func (Rules) CanDraw() bool       { return true }

func (r Rules) SetUp(position string) (game.State, error) {
	p, err := r.Set.ParsePosition(position)
	if err != nil {
		return nil, fmt.Errorf("bad position: %w", err)
	}
	return newState(p, nil, 0), nil
}

func (r Rules) Goal(c game.Color) string {
	goal := fmt.Sprintf("Destroy %s's %s", c.Other(), r.Set.RoyalKind(c.Other()).Title())
	if r.Set.BareCommanderLoses {
		goal += ", or its army"
	}
	return goal
}
