package server

import (
	"net/http"
	"slices"

	"quarrel/internal/game"
	"quarrel/internal/play/live/gameplay"
)

// GameInfo is what can be chosen for a new game.
type GameInfo struct {
	ID       string        `json:"id"`
	Title    string        `json:"title"`
	RuleSets []RuleSetInfo `json:"ruleSets"`
	Settings []game.Option `json:"settings,omitempty"`
	Bots     []BotInfo     `json:"bots"`
	Themes   []game.Theme  `json:"themes"` // of the coach's reasons
}

// RuleSetInfo is a built-in rule set.
type RuleSetInfo struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Summary string `json:"summary"`
}

// BotInfo is a bot that can be played.
type BotInfo struct {
	Name    string        `json:"name"`
	Title   string        `json:"title"`
	Summary string        `json:"summary"`
	Options []game.Option `json:"options,omitempty"`
}

func (h Host) listGames(*http.Request) (any, error) {
	var infos []GameInfo
	for _, g := range h.Library.Games {
		info := GameInfo{ID: g.ID(), Title: g.Title(), Settings: g.Settings(), Themes: g.Coach().Themes()}
		for _, set := range g.BuiltIns() {
			rules, err := game.BuiltInRules(g, set.ID)
			if err != nil {
				return nil, err
			}
			info.RuleSets = append(info.RuleSets, RuleSetInfo{ID: set.ID, Name: rules.Name(), Summary: set.Summary})
		}
		for _, kind := range h.Tables.Opponents(g) {
			info.Bots = append(info.Bots, describeBot(kind))
		}
		infos = append(infos, info)
	}
	return infos, nil
}

func describeBot(kind game.BotKind) BotInfo {
	options := slices.DeleteFunc(slices.Clone(kind.Options), func(o game.Option) bool { return o.Unlisted })
	return BotInfo{Name: kind.Name, Title: kind.Title, Summary: kind.Summary, Options: options}
}

// Preview is a board to draw, without a game on it.
type Preview struct {
	Rules   gameplay.RulesInfo `json:"rules"`
	Frame   gameplay.Frame     `json:"frame"`
	Last    game.Step          `json:"last,omitzero"`
	Outcome game.Outcome       `json:"outcome"`
}

func previewOf(s game.State, ply int) Preview {
	return Preview{
		Rules:   gameplay.DescribeRules(s.Rules()),
		Frame:   gameplay.NewFrame(s, ply),
		Last:    s.Last(),
		Outcome: s.Outcome(),
	}
}

func preview(games game.Catalog, ref game.Ref) (Preview, error) {
	state, err := ref.State(games)
	if err != nil {
		return Preview{}, err
	}
	return previewOf(state, len(ref.Moves)), nil
}

func (h Host) preview(_ *http.Request, ref game.Ref) (any, error) {
	return preview(h.Library.Games, ref)
}

// lessonsOf is an empty list for rules that the page explains by itself.
func lessonsOf(rules game.Rules) any {
	if teacher, ok := rules.(game.Teacher); ok {
		return teacher.Lessons()
	}
	return []any{}
}

func (h Host) lessons(_ *http.Request, ref game.Ref) (any, error) {
	state, err := ref.State(h.Library.Games)
	if err != nil {
		return nil, err
	}
	return lessonsOf(state.Rules()), nil
}
