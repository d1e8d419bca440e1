package e2e

import (
	"testing"

	"quarrel/internal/server"
)

func TestTheLabTrainsTheEngineOnARuleSet(t *testing.T) {
	p := newPage(t)
	p.visit("lab")
	p.press("Duplicate Skirmish")
	p.waitForText(".toast", "Saved as")
	p.click("[aria-label^='Train the engine on']")
	p.waitForText(".run", "Running, training the engine")
	p.press("Pause")
	p.waitForText(".run", "Paused, training the engine")
	p.waitForCount(".run button", 1)

	var started server.StudyState
	command := server.StudyCommand{Game: "war", Rules: "game = 'war'\nbase = 'skirmish'", Nodes: 5, TrainSeconds: 1}
	command.Games, command.Plain = 2, true
	p.call("POST", "studies", command, &started)
	p.visit("studies/" + started.ID)
	p.waitForStudy()
	p.waitForText(".prompt", "learned")
	if weights := p.download("engine.weights", "engine.weights"); len(weights) < 1000 {
		t.Errorf("got %s", weights)
	}
}
