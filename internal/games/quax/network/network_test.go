package network

import (
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"quarrel/internal/bot/nn"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/quax/rules"
)

// randomPosition has stones on about a third of the board, and some tiles.
func randomPosition(size int) *rules.Position {
	random := rand.New(rand.NewPCG(uint64(size), 0))
	p := (&rules.RuleSet{Size: size}).Start()
	for range size * size / 2 {
		moves, next := p.AppendMoves(nil), p
		next.Apply(moves[random.IntN(len(moves)*2/3)])
		if _, over := next.Winner(); !over {
			p = next
		}
	}
	return &p
}

func outputs(e *Evaluator, p *rules.Position, mirror Mirror) []float32 {
	all := []float32{e.Evaluate(p, mirror)}
	for _, m := range p.AppendMoves(nil) {
		all = append(all, e.Logit(m))
	}
	return all
}

// The hash is the same on every processor. It changes with the built-in network.
func TestEveryKernelGivesTheSameOutputs(t *testing.T) {
	const want = "c617475f 71018c88"
	for _, kernel := range nn.Kernels() {
		e, hash := NewEvaluatorWith(BuiltIn(), kernel), fnv.New32a()
		for size := rules.MinSize; size <= rules.MaxSize; size++ {
			fmt.Fprint(hash, outputs(e, randomPosition(size), Mirror(size%Mirrors)))
		}
		if got := fmt.Sprintf("%s %08x", BuiltIn().Name(), hash.Sum32()); got != want {
			t.Errorf("%s: got %s, want %s", kernel.Name, got, want)
		}
	}
}

func TestAMirrorShowsWhatTheMirroredBoardDoes(t *testing.T) {
	const size = 7
	set := &rules.RuleSet{Size: size}
	for mirror := range Mirror(Mirrors) {
		p, mirrored, random := set.Start(), set.Start(), rand.New(rand.NewPCG(1, 1))
		for ply := range 30 {
			moves := p.AppendMoves(nil)
			m := moves[random.IntN(len(moves)*3/4)]
			x, y := View{size: size, mirror: mirror}.Place(m)
			p.Apply(m)
			mirrored.Apply(m - rules.Move(m.Point()) + rules.Move(rules.PointAt(x, y)))
			// For White, the columns of the view are the ranks of the board.
			seenIn := mirror
			if ply%2 == 0 {
				seenIn = mirror>>1 | mirror&1<<1
			}
			var got, want nn.Grid
			ViewOf(&p, seenIn).Encode(&p, &got)
			ViewOf(&mirrored, 0).Encode(&mirrored, &want)
			if got != want {
				t.Fatalf("mirror %d differs at %s", mirror, p.String())
			}
		}
	}
}

func TestTheCenterIsTheBestFirstStoneOnEverySize(t *testing.T) {
	e := NewEvaluator(BuiltIn())
	for size := rules.MinSize; size <= rules.MaxSize; size++ {
		after := func(file, rank int) float64 {
			p := (&rules.RuleSet{Size: size}).Start()
			p.Apply(rules.Stone(rules.PointAt(file, rank)))
			return 1 / (1 + math.Exp(float64(e.Evaluate(&p, 0))))
		}
		if center, corner := after(size/2, size/2), after(0, 0); center < 0.6 || corner > 0.4 {
			t.Errorf("size %d: Black has %.2f after the center, and %.2f after a corner", size, center, corner)
		}
	}
}

func TestADamagedFileIsRefused(t *testing.T) {
	for cause, file := range map[string][]byte{
		"not a network":   []byte("PK"),
		"format 2":        slices.Concat([]byte("QUAX\x02\x00"), builtInFile[6:]),
		"65535 blocks":    []byte("QUAX\x01\x00\xff\xff"),
		"cut short":       builtInFile[:len(builtInFile)-1],
		"3 bytes after i": slices.Concat(builtInFile, []byte("abc")),
	} {
		_, err := Parse(file)
		gametest.WantError(t, err, cause)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(slices.Concat([]byte("QUAX\x01\x00\x00\x00"), builtInFile[8:8+9472+4428]))
	p := randomPosition(5)
	f.Fuzz(func(t *testing.T, file []byte) {
		if n, err := Parse(file); err == nil && math.IsNaN(float64(NewEvaluator(n).Evaluate(p, 0))) {
			t.Error("it gave no number")
		}
	})
}

// BenchmarkEvaluate takes a position of the standard size from the board to the logits of all its stones.
func BenchmarkEvaluate(b *testing.B) {
	p := randomPosition(11)
	for _, kernel := range nn.Kernels() {
		b.Run(kernel.Name, func(b *testing.B) {
			e := NewEvaluatorWith(BuiltIn(), kernel)
			for b.Loop() {
				e.Evaluate(p, 0)
				for point := range p.EmptyOctagons().All() {
					e.Logit(rules.Stone(point))
				}
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "positions/s")
		})
	}
}
