package e2e

import (
	"bufio"
	"os"
	"os/exec"
	"strings"
	"testing"

	"quarrel/internal/game/gametest"
	"quarrel/internal/play/live/gameplay"
)

func firefox(t *testing.T) *driven {
	options := map[string]any{
		"binary": needProgram(t, "firefox", "firefox-esr"),
		"args":   []string{"-headless"},
	}
	return drive(t, exec.Command(needProgram(t, "geckodriver")), map[string]any{"moz:firefoxOptions": options})
}

// webKit is the engine of Safari, in its port for Linux. That has no headless mode, so it gets a screen in memory.
func webKit(t *testing.T) *driven {
	driver := exec.Command(needProgram(t, "WebKitWebDriver"))
	screen := exec.Command(needProgram(t, "Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24")
	out, err := screen.StdoutPipe()
	must(t, err)
	must(t, screen.Start())
	t.Cleanup(func() {
		_ = screen.Process.Signal(os.Interrupt) // This lets it remove its socket.
		_ = screen.Wait()
	})
	display, err := bufio.NewReader(out).ReadString('\n')
	must(t, err)
	driver.Env = append(os.Environ(), "DISPLAY=:"+strings.TrimSpace(display))
	return drive(t, driver, map[string]any{})
}

func TestPlayReviewAndTheLabInOtherBrowsers(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	for name, open := range map[string]func(*testing.T) *driven{"Firefox": firefox, "WebKit": webKit} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p, browser := serve(t), open(t)
			playAndReview(p, browser)
			changeAndStudy(p, browser)
		})
	}
}

func playAndReview(p *program, d *driven) {
	var table gameplay.Snapshot
	const position = "I1C2/5/5/5/c1b1T 00000/01210/01210/00000/00000 b - 0"
	p.call("POST", "tables", gameplay.Setup{Game: "war", Position: position, Bots: [2]string{"", "level:1"}}, &table)
	d.visit(p.url)
	d.click(element(".resume a"))
	for _, tile := range []string{"a1", "a2"} {
		d.click(element("[data-can-move=true] .board [data-tile=" + tile + "]"))
	}
	d.waitUntil(element(".play[data-ply='2']"))
	d.press("Resign")
	d.waitUntil(element("dialog.question"))
	d.press("Resign")
	d.waitForText("dialog.result", "Level 1 wins")

	d.press("Review")
	d.click(element(".mistakes button"))
	d.waitForText(".coach", "c1c5")
	d.press("Retry my mistakes")
	d.waitUntil(element(".exercise[data-can-move=true]"))
	d.keys("c1c5\n")
	d.waitUntil(element(".feedback.right"))
}

func changeAndStudy(p *program, d *driven) {
	d.visit(p.url + "lab/quax")
	d.click(element("input[name=size]"))
	const home = "\uE011"
	d.keys(home)
	d.press("Save")
	d.waitForText(".toast", "Saved as")
	d.press("Study options")
	d.press("These rules")
	d.evaluate(field("Games")+".focus()", new(any))
	d.evaluate(field("Games")+".select()", new(any))
	d.keys("8")
	d.press("Start")
	d.waitForText(".run", "Finished")
	d.waitUntil(element(".findings li") + " && " + element(".replay .board-picture"))
}
