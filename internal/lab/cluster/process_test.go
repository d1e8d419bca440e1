package cluster_test

import (
	"bytes"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"quarrel/internal/cli"
)

const (
	standIn  = "QUARREL_TEST_STANDS_IN_FOR"
	patience = time.Minute
)

// TestMain lets the test binary stand in for the program and for nats-server, which spares two builds.
func TestMain(m *testing.M) {
	switch os.Getenv(standIn) {
	case "quarrel":
		os.Exit(cli.Main())
	case "nats-server":
		options, err := server.ConfigureOptions(flag.NewFlagSet("", flag.ExitOnError), os.Args[1:], nil, nil, nil)
		if err != nil {
			panic(err)
		}
		s, err := server.NewServer(options)
		if err != nil {
			panic(err)
		}
		s.ConfigureLogger()
		s.Start()
		s.WaitForShutdown()
	default:
		home, _ := os.MkdirTemp("", "quarrel-cluster-")
		defer os.RemoveAll(home)
		for _, name := range []string{"XDG_CACHE_HOME", "XDG_DATA_HOME", "TMPDIR"} {
			_ = os.Setenv(name, home)
		}
		m.Run()
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(t testing.TB, what func() string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("never true:", what())
		}
	}
}

// together runs tests side by side, however few the cores: most of their time is spent waiting for deadlines.
func together(t *testing.T, tests map[string]func(*testing.T)) {
	var running sync.WaitGroup
	for name, test := range tests {
		running.Go(func() { t.Run(name, test) })
	}
	running.Wait()
}

// transcript is what a process or a link has said.
type transcript struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (s *transcript) Write(data []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.Write(data)
}

func (s *transcript) say(line string) { _, _ = s.Write([]byte(line + "\n")) }

func (s *transcript) String() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.String()
}

// waitFor returns the last group of a pattern, once it has been said.
func (s *transcript) waitFor(t testing.TB, pattern string) string {
	t.Helper()
	wanted := regexp.MustCompile(pattern)
	describe := func() string { return pattern + " in\n" + s.String() }
	eventually(t, describe, func() bool { return wanted.MatchString(s.String()) })
	groups := wanted.FindStringSubmatch(s.String())
	return groups[len(groups)-1]
}

type process struct {
	*exec.Cmd
	t        testing.TB
	out, log transcript
	ended    chan struct{}
}

func launch(t testing.TB, program string, args ...string) *process {
	t.Helper()
	p := &process{Cmd: exec.Command(os.Args[0], args...), t: t, ended: make(chan struct{})}
	p.Env = append(os.Environ(), standIn+"="+program)
	p.Stdout = &p.out
	p.Stderr = &p.log
	must(t, p.Start())
	go func() {
		_ = p.Wait()
		close(p.ended)
	}()
	t.Cleanup(p.kill)
	return p
}

// quarrel starts a command line, whose words hold no spaces, with further arguments that may.
func quarrel(t testing.TB, line string, more ...string) *process {
	t.Helper()
	return launch(t, "quarrel", append(strings.Fields(line), more...)...)
}

func (p *process) kill() {
	_ = p.Process.Kill()
	<-p.ended
}

func (p *process) wantExit(status int) *process {
	p.t.Helper()
	select {
	case <-p.ended:
	case <-time.After(patience):
		p.t.Fatalf("%v goes on:\n%s", p.Args[1:], &p.log)
	}
	if p.ProcessState.ExitCode() != status {
		p.t.Fatalf("%v: status %d, want %d:\n%s", p.Args[1:], p.ProcessState.ExitCode(), status, &p.log)
	}
	return p
}

// workerCommand is what a run with --listen tells others to run.
func (p *process) workerCommand() string {
	p.t.Helper()
	return p.log.waitFor(p.t, `quarrel (worker .*)\n`)
}

func writeFile(t testing.TB, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func readFile(path string) string {
	text, _ := os.ReadFile(path)
	return string(text)
}
