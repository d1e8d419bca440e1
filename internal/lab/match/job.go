// Package match plays bots against each other.
//
// Play plays one game, and an Executor says where. A Runner takes a Plan of many games through an executor, and can
// resume it from a Checkpoint. A Match is one such plan; studies and training have their own.
package match

import (
	"slices"
	"sync"
	"time"

	"quarrel/internal/bot"
	"quarrel/internal/bot/ugi"
	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/game/selfplay"
)

// DefaultMaxPlies is the length at which a match's game is drawn, unless the user gives another.
const DefaultMaxPlies = 1000

// Terms are the limits under which a game is played.
type Terms struct {
	Limits     game.Limits   `json:"limits"` // with the clock at which both seats start
	TimeMargin time.Duration `json:"timeMargin"`
	MaxPlies   int           `json:"maxPlies"`
	// ForfeitOverruns has a bot lose if a move takes longer than the move time and the margin together.
	ForfeitOverruns bool `json:"forfeitOverruns,omitempty"`
	// FirstBotOnly has the limits bind only the first of a setup's bots. The others keep to their own.
	FirstBotOnly bool       `json:"firstBotOnly,omitempty"`
	Resign       ResignRule `json:"resign,omitzero"`
	Draw         DrawRule   `json:"draw,omitzero"`
}

// Check refuses terms under which no game can be played.
func (t Terms) Check() error {
	l := t.Limits
	switch {
	case t.MaxPlies < 1 || t.MaxPlies > game.MaxPlies:
		return fault.Invalid.Errorf("--max-plies must be from 1 to %d", game.MaxPlies)
	case min(l.MoveTime, l.Clock.Left, l.Clock.Increment, t.TimeMargin) < 0 || l.Nodes < 0 || l.Depth < 0:
		return fault.Invalid.Errorf("a limit cannot be negative")
	case t.ForfeitOverruns && l.MoveTime == 0:
		return fault.Invalid.Errorf("--forfeit-overruns goes with --movetime")
	case l.Lines < 0 || l.Lines > ugi.MaxLines:
		return fault.Invalid.Errorf("--multipv must be from 1 to %d", ugi.MaxLines)
	case l.Infinite:
		return fault.Invalid.Errorf("a game is not an analysis")
	}
	return t.checkAdjudication()
}

// limitsOf returns the limits for one of a setup's bots.
func (t Terms) limitsOf(botIndex int) game.Limits {
	if t.FirstBotOnly && botIndex > 0 {
		return game.Limits{}
	}
	return t.Limits
}

// BotMaker makes a fresh bot for each game. A bot.Spec is one.
type BotMaker interface {
	New(rules game.Rules, seed uint64) game.Bot
	String() string
}

// Makers lists bots of one type for a Setup.
func Makers[Maker BotMaker](bots ...Maker) []BotMaker {
	return game.Map(bots, func(maker Maker) BotMaker { return maker })
}

// Setup is what many games have in common. It must not change once a game has been played with it.
type Setup struct {
	Rules game.Rules
	Bots  []BotMaker
	Terms
	// Observe has each game counted by the rules' metrics, where it was played.
	Observe bool
	// KeepSearches fills Result.Searches.
	KeepSearches bool
	// Adjudicate may end a game after a move, as selfplay.Recipe describes. It may be nil.
	Adjudicate func(searched game.State, found selfplay.Search) game.Outcome

	described sync.Once
	ruleText  string
	schema    metrics.Schema
}

// RuleText is the rules as a rule file.
func (s *Setup) RuleText() string {
	s.described.Do(s.describe)
	return s.ruleText
}

// Schema lists what is counted of each game, if the setup has games observed.
func (s *Setup) Schema() metrics.Schema {
	s.described.Do(s.describe)
	return s.schema
}

// describe works out once what a coordinator needs for every game.
func (s *Setup) describe() {
	s.ruleText = s.Rules.Text()
	if s.Observe {
		s.schema = metrics.For(s.Rules).Schema()
	}
}

// Job is one game to play. Under limits of nodes or depth, its result depends only on this and its Setup.
type Job struct {
	Index   int      `json:"index"`
	Bots    [2]int   `json:"bots"`            // by seat, as indexes of the setup's bots
	Start   string   `json:"start,omitempty"` // a position in place of the rules' own
	Opening []string `json:"opening"`
	Seed    uint64   `json:"seed"`
}

// setUp returns the state before the job's opening.
func (j Job) setUp(rules game.Rules) (game.State, error) {
	if j.Start == "" {
		return rules.Start(), nil
	}
	return rules.SetUp(j.Start)
}

// playFromStart sets the job's position up, and plays moves from there.
func (j Job) playFromStart(rules game.Rules, moves []string) (game.State, error) {
	start, err := j.setUp(rules)
	if err != nil {
		return nil, err
	}
	return game.PlayAll(start, moves)
}

// Result is a finished game, as a line of a checkpoint holds it.
type Result struct {
	Job
	Moves   []string     `json:"moves"` // after the opening
	Outcome game.Outcome `json:"outcome"`
	// Forfeit marks a game that a bot lost by failing, and not on the board.
	Forfeit bool `json:"forfeit,omitempty"`
	// Adjudicated marks a game that the terms have ended by the bots' scores.
	Adjudicated bool             `json:"adjudicated,omitempty"`
	Thinking    [2]time.Duration `json:"thinking"` // by seat
	Turns       [2]int           `json:"turns"`    // the searches that took that time
	// Overruns counts those that took longer than the move time and the margin together.
	// It is nil without a move time, and in a game that release 1 played.
	Overruns *[2]int `json:"overruns,omitempty"`
	// Date is the day on which the game ended, as PGN writes it. The runner sets it. Release 1's games have none.
	Date string `json:"date,omitempty"`
	// Engines says which played, by seat. It is zero in a game that release 1 played.
	Engines [2]bot.Identity `json:"engines,omitzero"`
	// Searches has an entry for each of Moves, if the setup keeps them.
	Searches []selfplay.Search `json:"searches,omitempty"`
}

// Plies is the length of the game, with its opening.
func (r Result) Plies() int { return len(r.Opening) + len(r.Moves) }

// AllMoves lists the opening and the moves after it.
func (r Result) AllMoves() []string { return slices.Concat(r.Opening, r.Moves) }

// Fingerprint is the same for games that repeat each other.
func (r Result) Fingerprint() uint64 {
	return Fingerprint(append(r.AllMoves(), r.Start, string(r.Outcome.Result))...)
}

// Replay returns the game's last state.
func (r Result) Replay(rules game.Rules) (game.State, error) {
	return r.playFromStart(rules, r.AllMoves())
}

// Played is a game as an Executor returns it.
type Played struct {
	Result
	// Final is the last state. If a worker played the game, the states before it may be missing but for the start.
	Final       game.State
	Observation metrics.Observation // if the setup asks for one
}

// Points is what a color scores by the outcome of a finished game: 1, a half or 0.
func Points(outcome game.Outcome, c game.Color) float64 {
	winner, won := outcome.Winner()
	switch {
	case !won:
		return 0.5
	case winner == c:
		return 1
	default:
		return 0
	}
}
