package stats

import (
	"math"
	"strconv"
	"strings"
)

// roundingError is the widest interval that still counts as a single value.
const roundingError = 1e-9

// Exact reports whether the interval is a single value.
func (i Interval) Exact() bool { return i.High-i.Low < roundingError }

// Decimals is the number of decimals that an interval supports. The last one is in the place of the first digit of the
// margin, which is half the interval's width: ± 3 supports none, and ± 0.3 one.
func (i Interval) Decimals() int {
	if i.Exact() {
		return 0
	}
	margin := (i.High - i.Low) / 2
	return max(-int(math.Floor(math.Log10(margin))), 0)
}

// Fixed writes a number with some decimals. One that rounds to 0 has no sign.
func Fixed(value float64, decimals int) string {
	text := strconv.FormatFloat(value, 'f', decimals, 64)
	if strings.Trim(text, "-0.") == "" {
		return strings.TrimPrefix(text, "-")
	}
	return text
}
