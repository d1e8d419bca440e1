package train

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"quarrel/internal/game"
	"quarrel/internal/games/war"
	"quarrel/internal/games/war/engine"
	"quarrel/internal/games/war/rules"
)

// Sample is a quiet position with the score that its side to move should expect, or a choice between two moves.
type Sample struct {
	features []feature
	whole    bool // it is of a position with all of its terms, and not of a move or of material
	// fullShare is how much a term's weight for full armies counts. The rest is its weight for the ending.
	fullShare float32
	offset    float32 // the part of the logit that is not fitted
	target    float32
}

type feature struct{ term, count int16 }

// Sampling says how games become samples.
type Sampling struct {
	// Weights are those with which the games were played.
	Weights *engine.Weights
	// Foresight is the share of a position's target that comes from the next ply's target. The rest comes from its own
	// search.
	Foresight float64
	// ByPiece also has each kind of piece fitted by itself, which makes sense only for games of one rule set.
	ByPiece bool
}

// UsualForesight lets a position learn from about the next twelve plies.
const UsualForesight = 0.92

// Samples labels a game's quiet positions.
func (g Game) Samples(how Sampling) (samples []Sample, err error) {
	if len(g.Scores) != len(g.Moves) {
		return nil, fmt.Errorf("it has %d moves and %d scores", len(g.Moves), len(g.Scores))
	}
	parsed, err := game.CachedRules(war.Game{}, g.Rules)
	if err != nil {
		return nil, err
	}
	set := parsed.(war.Rules).Set
	p, err := set.ParsePosition(g.Start)
	if err != nil {
		return nil, err
	}
	s := sampler{engine.NewAnalyzer(set, how.Weights), how.ByPiece, rand.New(rand.NewPCG(p.Key(), 0))}
	targets := g.targets(p.Turn(), how.Foresight)
	var legal []rules.Move
	var recent [2]rules.Move
	for ply, m := range g.Moves {
		legal = p.AppendMoves(legal[:0])
		if !slices.Contains(legal, m) {
			return nil, fmt.Errorf("move %d is illegal", ply+1)
		}
		if isQuiet(p, m, g.Scores[ply]) {
			position, material := s.ofPosition(p, targets[ply])
			samples = append(samples, position)
			if ply%materialEvery == 0 {
				samples = append(samples, material)
			}
			samples = append(samples, s.ofMove(p, m, recent, position.fullShare))
		}
		p = p.After(m)
		recent = [2]rules.Move{m, recent[0]}
	}
	return samples, nil
}

// targets works back from the result, by temporal differences. Each is for the side to move at its ply.
func (g Game) targets(firstMover game.Color, foresight float64) []float64 {
	targets := make([]float64, len(g.Moves))
	next := g.Result
	if blackIsNext := (firstMover == game.Black) == (len(g.Moves)%2 == 0); !blackIsNext {
		next = 1 - next
	}
	for ply, score := range slices.Backward(g.Scores) {
		next = foresight*(1-next) + (1-foresight)*game.ChancesOf(score)
		targets[ply] = next
	}
	return targets
}

// isQuiet reports whether a position can be judged without a search, given the best move and its score.
func isQuiet(p *rules.Position, best rules.Move, score int) bool {
	threatened := p.CanDestroy(p.Turn().Other(), p.Royal(p.Turn()), 1)
	return best.Action() != rules.Attack && !threatened && engine.Line{Score: score}.Mate() == 0
}

// materialEvery thins out the samples of material alone, which changes little from ply to ply.
const materialEvery = 8

// sampler makes the samples of one game.
type sampler struct {
	analyzer engine.Analyzer
	byPiece  bool
	random   *rand.Rand
}

// ofPosition returns a position as all terms see it, and as its material alone.
func (s sampler) ofPosition(p *rules.Position, target float64) (position, material Sample) {
	counts, fullShare, unfitted := s.analyzer.Terms(p)
	values := engine.ValueTerms(&counts)
	material = Sample{features: featuresOf(&values, false), fullShare: float32(fullShare), target: float32(target)}
	position = material
	position.whole = true
	position.features = featuresOf(&counts, s.byPiece)
	position.offset = float32(float64(unfitted*engine.WeightUnit) / unitsPerLogit)
	return position, material
}

// ofMove says that the quiet move which a search chose is more promising than a random one.
func (s sampler) ofMove(p *rules.Position, chosen rules.Move, recent [2]rules.Move, fullShare float32) Sample {
	quiets := p.AppendOthers(nil)
	counts := s.analyzer.MoveTerms(p, chosen, quiets[s.random.IntN(len(quiets))], recent)
	return Sample{features: featuresOf(&counts, false), fullShare: fullShare, target: 1}
}

func featuresOf(counts *[engine.Terms]int, byPiece bool) []feature {
	features := make([]feature, 0, engine.Terms)
	for term, count := range counts {
		if count != 0 && (byPiece || term < engine.GeneralTerms) {
			features = append(features, feature{int16(term), int16(count)})
		}
	}
	return slices.Clone(features) // Millions are kept, so none may have room to spare.
}
