package rules

import (
	"fmt"
	"strings"

	"quarrel/internal/game/rulefile"
)

// ID is the game's name in a rule file.
const ID = "quax"

// StandardSize is the size of the usual board.
const StandardSize = 11

var tileRules = []string{"anywhere", "between-stones"}

// RuleSet is a valid set of rules. It does not change once it is read.
type RuleSet struct {
	Name               string
	Size               int
	PieRule            bool
	TilesBetweenStones bool // a tile needs two of the mover's stones on one of its diagonals
}

// Read makes a rule set from a file, which changes base if that is not nil.
func Read(file *rulefile.File, base *RuleSet) (*RuleSet, error) {
	r := RuleSet{Size: StandardSize, PieRule: true}
	if base != nil {
		r = *base
	}
	r.Name = file.Header(ID, "size", "pie_rule", "tiles")
	file.Int("size", &r.Size, MinSize, MaxSize)
	file.Bool("pie_rule", &r.PieRule)
	if rule := file.Choice("tiles", tileRules); rule >= 0 {
		r.TilesBetweenStones = rule == 1
	}
	if file.Err() != nil {
		return nil, file.Err()
	}
	return &r, nil
}

// Text writes the rule set as a file that has no base.
func (r *RuleSet) Text() string {
	tiles := tileRules[0]
	if r.TilesBetweenStones {
		tiles = tileRules[1]
	}
	var out strings.Builder
	rulefile.WriteHeader(&out, ID, r.Name)
	fmt.Fprintf(&out, "size = %d\npie_rule = %t\ntiles = %q\n", r.Size, r.PieRule, tiles)
	return out.String()
}

// Start returns the empty board.
func (r *RuleSet) Start() Position {
	p := Position{Geometry: &geometries[r.Size], rules: r}
	if r.PieRule {
		p.pie = PieOpen
	}
	return p
}
