package e2e

import (
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"quarrel/internal/game"
	"quarrel/internal/games/war"
	"quarrel/internal/play/live/gameplay"
)

var warMove = regexp.MustCompile(`^([a-k]\d+)([a-k]\d+)([+-]?)$`)

func tile(name string) string { return ".board [data-tile=" + name + "] .top" }

func (p *page) clickWarMove(move string) {
	p.t.Helper()
	parts := warMove.FindStringSubmatch(move)
	p.click(tile(parts[1]))
	p.hover(tile(parts[2]))
	p.click(tile(parts[2]))
	if p.count(".chooser") > 0 {
		p.click(".chooser button:nth-child(" + map[string]string{"": "1", "+": "2", "-": "3"}[parts[3]] + ")")
	}
}

func TestWarAgainstTheBotAsEachColor(t *testing.T) {
	t.Parallel()
	for color, bot := range map[string]string{"Black": "Classic", "White": "Random"} {
		t.Run(color, func(t *testing.T) {
			p := newPage(t)
			p.options("war")
			for _, label := range []string{bot, color, "Skirmish"} {
				p.press(label)
			}
			if bot == "Classic" {
				p.press("Tune this bot")
				p.slide("depth", -2)
				p.slide("material", -10)
			}
			p.press("Start")
			p.waitFor(".player.near[data-color=" + strings.ToLower(color) + "]")
			if got := p.snapshot().Players[1].Bot; bot == "Classic" && got != "classic:depth=1,material=0" {
				t.Errorf("the opponent is %s", got)
			}
			p.playOut(war.Game{}, "classic:depth=4", p.clickWarMove)

			finished := p.snapshot().ID
			p.press("Play Again")
			p.waitUntil("!location.pathname.endsWith('" + finished + "')")
			if again := p.snapshot(); again.Outcome.Over() || again.Rules.Name != "Skirmish" {
				t.Errorf("Play Again gave %+v", again.Setup)
			}
		})
	}
}

const arsenal = "I5C/7/1I1T1D1/7/1a3b1/m6/c2e2t 0000000/0000000/0000000/0000000/0000000/0020000/0000000 b - 0"

func TestEveryKindOfWarMove(t *testing.T) {
	p := newPage(t)
	p.open(gameplay.Setup{Game: "war", Position: arsenal})
	ply := 0
	play := func(move, effect string) {
		t.Helper()
		p.waitForTurn()
		p.clickWarMove(move)
		ply++
		p.waitForPly(ply)
		p.waitFor(".effects[data-effect=" + effect + "]")
	}

	p.hover(tile("f5"))
	p.waitForText(".inspector", "Air Defense")
	p.waitFor("[data-marked=e4] .shield")

	play("b3b5", "shell")
	p.waitForText("[data-piece=b3] .counter", "1")
	play("a7b7", "move")
	play("a2d5", "missile")
	p.waitForText(".near .score", "3")
	play("b7b6", "move")

	p.waitForTurn()
	p.click(tile("f3"))
	p.hover(tile("f4"))
	p.waitForText(".callout.warning", "Intercepted by the Air Defense on f5")
	p.click(tile("f3"))
	play("f3f4", "interception")
	play("g7g6", "move")

	p.waitForTurn()
	p.clickWarMove("g1g4")
	p.waitForText(".toast", "Tank moves 1 to 2 tiles straight")
	play("d1c2-", "lower")
	p.waitFor(".board [data-tile=c2][data-height='1']")
	play("g6g5", "move")

	p.waitForTurn()
	p.drag(tile("g1"), tile("g3"))
	ply++
	p.waitForText(".prompt.alarm", "Commander is under attack by the Tank on g3")
	p.do(chromedp.Reload())
	p.waitForPly(ply)
	play("b6c6", "move")
	play("g3g5", "charge")
	p.waitForText("dialog.result", "Player 1 wins")
}

func TestIllegalClicksSayWhy(t *testing.T) {
	p := newPage(t)
	p.open(gameplay.Setup{Game: "war", Position: "4C/1I3/1I3/5/cai2 00000/00000/00000/00200/00000 b b1:2 0"})
	p.clickWarMove("c1c2")
	p.waitForText(".toast", "Too steep: height 0 to 2")
	p.clickWarMove("b1b3")
	p.waitForText(".toast", "Artillery is reloading")
	if steps := p.snapshot().Steps; len(steps) != 0 {
		t.Errorf("played %v", steps)
	}
}

func TestWarByTouchOnASmallPhone(t *testing.T) {
	p := newPage(t)
	p.asPhone()
	p.open(gameplay.Setup{Game: "war"})
	inView := evaluate[bool](p, `{
		const board = document.querySelector(".board").getBoundingClientRect();
		board.left >= 0 && board.right <= innerWidth && board.bottom <= innerHeight;
	}`)
	if !inView || evaluate[int](p, "document.documentElement.scrollWidth") > 360 {
		t.Error("the board is not wholly in view")
	}
	p.drag(tile("e1"), tile("e5"))
	p.waitFor(".board [data-piece=e5]")
	if scrolled := evaluate[float64](p, "scrollY"); scrolled != 0 {
		t.Errorf("dragging scrolled the page by %g", scrolled)
	}
	p.waitForTurn()
	p.clickWarMove("e11d10+")
	p.waitFor(".board [data-tile=d10][data-height='1']")
}

func TestDrawsAndResigning(t *testing.T) {
	p := newPage(t)
	p.open(gameplay.Setup{Game: "war", Bots: [2]string{"", "classic"}})
	p.press("Offer draw")
	p.waitForText(".toast", "Classic declines")
	p.press("Resign")
	p.press("Play on")
	if p.snapshot().Outcome != game.Unfinished {
		t.Fatal("the game ended without a confirmation")
	}
	p.press("Resign")
	p.waitFor("dialog.question")
	p.press("Resign")
	p.waitForText("dialog.result", "Black resigned")

	p.open(gameplay.Setup{Game: "war"})
	p.press("Offer draw")
	p.press("Accept")
	p.waitForText("dialog.result", "Both players agreed")
}
