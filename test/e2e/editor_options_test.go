package e2e

import (
	"fmt"
	"strings"
	"testing"

	"quarrel/internal/game"

	"github.com/chromedp/chromedp/kb"
)

const claimsLabel = "Claims: wins by holding an objective"

func (p *page) waitForGround(ground string, tiles ...string) {
	p.t.Helper()
	for _, name := range tiles {
		p.waitFor(".stage [data-tile=" + name + "][data-ground=" + ground + "]")
	}
	p.waitForCount(".stage [data-ground="+ground+"]", len(tiles))
}

// waitForRemarkAfter waits for a fault or a warning that comes right after the group of fields with some text.
func (p *page) waitForRemarkAfter(label, remark string) {
	p.t.Helper()
	p.waitUntil(fmt.Sprintf(
		"%s.some(r => r.textContent.includes(%q) && r.previousElementSibling.textContent.includes(%q))",
		elements(".remarks-on-rules"), remark, label))
}

// wantExport exports the rules under a file name, and looks for some lines in them.
func (p *page) wantExport(name string, lines ...string) {
	p.t.Helper()
	p.fill("Name", name)
	exported := string(p.download("Export", name+".toml"))
	for _, line := range lines {
		if !strings.Contains(exported, line+"\n") {
			p.t.Errorf("%q is not in\n%s", line, exported)
		}
	}
}

func TestALakeAndAnObjectiveArePaintedAndAClaimWins(t *testing.T) {
	p := newPage(t)
	p.visit("lab/war?name=Standard")
	p.press("Water")
	p.drag(".stage [data-tile=b4] .top", ".stage [data-tile=b6] .top")
	p.waitForGround("water", "b4", "b5", "b6", "j8", "j7", "j6")
	p.paint("Objective", "c5")
	p.waitForGround("objective", "c5", "i7")
	p.waitForText(".easel .prompt", "no piece on the board claims")
	p.press("Edit the Infantry")
	p.press(claimsLabel)
	p.waitForNo(".easel .prompt")
	p.press("Silhouette")
	p.press("Flag")
	p.press("Save")
	p.waitForText(".toast", "Saved as Standard 2")

	p.visit("")
	p.options("war")
	p.choose("Or your own, from the lab", "Standard 2")
	p.press("Two players")
	p.press("Start")
	p.waitFor(".play [data-piece=c3] [data-silhouette=flag]")
	p.waitForGround("water", "b4", "b5", "b6", "j8", "j7", "j6")
	p.clickWarMove("b3b4")
	p.waitForText(".toast", "water")
	for ply, move := range []string{"c3c4", "i9i8", "c4c5", "i8i7"} {
		p.waitForPly(ply)
		p.clickWarMove(move)
	}
	p.waitForText("dialog.result", "objective")
	if outcome := p.snapshot().Outcome; outcome.Result != game.BlackWon {
		t.Errorf("got %+v", outcome)
	}
}

func TestGroundIsUndoneResizedAndPaintedByKeyboard(t *testing.T) {
	p := newPage(t)
	p.visit("lab/war?name=Mesa")
	p.paint("Water", "c3")
	p.waitForNo(".stage [data-piece=c3]")
	p.paint("Water", "a1")
	p.waitForText(".easel .alarm", "is water, and the Commander on it does not fly")
	p.undoKey()
	p.waitForGround("water", "c3", "g7")
	p.slide("files", 2)
	p.waitForGround("water", "c3", "i7")
	p.wantExport("lakes", "format = 2", ". . w . . . . . . . .")
	p.press("Undo")
	p.press("Undo")
	p.paint("Black Tank", "c3")
	p.waitForGround("water")
	p.waitForText(".rules-standing", "A copy of Mesa")
	p.wantExport("dry", "format = 1")

	p.press("Mud")
	p.run(element(".stage") + ".focus()")
	p.keys(kb.ArrowUp + kb.ArrowRight + kb.Enter)
	p.waitForCount(".stage [data-ground=mud]", 2)
}

func TestEveryOptionIsSetInTheEditor(t *testing.T) {
	p := newPage(t)
	p.visit("lab/war?name=Standard")
	p.press("Edit the Artillery")
	p.fill("Range gained for each level above the target", "100")
	p.waitForRemarkAfter("Range gained", "Must be from 0 to 99")
	p.fill("Range gained for each level above the target", "2")
	// The fields move up when the remark goes.
	p.waitUntil(`!document.body.textContent.includes("Must be from 0 to 99")`)
	p.press("Its side must see the target")
	p.press("Needs no reload beside its royal piece")
	p.press("Edit the Air Defense")
	p.press("Also intercepts what passes by")
	p.fill("Intercepts within", "0")
	p.waitForCount(".piece-form .option", 1)
	p.fill("Intercepts within", "2")
	p.press("Survives its interceptions")
	p.press("Edit the Tank")
	p.choose("Moves", "knight")
	p.press("Attacks up and down any height")
	p.press(claimsLabel)
	p.waitForRemarkAfter(claimsLabel, "The Tank claims, but there is no objective")
	p.press("Silhouette")
	p.press("Sniper")
	p.waitForRemarkAfter("Silhouette", "The Tank looks just like the Sniper")
	p.press("A diagonal step may pass a steep corner")
	p.press("A side loses if only its royal piece can attack")
	p.choose("In place of those two draws", "material")
	p.waitForCount(".piece-form .option-diagram", 3)
	p.wantExport("all", "format = 2", "high_ground = 2", "needs_sight = true", "reloads_beside_royal = true",
		"guards_path = true", "reusable = true", `move = { lines = "knight", range = [1, 1] }`,
		"attacks_any_height = true", "claims = true", `silhouette = "sniper"`, "cut_corners = false",
		"unarmed_loses = true", `tiebreak = "material"`)
}

func TestAPhoneShowsAFaultOfTheBoardFromFarBelowIt(t *testing.T) {
	p := newPage(t)
	p.asPhone()
	p.visit("lab/war?name=Standard")
	p.paint("Water", "b1")
	p.press("Edit the Bomber")
	p.press("Flies")
	p.waitForText(".easel .alarm", "the Bomber on it does not fly")
	p.waitUntil(element(".stage") + ".getBoundingClientRect().bottom < -100")
	p.waitUntil("(r => r.top > 0 && r.bottom <= innerHeight)(" + element(".easel .alarm") + ".getBoundingClientRect())")
}

func TestAnOptionThatIsOffCanBeSwept(t *testing.T) {
	p := newPage(t)
	p.visit("lab/war?name=Skirmish")
	p.press("Study options")
	p.press("Sweep a setting")
	p.choose("Part of the rules", "1")
	p.waitForText("dialog", "In place of those two draws")
	p.choose("Setting", "end.repetitions")
	p.fill("Values, with commas between", "3, many")
	p.press("Start")
	p.waitForText("dialog .alarm", "“Draw after repetitions”: must be")
	p.choose("Setting", "end.tiebreak")
	p.fill("Games", "2")
	p.fill("Positions that the bot looks at for each move (0 for the usual)", "5")
	p.press("Start")
	p.waitForStudy()
	p.waitForText("h1", "In place of those two draws")
	p.waitForText("main", "More material wins")
}
