package e2e

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"quarrel/internal/play/live/gameplay"
	"quarrel/internal/store"
)

// withoutWriteAccess runs the program as one who may only read the folder. Root may write anywhere, so it steps down.
func withoutWriteAccess(t *testing.T, folder string, args ...string) *exec.Cmd {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join(folder, "*"))
	for _, path := range append(files, folder, filepath.Dir(folder)) {
		must(t, os.Chmod(path, 0o555))
		t.Cleanup(func() { _ = os.Chmod(path, 0o755) })
	}
	cmd := quarrel(args...)
	if os.Geteuid() == 0 {
		const nobody = 65534
		// The test's program lies in a folder that only root may enter.
		cmd.Path = "/proc/self/exe"
		cmd.Dir = "/"
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	return cmd
}

// withFullDisk runs the program so that no file can grow.
func withFullDisk(_ *testing.T, _ string, args ...string) *exec.Cmd {
	cmd := exec.Command("sh", append([]string{"-c", `ulimit -f 0; exec "$0" "$@"`, os.Args[0]}, args...)...)
	cmd.Env = quarrel().Env
	return cmd
}

func TestExportAndBackupNeedToWriteNothing(t *testing.T) {
	database := func(p *program) string { return filepath.Join(p.data, store.FileName) }
	endings := map[string]func(*program){
		"after an exit": func(p *program) {
			must(p.t, p.cmd.Process.Signal(os.Interrupt))
			must(p.t, p.cmd.Wait())
		},
		"after a kill": (*program).kill,
		"copied without its index": func(p *program) {
			p.kill()
			must(p.t, os.Remove(database(p)+"-shm"))
		},
	}
	hindrances := map[string]func(*testing.T, string, ...string) *exec.Cmd{
		"read-only": withoutWriteAccess, "full": withFullDisk,
	}
	for ending, end := range endings {
		for hindrance, hindered := range hindrances {
			t.Run(hindrance+" "+ending, func(t *testing.T) {
				p := serve(t)
				p.call("POST", "tables", gameplay.Setup{Game: "quax"}, new(any))
				end(p)
				log, _ := os.ReadFile(database(p) + "-wal")
				games := output(t, hindered(t, p.data, "export", "--data", p.data))
				archive := output(t, hindered(t, p.data, "backup", "-", "--data", p.data))
				if after, _ := os.ReadFile(database(p) + "-wal"); !bytes.Equal(log, after) {
					t.Error("the log has changed")
				}
				if !strings.Contains(games, "Player 1") || exportOfBackup(t, []byte(archive)) != games {
					t.Errorf("the backup differs from the export %q", games)
				}
			})
		}
	}
}
