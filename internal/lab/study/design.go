// Package study studies rule sets by having a bot play them.
package study

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/game/rulefile"
)

// Limits of a study.
const (
	DefaultGames   = 1000
	MaxGames       = 10_000_000
	MaxSweepValues = 20
	// maxPlies is where a game is called a draw.
	maxPlies = 2000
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
		return fmt.Errorf("the number of games must be from 1 to %d", MaxGames)
	}
	if e.Precision != 0 && !(e.Precision >= 0.001 && e.Precision <= 0.5) {
		return fmt.Errorf("the precision is a share from 0.001 to 0.5, such as 0.02 for two points, not %g", e.Precision)
	}
	return nil
}

// variant is one of a study's rule sets, with its games.
type variant struct {
	label   string
	rules   game.Rules
	scholar metrics.Metrics
	study   *Study
	// ordinary is the bot against itself, and stronger the same with more nodes. In skill, only one side has more.
	ordinary, stronger *series
	skill, trials      []*series
}

func (v *variant) allSeries() []*series {
	all := slices.Concat([]*series{v.ordinary}, v.skill, v.trials)
	if v.stronger != nil {
		all = append(all, v.stronger)
	}
	return all
}

// Study is a design with the games that have been counted.
type Study struct {
	design Design
	extent Extent
	// bots holds the bot and then, if it can be given more, its versions by strengthFactors.
	bots     []bot.Spec
	variants []*variant
	counted  int
	last     task // of the games counted
	finished bool
	replays  map[game.Result]Replay
}

var strengthFactors = []float64{2, 4}

// Games of each kind for one ordinary game.
const skillShare, strongerShare = 0.1, 0.1

// New checks a design.
func New(games game.Catalog, design Design, extent Extent) (*Study, error) {
	g, err := games.Find(design.Game)
	if err = cmp.Or(err, extent.Check()); err != nil {
		return nil, err
	}
	s := &Study{extent: extent, replays: map[game.Result]Replay{}}
	if err := s.readRules(g, &design); err != nil {
		return nil, err
	}
	spec, err := bot.Parse(g, cmp.Or(design.Bot, fmt.Sprint("engine:nodes=", s.variants[0].scholar.Nodes())))
	if err != nil {
		return nil, err
	}
	s.bots, design.Game, design.Bot = []bot.Spec{spec}, g.ID(), spec.String()
	for _, factor := range strengthFactors {
		if stronger, can := spec.Times(factor); can {
			s.bots = append(s.bots, stronger)
		}
	}
	s.design = design
	s.planSeries()
	return s, nil
}

// readRules makes the variants, and gives the design's rule files their standard form.
func (s *Study) readRules(g game.Game, design *Design) error {
	add := func(text *string, label string) error {
		rules, err := g.ParseRules(*text)
		if err == nil {
			*text = rules.Text()
			s.variants = append(s.variants, &variant{study: s, label: cmp.Or(label, rules.Name()), rules: rules, scholar: metrics.For(rules)})
		}
		return err
	}
	switch err := add(&design.Rules, ""); {
	case err != nil:
		return err
	case design.Against != "" && design.Sweep != "":
		return errors.New("a study either compares two rule sets or sweeps a setting")
	case design.Against != "":
		if err = add(&design.Against, ""); err == nil && s.variants[1].label == s.variants[0].label {
			s.variants[0].label += " (changed)"
		}
		return err
	case design.Sweep == "":
		return nil
	}
	key, values, _ := strings.Cut(design.Sweep, "=")
	variations, err := rulefile.Vary(design.Rules, key, values)
	if err == nil && (len(variations) < 2 || len(variations) > MaxSweepValues) {
		err = fmt.Errorf("it needs a setting and from 2 to %d values, as in size=5,7,9", MaxSweepValues)
	}
	s.variants = nil
	for i := 0; i < len(variations) && err == nil; i++ {
		// The line of a fault would be that of a file which the user never sees.
		if fault, ok := errors.AsType[*rulefile.Error](add(&variations[i].Text, variations[i].Value)); ok {
			err = &rulefile.Error{Key: fault.Key, Cause: fault.Cause}
		}
	}
	if err != nil {
		return fmt.Errorf("the sweep: %w", err)
	}
	return nil
}

func (s *Study) planSeries() {
	for i, v := range s.variants {
		add := func(trial metrics.Trial, seated ...int) *series {
			return &series{Trial: trial, variant: v, place: i, bots: [2]int(seated), seen: map[uint64]bool{}, lengths: map[int]int{}}
		}
		v.ordinary = add(metrics.Trial{Name: "ordinary", Share: 1, Varied: true}, 0, 0)
		if s.design.Plain || s.design.Sweep != "" {
			continue
		}
		if strongest := len(s.bots) - 1; strongest > 0 {
			v.stronger = add(metrics.Trial{Name: "stronger bot", Share: strongerShare, Varied: true}, strongest, strongest)
		}
		for bot := 1; i == 0 && bot < len(s.bots); bot++ {
			v.skill = append(v.skill, add(metrics.Trial{Name: fmt.Sprintf("%g times the effort", strengthFactors[bot-1]), Share: skillShare, Varied: true}, bot, 0))
		}
		for _, trial := range v.scholar.Trials() {
			if len(trial.Starts) == 0 {
				trial.Share = 0
			}
			v.trials = append(v.trials, add(trial, 0, 0))
		}
	}
}
