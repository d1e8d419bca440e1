// Package war adapts War, a game by Kenny Cason, to the game contract.
//
// The rules themselves are in the package rules. Its wins_and_draws.go decides when a game is won or drawn.
package war

import (
	"embed"
	"fmt"
	"math/rand/v2"

	"quarrel/internal/game"
	"quarrel/internal/game/rulefile"
	"quarrel/internal/games/war/rules"
)

//go:embed sets/*.toml
var sets embed.FS

var builtIns = game.EmbeddedRules(sets,
	game.Standard, "rulebook", "tabletop", "skirmish", "mesa", "canyon", "ramparts", "bridges", "marsh", "decisive")

// Game is War.
type Game struct{}

func (Game) ID() string               { return rules.ID }
func (Game) Title() string            { return "War" }
func (Game) IsMove(word string) bool  { return rules.IsMove(word) }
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

func (r Rules) Form() game.Form { return form{r.Set.Form()} }

// form adapts War's own form to the contract.
type form struct{ *rules.Form }

func (f form) Check() (game.Rules, error) {
	set, err := f.Form.Check()
	if err != nil {
		return nil, err
	}
	return Rules{set}, nil
}

func (r Rules) SetUp(position string) (game.State, error) {
	p, err := r.Set.ParsePosition(position)
	if err != nil {
		return nil, fmt.Errorf("bad position: %w", err)
	}
	return newState(p, nil, 0), nil
}

func (r Rules) Goal(c game.Color) string {
	goal := fmt.Sprintf("Destroy %s's %s", c.Other(), r.Set.RoyalKind(c.Other()).Title())
	if r.Set.BareCommanderLoses || r.Set.UnarmedLoses {
		goal += ", or its army"
	}
	if r.Set.Start().Claimers(c).Any() {
		goal += ", or hold an objective"
	}
	return goal
}

// Opening plays six plies by default. It avoids fights, so that neither side starts a piece down.
func (r Rules) Opening(random *rand.Rand, plies int) game.State {
	if plies < 0 {
		plies = 6
	}
	s := newState(r.Set.Start(), nil, 0)
	for range plies {
		next := s.peacefulMove(random)
		if next == nil {
			break
		}
		s = next
	}
	return s
}

// peacefulMove plays a random move that destroys nothing, and leaves the opponent nothing to attack and no objective
// to step onto. If there is none, it plays any that does not end the game. If there is none of those, it returns nil.
func (s *State) peacefulMove(random *rand.Rand) *State {
	moves := s.position.AppendMoves(nil)
	random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	var fallback *State
	for _, m := range moves {
		next := newState(s.position.After(m), s, m)
		if next.outcome.Over() {
			continue
		}
		if p := next.position; p.Quiet() > 0 && len(p.AppendAttacks(nil)) == 0 && !nearClaim(p) {
			return next
		}
		if fallback == nil {
			fallback = next
		}
	}
	return fallback
}

// nearClaim reports whether some piece stands on an objective that it can claim, or could step onto one.
func nearClaim(p *rules.Position) bool {
	for from := range p.Claimers(game.Black).Or(p.Claimers(game.White)).All() {
		if p.Destinations(from).Or(rules.Only(from)).And(p.Rules().Objectives).Any() {
			return true
		}
	}
	return false
}
