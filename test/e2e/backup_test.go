package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"quarrel/internal/play/live/gameplay"
)

func output(t testing.TB, cmd *exec.Cmd) string {
	t.Helper()
	var complaints strings.Builder
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(cmd.Args, err, &complaints)
	}
	return string(out)
}

func exportOfBackup(t *testing.T, archive []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "games.backup")
	must(t, os.WriteFile(path, archive, 0o600))
	folder := t.TempDir()
	output(t, quarrel("restore", path, "--data", folder))
	return output(t, quarrel("export", "--data", folder))
}

func TestThePageBacksUpAndSkipsAKnownGame(t *testing.T) {
	p := newPage(t)
	p.open(gameplay.Setup{Game: "war"})
	p.visit("library")
	p.waitForCount(".game-list li", 1)
	games := string(p.download("Export all", "quarrel.pgn"))
	p.press("Back up")
	archive := p.download("Save the backup", "quarrel-"+time.Now().Format(time.DateOnly)+".backup")
	if got := exportOfBackup(t, archive); got != games {
		t.Errorf("the backup holds %q", got)
	}

	p.transfer("paste", games)
	p.press("Import")
	p.waitForText("dialog", "Skipped 1 game that the library already has")
	p.press("Open it")
	p.waitForText(".player", "Player 1")

	p.visit("library")
	p.press("Back up")
	p.kill()
	p.press("Save the backup")
	p.waitForText("dialog", "cannot be reached")
}
