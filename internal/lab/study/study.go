// Package study studies rule sets by having a bot play them.
//
//   - design.go says what a study is of, and schedule.go which games it therefore plays.
//   - run.go plays them, and count.go adds them up.
//   - findings.go words what they show of one rule set, and findings_compared.go of several. What only one game has,
//     such as the worth of a piece, is worded in that game's metrics/findings.go.
//   - draws.go explains the draws, play_on.go plays some of them on, and styles.go compares the styles of play.
//   - charts.go, replays.go, forced_wins.go and warnings.go complete the Summary, which package report lays out.
//   - folder.go opens a study's files: header.go checks its checkpoint, and results.go and game_files.go save it.
//   - The files named manager keep the studies that are started on the page.
package study

import (
	"cmp"
	"fmt"
	"slices"

	"quarrel/internal/bot"
	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/lab/forcedwin"
	"quarrel/internal/lab/match"
)

// Study is a design with the games that have been counted.
type Study struct {
	design Design
	extent Extent
	// bots holds the bot and then, if it can be given more, its versions by the edition's strengthFactors.
	bots     []bot.Spec
	variants []*variant

	resumed  bool // all games of its checkpoint have been counted
	engines  *match.EngineLog
	counted  int
	last     scheduled // of the games counted
	finished bool
	replays  map[string]*keptReplay // by ending
	playOn   *playOn                // nil if no draws are played on
}

// variant is one of a study's rule sets, with its games.
type variant struct {
	study   *Study
	index   int // among the study's variants
	label   string
	rules   game.Rules
	metrics metrics.Metrics
	setup   *match.Setup
	warned  []metrics.Remark // what the editor warns of
	// forcedWin is nil unless the start is won by force in a few plies.
	forcedWin *forcedwin.Win

	ordinary *series   // the bot against itself
	stronger *series   // the strongest bot against itself, or nil
	skill    []*series // each stronger bot against the ordinary one
	trials   []*series // those that the game's metrics ask for
	styles   []pairOfStyles
}

// allSeries lists the series in the order of the schedule, the ordinary one first.
func (v *variant) allSeries() []*series {
	all := slices.Concat([]*series{v.ordinary}, v.skill, v.trials)
	for _, pair := range v.styles {
		all = append(all, pair.series)
	}
	if v.stronger != nil {
		all = append(all, v.stronger)
	}
	return all
}

// New checks a design.
func New(games game.Catalog, design Design, extent Extent) (*Study, error) {
	g, err := games.Find(design.Game)
	if err != nil {
		return nil, fault.Invalid.Wrap(err)
	}
	if err := extent.Check(); err != nil {
		return nil, err
	}
	ruleSets, err := design.readRules(g)
	if err != nil {
		return nil, err
	}
	spec, err := bot.Parse(g, cmp.Or(design.Bot, DefaultBot(ruleSets[0].rules)))
	if err != nil {
		return nil, fault.Invalid.Wrap(err)
	}
	for _, set := range ruleSets {
		if err := spec.CheckRules(set.rules); err != nil {
			return nil, err
		}
	}
	if err := design.checkStyles(g, spec); err != nil {
		return nil, err
	}
	design.Edition = cmp.Or(design.Edition, len(editions))
	if design.Edition < 1 || design.Edition > len(editions) {
		return nil, errNewer
	}
	design.Game = g.ID()
	design.Bot = spec.String()

	s := &Study{design: design, extent: extent, bots: []bot.Spec{spec}, replays: map[string]*keptReplay{}}
	s.engines = match.NewEngineLog(design.Bot, spec.Identify(nil))
	if !design.Plain || design.Against != "" || design.Sweep != "" {
		s.engines.Scope = ", counting all series"
	}
	for _, factor := range s.edition().strengthFactors {
		if stronger, can := spec.Times(factor); can {
			s.bots = append(s.bots, stronger)
		}
	}
	for _, set := range ruleSets {
		if err := s.addVariant(set); err != nil {
			return nil, err
		}
	}
	s.planPlayOn()
	return s, nil
}

// DefaultBot is the bot that plays some rules unless the user names another.
func DefaultBot(rules game.Rules) string {
	return fmt.Sprint("engine:nodes=", metrics.For(rules).Nodes())
}

func (s *Study) addVariant(set labeledRules) error {
	v := &variant{study: s, index: len(s.variants), label: set.label, rules: set.rules, metrics: metrics.For(set.rules)}
	v.setup = s.newSetup(set.rules, s.bots...)
	v.warned = v.metrics.Inspect().Warnings
	s.variants = append(s.variants, v)
	return v.planSeries()
}

func (s *Study) newSetup(rules game.Rules, bots ...bot.Spec) *match.Setup {
	terms := match.Terms{MaxPlies: s.edition().maxPlies}
	return &match.Setup{Rules: rules, Bots: match.Makers(bots...), Terms: terms, Observe: true}
}

func (s *Study) anyVariant(matches func(*variant) bool) bool {
	return slices.ContainsFunc(s.variants, matches)
}

// Bots lists the bots that play.
func (s *Study) Bots() []bot.Spec { return s.bots }

// Progress returns the number of games played, and the most that will be.
func (s *Study) Progress() (played, total int) {
	return s.counted, max(s.gamesIn(s.extent.Games)+s.playOn.mostGames(s.extent.Games), s.counted)
}

// Standing says in a few words how the first rule set does so far.
func (s *Study) Standing() string { return "Black " + s.variants[0].ordinary.blackScore().String() }
