//go:build unix && !darwin

package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// mockBrowser notes its page, and waits for the file "ended". Then it prints, as browsers do, and notes that it lives.
const mockBrowser = `#!/bin/sh
echo "$1" > opened
for i in $(seq 600); do [ -e ended ] || sleep 0.05; done
echo a warning && echo a warning >&2 && echo yes > alive
`

func awaitLine(t *testing.T, path string) string {
	t.Helper()
	for range 1000 {
		if text, _ := os.ReadFile(path); strings.HasSuffix(string(text), "\n") {
			return string(text)
		}
		time.Sleep(20 * time.Millisecond)
	}
	t.Fatal("the browser never wrote", filepath.Base(path))
	return ""
}

func TestTheBrowserOutlivesCtrlC(t *testing.T) {
	folder := t.TempDir()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	check(os.WriteFile(filepath.Join(folder, "xdg-open"), []byte(mockBrowser), 0o700))
	cmd := exec.CommandContext(t.Context(), "quarrel", "--addr", "127.0.0.1:0", "--data", "data")
	cmd.Dir = folder
	cmd.Env = append(os.Environ(), "PATH="+folder+":"+os.Getenv("PATH"))
	// A terminal gives a command a process group, and sends Ctrl-C to all of it.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	check(cmd.Start())
	if page := awaitLine(t, filepath.Join(folder, "opened")); !strings.HasPrefix(page, "http://127.0.0.1:") {
		t.Error("the browser was given", page)
	}
	check(syscall.Kill(-cmd.Process.Pid, syscall.SIGINT))
	check(cmd.Wait())
	check(os.WriteFile(filepath.Join(folder, "ended"), nil, 0o600))
	awaitLine(t, filepath.Join(folder, "alive"))
}
