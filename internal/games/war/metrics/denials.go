package metrics

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/games/war/rules"
)

// This file measures what a rule or a kind of piece is worth, by denying it to one side.

const (
	// denialShare is the number of games of each denial, for each ordinary game.
	denialShare = 0.075
	// denialsSince is the edition of the schedule that added them.
	denialsSince = 2
)

type denial struct {
	metrics.Trial
	kind *rules.Kind // that is left at home, or nil for a rule
}

// deniable lists the rules that a side can do without.
var deniable = []struct {
	name   string
	usedBy func(*rules.Kind) bool
	deny   func(*rules.KindForm)
}{
	{"never digging", digs, func(k *rules.KindForm) { k.Digs = false }},
	{"never firing shells", shells, func(k *rules.KindForm) {
		k.Attack, k.Reload, k.HighGround = rules.AttackForm{}, 0, 0
		k.ReloadsBesideRoyal, k.NeedsSight = false, false
	}},
	{"never intercepting", intercepts, func(k *rules.KindForm) {
		k.Intercepts, k.GuardsPath, k.Reusable = 0, false, false
	}},
}

func (s *Metrics) denials() (all []denial) {
	add := func(trial metrics.Trial, kind *rules.Kind) {
		trial.Share, trial.Varied, trial.Since = denialShare, true, denialsSince
		// Its score is compared with 50%, which is right only if the colors take turns.
		if len(trial.Starts) < len(game.Colors) {
			trial.Starts = nil
		}
		all = append(all, denial{trial, kind})
	}
	for _, rule := range deniable {
		if s.anyFielded(rule.usedBy) {
			trial := s.withoutRule(rule.usedBy, rule.deny)
			trial.Name = rule.name
			add(trial, nil)
		}
	}
	for _, k := range s.valued {
		add(metrics.Trial{Name: "no " + k.Title(), Starts: s.startsWithoutAny(k)}, k)
	}
	return all
}

// startsWithoutAny lists a start for each color that has pieces of a kind, without any of them.
func (s *Metrics) startsWithoutAny(k *rules.Kind) (starts []metrics.Start) {
	for _, c := range game.Colors {
		short := s.start
		for t := range s.start.Army(c).All() {
			if s.start.KindAt(t) == k {
				short = short.Without(t)
			}
		}
		if short != s.start && !short.Outcome(1).Over() {
			starts = append(starts, metrics.Start{Position: short.String(), Subject: c})
		}
	}
	return starts
}

// withoutRule gives the rules a twin of each kind that uses a rule, which does not. Each color in turn starts with
// the twins, so both players know of the denial, whatever bots they are. It has no starts if the letters run out.
func (s *Metrics) withoutRule(usedBy func(*rules.Kind) bool, deny func(*rules.KindForm)) (trial metrics.Trial) {
	form, twins := s.set.Form(), map[rune]rune{}
	for _, k := range s.fielded {
		if !usedBy(k) {
			continue
		}
		twin := k.KindForm
		twin.Letter, twin.OwnTitle = freeLetter(form), ""
		twin.Name = fmt.Sprintf("denied_%c", unicode.ToLower(rune(twin.Letter)))
		deny(&twin)
		form.Pieces = append(form.Pieces, twin)
		twins[rune(k.Letter)] = rune(twin.Letter)
	}
	set, err := form.Check()
	if err != nil {
		return trial
	}
	trial.Rules = set.Text()
	for _, c := range game.Colors {
		denied := form.Clone()
		for t := range s.start.Army(c).All() {
			if twin, has := twins[rune(s.start.KindAt(t).Letter)]; has {
				denied.Setup[t.Rank()][t.File()] = letterOf(twin, c)
			}
		}
		if start, err := denied.Check(); err == nil && start.Text() != trial.Rules {
			trial.Starts = append(trial.Starts, metrics.Start{Position: start.Start().String(), Subject: c})
		}
	}
	return trial
}

// freeLetter returns a letter that is taken if there is no other.
func freeLetter(form *rules.Form) byte {
	letter := byte('Z')
	for letter > 'A' && slices.ContainsFunc(form.Pieces, func(k rules.KindForm) bool { return k.Letter == letter }) {
		letter--
	}
	return letter
}

// letterOf writes a capital as a setup has it for a color.
func letterOf(capital rune, c game.Color) rune {
	if c == game.Black {
		return unicode.ToLower(capital)
	}
	return capital
}

// denialFindings is given a sample for each denial, and the pieces' values by the regression.
func (s *Metrics) denialFindings(samples []*metrics.Sample, values []metrics.Figure) ([]string, metrics.Chart) {
	chart := metrics.Chart{
		Title: "What a side loses by doing without",
		Note: "The score of a side that is denied a rule, or leaves all its pieces of one kind at home. " +
			"This rests on results alone, and so is a check on the pieces' values. " +
			"A figure is bold where it clearly differs from 50%. " + metrics.ManyComparisons,
		Form: metrics.Intervals,
	}
	var kinds []*rules.Kind
	played := 0
	for i, d := range s.denials() {
		if samples[i].Distinct() >= metrics.FewGames {
			score := metrics.Share(metrics.Capitalized(d.Name), samples[i].Score(metrics.Points))
			chart.Figures = append(chart.Figures, metrics.AgainstEven(score))
			kinds = append(kinds, d.kind)
			played = samples[i].Games()
		}
	}
	metrics.MarkClear(chart.Figures)
	var findings, unclear []string
	for i, score := range chart.Figures {
		switch k := kinds[i]; {
		case !score.Clear:
			unclear = append(unclear, "“"+score.Label+"”")
		case score.Value > 0.5:
			findings = append(findings, fmt.Sprintf("“%s” clearly helps a side, which scores %s.", score.Label, score))
		case k == nil:
			findings = append(findings, fmt.Sprintf("%s costs a side clearly: it scores %s.", score.Label, score))
		case seemsWorthless(k, values):
			const doubt = "The %s is worth more than its measured value suggests: a side without any scores %s."
			findings = append(findings, fmt.Sprintf(doubt, k.Title(), score))
		}
	}
	if unclear != nil {
		const finding = "With %d games each, it is not clear whether these cost a side anything: %s."
		findings = append(findings, fmt.Sprintf(finding, played, strings.Join(unclear, ", ")))
	}
	return findings, chart
}

func seemsWorthless(k *rules.Kind, values []metrics.Figure) bool {
	return slices.ContainsFunc(values, func(f metrics.Figure) bool { return f.Label == k.Title() && f.Low <= 0 })
}
