// Package network judges Quax positions with a small residual network: who is winning, and which moves are promising.
// tools/train/quax/model.py is the same network in floating point, for training.
package network

import (
	"quarrel/internal/bot/nn"
	"quarrel/internal/games/quax/rules"
)

// Network holds the weights. It never changes, so searches share it.
type Network struct {
	// convs is the convolution of the input, and then two for each block.
	convs []nn.Conv
	// contexts has a layer for every third block, which lets each cell know of the whole board.
	contexts []nn.Dense
	heads    heads
	name     string
}

const blocksPerContext = 3

type heads struct {
	Stone, Tile nn.Output
	Hidden      nn.Dense
	Value       nn.Output
}

// Evaluator runs a network on one position at a time, and allocates nothing.
type Evaluator struct {
	trunk, inner nn.Grid
	network      *Network
	kernel       nn.Kernel
	view         View
}

// NewEvaluator makes an evaluator with the fastest kernel of this processor.
func NewEvaluator(network *Network) *Evaluator { return NewEvaluatorWith(network, nn.Kernels()[0]) }

// NewEvaluatorWith makes an evaluator with a chosen kernel.
func NewEvaluatorWith(network *Network, kernel nn.Kernel) *Evaluator {
	return &Evaluator{network: network, kernel: kernel}
}

// Evaluate returns the logit of the winning chances of the side to move. Each mirror gives a slightly different answer.
func (e *Evaluator) Evaluate(p *rules.Position, mirror Mirror) float32 {
	n := e.network
	e.view = ViewOf(p, mirror)
	e.view.Encode(p, &e.inner)
	e.trunk.Reset(p.Size)
	e.kernel.ConvolveOnto(&e.trunk, &e.inner, &n.convs[0])
	for block := range len(n.convs) / 2 {
		first, second := &n.convs[1+2*block], &n.convs[2+2*block]
		bias := first.Bias
		if block%blocksPerContext == blocksPerContext-1 {
			// The context's bias stands for the convolution's own.
			e.pool(&bias, &n.contexts[block/blocksPerContext])
		}
		e.kernel.Convolve(&e.inner, &e.trunk, first, &bias)
		e.kernel.ConvolveOnto(&e.trunk, &e.inner, second)
	}
	var hidden nn.Sums
	e.pool(&hidden, &n.heads.Hidden)
	return float32(n.heads.Value.OfSums(&hidden)) / nn.SumOne
}

func (e *Evaluator) pool(out *nn.Sums, layer *nn.Dense) {
	var summary nn.Summary
	e.trunk.Summarize(&summary)
	layer.Apply(out, &summary)
}

// Logit is the promise of a stone, or of a tile at a crossing, in the position that was evaluated last.
func (e *Evaluator) Logit(m rules.Move) float32 {
	head := &e.network.heads.Stone
	if m.IsTile() {
		head = &e.network.heads.Tile
	}
	return float32(head.OfCell(e.trunk.At(e.view.Place(m)))) / nn.SumOne
}
