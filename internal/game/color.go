package game

import (
	"slices"

	"quarrel/internal/text/spelling"
)

// Color is a side of the board. Black moves first.
type Color uint8

// The colors.
const (
	Black Color = iota
	White
)

// Colors lists both colors.
var Colors = [2]Color{Black, White}

// Other is the opposing color.
func (c Color) Other() Color { return c ^ 1 }

func (c Color) String() string { return [...]string{"Black", "White"}[c] }

// Letter is the color in a position's notation.
func (c Color) Letter() string { return [...]string{"b", "w"}[c] }

// Values lists the colors as JSON has them.
func (Color) Values() []string { return []string{"black", "white"} }

// MarshalText writes the color for JSON.
func (c Color) MarshalText() ([]byte, error) { return []byte(c.Values()[c]), nil }

// UnmarshalText reads the color from JSON.
func (c *Color) UnmarshalText(text []byte) error {
	index := slices.Index(c.Values(), string(text))
	if index < 0 {
		return spelling.Unknown("color", string(text), c.Values())
	}
	*c = Color(index)
	return nil
}

// Seat is a player. The first seat starts as Black, and a move such as Quax's swap may change that.
type Seat int

// The seats.
const (
	First Seat = iota
	Second
)

// Other is the opposing seat.
func (s Seat) Other() Seat { return s ^ 1 }
