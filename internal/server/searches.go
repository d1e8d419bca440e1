package server

import (
	"errors"
	"net/http"
	"strings"

	"quarrel/internal/game"
	"quarrel/internal/lab/report"
	"quarrel/internal/lab/study"
	"quarrel/internal/lab/suggest"
)

// SearchCommand starts a search for better rules. It is then listed, shown, paused and deleted as a study is.
type SearchCommand struct {
	Game  string  `json:"game"`
	Rules string  `json:"ruleText"`
	Seed  *uint64 `json:"seed,omitempty"`
	study.Wishes
}

// Suggestion is one answer of a search.
type Suggestion struct {
	Name   string        `json:"name"`
	Text   string        `json:"text"`
	Boards []study.Board `json:"boards"`
}

func (h Host) listChoices(_ *http.Request, c RuleTextCommand) (any, error) {
	rules, err := h.Library.Games.ParseRules(c.Text)
	if err != nil {
		return nil, err
	}
	return suggest.ChoicesFor(rules), nil
}

func (h Host) startSearch(r *http.Request, c SearchCommand) (any, error) {
	g, err := h.Library.Games.Find(c.Game)
	if err != nil {
		return nil, err
	}
	rules, err := g.ParseRules(c.Rules)
	if err != nil {
		return nil, err
	}
	if err := h.checkEngine(r.Context(), rules.Start()); err != nil {
		return nil, err
	}
	// The bot is named, so that a later release with another default can still go on with the search.
	design := study.Design{Game: g.ID(), Rules: rules.Text(), Bot: study.DefaultBot(rules), Seed: seedOrRandom(c.Seed)}
	return h.Studies.StartSearch(design, c.Wishes)
}

func (h Host) showSearch(entry study.Entry) (StudyState, error) {
	state := StudyState{Entry: entry}
	var summary suggest.Summary
	err := h.Studies.ReadSummary(entry.ID, &summary)
	if errors.Is(err, study.ErrNotFound) {
		return state, nil
	}
	if err != nil {
		return state, err
	}
	var findings strings.Builder
	err = report.WriteAnswers(&findings, summary)
	state.Findings = findings.String()
	state.Answers = game.Map(summary.Answers, func(a suggest.Answer) Suggestion {
		return Suggestion{Name: a.Name, Text: a.RuleText, Boards: a.Boards}
	})
	return state, err
}
