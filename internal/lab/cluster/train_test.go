//go:build unix

package cluster_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The coordinator is killed in each of the two parts. Its worker gets the fitted weights in the jobs themselves.
func aTrainingLearnsTheSameAsAlone(t *testing.T) {
	const command = "train war --rules skirmish --games 300 --nodes 40 --json "
	shared, alone := filepath.Join(t.TempDir(), "weights"), filepath.Join(t.TempDir(), "weights")
	// Weights that know next to nothing are sure to be improved.
	const poor = `quarrel-weights war 1
rules a82943d2a722e465
trait.exists 1 1
checksum 15f46a0f87317345
`
	for _, path := range []string{shared, alone} {
		if err := os.WriteFile(path, []byte(poor), 0o666); err != nil {
			t.Fatal(err)
		}
	}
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
