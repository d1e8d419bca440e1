package e2e

import (
	"bufio"
	"bytes"
	"encoding/json"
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
	os.Exit(m.Run())
}

type program struct {
	t   *testing.T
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
	cmd := quarrel(append([]string{"--no-open", "--addr", "127.0.0.1:0"}, args...)...)
	out, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	url, err := bufio.NewReader(out).ReadString('\n')
	must(t, err)
	return &program{t: t, cmd: cmd, url: strings.TrimSpace(url)}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// call sends a request that must succeed.
func (p *program) call(method, path string, body, answer any) {
	p.t.Helper()
	data, err := json.Marshal(body)
	must(p.t, err)
	request, err := http.NewRequestWithContext(p.t.Context(), method, p.url+"api/"+path, bytes.NewReader(data))
	must(p.t, err)
	response, err := http.DefaultClient.Do(request)
	must(p.t, err)
	defer response.Body.Close()
	data, err = io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		p.t.Fatalf("%s %s: %s %v", method, path, data, err)
	}
	must(p.t, json.Unmarshal(data, answer))
}

func TestInterruptEndsTheProgramCleanly(t *testing.T) {
	p := serve(t)
	p.call("GET", "games", nil, new(any))
	if p.cmd.Process.Signal(os.Interrupt) != nil {
		t.Skip("this system has no interrupt signal")
	}
	must(t, p.cmd.Wait())
}
