package e2e

import (
	"bytes"
	"image/png"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"quarrel/internal/play/live/gameplay"
)

func TestTheAnalysisBoardKeepsATreeOfVariations(t *testing.T) {
	p := newPage(t)
	p.press("Analysis board")
	p.waitFor(".shape.best .arrow")
	p.waitForCount(".engine button.line", 3)
	p.waitFor(".gauge")
	p.press("Engine")
	p.waitForNo(".shape")

	p.clickWarMove("e3e4")
	p.typeMove("G9-G8")
	p.waitForText(".tree", "g9g8")
	p.keys(kb.ArrowLeft)
	p.waitForPly(1)
	p.typeMove("h9h8")
	p.waitForText(".variation", "1… h9h8")
	p.keys(kb.ArrowUp)
	p.waitFor(".board [data-piece=g8]")
	p.keys(kb.ArrowDown)
	p.waitFor(".board [data-piece=h8]")
	p.press("Comment")
	p.fill("Comment", "quieter")
	p.press("Done")
	p.press("Make this the main line")

	p.do(chromedp.Reload())
	p.waitForText(".variation", "g9g8")
	p.press("Delete from here")
	p.waitForNo(".variation")
	p.press("Undo")
	p.press("Save")
	p.press("Save")
	p.waitUntil("location.pathname.startsWith('/library/')")
	p.press("Share")
	if got := p.valueOf("PGN"); !strings.Contains(got, "1. e3e4 h9h8 {quieter} (1... g9g8) *") {
		t.Errorf("got %s", got)
	}
	picture, err := png.Decode(bytes.NewReader(p.download("Save image", "war.png")))
	must(t, err)
	// The middle tile is the snowy peak, and the corner one is meadow.
	size := picture.Bounds().Dx()
	peak, _, _, _ := picture.At(size/2, size/2-30).RGBA()
	red, green, _, _ := picture.At(size/12, size/20).RGBA()
	if peak < 0xe000 || green < red+0x1800 {
		t.Errorf("the picture has the colors %x, %x and %x", peak, red, green)
	}
}

func TestAPositionIsSetUpLinkedAndPlayedOn(t *testing.T) {
	p := newPage(t)
	const rules = "game = 'war'\nbase = 'skirmish'\nname = 'Far'\npieces.tank.move = { lines = 'any', range = [1, 6] }"
	p.visit("analysis/war?ruleText=" + url.QueryEscape(rules))
	p.press("Set up")
	p.press("Clear")
	p.waitForText(".sheet", "Neither side has a royal piece")
	for brush, at := range map[string]string{
		"Black Commander": "a1", "White Commander": "g7", "White Tank": "a7", "Black Infantry": "b1", "Height 4": "g1",
	} {
		p.paint(brush, at)
		p.waitFor(".stage [data-piece=" + at + "], .stage [data-tile=" + at + "][data-height='4']")
	}
	p.press("White")
	p.waitUntil(field("Position") + ".value.includes(' w ')")
	p.press("Analyze")
	p.waitFor(".analysis")
	p.press("Share")
	const position = "T5C/7/7/7/7/7/ci5 0000111/0100011/0001000/0012100/0001000/1100010/1110004 w - 0"
	if got := p.valueOf("Position"); got != position {
		t.Errorf("got %s", got)
	}
	p.do(chromedp.Navigate(p.valueOf("Link to this position")))
	p.press("Play on")
	p.press("Start")
	p.waitFor(".player.near[data-color=white] + .side-panel .status")
	p.typeMove("a7a3")
	p.waitForPly(2)
}

const blunders = `[Variant "Quax"] [Black "You"] [White "` + markup + `"]
[FEN "2b2/w1b1w/1w1w1/2b2/2b2 4/4/4/4 b -"]
a1 e1 c3`

func TestAReviewExplainsAndSetsPuzzles(t *testing.T) {
	p := newPage(t)
	p.transfer("paste", blunders)
	p.press("Import")
	p.press("Review this game")
	p.waitForCount(".graph .blunder", 2)
	p.waitForText(".accuracy", "%")
	p.wantNoMarkup()
	p.click(".mistakes button")
	p.waitForText(".coach", "It misses a move that joins top to bottom at once. Instead, c3 joins")
	p.waitFor(".shape.good[data-shape=c3]")
	p.press("Better: c3")
	p.waitFor(".board .chain")
	p.waitForText(".variation", "1. c3")

	p.press("Retry my mistakes")
	p.waitFor(".exercise[data-can-move=true]")
	p.clickQuaxMove("e5")
	p.waitFor(".feedback.wrong")
	p.press("Try again")
	p.waitFor("[data-can-move=true]")
	p.clickQuaxMove("c3")
	p.waitForText(".feedback.right", "best move")
	p.press("Finish")
	p.waitFor(".graph")
}

func TestAHintShowsThePieceAndThenTheMove(t *testing.T) {
	p := newPage(t)
	const position = "I1C2/5/5/5/c1b2 00000/00000/00000/00000/00000 b - 0"
	p.open(gameplay.Setup{Game: "war", Position: position, Bots: [2]string{"", "random"}})
	p.press("Hint")
	p.waitForText(".advice", "Look at the Bomber on c1")
	p.waitFor(".shape[data-shape=c1]")
	p.press("Show move")
	p.waitFor(".shape[data-shape=c1c5]")
	p.press("Play it")
	p.waitFor("dialog.result")
	p.press("Review")
	p.waitForText(".review", "finds no mistake")
}

// solveTask plays the moves that the tutorial shows, until it says that the task is solved.
func (p *page) solveTask() {
	p.t.Helper()
	for {
		p.waitFor("[data-can-move=true], .feedback.right")
		if p.count(".feedback.right") > 0 {
			return
		}
		p.press("Show me")
		p.waitFor(".feedback.plain")
		words := strings.Fields(evaluate[string](p, element(".feedback")+".textContent"))
		p.typeMove(strings.TrimSuffix(words[1], "."))
		p.waitForNo(".feedback.plain")
	}
}

func TestEveryTaskOfTheTutorialsCanBeSolved(t *testing.T) {
	t.Parallel()
	for gameID, wrong := range map[string]string{"war": "a1a2", "quax": "a1"} {
		t.Run(gameID, func(t *testing.T) {
			p := newPage(t)
			p.visit("learn/" + gameID)
			p.typeMove(wrong)
			p.waitForText(".feedback.wrong", "Not quite")
			tasks := p.count(".steps li")
			for task := range tasks {
				if task > 0 {
					p.press("Next")
					p.waitForNo(".feedback")
				}
				p.solveTask()
			}
			p.do(chromedp.Reload())
			p.waitFor(".steps")
			if done := p.count("[data-done=true]"); done != tasks || done == 0 {
				t.Errorf("%d of %d tasks are remembered as done", done, tasks)
			}
		})
	}
}

func TestWhatFollowsAResignationIsAVariation(t *testing.T) {
	p := newPage(t)
	p.transfer("paste", "f6 e5 1-0")
	p.press("Import")
	p.press("Last move")
	p.waitForPly(2)
	p.typeMove("d4")
	p.waitForText(".variation", "d4")
	p.press("Share")
	if got := p.valueOf("PGN"); !strings.Contains(got, "1. f6 e5 (1... e5 2. d4) 1-0") {
		t.Errorf("got %s", got)
	}
}
