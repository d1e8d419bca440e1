package nn

const (
	// WeightOne is the weight of a dense layer that stands for 1.
	WeightOne = 1 << 12
	// SumOne is the sum that stands for 1.
	SumOne = SummaryOne * WeightOne
)

// Sums holds a sum for each channel.
type Sums [Channels]int32

// Dense is a layer from the summary of a grid to a sum for each channel.
type Dense struct {
	Weights [Channels][2 * Channels]int16
	Bias    Sums
}

// Apply works out the sums.
func (d *Dense) Apply(out *Sums, in *Summary) {
	for channel := range out {
		sum := d.Bias[channel]
		for i, weight := range &d.Weights[channel] {
			sum += int32(weight) * in[i]
		}
		out[channel] = sum
	}
}

// Output is a layer from the channels to one number.
type Output struct {
	Weights [Channels]int16
	Bias    int32
}

// OfCell is the output for a cell, where SumOne stands for 1.
func (o *Output) OfCell(cell *Cell) int32 {
	var sum int32
	for i, weight := range &o.Weights {
		sum += int32(weight) * int32(cell[i])
	}
	return sum*(SummaryOne/One) + o.Bias
}

// OfSums is the output for the positive parts of some sums, where SumOne stands for 1.
func (o *Output) OfSums(sums *Sums) int32 {
	sum := o.Bias
	for i, weight := range &o.Weights {
		sum += int32(weight) * (max(sums[i], 0) / WeightOne)
	}
	return sum
}
