package metrics

import "quarrel/internal/game"

// Provider is a game with measures of its own.
type Provider interface{ Metrics(game.Rules) Metrics }

// For returns a rule set's scholar. A game that has none is studied by what all games have: results and length.
func For(rules game.Rules) Metrics {
	if studied, ok := rules.Game().(Provider); ok {
		return studied.Metrics(rules)
	}
	return defaultMetrics{}
}

type defaultMetrics struct{}

func (defaultMetrics) Nodes() int64      { return 1000 }
func (defaultMetrics) OpeningPlies() int { return -1 }
func (defaultMetrics) Trials() []Trial   { return nil }
func (defaultMetrics) Observe(game.State) Observation {
	return Observation{Counts: map[string]float64{}}
}
func (defaultMetrics) Conclude(*Sample, []*Sample) ([]string, []Chart) { return nil, nil }
func (defaultMetrics) Change(s game.State) any                         { return s.View() }
func (defaultMetrics) Inspect() Inspection                             { return Inspection{} }

// Metrics knows what is worth counting under one rule set.
type Metrics interface {
	// Nodes is the default bot's budget for a move.
	Nodes() int64
	// OpeningPlies is as for Rules.Opening. A game whose engine varies by itself needs none.
	OpeningPlies() int
	// Trials lists the games that it wants beside the ordinary ones.
	Trials() []Trial
	Observe(final game.State) Observation
	// Conclude is given a sample for each trial, or none of them.
	Conclude(ordinary *Sample, trials []*Sample) (findings []string, charts []Chart)
	// Change is what a state's last move did, as the game's board on the page needs it to replay a game.
	Change(s game.State) any
	// Inspect says what can be seen of the rules without playing them.
	Inspect() Inspection
}

// Trial is games from special positions.
type Trial struct {
	// Name also seeds its games, so a new name would strand the checkpoints of earlier releases.
	Name string
	// Share is how many are played for each ordinary game.
	Share float64
	// Starts are taken in turn.
	Starts []Start
	// Varied adds a random opening.
	Varied bool
}

// Start is a position, and the color whose score is wanted.
type Start struct {
	Position string
	Subject  game.Color
}

// Inspection is what a rule set's editor shows beside it.
type Inspection struct {
	Warnings []Remark `json:"warnings,omitempty"`
	// Census is a table, whose first row holds its headings.
	Census [][]string `json:"census,omitempty"`
}

// Remark is about one place of a rule file.
type Remark struct {
	Key  string `json:"key"` // dotted
	Text string `json:"text"`
}
