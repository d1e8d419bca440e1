package cluster

import (
	"encoding/json"
	"errors"
	"reflect"
	"testing"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/quax"
	"quarrel/internal/lab/match"
)

// Samples of format 2. A change that makes them unreadable needs a new Format.
const (
	sampleJob = `{"game":"quax","ruleText":"game = 'quax'\nsize = 3","bots":["random","level:1"],
		"terms":{"limits":{"nodes":5},"timeMargin":0,"maxPlies":9},"observe":true,
		"job":{"index":4,"bots":[1,0],"opening":["b1"],"seed":1},"attempt":1}`
	sampleResult = `{"index":4,"attempt":1,"worker":"w1","name":"attic","signature":"65b49ef8","moves":"a1 b2 a2 b3",
		"outcome":{"result":"black","reason":"Black joined top and bottom"},"thinking":[7,8],"turns":[2,2],
		"observation":{"counts":"5 0 0 0 0","leads":["black"],"legalMoves":56}}`
)

func readSample[Message any](t *testing.T, text string) (message Message) {
	t.Helper()
	var want, got any
	err := errors.Join(json.Unmarshal([]byte(text), &message), json.Unmarshal([]byte(text), &want))
	written, _ := json.Marshal(message)
	if err := errors.Join(err, json.Unmarshal(written, &got)); err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("the sample is written back as %s: %v", written, err)
	}
	return message
}

func TestTheSamplesOfTheFormatAreRead(t *testing.T) {
	job := readSample[jobMessage](t, sampleJob)
	setup, err := job.setup(game.Catalog{quax.Game{}})
	if err != nil {
		t.Fatal(err)
	}
	played, err := readSample[resultMessage](t, sampleResult).verify(setup, job.Job)
	want := map[string]float64{"placed": 5}
	if err != nil || played.Plies() != 5 || !reflect.DeepEqual(played.Observation.Counts, want) {
		t.Errorf("got %+v, %v", played, err)
	}
}

func TestAJobIsOnlyData(t *testing.T) {
	for cause, change := range map[string]func(*jobMessage){
		"the rules":       func(m *jobMessage) { m.Rules = "../../games/quax/sets/standard.toml" },
		"base":            func(m *jobMessage) { m.Rules = "game = 'quax'\nbase = '../games/quax/sets/standard.toml'" },
		"unknown game":    func(m *jobMessage) { m.Game = "go" },
		"no bot 1":        func(m *jobMessage) { m.Job.Bots[1] = 1 },
		"never starts":    func(m *jobMessage) { m.Bots[0] = "exec:true" },
		"unknown bot":     func(m *jobMessage) { m.Bots[0] = " EXEC:true" },
		"not an analysis": func(m *jobMessage) { m.Terms.Limits.Infinite = true },
		"max-plies":       func(m *jobMessage) { m.Terms.MaxPlies = 1 << 30 },
	} {
		m := jobMessage{Game: "quax", Rules: "game = 'quax'", Bots: []string{"random"}, Terms: match.Terms{MaxPlies: 9}}
		change(&m)
		_, err := m.play(t.Context(), game.Catalog{quax.Game{}}, bot.NewPool(1))
		gametest.WantError(t, err, cause)
	}
}
