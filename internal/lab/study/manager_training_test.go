package study_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"quarrel/internal/game/gametest"
	wartrain "quarrel/internal/games/war/train"
	"quarrel/internal/lab/match"
	"quarrel/internal/lab/study"
)

func TestAStudyIsPausedInItsTrainingAndPlaysWithTheWeights(t *testing.T) {
	folder := t.TempDir()
	newManager := func(executor match.Executor) *study.Manager {
		m := &study.Manager{Games: games, Folder: folder, Executor: executor, Report: page}
		m.NewLearner = wartrain.NewLearner
		t.Cleanup(m.Close)
		return m
	}
	design := study.Design{Game: "war", Rules: "game = 'war'\nbase = 'skirmish'", Bot: "engine:nodes=9", Plain: true}
	m := newManager(gated{Pooled: match.Local(1)})
	entry, err := m.StartAfterTraining(design, study.Extent{Games: 2}, 1)
	must(t, err)
	_, err = m.Pause(entry.ID)
	must(t, err)
	// A visit must not begin the study's checkpoint with the untrained bot.
	if visited, err := m.Visit(entry.ID); err != nil || visited.Rebuilding || visited.Failure != "" {
		t.Errorf("got %+v, %v", visited, err)
	}
	_, err = m.File(t.Context(), entry.ID, study.WeightsFile)
	gametest.WantError(t, err, "no such")

	m = newManager(match.Local(1))
	_, err = m.Resume(entry.ID)
	must(t, err)
	waitUntilStopped(t, m, entry.ID)
	_, err = m.Extend(entry.ID, study.Extent{Games: 4})
	must(t, err)
	entry = waitUntilStopped(t, m, entry.ID)
	summary, err := m.Summary(entry.ID)
	must(t, err)
	hasWeights := strings.HasPrefix(summary.Bot, "engine:nodes=9,weights=#")
	if !entry.Finished || entry.Played != 4 || !hasWeights || !strings.Contains(entry.Training.Result, "learned") {
		t.Errorf("got %+v by %s", entry, summary.Bot)
	}
}

func TestOnlyAStudyOfOneWarRuleSetIsTrained(t *testing.T) {
	m := &study.Manager{Games: games, Folder: t.TempDir(), NewLearner: wartrain.NewLearner}
	const rules = "game = 'war'\nbase = 'skirmish'"
	for cause, design := range map[string]study.Design{
		"cannot be trained": quaxDesign(""),
		"compare or sweep":  {Game: "war", Rules: rules, Against: rules},
	} {
		_, err := m.StartAfterTraining(design, study.Extent{Games: 2}, 1)
		gametest.WantError(t, err, cause)
	}
}

func TestAnEntryCannotNameAFile(t *testing.T) {
	m := &study.Manager{Games: games, Folder: t.TempDir()}
	must(t, os.Mkdir(filepath.Join(m.Folder, "a"), 0o777))
	entry := `{"design": {"game": "war", "ruleText": "game = 'war'", "bot": "engine:weights=mine"}}`
	must(t, os.WriteFile(filepath.Join(m.Folder, "a", "study.json"), []byte(entry), 0o666))
	_, err := m.Resume("a")
	gametest.WantError(t, err, "a file cannot be named here")
}
