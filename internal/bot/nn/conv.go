package nn

const (
	// A row of a 3×3 window is three cells side by side. Vector units multiply four of its activations at a time.
	groupsInRow = 3 * Channels / 4
	// scaleBits is the shift from a sum to an activation.
	scaleBits = 16
	// widestTile is the most cells that any kernel works on at once.
	widestTile = 11
)

// Conv is a 3×3 convolution. An output is (sum of products × scale + bias) >> 16, plus the skip connection, and is
// then clamped to the range of an activation. Sums wrap around at 32 bits in every kernel.
type Conv struct {
	// Weights is indexed by the window's row, by the group of four activations in it, and by the output's channel.
	Weights [3][groupsInRow][Channels][4]int8
	Scale   Sums
	Bias    Sums
}

// run is a convolution of some tiles, each a few cells in a row. The assembly reads its fields by name.
type run struct {
	out, skip *Cell
	window    *Cell // the upper left neighbor of the first cell
	conv      *Conv
	bias      *Sums
	rowBytes  int
	tiles     int
	tileBytes int // from one tile to the next
}

// Kernel is one way to work out convolutions.
type Kernel struct {
	Name string
	unit unit
	tile int // the cells that it works on at once, or 0 for the plain kernel
}

// unit is the instructions that a kernel uses. Unlike a function value, a switch on it keeps a run on the stack.
type unit uint8

// Plain is the kernel that runs everywhere, and that the others must agree with.
var Plain = Kernel{Name: "plain"}

// Kernels lists those that this processor can run, fastest first.
func Kernels() []Kernel { return append(vectorKernels(), Plain) }

// noSkip is added where there is no skip connection.
var noSkip Grid

// Convolve sets out to a convolution of in, which has the same size. bias takes the place of the layer's own.
func (k Kernel) Convolve(out, in *Grid, conv *Conv, bias *Sums) {
	k.convolve(out, in, &noSkip, conv, bias)
}

// ConvolveOnto adds a convolution of in to out, which has the same size.
func (k Kernel) ConvolveOnto(out, in *Grid, conv *Conv) { k.convolve(out, in, out, conv, &conv.Bias) }

func (k Kernel) convolve(out, in, skip *Grid, conv *Conv, bias *Sums) {
	if k.tile == 0 {
		convolvePlain(out, in, skip, conv, bias)
		return
	}
	origin := in.origin()
	// Tiles run through the border between the rows, unless each row is just one tile.
	step := k.tile
	if in.size == k.tile {
		step = in.stride()
	}
	k.unit.convolve(&run{
		out: &out.cells[origin], skip: &skip.cells[origin], window: &in.cells[0], conv: conv, bias: bias,
		rowBytes: in.stride() * Channels, tiles: (in.end() - origin + step - 1) / step, tileBytes: step * Channels,
	})
	out.clearBorder()
}

func convolvePlain(out, in, skip *Grid, conv *Conv, bias *Sums) {
	for y := range in.size {
		for x := range in.size {
			var sums Sums
			for row := range 3 {
				for column := range 3 {
					addProducts(&sums, in.At(x+column-1, y+row-1), conv.Weights[row][column*Channels/4:])
				}
			}
			at := in.origin() + y*in.stride() + x
			for channel, sum := range &sums {
				activation := (sum*conv.Scale[channel]+bias[channel])>>scaleBits + int32(skip.cells[at][channel])
				out.cells[at][channel] = uint8(min(max(activation, 0), MaxActivation))
			}
		}
	}
}

func addProducts(sums *Sums, cell *Cell, weights [][Channels][4]int8) {
	for group := range Channels / 4 {
		four := [4]uint8(cell[4*group:])
		if four == [4]uint8{} {
			continue
		}
		a, b, c, d := int32(four[0]), int32(four[1]), int32(four[2]), int32(four[3])
		for channel := range sums {
			w := &weights[group][channel]
			sums[channel] += a*int32(w[0]) + b*int32(w[1]) + c*int32(w[2]) + d*int32(w[3])
		}
	}
}
