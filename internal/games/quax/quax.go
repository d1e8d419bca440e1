// Package quax adapts Quax, a game by Bill Taylor, to the game contract.
//
// The rules themselves are in the package rules. Its connect.go decides when a game is won, and none is ever drawn.
package quax

import (
	"embed"
	"fmt"
	"math/rand/v2"
	"slices"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/game/rulefile"
	"quarrel/internal/games/quax/rules"
)

//go:embed sets/*.toml
var sets embed.FS

var builtIns = game.EmbeddedRules(sets, game.Standard, "taylor")

// edgeNames names what each color must join.
var edgeNames = [2]string{"top and bottom", "left and right"}

// Game is Quax.
type Game struct{}

func (Game) ID() string               { return rules.ID }
func (Game) Title() string            { return "Quax" }
func (Game) IsMove(word string) bool  { return rules.IsMove(word) }
func (Game) BuiltIns() []game.BuiltIn { return builtIns }

func (Game) Settings() []game.Option {
	return []game.Option{game.SettingOf(new(rules.Form).SizeKey())}
}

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

// Rules is a rule set of Quax.
type Rules struct{ Set *rules.RuleSet }

func (Rules) Game() game.Game          { return Game{} }
func (Rules) Goal(c game.Color) string { return "Join " + edgeNames[c] }
func (Rules) CanDraw() bool            { return false }
func (r Rules) Name() string           { return r.Set.Name }
func (r Rules) Text() string           { return r.Set.Text() }
func (r Rules) Start() game.State      { return &State{position: r.Set.Start()} }

func (r Rules) Form() game.Form { return form{r.Set.Form()} }

// form adapts Quax's own form to the contract.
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
		return nil, fmt.Errorf("bad position: %w", fault.BadPosition.Wrap(err))
	}
	return &State{position: p}, nil
}

// Opening places one to three stones by default. After only one, the swap is still to be decided.
func (r Rules) Opening(random *rand.Rand, plies int) game.State {
	if plies < 0 {
		plies = 1 + random.IntN(min(r.Set.Size/3, 3))
	}
	s := &State{position: r.Set.Start()}
	for range plies {
		empty := slices.Collect(s.position.EmptyOctagons().All())
		if len(empty) == 0 {
			break
		}
		next := s.after(rules.Stone(empty[random.IntN(len(empty))]))
		if next.Outcome().Over() {
			break
		}
		s = next
	}
	return s
}
