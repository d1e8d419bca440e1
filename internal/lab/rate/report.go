package rate

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"quarrel/internal/game"
	"quarrel/internal/game/pgn"
	"quarrel/internal/lab/match"
	"quarrel/internal/stats"
	"quarrel/internal/text/spelling"
)

// ReportFormat is the version of a report's JSON.
const ReportFormat = 1

// Report is the outcome of a rating.
type Report struct {
	Format int    `json:"format"`
	Game   string `json:"game"`
	Bot    string `json:"bot"`
	Limits string `json:"limits,omitempty"` // in words
	Seed   uint64 `json:"seed"`
	Games  int    `json:"games"`
	// Rating is nil before a pair has been played, and Level is 0 then.
	Rating      *stats.Estimate      `json:"rating"`
	Level       int                  `json:"level"` // whose rating is the nearest
	LevelRating int                  `json:"level_rating"`
	Opponents   []Opponent           `json:"opponents"`
	Forfeits    int                  `json:"forfeits"`
	Overruns    int                  `json:"overruns"`
	MeanMoveMS  float64              `json:"mean_move_ms"`
	Engines     []match.EngineReport `json:"engines"`
	Warnings    []string             `json:"warnings,omitempty"`
}

// Opponent is the rated bot's games against one level.
type Opponent struct {
	Level  int `json:"level"`
	Rating int `json:"rating"`
	match.Results
	Score float64 `json:"score"`
}

// NewReport sums up the games so far of a match that Prepare has set up.
func NewReport(m *match.Match, tally *match.Tally) Report {
	played := tally.Report()
	rated := played.Bots[0]
	r := Report{
		Format: ReportFormat, Game: played.Game, Bot: rated.Name, Limits: describeLimits(m.Limits),
		Seed: played.Seed, Games: played.Games, Rating: tally.Performance(), Opponents: []Opponent{},
		Forfeits: rated.Forfeits, Overruns: rated.Overruns, MeanMoveMS: rated.MeanMoveMS,
		Engines: played.Engines, Warnings: played.Warnings,
	}
	for rung, p := range played.Pairings {
		if p.Games() > 0 {
			r.Opponents = append(r.Opponents, Opponent{rung + 1, m.Ladder[rung], p.Results, p.Score})
		}
	}
	if r.Rating != nil {
		rung := m.Ladder.Nearest(r.Rating.Value)
		r.Level, r.LevelRating = rung+1, m.Ladder[rung]
	}
	r.Warnings = append(r.Warnings, r.caveats()...)
	return r
}

func describeLimits(l game.Limits) string {
	var limits []string
	if l.MoveTime > 0 {
		limits = append(limits, fmt.Sprint(l.MoveTime, " a move"))
	}
	if l.Clock.Left > 0 {
		limits = append(limits, "a clock of "+pgn.TimeControl(l.Clock))
	}
	if l.Nodes > 0 {
		limits = append(limits, fmt.Sprint(l.Nodes, " nodes a move"))
	}
	if l.Depth > 0 {
		limits = append(limits, fmt.Sprint("depth ", l.Depth))
	}
	return strings.Join(limits, " and ")
}

func (r Report) caveats() (caveats []string) {
	if r.Forfeits > 0 {
		caveats = append(caveats, fmt.Sprintf("The bot forfeited %s, which the rating counts as lost.",
			spelling.Counted(r.Forfeits, "game")))
	}
	if r.Overruns > 0 {
		caveats = append(caveats, fmt.Sprintf(
			"The bot overran its time in %s, so it was rated with more time than that.",
			spelling.Counted(r.Overruns, "move")))
	}
	if r.Games%2 == 1 {
		caveats = append(caveats,
			"The number of games is odd, so the last is left out of the rating, which counts pairs.")
	}
	if last := len(r.Opponents) - 1; last >= 0 && r.Opponents[last].Level == game.Levels {
		caveats = append(caveats, fmt.Sprintf("Level %d thinks for a time, so its strength depends on the machine. "+
			"Its rating is an estimate, and the interval does not allow for that.", game.Levels))
	}
	return caveats
}

// Standing says in a few words where the rating is so far.
func (r Report) Standing() string {
	if r.Rating == nil {
		return ""
	}
	return describeRating(*r.Rating)
}

func describeRating(rating stats.Estimate) string {
	switch {
	case rating.High == nil:
		return fmt.Sprintf("no lower than %s, with no upper bound yet", whole(*rating.Low))
	case rating.Low == nil:
		return fmt.Sprintf("no higher than %s, with no lower bound yet", whole(*rating.High))
	}
	low, high := *rating.Low, *rating.High
	return fmt.Sprintf("%s ± %s (%s to %s)", whole(rating.Value), whole((high-low)/2), whole(low), whole(high))
}

func whole(value float64) string { return stats.Fixed(value, 0) }

// likeness compares the bot with its nearest level.
func (r Report) likeness() string {
	level := fmt.Sprintf("level %d (%d)", r.Level, r.LevelRating)
	stronger := r.Rating.Low != nil && *r.Rating.Low > float64(r.LevelRating)
	weaker := r.Rating.High != nil && *r.Rating.High < float64(r.LevelRating)
	switch {
	case stronger && r.Level == game.Levels:
		return "It is stronger than " + level + "."
	case weaker && r.Level == 1:
		return "It is weaker than " + level + "."
	case r.Rating.Low == nil || r.Rating.High == nil:
		return "It takes more games to tell which level it plays like."
	case stronger:
		return "It plays most like " + level + ", but better."
	case weaker:
		return "It plays most like " + level + ", but worse."
	}
	return "It plays like " + level + "."
}

// Write writes the report for people. It ends with the rating.
func (r Report) Write(out io.Writer) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	player := r.Bot
	if r.Limits != "" {
		player += ", with " + r.Limits
	}
	fmt.Fprintf(w, "%s of %s by %s. Seed %d. The interval is 95%%.\n\n",
		spelling.Counted(r.Games, "game"), r.Game, player, r.Seed)
	fmt.Fprintln(w, "Opponent\tIts rating\tGames\tThe bot's score")
	for _, o := range r.Opponents {
		fmt.Fprintf(w, "Level %d\t%d\t%d\t%s\n", o.Level, o.Rating, o.Games(), o.Results)
	}
	for _, warning := range r.Warnings {
		fmt.Fprintf(w, "\nNote: %s\n", warning)
	}
	if r.Rating == nil {
		fmt.Fprintln(w, "\nThere is no rating yet, since that takes a pair of games.")
	} else {
		fmt.Fprintf(w, "\nRating: %s. %s\n", describeRating(*r.Rating), r.likeness())
	}
	return w.Flush()
}
