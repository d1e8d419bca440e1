package game

import (
	"cmp"
	"sync"

	"quarrel/internal/fault"
)

// Ref names a state as plain data, for a request or a link. It never names a file.
type Ref struct {
	Game     string             `json:"game"`
	Rules    string             `json:"rules,omitempty"`    // a built-in set
	Settings map[string]float64 `json:"settings,omitempty"` // values for the game's settings
	RuleText string             `json:"ruleText,omitempty"` // a rule file, in place of both
	Position string             `json:"position,omitempty"` // in place of the start
	Moves    []string           `json:"moves,omitempty"`
}

// RefOf names a state, as briefly as it can.
func RefOf(s State) Ref {
	start, moves := History(s)
	rules := start.Rules()
	board := Ref{Game: rules.Game().ID(), RuleText: rules.Text(), Moves: moves}
	id := BuiltInID(rules)
	if builtIn, err := BuiltInRules(rules.Game(), id); err == nil && builtIn.Name() == rules.Name() {
		board.Rules, board.RuleText = id, ""
	}
	if start.Position() != rules.Start().Position() {
		board.Position = start.Position()
	}
	return board
}

// State sets the board up, and plays its moves.
func (b Ref) State(games Catalog) (State, error) {
	g, err := games.Find(b.Game)
	if err != nil {
		return nil, err
	}
	var rules Rules
	switch {
	case b.RuleText == "":
		rules, err = VariedRules(g, cmp.Or(b.Rules, Standard), b.Settings)
	case b.Rules != "" || len(b.Settings) > 0:
		err = fault.Invalid.Errorf("ruleText stands in place of rules and settings")
	default:
		rules, err = CachedRules(g, b.RuleText)
	}
	if err != nil {
		return nil, err
	}
	start := rules.Start()
	if b.Position != "" {
		if start, err = rules.SetUp(b.Position); err != nil {
			return nil, err
		}
	}
	return PlayAll(start, b.Moves)
}

const maxCachedRules = 32

var ruleCache = struct {
	sync.Mutex
	byText map[[2]string]Rules
}{byText: map[[2]string]Rules{}}

// CachedRules is ParseRules for a text that comes again and again, as with each game of a file.
func CachedRules(g Game, text string) (Rules, error) {
	key := [2]string{g.ID(), text}
	ruleCache.Lock()
	rules, known := ruleCache.byText[key]
	ruleCache.Unlock()
	if known {
		return rules, nil
	}
	rules, err := g.ParseRules(text)
	if err != nil {
		return nil, err
	}
	ruleCache.Lock()
	defer ruleCache.Unlock()
	if len(ruleCache.byText) >= maxCachedRules {
		clear(ruleCache.byText)
	}
	ruleCache.byText[key] = rules
	return rules, nil
}

// CanonicalRuleText returns a stored rule file as this release writes it, so that the two can be compared. Other text is unchanged.
func CanonicalRuleText(g Game, text string) string {
	if rules, err := CachedRules(g, text); err == nil && text != "" {
		return rules.Text()
	}
	return text
}
