//go:build unix

package cluster_test

import (
	"path/filepath"
	"strings"
	"testing"
)

func aSearchFindsTheSameAsAlone(t *testing.T) {
	const command = "suggest war --rules skirmish --goal shorter --games 700 --bot engine:nodes=20 --seed 1 "
	shared, alone := t.TempDir(), t.TempDir()
	where := "--jobs 0 --listen " + freeAddress(t)
	coordinator := quarrel(t, command+where, "--out", shared)
	quarrel(t, coordinator.workerCommand()+" --jobs 2")
	checkpoint := filepath.Join(shared, "search.jsonl")
	eventually(t, coordinator.log.String, func() bool { return strings.Count(readFile(checkpoint), "\n") > 50 })
	coordinator.kill()
	quarrel(t, command+where, "--out", shared).wantExit(0)
	quarrel(t, command, "--out", alone).wantExit(0)
	got, want := readFile(filepath.Join(shared, "summary.json")), readFile(filepath.Join(alone, "summary.json"))
	if got != want || !strings.Contains(got, `"finished": true`) {
		t.Errorf("got %s\nwant %s", got, want)
	}
}
