//go:build unix

package cluster_test

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"quarrel/internal/game/gametest"
)

// run is a match of short games that goes on until it is stopped, so that every fault strikes in the middle of it.
type run struct {
	t             *testing.T
	folder, rules string
	flags         string
}

func newRun(t *testing.T, flags string) run {
	return run{t, t.TempDir(), writeFile(t, "small.toml", "game = 'quax'\nsize = 4"), flags}
}

func (r run) file(name string) string { return filepath.Join(r.folder, name) }

func (r run) start(where string) *process {
	const command = "match quax engine:nodes=30 engine:nodes=3 --seed 7 --games 1000000 --json "
	return quarrel(r.t, command+r.flags+" "+where,
		"--rules", r.rules, "--checkpoint", r.file("checkpoint"), "--pgnout", r.file("pgn"))
}

// advance waits until more games are saved than can have been on their way.
func (r run) advance(p *process) {
	r.t.Helper()
	saved := func() int { return strings.Count(readFile(r.file("checkpoint")), "\n") }
	before := saved()
	describe := func() string { return "more games, after\n" + p.log.String() }
	eventually(r.t, describe, func() bool { return saved() > before+50 })
}

var times = regexp.MustCompile(`"mean_move_ms": .*`)

// finish lets the run go on a little, and then stops it and compares it.
func (r run) finish(p *process) {
	r.t.Helper()
	r.advance(p)
	must(r.t, p.Process.Signal(os.Interrupt))
	r.wantAsLocal(p.wantExit(1), "--games "+p.out.waitFor(r.t, `"games": (\d+)`))
}

func (r run) wantAsLocal(p *process, flags string) {
	r.t.Helper()
	local := newRun(r.t, r.flags)
	got, want := p.out.String(), local.start("--jobs 1 "+flags).wantExit(0).out.String()
	if times.ReplaceAllString(got, "") != times.ReplaceAllString(want, "") {
		r.t.Errorf("got %s\nwant %s", got, want)
	}
	if games := readFile(r.file("pgn")); games == "" || games != readFile(local.file("pgn")) {
		r.t.Error("the games differ from a local run's")
	}
}

func freeAddress(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	return listener.Addr().String()
}

func natsServer(t *testing.T, address, settings string) *process {
	t.Helper()
	p := launch(t, "nats-server", "--config", writeFile(t, "nats.conf", "listen: "+address+"\n"+settings))
	p.log.waitFor(t, "Server is ready")
	return p
}

func storeIn(folder string) string { return fmt.Sprintf("jetstream { store_dir: %q }\n", folder) }

func TestRealProcesses(t *testing.T) {
	gametest.Slow(t)
	if testing.Short() {
		t.Skip("under the race detector, the bench signature alone takes minutes")
	}
	// The first process takes the bench signature, and the others find it.
	data := t.TempDir()
	first := quarrel(t, "match quax random random --games 2 --listen 127.0.0.1:0 --secure",
		"--data", data, "--checkpoint", filepath.Join(data, "checkpoint"))
	first.wantExit(0).log.waitFor(t, `\(this process\) +2 games`)
	if secrets, err := os.ReadDir(filepath.Join(data, "secrets")); err != nil || len(secrets) > 0 {
		t.Error("a finished run keeps its secret:", secrets, err)
	}
	together(t, map[string]func(*testing.T){
		"workers are killed and frozen":          workersAreKilledAndFrozen,
		"a frozen worker forfeits nothing":       aFrozenWorkerForfeitsNothing,
		"the coordinator is killed":              theCoordinatorIsKilled,
		"the server restarts":                    theServerRestarts,
		"a cluster loses its leader":             aClusterLosesItsLeader,
		"one worker serves a test and a study":   oneWorkerServesATestAndAStudy,
		"credentials and TLS reach a server":     credentialsAndTLSReachAServer,
		"a worker with other engines is refused": aWorkerWithOtherEnginesIsRefused,
		"a gauntlet writes its data":             aGauntletWritesItsData,
		"a rating is the same as a local one":    aRatingIsTheSameAsALocalOne,
		"a training learns the same as alone":    aTrainingLearnsTheSameAsAlone,
		"a search finds the same as alone":       aSearchFindsTheSameAsAlone,
	})
}

func workersAreKilledAndFrozen(t *testing.T) {
	r := newRun(t, "")
	coordinator := r.start("--listen 127.0.0.1:0 --jobs 0 --ack-wait 1s")
	command := coordinator.workerCommand()
	coordinator.log.waitFor(t, "Waiting for workers")
	killed := quarrel(t, command+" --name killed")
	r.advance(coordinator)
	killed.kill()
	frozen := quarrel(t, command+" --name frozen")
	r.advance(coordinator)
	must(t, frozen.Process.Signal(syscall.SIGSTOP))
	leaving := quarrel(t, command+" --name leaving --jobs 1")
	leaving.log.waitFor(t, "Playing for")
	must(t, leaving.Process.Signal(os.Interrupt))
	leaving.wantExit(0)
	coordinator.log.waitFor(t, "(?s)frozen has left.*Waiting for workers")
	last := quarrel(t, command+" --name last --idle 1s --jobs 1")
	r.advance(coordinator)
	// It wakes with games that others have played since.
	must(t, frozen.Process.Signal(syscall.SIGCONT))
	r.finish(coordinator)
	coordinator.log.waitFor(t, `(?s)frozen +\d+ games +[\d.]+ a second.*killed +\d+ games .*left.*last +\d+ games`)
	last.wantExit(0)
}

func aFrozenWorkerForfeitsNothing(t *testing.T) {
	// These bots spend nearly all of a game thinking, and lose on time only if they are frozen.
	r := run{t: t, folder: t.TempDir()}
	coordinator := quarrel(t, "match quax engine:nodes=100 engine:nodes=100 --games 1000000 --tc 3+0.1 "+
		"--max-plies 12 --json --listen 127.0.0.1:0 --jobs 0 --ack-wait 1s",
		"--checkpoint", r.file("checkpoint"))
	worker := quarrel(t, coordinator.workerCommand()+" --jobs 1")
	r.advance(coordinator)
	must(t, worker.Process.Signal(syscall.SIGSTOP))
	time.Sleep(5 * time.Second)
	must(t, worker.Process.Signal(syscall.SIGCONT))
	r.advance(coordinator)
	must(t, coordinator.Process.Signal(os.Interrupt))
	if report := coordinator.wantExit(1).out.String(); strings.Count(report, `"forfeits": 0`) != 2 {
		t.Error(report)
	}
}

func theCoordinatorIsKilled(t *testing.T) {
	r, where := newRun(t, ""), "--secure --jobs 0 --listen "+freeAddress(t)
	first := r.start(where)
	command := first.workerCommand()
	words := strings.Fields(command)
	for line, refusal := range map[string]string{
		strings.Replace(command, words[4], "wrong", 1): "refused the token",
		strings.Replace(command, words[6], "0123", 1):  "does not match --pin",
		strings.Join(words[:5], " "):                   "give the --pin",
	} {
		quarrel(t, line).wantExit(1).log.waitFor(t, refusal)
	}
	worker := quarrel(t, command+" --jobs 1")
	r.advance(first)
	first.kill()
	r.finish(r.start(where))

	// The next run has a secret of its own.
	if next := newRun(t, "").start(where); next.workerCommand() == command {
		t.Error("the token is used again")
	}
	worker.wantExit(1).log.waitFor(t, "belongs to another run")
}

func theServerRestarts(t *testing.T) {
	address, folder := freeAddress(t), t.TempDir()
	worker := quarrel(t, "worker --jobs 1 --cluster "+address)
	worker.log.waitFor(t, "Waiting, since no NATS server answers")
	server, r := natsServer(t, address, storeIn(folder)), newRun(t, "")
	where := "--jobs 0 --ack-wait 1s --cluster " + address
	first := r.start(where)
	r.advance(first)
	first.kill()
	coordinator := r.start(where)
	// The second time, it has lost all that it had.
	for _, folder := range []string{folder, t.TempDir()} {
		r.advance(coordinator)
		server.kill()
		server = natsServer(t, address, storeIn(folder))
	}
	r.finish(coordinator)
}

func streamOf(t *testing.T, url string) *jetstream.StreamInfo {
	t.Helper()
	stream, err := connect(t, url).js.Stream(t.Context(), "QUARREL")
	must(t, err)
	return stream.CachedInfo()
}

func aClusterLosesItsLeader(t *testing.T) {
	routes := []string{freeAddress(t), freeAddress(t), freeAddress(t)}
	nodes := map[string]*process{}
	var addresses []string
	for i, route := range routes {
		name, address := fmt.Sprint("node", i), freeAddress(t)
		settings := fmt.Sprintf("server_name: %s\ncluster { name: test, listen: %s, routes: [\"nats://%s\"] }",
			name, route, strings.Join(routes, `", "nats://`))
		nodes[name] = natsServer(t, address, storeIn(t.TempDir())+settings)
		addresses = append(addresses, address)
	}
	for _, node := range nodes {
		node.log.waitFor(t, "metadata leader")
	}
	url, r := strings.Join(addresses, ","), newRun(t, "")
	coordinator := r.start("--jobs 0 --ack-wait 2s --cluster " + url)
	coordinator.log.waitFor(t, "Waiting for workers")
	stream := streamOf(t, url)
	if stream.Config.Replicas != 3 {
		t.Fatal("replicas:", stream.Config.Replicas)
	}
	quarrel(t, "worker --jobs 1 --cluster "+url)
	r.advance(coordinator)
	nodes[stream.Cluster.Leader].kill()
	r.advance(coordinator)
	r.finish(coordinator)
}

func oneWorkerServesATestAndAStudy(t *testing.T) {
	address := freeAddress(t)
	natsServer(t, address, storeIn(t.TempDir()))
	where := " --jobs 0 --cluster " + address
	endless := quarrel(t, "match war classic:depth=1 random --max-plies 10 --games 1000000"+where)
	endless.log.waitFor(t, "Waiting for workers")
	if queued := streamOf(t, address).State.Msgs; queued == 0 || queued > 32 {
		t.Errorf("a run of a million games has queued %d", queued)
	}
	r, folders := newRun(t, "--sprt elo0=0,elo1=100"), [2]string{t.TempDir(), t.TempDir()}
	study := "balance war --rules skirmish --bot engine:nodes=5 --games 10 --seed 3"
	test, shared := r.start(where), quarrel(t, study+where, "--out", folders[0])
	worker := quarrel(t, "worker --cluster "+address)
	worker.log.waitFor(t, "Playing for the War match")
	test.wantExit(0).out.waitFor(t, `"decision": "H\d"`)
	must(t, endless.Process.Signal(os.Interrupt))
	endless.wantExit(1).out.waitFor(t, `[1-9]\d* games of war`)
	r.wantAsLocal(test, "")
	shared.wantExit(0)
	quarrel(t, study, "--out", folders[1]).wantExit(0)
	for _, name := range []string{"summary.json", "games.pgn", "games.csv", "extra-games.pgn"} {
		got := readFile(filepath.Join(folders[0], name))
		if got == "" || got != readFile(filepath.Join(folders[1], name)) {
			t.Error(name, "differs from a local study's")
		}
	}
	worker.log.waitFor(t, `study \w+ is over`)
	if left := streamOf(t, address).State.Consumers; left != 0 {
		t.Error("consumers left:", left)
	}
}

func aWorkerWithOtherEnginesIsRefused(t *testing.T) {
	s := newServer(t)
	s.coordinate(t, "0ther")
	worker := quarrel(t, "worker --name stranger --cluster "+s.Access.URL)
	worker.wantExit(1).log.waitFor(t,
		`Turned away by the test: its engines differ \(signature 0ther there, [0-9a-f]{8}-[0-9.]+ here\)`)
	s.log.waitFor(t, "The worker stranger is turned away")
}
