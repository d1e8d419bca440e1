package e2e

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"quarrel/internal/cli"
)

const asProgram = "QUARREL_TEST_AS_PROGRAM"

// timeout ends a wait that would never end. It is generous, since it measures nothing.
const timeout = 40 * time.Second

// TestMain lets the test binary stand in for the program, which spares a build.
func TestMain(m *testing.M) {
	if len(os.Args) == 4 && os.Args[1] == "mock" {
		runMock(os.Args[2], os.Args[3])
		return
	}
	if os.Getenv(asProgram) != "" {
		os.Exit(cli.Main())
	}
	defer closeChromium()
	m.Run()
}

type program struct {
	t      testing.TB
	cmd    *exec.Cmd
	url    string
	data   string       // the data folder of a program that serve has started
	client *http.Client // for one who needs cookies
}

func quarrel(args ...string) *exec.Cmd {
	cmd := exec.Command(os.Args[0], args...)
	cmd.Env = append(os.Environ(), asProgram+"=1")
	return cmd
}

func serve(t *testing.T, args ...string) *program {
	t.Helper()
	data := t.TempDir()
	p := start(t, quarrel(serveArgs(data, args...)...))
	p.data = data
	return p
}

// restart runs a killed program again, with the same data at the same address.
func (p *program) restart() {
	p.t.Helper()
	address := strings.Trim(strings.TrimPrefix(p.url, "http:"), "/")
	p.cmd = start(p.t, quarrel(serveArgs(p.data, "--addr", address)...)).cmd
}

func serveArgs(data string, more ...string) []string {
	args := []string{"--no-open", "--addr", "127.0.0.1:0", "--guest-addr", "127.0.0.1:0", "--data", data}
	return append(args, more...)
}

func (p *program) kill() {
	kill(p.cmd)
}

// kill reports whether the process was still running.
func kill(cmd *exec.Cmd) bool {
	_ = cmd.Process.Kill()
	return cmd.Wait() != nil
}

func start(t testing.TB, cmd *exec.Cmd) *program {
	t.Helper()
	out, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	p := &program{t: t, cmd: cmd}
	t.Cleanup(p.kill)
	url, err := bufio.NewReader(out).ReadString('\n')
	must(t, err)
	p.url = strings.TrimSpace(url)
	return p
}

// megabytes reads a figure of the process's memory. It is 0 on a system that does not tell it as Linux does.
func (p *program) megabytes(name string) (megabytes float64) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid))
	_, figure, _ := strings.Cut(string(status), name+":")
	_, _ = fmt.Sscan(figure, &megabytes)
	return megabytes / 1024
}

// cpuSeconds is the processor time that the process has used. It too is 0 on other systems.
func (p *program) cpuSeconds() float64 {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", p.cmd.Process.Pid))
	var user, system float64
	if fields := strings.Fields(string(stat)); len(fields) > 14 {
		_, _ = fmt.Sscan(fields[13]+" "+fields[14], &user, &system)
	}
	return (user + system) / 100
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// poll reports whether a condition came to hold before the timeout.
func poll(holds func() bool) bool {
	deadline := time.Now().Add(timeout)
	for !holds() {
		if time.Now().After(deadline) {
			return false
		}
		time.Sleep(15 * time.Millisecond)
	}
	return true
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	if !poll(holds) {
		t.Fatal("never true:", what)
	}
}

func readFile(t *testing.T, folder, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(folder, name))
	must(t, err)
	return data
}

// countLines is 0 for a file that does not exist yet.
func countLines(path string) int {
	data, _ := os.ReadFile(path)
	return bytes.Count(data, []byte("\n"))
}

// killPartWay starts a run, and kills it once its checkpoint has killAt lines.
// It fails unless the kill has left work to do, since resuming a finished run would prove nothing.
func killPartWay(t *testing.T, run *exec.Cmd, checkpoint string, killAt, linesWhenDone int) {
	t.Helper()
	before := countLines(checkpoint)
	must(t, run.Start())
	poll(func() bool { return countLines(checkpoint) >= max(killAt, before+1) })
	wasRunning := kill(run)
	saved := countLines(checkpoint)
	if !wasRunning || saved < killAt || saved <= before || saved >= linesWhenDone {
		t.Fatalf("the kill interrupted nothing: the checkpoint went from %d lines to %d, of %d",
			before, saved, linesWhenDone)
	}
}

// call sends a request that must succeed.
func (p *program) call(method, path string, body, answer any) {
	p.t.Helper()
	must(p.t, p.try(method, path, body, answer))
}

func (p *program) try(method, path string, body, answer any) error {
	data, _ := json.Marshal(body)
	request, _ := http.NewRequestWithContext(p.t.Context(), method, p.url+"api/"+path, bytes.NewReader(data))
	response, err := cmp.Or(p.client, http.DefaultClient).Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	data, err = io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		return errors.Join(fmt.Errorf("%s %s: %d %s", method, path, response.StatusCode, data), err)
	}
	if answer == nil {
		return nil
	}
	return json.Unmarshal(data, answer)
}

func TestInterruptEndsTheProgramCleanly(t *testing.T) {
	p := serve(t)
	p.call("GET", "games", nil, new(any))
	if p.cmd.Process.Signal(os.Interrupt) != nil {
		t.Skip("this system has no interrupt signal")
	}
	must(t, p.cmd.Wait())
}
