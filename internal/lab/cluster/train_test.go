//go:build unix

package cluster_test

import (
	"path/filepath"
	"strings"
	"testing"
)

// The coordinator is killed in each of the two parts. Its worker gets the fitted weights in the jobs themselves.
func aTrainingLearnsTheSameAsAlone(t *testing.T) {
	const command = "train war --rules skirmish --games 300 --nodes 40 --json "
	shared, alone := filepath.Join(t.TempDir(), "weights"), filepath.Join(t.TempDir(), "weights")
	where := "--jobs 0 --listen " + freeAddress(t)
	coordinator := quarrel(t, command+where, "--out", shared)
	quarrel(t, coordinator.workerCommand()+" --jobs 2")
	for _, part := range []string{"self-play.jsonl", "gate.jsonl"} {
		path := filepath.Join(shared+".training", part)
		eventually(t, coordinator.log.String, func() bool { return strings.Count(readFile(path), "\n") > 2 })
		coordinator.kill()
		coordinator = quarrel(t, command+where, "--out", shared)
	}
	got := coordinator.wantExit(0).out.String()
	want := quarrel(t, command, "--out", alone).wantExit(0).out.String()
	if got != want || !strings.Contains(got, `"learned": true`) || readFile(shared) != readFile(alone) {
		t.Errorf("got %s\nwant %s", got, want)
	}
}
