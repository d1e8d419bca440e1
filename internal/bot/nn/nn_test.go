package nn

import (
	"math/rand/v2"
	"testing"
)

func randomGrid(random *rand.Rand, size int) *Grid {
	g := new(Grid)
	g.Reset(size)
	for y := range size {
		for x := range size {
			for channel := range Channels {
				g.At(x, y)[channel] = uint8(min(max(random.IntN(300)-100, 0), MaxActivation))
			}
		}
	}
	return g
}

// randomConv has outputs of every kind: below, within and above the range, and sums that wrap around.
func randomConv(random *rand.Rand) *Conv {
	conv := new(Conv)
	for channel := range Channels {
		for row := range 3 {
			for group := range groupsInRow {
				for i := range 4 {
					extremes := []int8{-128, 127, int8(random.Int())}
					conv.Weights[row][group][channel][i] = extremes[min(channel, 2)]
				}
			}
		}
		conv.Scale[channel] = random.Int32N(1 << (channel/2 + 3))
		conv.Bias[channel] = random.Int32N(1<<23) - 1<<22
	}
	return conv
}

func TestEveryKernelGivesThePlainOnesNumbers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, kernel := range vectorKernels() {
		t.Run(kernel.Name, func(t *testing.T) {
			for size := 1; size <= MaxSize; size++ {
				in, conv, bias := randomGrid(random, size), randomConv(random), randomConv(random).Bias
				want := *randomGrid(random, size)
				got := want
				Plain.ConvolveOnto(&want, in, conv)
				kernel.ConvolveOnto(&got, in, conv)
				if got != want {
					t.Errorf("size %d: they differ with a skip connection", size)
				}
				Plain.Convolve(&want, in, conv, &bias)
				kernel.Convolve(&got, in, conv, &bias)
				if got != want {
					t.Errorf("size %d: they differ without a skip connection", size)
				}
			}
		})
	}
}

func TestAWorkedConvolution(t *testing.T) {
	var in, out Grid
	in.Reset(3)
	in.At(2, 1)[5] = 10
	// Channel 7 is half of three times channel 5 of the right neighbor, plus 2.
	var conv Conv
	conv.Weights[1][(2*Channels+5)/4][7][5%4] = 3
	conv.Scale[7], conv.Bias[7] = 1<<15, 2<<16
	for _, kernel := range Kernels() {
		out.Reset(3)
		out.At(1, 1)[7], out.At(0, 0)[7] = 100, 126
		kernel.ConvolveOnto(&out, &in, &conv)
		if got := [3]uint8{out.At(1, 1)[7], out.At(0, 0)[7], out.At(2, 2)[7]}; got != [3]uint8{117, 127, 2} {
			t.Errorf("%s: got %v", kernel.Name, got)
		}
	}
}

func TestASummaryHasEachChannelsMeanAndMaximum(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for size := 1; size <= MaxSize; size++ {
		g := randomGrid(random, size)
		var got, want Summary
		for channel := range Channels {
			var sum, most int32
			for i := range size * size {
				activation := int32(g.At(i%size, i/size)[channel])
				sum += activation
				most = max(most, activation)
			}
			want[channel], want[Channels+channel] = sum*16/int32(size*size), most*16
		}
		g.Summarize(&got)
		if got != want {
			t.Errorf("size %d: got %v, want %v", size, got, want)
		}
	}
}

func BenchmarkConvolve(b *testing.B) {
	random := rand.New(rand.NewPCG(3, 3))
	in, out, conv := randomGrid(random, 11), randomGrid(random, 11), randomConv(random)
	for _, kernel := range Kernels() {
		b.Run(kernel.Name, func(b *testing.B) {
			for b.Loop() {
				kernel.ConvolveOnto(out, in, conv)
			}
		})
	}
}
