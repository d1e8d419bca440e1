package tictactoe

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/game/pgn"
	"quarrel/internal/lab/match"
	"quarrel/internal/lab/report"
	"quarrel/internal/lab/study"
)

func TestItPassesTheSuite(t *testing.T) {
	gametest.Suite(t, Game{})
	if full := gametest.Standard(t, Game{}).Start().Perft(t.Context(), 6); full != 54720 {
		t.Error("perft 6 is", full)
	}
}

func TestItPlaysAMatch(t *testing.T) {
	rules := gametest.Standard(t, Game{})
	m := &match.Match{Rules: rules, Games: 60, Seed: 1, OpeningPlies: -1, Terms: match.Terms{MaxPlies: 9}}
	for _, name := range []string{"engine:nodes=100", "random"} {
		spec, err := bot.Parse(Game{}, name)
		if err != nil {
			t.Fatal(err)
		}
		m.Bots = append(m.Bots, spec)
	}
	tally, err := m.Run(t.Context(), match.Runner{Executor: match.Local(2)}, match.Output{})
	if got := tally.Report(); err != nil || got.Games != 60 || *got.Pairings[0].Elo.Low < 100 {
		t.Errorf("%+v, %v", got, err)
	}
}

func TestAStudyFindsWhatARuleChanges(t *testing.T) {
	games, folder := game.Catalog{Game{}}, t.TempDir()
	design := study.Design{
		Game:    "tictactoe",
		Rules:   "game = 'tictactoe'",
		Against: "game = 'tictactoe'\nname = 'Misère'\nline_loses = true",
		Bot:     "engine:nodes=20",
		Seed:    1,
	}
	s, err := study.New(games, design, study.Extent{Games: 150})
	if err == nil {
		page := report.Page{Assets: fstest.MapFS{"empty": {}}, Style: "empty", Script: "empty"}
		err = study.Runner{Folder: folder, Executor: match.Local(2), Report: page}.Run(t.Context(), s)
	}
	if err != nil {
		t.Fatal(err)
	}
	page, _ := os.ReadFile(filepath.Join(folder, study.ReportFile))
	if !strings.Contains(string(page), "Custom and Misère clearly differ") {
		t.Error("the report does not say that the rules differ")
	}
	if s := s.Summary(); s.BlackScore.Low < 0.5 || s.Against.BlackScore.High > 0.5 {
		t.Errorf("Black scores %v, and %v where a line loses", s.BlackScore, s.Against.BlackScore)
	}
	saved, _ := os.ReadFile(filepath.Join(folder, "games.pgn"))
	read := 0
	for g, err := range (pgn.Reader{Games: games}).Read(strings.NewReader(string(saved))) {
		read++
		if err != nil || !g.Final.Outcome().Over() {
			t.Fatal("game", read, err)
		}
	}
	if read != 150 {
		t.Error("games read back:", read)
	}
}
