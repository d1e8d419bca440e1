// Package train is War's part of training: which games are played, and how the evaluation is fitted to them.
// tools/train runs it. See docs/engines.md.
package train

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/game/selfplay"
	"quarrel/internal/games/war"
	"quarrel/internal/games/war/randomrules"
	"quarrel/internal/games/war/rules"
)

// Game is one line of the training data.
type Game struct {
	Rules  string
	Start  string
	Moves  []rules.Move
	Scores []int   // of each move's search, for the side to move
	Result float64 // Black's points
}

// FirstTrainingSeed is the least seed of the random rules that are trained on. Those below are kept for measuring.
const FirstTrainingSeed = 1_000_000

type recipe struct {
	bot.Spec
	moreSets bool
}

// NewRecipe has the engine play itself with some nodes for each move.
// moreSets gives the built-in rule sets a larger share of the games.
func NewRecipe(nodes int64, moreSets bool) (selfplay.Recipe, error) {
	spec, err := bot.ParseBuiltIn(war.Game{}, fmt.Sprint("engine:nodes=", nodes))
	return recipe{spec, moreSets}, err
}

// String tells the two mixes of rules apart, since a checkpoint goes by it.
func (r recipe) String() string {
	if r.moreSets {
		return r.Spec.String() + ", with more sets"
	}
	return r.Spec.String()
}

// must is for text that this package or the rules have written themselves, which only a bug can make invalid.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func positionOf(s game.State) *rules.Position {
	return must(s.Rules().(war.Rules).Set.ParsePosition(s.Position()))
}

func (r recipe) Start(random *rand.Rand) game.State {
	return unevenStart(must(war.Game{}.ParseRules(r.chooseRules(random))), random)
}

// unevenStart takes pieces from most games, since equal armies would rarely show what a piece is worth.
func unevenStart(set game.Rules, random *rand.Rand) game.State {
	p := positionOf(set.Opening(random, 4+random.IntN(8)))
	// In half of the games both sides lose many pieces, so that endings are seen too.
	lostByBoth := random.IntN(2) * random.IntN(20)
	for _, c := range game.Colors {
		army := slices.Collect(p.Army(c).Without(rules.Only(p.Royal(c))).All())
		for range lostByBoth + random.IntN(3) {
			// A side keeps one piece beside its Commander, and may have had no more.
			if t := random.IntN(max(len(army), 1)); p.Army(c).Count() > 2 && p.Occupied().Has(army[t]) {
				p = p.Without(army[t])
			}
		}
	}
	if start, err := set.SetUp(p.String()); err == nil && !start.Outcome().Over() {
		return start
	}
	return set.Start()
}

// chooseRules gives random rules to 30% of the games, any built-in set to 20% or 40%, and standard War to the rest.
func (r recipe) chooseRules(random *rand.Rand) string {
	sets := war.Game{}.BuiltIns()
	switch tenth := random.IntN(10); {
	case tenth < 3:
		return randomrules.File(FirstTrainingSeed + random.Uint64N(1<<40))
	case tenth < 5, tenth < 7 && r.moreSets:
		return sets[random.IntN(len(sets))].Source
	}
	return sets[0].Source
}

const (
	decidedScore = 1100
	stalledPlies = 44
)

// Adjudicate ends a game that is decided or has stalled.
func (recipe) Adjudicate(searched game.State, found selfplay.Search) game.Outcome {
	const decided = "the engine sees a decisive lead"
	switch {
	case found.Score > decidedScore:
		return game.Win(searched.Turn(), decided)
	case found.Score < -decidedScore:
		return game.Win(searched.Turn().Other(), decided)
	case positionOf(searched).Quiet() >= stalledPlies:
		return game.Draw("the game has stalled")
	}
	return game.Unfinished
}

// Data takes the last search's opinion for the result of a game that was not played to its end.
func (recipe) Data(final game.State, searches []selfplay.Search) (any, error) {
	start, moves := game.History(final)
	p := positionOf(start)
	data := Game{Rules: final.Rules().Text(), Start: start.Position(), Result: 0.5}
	for ply, text := range moves {
		m, err := p.ParseMove(text)
		if err != nil {
			return nil, err
		}
		data.Moves = append(data.Moves, m)
		data.Scores = append(data.Scores, searches[ply].Score)
		p = p.After(m)
	}
	outcome := final.Outcome()
	switch {
	case outcome.Result == game.BlackWon:
		data.Result = 1
	case outcome.Result == game.WhiteWon:
		data.Result = 0
	case !outcome.Over() && len(moves) > 0:
		data.Result = game.ChancesOf(data.Scores[len(moves)-1])
		if lastMover := final.Turn().Other(); lastMover == game.White {
			data.Result = 1 - data.Result
		}
	}
	return data, nil
}
