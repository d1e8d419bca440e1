//go:build unix

package cluster_test

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// savedRun is a command that saves all that it can in a folder.
type savedRun struct {
	t               *testing.T
	command, folder string
}

func (r savedRun) start(where string) *process {
	file := func(name string) string { return filepath.Join(r.folder, name) }
	return quarrel(r.t, r.command+" --seed 7 --json --comments "+where,
		"--checkpoint", file("checkpoint"), "--pgnout", file("pgn"), "--dataout", file("data"))
}

var moveTimes = regexp.MustCompile(`\d+\.\d{3}s`)

// outputs returns the report, the games and the data of a finished run, without their times.
func (r savedRun) outputs(p *process) map[string]string {
	report := p.wantExit(0).out.String()
	// The times also decide where lines wrap.
	games := strings.Join(strings.Fields(readFile(filepath.Join(r.folder, "pgn"))), " ")
	return map[string]string{
		"report": times.ReplaceAllString(report, ""),
		"games":  moveTimes.ReplaceAllString(games, ""),
		"data":   readFile(filepath.Join(r.folder, "data")),
	}
}

// wantTheSameAfterAKill has a worker play a command, whose coordinator is killed once, and compares it with local runs.
func wantTheSameAfterAKill(t *testing.T, command string) (report string) {
	shared := savedRun{t, command, t.TempDir()}
	where := "--jobs 0 --listen " + freeAddress(t)
	first := shared.start(where)
	quarrel(t, first.workerCommand()+" --jobs 2")
	eventually(t, first.log.String, func() bool { return readFile(filepath.Join(shared.folder, "data")) != "" })
	first.kill()
	resumed := shared.start(where)
	resumed.log.waitFor(t, "Resuming")
	got := shared.outputs(resumed)
	for _, jobs := range []string{"--jobs 1", "--jobs 3"} {
		local := savedRun{t, command, t.TempDir()}
		for name, want := range local.outputs(local.start(jobs)) {
			if want == "" || got[name] != want {
				t.Errorf("%s: the cluster wrote %d bytes, and %s another %d", name, len(got[name]), jobs, len(want))
			}
		}
	}
	return got["report"]
}

func aGauntletWritesItsData(t *testing.T) {
	rules := writeFile(t, "small.toml", "game = 'quax'\nsize = 4")
	openings := writeFile(t, "openings.txt", "a1 b2\n4/1b2/4/4 3/3/3 w open\n4/1b2/2w1/4 1b1/3/3 w swapped moves a1")
	report := wantTheSameAfterAKill(t, "match quax engine:nodes=30 engine:nodes=3 random --games 200 --gauntlet "+
		"--resign score=500 --multipv 3 --rules "+rules+" --openings "+openings)
	if !regexp.MustCompile(`(?s)"ranking".*"resigned": [1-9]`).MatchString(report) {
		t.Error(report)
	}
}

func aRatingIsTheSameAsALocalOne(t *testing.T) {
	if report := wantTheSameAfterAKill(t, "rate quax level:2 --games 40"); !strings.Contains(report, `"games": 40,`) {
		t.Error(report)
	}
}
