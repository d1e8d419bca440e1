package study

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/game/rulefile"
)

// Limits of a study.
const (
	DefaultGames   = 1000
	MaxGames       = 10_000_000
	MaxSweepValues = 20
)

// Design is all that decides which games a study plays. It is plain data.
type Design struct {
	Game    string `json:"game"`
	Rules   string `json:"ruleText"`              // a rule file
	Against string `json:"againstText,omitempty"` // another, to compare it with
	Sweep   string `json:"sweep,omitempty"`       // KEY=VALUE,VALUE…
	Bot     string `json:"bot,omitempty"`
	Seed    uint64 `json:"seed"`
	// Plain leaves out all but the ordinary games.
	Plain bool `json:"plain,omitempty"`
	// Styles adds games between each two of the bot's styles of play.
	Styles bool `json:"styles,omitempty"`
	// Edition is that of the schedule. 0 stands for the newest.
	Edition int `json:"edition,omitempty"`
}

// Extent says when a study ends. A later run may go further.
type Extent struct {
	Games int `json:"games"` // ordinary ones, for each rule set
	// Precision ends it sooner, once no main interval reaches further than this from its value.
	Precision float64 `json:"precision,omitempty"`
}

// Check refuses an extent that makes no sense.
func (e Extent) Check() error {
	if e.Games < 1 || e.Games > MaxGames {
		return fault.Invalid.Errorf("the number of games must be from 1 to %d", MaxGames)
	}
	inRange := e.Precision >= 0.001 && e.Precision <= 0.5
	if e.Precision != 0 && !inRange {
		return fault.Invalid.Errorf(
			"the precision is a share from 0.001 to 0.5, such as 0.02 for two points, not %g", e.Precision)
	}
	return nil
}

// labeledRules is a rule set with what the study calls it.
type labeledRules struct {
	label string
	rules game.Rules
}

// readRules returns the rule sets to study, and gives the design's rule files their standard form.
func (d *Design) readRules(g game.Game) ([]labeledRules, error) {
	rules, err := g.ParseRules(d.Rules)
	if err != nil {
		return nil, err
	}
	d.Rules = rules.Text()
	first := labeledRules{rules.Name(), rules}
	switch {
	case d.Against != "" && d.Sweep != "":
		return nil, fault.Invalid.Errorf("a study either compares two rule sets or sweeps a setting")
	case d.Sweep != "":
		swept, err := d.sweptRules(g)
		if err != nil {
			return nil, fmt.Errorf("the sweep: %w", fault.Invalid.Wrap(err))
		}
		return swept, nil
	case d.Against == "":
		return []labeledRules{first}, nil
	}
	other, err := g.ParseRules(d.Against)
	if err != nil {
		return nil, err
	}
	d.Against = other.Text()
	if other.Name() == first.label {
		first.label += " (changed)"
	}
	return []labeledRules{first, {other.Name(), other}}, nil
}

// sweptKey is the setting that a sweep varies.
func (d *Design) sweptKey() string {
	key, _, _ := strings.Cut(d.Sweep, "=")
	return key
}

func (d *Design) sweptRules(g game.Game) (swept []labeledRules, err error) {
	key, values, hasValues := strings.Cut(d.Sweep, "=")
	variations, err := rulefile.Vary(d.Rules, key, values)
	if err != nil {
		return nil, err
	}
	if !hasValues {
		return nil, fmt.Errorf("it needs a setting and from 2 to %d values, as in size=5,7,9", MaxSweepValues)
	}
	if len(variations) < 2 || len(variations) > MaxSweepValues {
		return nil, fmt.Errorf("it needs from 2 to %d values, with commas between", MaxSweepValues)
	}
	for _, variation := range variations {
		rules, err := g.ParseRules(variation.Text)
		if refusal, ok := errors.AsType[*rulefile.Error](err); ok {
			// Its line is left out, since that is of a file which the user never sees.
			return nil, &rulefile.Error{Key: refusal.Key, Cause: refusal.Cause}
		}
		if err != nil {
			return nil, err
		}
		swept = append(swept, labeledRules{cmp.Or(variation.Value, rules.Name()), rules})
	}
	return swept, nil
}
