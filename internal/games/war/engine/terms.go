package engine

import (
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"quarrel/internal/games/war/rules"
)

// role groups pieces by how they fight, so that what is learned of one piece carries over to a designer's new one.
type role int

const (
	roleRoyal   role = iota
	roleFoot         // charges one tile
	roleRunner       // charges further, over the ground
	roleFlyer        // charges through the air
	roleGun          // fires shells
	roleMissile      // is used up by its attack
	roleGuard        // unarmed, and intercepts
	roleWorker       // unarmed
	roles
)

var roleNames = [roles]string{"royal", "foot", "runner", "flyer", "gun", "missile", "guard", "worker"}

// The lengths of the terms that are tables.
const (
	nearSteps   = 3
	escapeSteps = 5
	armedSteps  = 5
)

// The terms of the evaluation. Each has a weight for full armies and one for the ending.
const (
	termTrait     = 0                               // by trait: what a piece is worth
	termAdvance   = termTrait + traits              // by role: steps gained towards the enemy Commander
	termNear      = termAdvance + int(roles)        // by role and steps from it, where those are few
	termMobility  = termNear + int(roles)*nearSteps // by role: empty tiles in reach
	termStuck     = termMobility + int(roles)       // by role: no safe tile to go to
	termCover     = termStuck + int(roles)          // by role: tiles covered
	termSiege     = termCover + int(roles)          // by role: tiles covered around the enemy Commander
	termShielded  = termSiege + int(roles)          // by role: under an own interceptor
	termBacked    = termShielded + int(roles)       // by role: covered by an own charger
	termHanging   = termBacked + int(roles)         // by side to move and role: can be taken for nothing
	termHarried   = termHanging + 2*int(roles)      // by side to move and role: can be taken by a lesser piece
	termReloading = termHarried + 2*int(roles)      // guns that cannot fire on their next turn
	termForked    = termReloading + 1               // by side to move: two pieces or more can be won
	termPressure  = termForked + 2                  // the square of the attacks around the enemy Commander
	termEscapes   = termPressure + 1                // by the own Commander's safe moves
	termEscort    = termEscapes + escapeSteps       // own pieces within two steps of the own Commander
	termOpenSky   = termEscort + 1                  // interceptable enemies, while the own Commander has no shield
	termArmed     = termOpenSky + 1                 // by the number of own pieces that can attack
	termBare      = termArmed + armedSteps          // where a bare Commander loses: by the number of other pieces
	termTempo     = termBare + armedSteps
	// By letter: what a piece is worth beyond its traits. Only weights for one rule set have these.
	termPiece = termTempo + 1
	// GeneralTerms is the number of terms that hold for any rules, which come first.
	GeneralTerms = termPiece
	// Terms is the number of terms.
	Terms = termPiece + rules.MaxKinds
)

// TermNames names each term, as the weights file does.
func TermNames() []string {
	var names []string
	add := func(name string, suffixes ...[]string) {
		group := []string{name}
		for _, level := range suffixes {
			var longer []string
			for _, prefix := range group {
				for _, suffix := range level {
					longer = append(longer, prefix+"."+suffix)
				}
			}
			group = longer
		}
		names = append(names, group...)
	}
	upTo := func(n int) (numbers []string) {
		for i := range n {
			numbers = append(numbers, strconv.Itoa(i))
		}
		return numbers
	}
	byRole, byTurn := roleNames[:], []string{"waiting", "moving"}
	add("trait", traitNames[:])
	add("advance", byRole)
	add("near", byRole, upTo(nearSteps))
	for _, name := range []string{"mobility", "stuck", "cover", "siege", "shielded", "backed"} {
		add(name, byRole)
	}
	add("hanging", byTurn, byRole)
	add("harried", byTurn, byRole)
	add("reloading")
	add("forked", byTurn)
	add("pressure")
	add("escapes", upTo(escapeSteps))
	add("escort")
	add("open_sky")
	add("armed", upTo(armedSteps))
	add("bare", upTo(armedSteps))
	add("tempo")
	add("piece", strings.Split("ABCDEFGHIJKLMNOPQRSTUVWXYZ", ""))
	return names
}

// Weights holds each term's worth with full armies, and in the ending, in sixteenths of a point of score.
type Weights [Terms][2]int

// WeightUnit is the number of units of weight in a point of score.
const WeightUnit = 16

// MaxWeight is far beyond what a fit gives, and keeps the sums of an evaluation within their words.
const MaxWeight = 20_000

//go:embed weights.txt
var fittedText string

// Fitted returns the weights that the training program found.
var Fitted = sync.OnceValue(func() *Weights {
	weights, err := ParseWeights(fittedText)
	if err != nil {
		panic(err)
	}
	return weights
})

// ParseWeights reads lines of a term's name and its two weights. Terms that it does not name weigh nothing.
func ParseWeights(text string) (*Weights, error) {
	var weights Weights
	names := TermNames()
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		var name string
		var full, ending int
		_, err := fmt.Sscan(line, &name, &full, &ending)
		term := slices.Index(names, name)
		if err != nil || term < 0 {
			return nil, fmt.Errorf("not a term with two weights: %q", line)
		}
		if max(full, ending) > MaxWeight || min(full, ending) < -MaxWeight {
			return nil, fmt.Errorf("a weight is beyond %d: %q", MaxWeight, line)
		}
		weights[term] = [2]int{full, ending}
	}
	return &weights, nil
}

func (w *Weights) String() string {
	var out strings.Builder
	for term, name := range TermNames() {
		if term < GeneralTerms || w[term] != [2]int{} {
			fmt.Fprintln(&out, name, w[term][0], w[term][1])
		}
	}
	return out.String()
}

// pair holds both weights of a term in one word, so that one addition serves both.
type pair int64

func makePair(weights [2]int) pair { return pair(weights[0])<<32 + pair(weights[1]) }

func (p pair) split() (full, ending int) { return int((p + 1<<31) >> 32), int(int32(p)) }
