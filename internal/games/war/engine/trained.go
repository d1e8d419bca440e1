package engine

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"quarrel/internal/fault"
	"quarrel/internal/games/war/rules"
)

// Trained is weights that hold for one rule set.
type Trained struct {
	Weights *Weights
	rules   string // a fingerprint
}

const (
	trainedHeading = "quarrel-weights war"
	trainedFormat  = 1
)

// NewTrained ties weights to a rule set.
func NewTrained(weights *Weights, set *rules.RuleSet) Trained {
	return Trained{Weights: weights, rules: fingerprintOf(set)}
}

// fingerprintOf leaves out the name, so that a rule set can be renamed or copied.
func fingerprintOf(set *rules.RuleSet) string {
	_, afterName, _ := strings.Cut(set.Text(), "\nname = ")
	_, rest, _ := strings.Cut(afterName, "\n")
	return checksum(rest)
}

// checksum is of a text's words, however they are spaced.
func checksum(text string) string {
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.Join(strings.Fields(text), " "))))
}

// CheckRules refuses other rules than those that the weights were learned for.
func (t Trained) CheckRules(set *rules.RuleSet) error {
	if t.rules != fingerprintOf(set) {
		return fault.Invalid.Errorf("its weights were learned for other rules: name those, or train it again")
	}
	return nil
}

// String is the text of a weights file.
func (t Trained) String() string {
	text := fmt.Sprintf("%s %d\nrules %s\n%s", trainedHeading, trainedFormat, t.rules, t.Weights)
	return text + "checksum " + checksum(text) + "\n"
}

// ParseTrained reads a weights file.
func ParseTrained(text string) (Trained, error) {
	var kept strings.Builder
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) > 0 && !strings.HasPrefix(words[0], "#") {
			fmt.Fprintln(&kept, strings.Join(words, " "))
		}
	}
	var format int
	if _, err := fmt.Sscanf(kept.String(), trainedHeading+" %d", &format); err != nil {
		return Trained{}, fault.Invalid.Errorf("this is not a weights file of War: make one with quarrel train war")
	}
	if format != trainedFormat {
		return Trained{}, fault.Invalid.Errorf("this weights file has format %d, and needs a newer Quarrel", format)
	}
	body, stated, _ := strings.Cut(kept.String(), "\nchecksum ")
	lines := strings.SplitN(body, "\n", 3)
	if strings.TrimSpace(stated) != checksum(body) || len(lines) < 3 {
		return Trained{}, fault.Invalid.Errorf("this weights file is damaged: its checksum is missing or does not fit")
	}
	weights, err := ParseWeights(lines[2])
	return Trained{Weights: weights, rules: strings.TrimPrefix(lines[1], "rules ")}, fault.Invalid.Wrap(err)
}
