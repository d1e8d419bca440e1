package game

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"quarrel/internal/fault"
	"quarrel/internal/text/spelling"
)

// Option is a number that a user may set, on a bot or a rule set.
type Option struct {
	Name    string  `json:"name"`
	Label   string  `json:"label"`
	Min     float64 `json:"min"`
	Max     float64 `json:"max"`
	Default float64 `json:"default"`
	Step    float64 `json:"step"` // for a slider; 1 allows only whole numbers
	// Alternatives, if there are any, give names to the values from 0 up.
	Alternatives []Alternative `json:"alternatives,omitempty"`
	// Duration marks a number of milliseconds, which may also be typed as "1.5s".
	Duration bool `json:"-"`
	// Unlisted keeps an option off the page.
	Unlisted bool `json:"-"`
}

// Alternative is one of the values of an option that is chosen by name.
type Alternative struct {
	Name    string `json:"name"`
	Title   string `json:"title"`
	Summary string `json:"summary"`
}

// OneOf makes an option that is chosen by name. The first alternative is its default.
func OneOf(name, label string, alternatives []Alternative) Option {
	return Option{Name: name, Label: label, Max: float64(len(alternatives) - 1), Step: 1, Alternatives: alternatives}
}

// Names lists the names of the alternatives.
func (o Option) Names() []string {
	return Map(o.Alternatives, func(a Alternative) string { return a.Name })
}

// Check refuses a value that the option cannot take.
func (o Option) Check(value float64) error {
	if math.IsNaN(value) || value < o.Min || value > o.Max {
		return fault.Invalid.Errorf("%s must be from %.15g to %.15g, not %.15g", o.Name, o.Min, o.Max, value)
	}
	if o.Step == 1 && value != math.Trunc(value) {
		return fault.Invalid.Errorf("%s must be a whole number, not %g", o.Name, value)
	}
	return nil
}

// FindOption returns an option by name.
func FindOption(options []Option, name string) (Option, error) {
	var names []string
	for _, option := range options {
		names = append(names, option.Name)
	}
	index := slices.Index(names, strings.ToLower(name))
	if index < 0 {
		return Option{}, spelling.Unknown("option", name, names)
	}
	return options[index], nil
}

// Parse reads and checks a value as a user types it.
func (o Option) Parse(text string) (float64, error) {
	text = strings.TrimSpace(text)
	if o.Alternatives != nil {
		index := slices.Index(o.Names(), strings.ToLower(text))
		if index < 0 {
			return 0, spelling.Unknown(o.Name, text, o.Names())
		}
		return float64(index), nil
	}
	value, err := strconv.ParseFloat(text, 64)
	if duration, durationErr := time.ParseDuration(text); o.Duration && durationErr == nil {
		value = float64(duration) / float64(time.Millisecond)
	} else if err != nil {
		example := o.Format(cmp.Or(o.Default, 1))
		return 0, fault.Invalid.Errorf("%s needs a number, such as %s, not %s", o.Name, example, spelling.Quote(text))
	}
	return value, o.Check(value)
}

// Format writes what Parse reads.
func (o Option) Format(value float64) string {
	if o.Alternatives != nil {
		return o.Alternatives[int(value)].Name
	}
	text := strconv.FormatFloat(value, 'f', -1, 64)
	if o.Duration {
		return text + "ms"
	}
	return text
}
