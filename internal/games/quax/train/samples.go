package train

import (
	"encoding/binary"
	"math"
	"slices"

	"quarrel/internal/bot/nn"
	"quarrel/internal/fault"
	"quarrel/internal/games/quax/network"
	"quarrel/internal/games/quax/rules"
)

// foresight is the weight of all later searches in a position's target, beside its own. Later ones know more,
// but also hold more of the luck of the game.
const foresight = 0.87

// AppendSamples adds a record for each lesson, in the layout that tools/train/quax/samples.py reads: the input by row,
// column and plane in bytes; the policy by row and column, for a stone and a tile, in 16 bits; and the chances as a
// float32.
func (g Game) AppendSamples(out []byte) ([]byte, error) {
	if g.Size < rules.MinSize || g.Size > rules.MaxSize {
		return nil, fault.Invalid.Errorf("no board has the size %d", g.Size)
	}
	opening := len(g.Moves) - len(g.Lessons)
	if opening < 0 {
		return nil, fault.Invalid.Errorf("it has %d lessons for %d moves", len(g.Lessons), len(g.Moves))
	}
	targets := g.targets()
	p, err := g.start()
	if err != nil {
		return nil, err
	}
	var legal []rules.Move
	for ply, m := range g.Moves {
		legal = slices.DeleteFunc(p.AppendMoves(legal[:0]), func(m rules.Move) bool { return m == rules.Swap })
		if !slices.Contains(legal, m) {
			return nil, fault.Invalid.Errorf("ply %d has an illegal move", ply+1)
		}
		if ply >= opening {
			policy := g.Lessons[ply-opening].Policy
			for advised := range policy {
				if !slices.Contains(legal, advised) {
					return nil, fault.Invalid.Errorf("the lesson of ply %d has an illegal move", ply+1)
				}
			}
			out = appendSample(out, &p, policy, targets[ply-opening])
		}
		p.Apply(m)
	}
	return out, nil
}

func (g Game) start() (rules.Position, error) {
	set := &rules.RuleSet{Size: g.Size, PieRule: g.PieRule}
	if g.Start == "" {
		return set.Start(), nil
	}
	p, err := set.ParsePosition(g.Start)
	if err == nil && p.Size != g.Size {
		err = fault.Invalid.Errorf("its start is not of size %d", g.Size)
	}
	return p, err
}

// targets returns the winning chances to be learned for each lesson.
func (g Game) targets() []float64 {
	moves := g.Moves[len(g.Moves)-len(g.Lessons):]
	targets := make([]float64, len(g.Lessons))
	for i, lesson := range slices.Backward(g.Lessons) {
		targets[i] = lesson.Chances
		isProven := lesson.Chances == 0 || lesson.Chances == 1
		// What follows a stray move says nothing of the position before it.
		// Nor does a game that could have been swapped.
		leadsOn := i+1 < len(targets) && lesson.Policy[moves[i]] > 0 && (i > 0 || !g.PieRule || g.Start != "")
		if leadsOn && !isProven {
			targets[i] += foresight * (1 - targets[i+1] - lesson.Chances)
		}
	}
	return targets
}

func appendSample(out []byte, p *rules.Position, policy map[rules.Move]int64, chances float64) []byte {
	view := network.ViewOf(p, 0)
	var input nn.Grid
	view.Encode(p, &input)
	for y := range p.Size {
		for x := range p.Size {
			out = append(out, input.At(x, y)[:network.Planes]...)
		}
	}
	start := len(out)
	out = append(out, make([]byte, 4*p.Size*p.Size)...)
	for m, share := range policy {
		x, y := view.Place(m)
		at := start + 4*(y*p.Size+x)
		if m.IsTile() {
			at += 2
		}
		binary.LittleEndian.PutUint16(out[at:], uint16(share))
	}
	return binary.LittleEndian.AppendUint32(out, math.Float32bits(float32(chances)))
}
