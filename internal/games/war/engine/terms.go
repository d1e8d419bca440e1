package engine

import (
	"strconv"
	"strings"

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
	nearSteps     = 3
	escapeSteps   = 5
	armedSteps    = 5
	safeSteps     = 5
	distanceSteps = 8
	companySteps  = 4
	hasSteps      = 4
	crowdSteps    = 4
	focusSteps    = 6
	nearerSteps   = 5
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
)

// These terms look a move ahead, or at the pieces together. The levels do without them.
const (
	// By role and the number of moves that do not lose the piece.
	termSafeMoves = termTempo + 1
	// By role and half of the steps to the enemy Commander.
	termDistance = termSafeMoves + int(roles)*safeSteps
	// By role, and the friends and enemies within two steps.
	termCompany = termDistance + int(roles)*distanceSteps
	// By side to move: value with no way to flee.
	termTrapped = termCompany + int(roles)*companySteps*companySteps
	// By role: enemies worth attacking that are a move away, or nearly.
	termPrey = termTrapped + 2
	// By side to move and role: has a safe move that attacks one.
	termCanThreaten = termPrey + int(roles)
	// Likewise, with a move that attacks two.
	termCanFork = termCanThreaten + 2*int(roles)
	// Likewise, with a move that attacks the enemy Commander.
	termCanCheck = termCanFork + 2*int(roles)
	// By side to move: the values of the best two pieces that can be won.
	termAtRisk = termCanCheck + 2*int(roles)
	// Tiles that only this side covers.
	termSpace = termAtRisk + 4
	// By side to move: a shell can use up an interceptor.
	termGuardShelled = termSpace + 1
	// By role and the number of such pieces.
	termHas = termGuardShelled + 2
	// By role: pieces, times the enemy's guards.
	termAgainstGuard = termHas + int(roles)*hasSteps
	// By role: pieces, times the enemy's guns.
	termAgainstGun = termAgainstGuard + int(roles)

	// By trait: what a piece is worth with its usual share of the other terms. This judges exchanges.
	termValue = termAgainstGun + int(roles)
)

// These terms judge a quiet move, and not a position.
const (
	// By role and how the piece stands now.
	termMoveFrom = termValue + traits
	// By role and how it will stand.
	termMoveTo = termMoveFrom + int(roles)*standings
	// By role and half of the steps to the enemy Commander.
	termMoveAway = termMoveTo + int(roles)*standings
	// By role and the steps gained, from -2 to 2.
	termMoveNearer = termMoveAway + int(roles)*distanceSteps
	// By role and the enemies near it now.
	termMoveFromCrowd = termMoveNearer + int(roles)*nearerSteps
	// By role and those near its new tile.
	termMoveToCrowd = termMoveFromCrowd + int(roles)*crowdSteps
	// By role: tiles that it gains in range.
	termMoveReach = termMoveToCrowd + int(roles)*crowdSteps
	// By role: neighbors that it gains.
	termMoveCompany = termMoveReach + int(roles)
	// By role: it has a threat already.
	termMoveBusy = termMoveCompany + int(roles)
	// By role: it makes a threat.
	termMoveThreat = termMoveBusy + int(roles)
	// By role: it makes two.
	termMoveFork = termMoveThreat + int(roles)
	// By role: it attacks the enemy Commander.
	termMoveCheck = termMoveFork + int(roles)
	// By role: it defends or shields a friend under attack.
	termMoveHelp = termMoveCheck + int(roles)
	// By the steps from the piece that has just moved.
	termMoveFocus = termMoveHelp + int(roles)
	// By the enemies near the tile.
	termMoveDig = termMoveFocus + focusSteps
	// It attacks the piece that has just moved.
	termMoveAnswer = termMoveDig + crowdSteps
	// This piece made the side's last move too.
	termMoveAgain = termMoveAnswer + 1
	// This piece goes back to where it was.
	termMoveBack = termMoveAgain + 1
)

const (
	// By letter: what a piece is worth beyond its traits. Only weights for one rule set have these.
	termPiece = termMoveBack + 1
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
	add("safe_moves", byRole, upTo(safeSteps))
	add("distance", byRole, upTo(distanceSteps))
	add("company", byRole, upTo(companySteps), upTo(companySteps))
	add("trapped", byTurn)
	add("prey", byRole)
	for _, name := range []string{"can_threaten", "can_fork", "can_check"} {
		add(name, byTurn, byRole)
	}
	add("at_risk", byTurn, []string{"first", "second"})
	add("space")
	add("guard_shelled", byTurn)
	add("has", byRole, upTo(hasSteps))
	add("against_guard", byRole)
	add("against_gun", byRole)
	add("value", traitNames[:])
	byStanding := []string{"alone", "defended", "contested", "lost"}
	add("move.from", byRole, byStanding)
	add("move.to", byRole, byStanding)
	add("move.away", byRole, upTo(distanceSteps))
	add("move.nearer", byRole, upTo(nearerSteps))
	add("move.from_crowd", byRole, upTo(crowdSteps))
	add("move.to_crowd", byRole, upTo(crowdSteps))
	add("move", []string{"reach", "company", "busy", "threat", "fork", "check", "help"}, byRole)
	add("move.focus", upTo(focusSteps))
	add("move.dig", upTo(crowdSteps))
	add("move", []string{"answer", "again", "back"})
	add("piece", strings.Split("ABCDEFGHIJKLMNOPQRSTUVWXYZ", ""))
	return names
}
