package train

import (
	"fmt"

	"quarrel/internal/lab/match"
	"quarrel/internal/stats"
	"quarrel/internal/text/spelling"
)

const reportFormat = 1

// Report is the outcome of a learning.
type Report struct {
	Format    int    `json:"format"`
	Game      string `json:"game"`
	Rules     string `json:"rules"`
	Seed      uint64 `json:"seed"`
	Games     int    `json:"games"` // of self-play
	Positions int    `json:"positions"`
	// Gate is the gating match, from the side of the fitted weights.
	Gate    GateReport `json:"gate"`
	Learned bool       `json:"learned"`
	// Weights is the text of the weights file: the fitted ones if it has learned, and otherwise those it began with.
	Weights string `json:"-"`
}

// GateReport sums up a gating match.
type GateReport struct {
	match.Results
	Score *stats.Estimate `json:"score"` // nil until a pair of games has been played
}

// judge keeps the fitted weights if their whole interval is above an even score.
func (r *Report) judge(gate match.PairingReport, fitted string) {
	r.Gate.Results = gate.Results
	if gate.Pairs.Count() == 0 {
		return
	}
	low, high := 0.0, 1.0
	if gate.Elo.Low != nil {
		low = stats.Expected(*gate.Elo.Low)
	}
	if gate.Elo.High != nil {
		high = stats.Expected(*gate.Elo.High)
	}
	r.Gate.Score = &stats.Estimate{Value: gate.Score, Low: &low, High: &high}
	r.Learned = low > 0.5
	if r.Learned {
		r.Weights = fitted
	}
}

// Verdict says in a sentence or two whether the engine has learned anything.
func (r Report) Verdict() string {
	score := r.Gate.Score
	if score == nil {
		return "The time ended before anything could be tested, so the engine has learned nothing."
	}
	scored := fmt.Sprintf("Against the weights that it began with, the new ones scored %s, "+
		"with a 95%% interval of %.0f%% to %.0f%%.", r.Gate.Results, 100*(*score.Low), 100*(*score.High))
	if r.Learned {
		return "The engine has learned these rules. " + scored
	}
	return scored + " That is no clear gain, so the engine has learned nothing."
}

// Describe puts the report in words, for weights that have been written to a file.
func (r Report) Describe(path string) string {
	use := fmt.Sprintf("%s holds the weights that it began with. More --time may help.", path)
	switch {
	case r.Gate.Score == nil:
		use = fmt.Sprintf("%s holds the weights that it began with. Run it again with more --time to go on.", path)
	case r.Learned:
		use = "Play with them as engine:weights=" + path
	}
	return fmt.Sprintf("%s of self-play under %s gave %s.\n%s\n\n%s\n",
		spelling.Counted(r.Games, "game"), r.Rules, spelling.Counted(r.Positions, "position"), r.Verdict(), use)
}
