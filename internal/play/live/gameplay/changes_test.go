package gameplay_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"quarrel/internal/play/live/gameplay"
)

func asObject(value any) map[string]any {
	var object map[string]any
	_ = json.Unmarshal([]byte(asJSON(value)), &object)
	return object
}

// patched applies changes to a snapshot as a client would, knowing only their JSON.
func patched(old map[string]any, changes gameplay.Changes) map[string]any {
	var encoded bytes.Buffer
	_ = changes.WriteJSON(&encoded)
	message := asObject(json.RawMessage(encoded.Bytes()))
	maps.Copy(old, message["set"].(map[string]any))
	for _, key := range message["unset"].([]any) {
		delete(old, key.(string))
	}
	oldSteps, _ := old["steps"].([]any)
	steps := append([]any{}, oldSteps[:int(message["keptSteps"].(float64))]...)
	old["steps"] = append(steps, message["steps"].([]any)...)
	return old
}

func TestChangesRebuildTheSnapshot(t *testing.T) {
	playAtRandom(t, func(r *rapid.T, before gameplay.State, after *liveGame, err error) {
		if err != nil {
			return
		}
		old := before.Snapshot(host, nil, after.now)
		now := after.seenBy(host)
		want := asObject(now)
		for name, got := range map[string]map[string]any{
			"since the last":  patched(asObject(old), now.ChangesSince(&old)),
			"since its steps": patched(asObject(old), now.ChangesSinceSteps(old.Steps)),
			"since nothing":   patched(map[string]any{}, now.ChangesSince(nil)),
		} {
			if !reflect.DeepEqual(got, want) {
				r.Fatalf("the changes %s give\n%s\nand not\n%s", name, asJSON(got), asJSON(want))
			}
		}
	})
}

func TestAMoveSendsOneStepAndNoRules(t *testing.T) {
	g := start(t, gameplay.Setup{Game: "quax"})
	g.play("a1", "b2", "c3")
	old := g.seenBy(host)
	g.play("d4")
	now := g.seenBy(host)
	for _, changes := range []gameplay.Changes{now.ChangesSince(&old), now.ChangesSinceSteps(old.Steps)} {
		if changes.KeptSteps != 3 || len(changes.Steps) != 1 || changes.Set["rules"] != nil {
			t.Errorf("got %+v", changes)
		}
	}
}

func TestAStepThatWasReplacedIsSentAgain(t *testing.T) {
	g := start(t, gameplay.Setup{Game: "quax"})
	g.play("a1", "b2")
	old := g.seenBy(host)
	g.do(host, gameplay.Undo{})
	g.play("c3")
	if changes := g.seenBy(host).ChangesSince(&old); changes.KeptSteps != 1 || changes.Steps[0].Move != "c3" {
		t.Errorf("got %+v", changes)
	}
}
