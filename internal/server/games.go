package server

import (
	"net/http"
	"slices"

	"quarrel/internal/game"
	"quarrel/internal/table"
)

// GameInfo is what can be chosen for a new game.
type GameInfo struct {
	ID       string        `json:"id"`
	Title    string        `json:"title"`
	RuleSets []RuleSetInfo `json:"ruleSets"`
	Settings []game.Option `json:"settings,omitempty"`
	Bots     []BotInfo     `json:"bots"`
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

func (s server) listGames(*http.Request) (any, error) {
	var infos []GameInfo
	for _, g := range s.hall.Games() {
		info := GameInfo{ID: g.ID(), Title: g.Title(), Settings: g.Settings()}
		for _, set := range g.BuiltIns() {
			rules, err := g.ParseRules(set.Source)
			if err != nil {
				return nil, err
			}
			info.RuleSets = append(info.RuleSets, RuleSetInfo{ID: set.ID, Name: rules.Name(), Summary: set.Summary})
		}
		for _, kind := range s.hall.Opponents(g) {
			options := slices.DeleteFunc(slices.Clone(kind.Options), func(o game.Option) bool { return o.Unlisted })
			info.Bots = append(info.Bots, BotInfo{Name: kind.Name, Title: kind.Title, Summary: kind.Summary, Options: options})
		}
		infos = append(infos, info)
	}
	return infos, nil
}

// PreviewRequest names a board without starting a game on it.
type PreviewRequest struct {
	Game     string             `json:"game"`
	Rules    string             `json:"rules,omitempty"`
	Settings map[string]float64 `json:"settings,omitempty"`
	Position string             `json:"position,omitempty"`
	Moves    []string           `json:"moves,omitempty"`
}

// Preview is a board to draw.
type Preview struct {
	Rules table.RulesInfo `json:"rules"`
	Frame table.Frame     `json:"frame"`
}

func (s server) preview(_ *http.Request, request PreviewRequest) (any, error) {
	setup := table.Setup{Game: request.Game, Rules: request.Rules, Settings: request.Settings, Position: request.Position}
	state, err := setup.Start(s.hall.Games())
	if err != nil {
		return nil, err
	}
	if state, err = game.PlayAll(state, request.Moves); err != nil {
		return nil, err
	}
	return Preview{Rules: table.DescribeRules(state.Rules()), Frame: table.NewFrame(state, len(request.Moves))}, nil
}
