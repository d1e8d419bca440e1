package game

import (
	"cmp"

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
	ref := Ref{Game: rules.Game().ID(), RuleText: rules.Text(), Moves: moves}
	id := BuiltInID(rules)
	if builtIn, err := BuiltInRules(rules.Game(), id); err == nil && builtIn.Name() == rules.Name() {
		ref.Rules, ref.RuleText = id, ""
	}
	if start.Position() != rules.Start().Position() {
		ref.Position = start.Position()
	}
	return ref
}

// State finds the rules, sets up the position, and plays the moves.
func (r Ref) State(games Catalog) (State, error) {
	g, err := games.Find(r.Game)
	if err != nil {
		return nil, err
	}
	var rules Rules
	switch {
	case r.RuleText == "":
		rules, err = VariedRules(g, cmp.Or(r.Rules, Standard), r.Settings)
	case r.Rules != "" || len(r.Settings) > 0:
		err = fault.Invalid.Errorf("ruleText stands in place of rules and settings")
	default:
		rules, err = CachedRules(g, r.RuleText)
	}
	if err != nil {
		return nil, err
	}
	start := rules.Start()
	if r.Position != "" {
		start, err = rules.SetUp(r.Position)
		if err != nil {
			return nil, err
		}
	}
	return PlayAll(start, r.Moves)
}
