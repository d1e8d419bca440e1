// Package metrics is the contract between a game and the lab: what is counted of games, and how it is shown.
package metrics

import (
	"context"
	"fmt"

	"quarrel/internal/game"
	"quarrel/internal/game/rulefile"
)

// Metrics knows what is worth counting under one rule set.
type Metrics interface {
	// Nodes is the default bot's budget for a move.
	Nodes() int64
	// OpeningPlies is as for Rules.Opening. A game whose engine varies by itself needs none.
	OpeningPlies() int
	// Trials lists the games that it wants beside the ordinary ones.
	Trials() []Trial
	// Observe counts what happened in a game. It may run an engine, so it is called on a core of a bot.Pool.
	// It fails only if ctx ends.
	Observe(ctx context.Context, final game.State) (Observation, error)
	// Schema lists all that Observe may count.
	Schema() Schema
	// Findings words what the games show, and charts it. It is given a sample for each trial, or none of them.
	Findings(ordinary *Sample, trials []*Sample) (findings []string, charts []Chart)
	// DrawKinds lists the kinds into which Observe sorts the draws.
	DrawKinds() []DrawKind
	// Gauges lists the game's own figures for which a designer can set a goal.
	Gauges() []Gauge
	// Change is what a state's last move did, as the game's board on the page needs it to replay a game.
	Change(s game.State) any
	// Inspect says what can be seen of the rules without playing them.
	Inspect() Inspection
	// Compare says how the rules differ from earlier ones of the same game.
	Compare(earlier game.Rules) Comparison
	// Describe states the rules, a sentence each.
	Describe() []string
	// Tweaks lists small changes of the rules, the likeliest to matter first. Some may give rules that are not valid.
	Tweaks() []Tweak
}

// Provider is a game with metrics of its own.
type Provider interface{ Metrics(game.Rules) Metrics }

// For returns a rule set's metrics. A game that has none is studied by what all games have: results and length.
func For(rules game.Rules) Metrics {
	if provider, ok := rules.Game().(Provider); ok {
		return provider.Metrics(rules)
	}
	return defaultMetrics{rules}
}

type defaultMetrics struct{ rules game.Rules }

func (defaultMetrics) Nodes() int64                                    { return 1000 }
func (defaultMetrics) OpeningPlies() int                               { return -1 }
func (defaultMetrics) Trials() []Trial                                 { return nil }
func (defaultMetrics) Schema() Schema                                  { return Schema{} }
func (defaultMetrics) Findings(*Sample, []*Sample) ([]string, []Chart) { return nil, nil }
func (defaultMetrics) Change(s game.State) any                         { return s.View() }
func (defaultMetrics) Inspect() Inspection                             { return Inspection{} }
func (defaultMetrics) DrawKinds() []DrawKind                           { return nil }
func (defaultMetrics) Gauges() []Gauge                                 { return nil }
func (defaultMetrics) Tweaks() []Tweak                                 { return nil }
func (m defaultMetrics) Describe() []string                            { return DescribeKeys(m.rules.Form().Keys()) }

func (defaultMetrics) Observe(context.Context, game.State) (Observation, error) {
	return Observation{Counts: map[string]float64{}}, nil
}

func (m defaultMetrics) Compare(earlier game.Rules) (c Comparison) {
	for _, change := range rulefile.Changes(earlier.Text(), m.rules.Text()) {
		c.Say("the setting %s differs", change.Key)
	}
	return c
}

// DescribeKeys states the settings of a table, as the rule editor names them.
func DescribeKeys(keys rulefile.Keys) (sentences []string) {
	for _, key := range keys.All() {
		if setting, value, ok := keys.Describe(key.Name); ok {
			sentences = append(sentences, fmt.Sprintf("%s: %s.", setting, value))
		}
	}
	return sentences
}

// DrawKind is one way in which games come to be drawn.
type DrawKind struct {
	Name    string // such as "an early stand-off"
	Meaning string // a sentence
}

// Count is the name of the count that is 1 for such a draw.
func (k DrawKind) Count() string { return "drawn by " + k.Name }

// Gauge measures one figure of a rule set's ordinary games.
type Gauge struct {
	Key     string // as in a summary
	Measure func(*Sample) Figure
	// Counts names those that it reads, and Regresses says that it reads the traits too.
	Counts    []string
	Regresses bool
}

// Trial is a series of games from special positions.
type Trial struct {
	// Name also seeds its games. If it changed, the checkpoints of earlier releases could not be resumed.
	Name string
	// Share is how many are played for each ordinary game.
	Share float64
	// Rules is a rule file to play by, in place of the study's. It may be empty.
	Rules string
	// Starts are taken in turn.
	Starts []Start
	// Varied adds a random opening.
	Varied bool
	// Since is the first edition of a study's schedule that plays it, or 0 for all. A study that began with an earlier
	// edition has no games of it.
	Since int
}

// Start is a position, and the color whose score is wanted.
type Start struct {
	Position string
	Subject  game.Color
}

// Inspection is what a rule set's editor shows beside it.
type Inspection struct {
	Warnings []Remark `json:"warnings,omitempty"`
	// Unused names the tables whose keys have no effect. Each is worth a warning only if someone has changed it.
	Unused []Remark `json:"unused,omitempty"`
	// Census is a table, whose first row holds its headings.
	Census [][]string `json:"census,omitempty"`
}

// Remark is about one place of a rule file.
type Remark struct {
	Key  string `json:"key"` // dotted
	Text string `json:"text"`
}
