package match

import (
	"fmt"
	"io"
	"text/tabwriter"

	"quarrel/internal/stats"
	"quarrel/internal/text/spelling"
)

// ReportFormat is the version of a report's JSON.
const ReportFormat = 1

// Report is the outcome of a match.
type Report struct {
	Format        int    `json:"format"`
	Game          string `json:"game"`
	Rules         string `json:"rules"`
	Seed          uint64 `json:"seed"`
	Games         int    `json:"games"`
	DistinctGames int    `json:"distinct_games"`
	Sides
	Bots        []BotReport     `json:"bots"`
	Pairings    []PairingReport `json:"pairings"`
	Ranking     []Rank          `json:"ranking,omitempty"`
	Adjudicated *Adjudicated    `json:"adjudicated,omitempty"`
	SPRT        *SPRTReport     `json:"sprt,omitempty"`
	MoveTime    *MoveTimeReport `json:"move_time,omitempty"`
	Engines     []EngineReport  `json:"engines"`
	Warnings    []string        `json:"warnings,omitempty"`
}

// BotReport sums up one bot's games.
type BotReport struct {
	Name string `json:"name"`
	Results
	Score float64 `json:"score"`
	Sides
	Forfeits   int     `json:"forfeits"`
	Overruns   int     `json:"overruns"`
	MeanMoveMS float64 `json:"mean_move_ms"`
}

// PairingReport sums up two bots' games, from the side of the first.
type PairingReport struct {
	Bots [2]string `json:"bots"`
	Results
	Score         float64         `json:"score"`
	Pairs         stats.Pairs     `json:"pairs"` // with the repeats
	RepeatedPairs int             `json:"repeated_pairs"`
	UnpairedGames int             `json:"unpaired_games"` // 0 or 1
	Elo           stats.Estimate  `json:"elo"`
	NormalizedElo *stats.Estimate `json:"normalized_elo"`
	Superiority   float64         `json:"superiority"`
}

// SPRTReport is where a test stands.
type SPRTReport struct {
	stats.SPRT
	LLR      float64        `json:"llr"`
	Low      float64        `json:"low"`
	High     float64        `json:"high"`
	Decision stats.Decision `json:"decision"`
}

// Names tells the bots apart, numbering those that have one spec.
func (m *Match) Names() []string {
	names := make([]string, len(m.Bots))
	uses := map[string]int{}
	for i, spec := range m.Bots {
		names[i] = spec.String()
		uses[names[i]]++
		if uses[names[i]] > 1 {
			names[i] += fmt.Sprintf(" #%d", uses[names[i]])
		}
	}
	return names
}

// Report sums up the games so far.
func (t *Tally) Report() Report {
	m := t.match
	names := m.Names()
	report := Report{
		Format: ReportFormat, Game: m.Rules.Game().ID(), Rules: m.Rules.Name(), Seed: m.Seed,
		Games: t.games, DistinctGames: len(t.seenGames), Sides: t.sides,
		MoveTime: t.moveTimeReport(), Engines: []EngineReport{},
	}
	for i, bot := range t.bots {
		report.Engines = append(report.Engines, bot.engines.Engines()...)
		report.Warnings = append(report.Warnings, bot.engines.Warnings()...)
		report.Bots = append(report.Bots, BotReport{
			Name: names[i], Results: bot.Results, Score: bot.Score(), Sides: bot.Sides, Overruns: bot.overruns,
			Forfeits: bot.forfeits, MeanMoveMS: 1000 * bot.thinking.Seconds() / float64(max(bot.turns, 1)),
		})
	}
	for _, p := range t.pairings {
		report.Pairings = append(report.Pairings, PairingReport{
			Bots:    [2]string{names[p.bots[0]], names[p.bots[1]]},
			Results: p.Results, Score: p.Score(), Pairs: p.sample.Pairs, RepeatedPairs: p.sample.Repeated,
			UnpairedGames: p.Games() - 2*p.sample.Pairs.Count(),
			Elo:           p.sample.Elo(), NormalizedElo: p.sample.NormalizedElo(), Superiority: p.sample.Superiority(),
		})
	}
	report.Ranking = t.ranking()
	report.Warnings = append(report.Warnings, t.warnings()...)
	if m.Resign.Moves > 0 || m.Draw.Moves > 0 {
		report.Adjudicated = new(t.adjudicated)
	}
	if test := m.SPRT; test != nil {
		report.SPRT = &SPRTReport{SPRT: *test, LLR: test.LLR(t.pairings[0].sample), Decision: t.decision}
		report.SPRT.Low, report.SPRT.High = test.Bounds()
	}
	return report
}

func (t *Tally) warnings() (warnings []string) {
	m := t.match
	if gamesOfBook := 2 * len(m.Book) * len(t.pairings); m.Book != nil && t.games > gamesOfBook {
		warnings = append(warnings, fmt.Sprintf("The file has only %s, so openings were played again.",
			spelling.Counted(len(m.Book), "opening")))
	}
	if t.withoutSearches > 0 {
		warnings = append(warnings, fmt.Sprintf(
			"There are no comments or training data for %s, played before either was asked for.",
			spelling.Counted(t.withoutSearches, "game")))
	}
	return warnings
}

var verdicts = map[stats.Decision]string{
	stats.Undecided: "undecided",
	stats.AcceptH0:  "H0 accepted",
	stats.AcceptH1:  "H1 accepted",
}

// Write writes the report for people.
func (r Report) Write(out io.Writer) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "%s of %s (%s), %d of them distinct. Seed %d. Intervals are 95%%.\n\n",
		spelling.Counted(r.Games, "game"), r.Game, r.Rules, r.DistinctGames, r.Seed)
	for _, p := range r.Pairings {
		fmt.Fprintf(w, "%s against %s: %s, %s\n", p.Bots[0], p.Bots[1], r.describe(p.Results), describeElo(p.Elo))
		for _, note := range p.notes() {
			fmt.Fprintln(w, " ", note)
		}
	}
	if t := r.SPRT; t != nil {
		fmt.Fprintf(w, "SPRT [%g, %g]: LLR %s (%.2f, %.2f), %s\n",
			t.Elo0, t.Elo1, t.writeLLR(), t.Low, t.High, verdicts[t.Decision])
	}
	fmt.Fprintf(w, "\nFirst seat %s. Black %s.\n\n", r.describe(r.FirstSeat), r.describe(r.Black))
	fmt.Fprintln(w, "Bot\tScore\tFirst seat\tSecond seat\tBlack\tWhite\tForfeits\tTime a move")
	for _, b := range r.Bots {
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\t%s\t%s\t%d\t%.2f ms\n", b.Name, r.percent(b.Results),
			r.percent(b.FirstSeat), r.percent(b.SecondSeat), r.percent(b.Black), r.percent(b.White),
			b.Forfeits, b.MeanMoveMS)
	}
	r.writeOverruns(w)
	if a := r.Adjudicated; a != nil {
		fmt.Fprintf(w, "\nAdjudicated: %d resigned, %d drawn.\n", a.Resigned, a.Drawn)
	}
	r.writeRanking(w)
	for _, warning := range r.Warnings {
		fmt.Fprintf(w, "\nNote: %s\n", warning)
	}
	return w.Flush()
}
