package e2e

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"

	"quarrel/internal/cli"
)

const asProgram = "QUARREL_TEST_AS_PROGRAM"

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
	t   testing.TB
	cmd *exec.Cmd
	url string
}

func quarrel(args ...string) *exec.Cmd {
	cmd := exec.Command(os.Args[0], args...)
	cmd.Env = append(os.Environ(), asProgram+"=1")
	return cmd
}

func serve(t *testing.T, args ...string) *program {
	t.Helper()
	return start(t, quarrel(serveArgs(t.TempDir(), args...)...))
}

func serveArgs(data string, more ...string) []string {
	return append([]string{"--no-open", "--addr", "127.0.0.1:0", "--guest-addr", "127.0.0.1:0", "--data", data}, more...)
}

func (p *program) kill() {
	_ = p.cmd.Process.Kill()
	_ = p.cmd.Wait()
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

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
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
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if data, err = io.ReadAll(response.Body); err != nil || response.StatusCode != http.StatusOK {
		return errors.Join(fmt.Errorf("%s %s: %d %s", method, path, response.StatusCode, data), err)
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
