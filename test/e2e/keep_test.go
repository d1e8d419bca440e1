package e2e

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/war"
	"quarrel/internal/play/live/gameplay"
	"quarrel/internal/server"
)

// endless is War without draws or attacks, so that a game outlasts any test.
const endless = `game = "war"
name = "Endless"
base = "standard"
setup = """
....C
.....
i...I
.....
c....
"""
terrain.heights = """
00000
00000
99999
00000
00000
"""
terrain.max_height = 9
end = { quiet_plies = 0, repetitions = 0 }
pieces.infantry.move = { lines = "straight", range = [9, 9] }
`

// playOn plays the first seat's moves until a request fails, and leaves the last answer in snapshot.
func (p *program) playOn(snapshot *gameplay.Snapshot) error {
	rules := gametest.Rules(p.t, war.Game{}, endless)
	for {
		var next gameplay.Snapshot
		var err error
		state, _ := rules.SetUp(snapshot.Frame.Position)
		if snapshot.Players[game.SeatToMove(state)].Bot != "" {
			err = p.try("GET", "tables/"+snapshot.ID, nil, &next)
		} else {
			command := server.MoveCommand{Revision: snapshot.Revision, Move: state.Moves()[0]}
			err = p.try("POST", "tables/"+snapshot.ID+"/moves", command, &next)
		}
		if err != nil {
			return err
		}
		*snapshot = next
	}
}

func TestEveryAcknowledgedMoveSurvivesAKill(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	data := t.TempDir()
	random := rand.New(rand.NewPCG(1, 1))
	p := start(t, quarrel(serveArgs(data)...))
	known := make([]gameplay.Snapshot, 3)
	for i := range known {
		p.call("POST", "tables", gameplay.Setup{
			Game: "war", RuleText: endless, Bots: [2]string{"", []string{"random", "level:1", ""}[i]},
			PaceMS: new(0), Clock: &gameplay.TimeControl{InitialMS: 600_000, IncrementMS: 10_000},
		}, &known[i])
	}
	for range 8 {
		var players sync.WaitGroup
		for i := range known {
			players.Go(func() { _ = p.playOn(&known[i]) })
		}
		time.Sleep(time.Duration(100+random.IntN(200)) * time.Millisecond)
		p.kill()
		players.Wait()
		// A kill while it starts must do no harm either.
		starting := quarrel(serveArgs(data)...)
		must(t, starting.Start())
		time.Sleep(time.Duration(random.IntN(40)) * time.Millisecond)
		kill(starting)

		p = start(t, quarrel(serveArgs(data)...))
		for i, before := range known {
			var now gameplay.Snapshot
			p.call("GET", "tables/"+before.ID, nil, &now)
			kept := now.Steps[:min(len(before.Steps), len(now.Steps))]
			if !slices.Equal(kept, before.Steps) || now.Players != before.Players {
				t.Fatalf("%v with %d plies became %v with %d",
					before.Players, len(before.Steps), now.Players, len(now.Steps))
			}
			// The clocks must have every increment, which outweigh the time that a test takes.
			earned := int64(len(now.Steps)-2) * 10_000
			if now.Clocks.LeftMS[0]+now.Clocks.LeftMS[1] < 1_200_000+earned-60_000 {
				t.Fatalf("after %d plies the clocks show %v", len(now.Steps), now.Clocks)
			}
			known[i] = now
		}
	}
	for _, last := range known {
		if len(last.Steps) < 8 || last.Outcome.Over() {
			t.Errorf("%v got to ply %d: %v", last.Players, len(last.Steps), last.Outcome)
		}
	}
}

func TestAFullDiskRefusesTheMoveAndLosesNothing(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("this needs ulimit")
	}
	data := t.TempDir()
	limited := exec.Command("sh", "-c", `ulimit -f 800 && exec "$0" "$@"`, os.Args[0])
	limited.Args = append(limited.Args, serveArgs(data)...)
	limited.Env = quarrel().Env
	p := start(t, limited)
	var last, now gameplay.Snapshot
	setup := gameplay.Setup{Game: "war", RuleText: endless, Clock: &gameplay.TimeControl{InitialMS: 600_000}}
	p.call("POST", "tables", setup, &last)
	gametest.WantError(t, p.playOn(&last), "507", "the disk is full")
	p.call("GET", "tables/"+last.ID, nil, &now)
	if now.Clocks.Running {
		t.Error("the clock runs, though nobody can move")
	}
	for range 2 {
		p.call("GET", "tables/"+last.ID, nil, &now)
		if len(last.Steps) == 0 || !slices.Equal(now.Steps, last.Steps) {
			t.Errorf("%d plies were acknowledged, and %d are there", len(last.Steps), len(now.Steps))
		}
		p.kill()
		p = start(t, quarrel(serveArgs(data)...))
	}
}
