package e2e

import (
	"bytes"
	"image/png"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"quarrel/internal/game"
	"quarrel/internal/play/live/gameplay"
)

const pond = `
game = 'war'
base = 'tabletop'
name = 'Pond'
setup = '''
. . . . I C
. . . . . .
. . . . . .
. . i . . .
. . . . . .
c t . . . .
'''
terrain.heights = '''
0 0 0 0 0 0
0 0 0 0 0 0
0 0 0 0 0 0
0 0 0 0 0 0
0 0 0 0 0 0
0 0 0 0 0 0
'''
terrain.ground = '''
w w . . . .
w w . . . .
. . * . . .
. . . . . .
. . . . m m
. . . . m m
'''
end = { tiebreak = 'material', quiet_plies = 22 }
pieces.infantry = { claims = true, title = 'Scout' }
`

func TestTheBoardShowsGroundAClaimAndTheTiebreak(t *testing.T) {
	p := newPage(t)
	p.open(gameplay.Setup{Game: "war", RuleText: pond})
	p.waitForCount(".board :is(.water .waves, .mud .treads, .objective)", 9)
	p.waitForText(".key", "Water")
	p.waitForText(".near .score[data-leads=true]", "4 material")

	p.press("Share")
	picture, err := png.Decode(bytes.NewReader(p.download("Save image", "war.png")))
	must(t, err)
	side := picture.Bounds().Dx()
	if red, _, blue, _ := picture.At(side/6, side/6).RGBA(); blue < 2*red {
		t.Errorf("the pond has the red %x and the blue %x in the picture", red, blue)
	}
	p.press("Close")

	p.clickWarMove("b1b2")
	p.waitForText(".prompt", "Black's Scout on c3 can reach the objective on c4")
	p.typeMove("f6f5")
	p.waitForText(".prompt", "Black wins on material in 20 moves")
	p.waitForTurn()
	p.clickWarMove("c3c4")
	p.waitForText(".prompt.alarm", "Black claims the objective and wins, unless the Scout on c4")
	p.waitFor(".board [data-piece=c4] .claiming")
	p.typeMove("f5f6")
	p.waitForText("dialog.result", "claimed an objective")
	p.waitFor("dialog.result .water")
	p.visit("")
	p.press("Library")
	p.waitFor(".board-picture [data-tile=a6][data-ground=water]")
}

// The Artillery on c2 stands one level up. The hill on e2 hides g2 from it, but the Infantry sees that tile.
const spotted = "1T1I2C/7/7/D6/7/1ba3T/c4i1 0000000/0000000/0000000/0000000/0000000/0010200/0000000 b - 0"

func TestSpottersAndRangeFromHeightByMouseAndKeyboard(t *testing.T) {
	p := newPage(t)
	p.open(gameplay.Setup{Game: "war", Rules: "tabletop", Position: spotted})
	const spotting = "The Infantry on f1 spots the Tank on g2"
	p.click(tile("c2"))
	p.waitFor("[data-marked=f1] .spotter")
	p.waitFor("[data-marked=c6] .farther")
	p.waitFor(".board .trace.sight")
	p.waitForText(".inspector", spotting)
	p.hover(tile("g2"))
	p.waitForText(".callout.info", "Spotted by the Infantry on f1. Height adds 1 to its range.")

	p.tabTo("The board")
	p.keys(kb.ArrowDown)
	p.waitForText(".board-area [aria-live]", spotting)

	p.open(gameplay.Setup{Game: "war", Rules: "tabletop", Position: strings.Replace(spotted, "c4i1", "c6", 1)})
	p.click(tile("c2"))
	p.waitFor("[data-marked=g2] .hidden")
	p.hover(tile("g2"))
	p.waitForText(".callout.warning", "No spotter")
}

func TestAReusableGuardOfAPathByTouch(t *testing.T) {
	p := newPage(t)
	p.asPhone()
	const rules = "game = 'war'\nbase = 'tabletop'\npieces.air_defense.reusable = true"
	p.open(gameplay.Setup{Game: "war", RuleText: rules, Position: spotted})
	p.click(tile("b2"))
	p.waitFor("[data-zone=a4] .closed")
	p.click(tile("b6"))
	p.waitForText(".callout.warning", "Intercepted over b5 by the Air Defense on a4, which survives")
	p.waitFor(".board .trace.stop")
	p.click(tile("b6"))
	p.waitForMoves("b2b6")
	p.waitFor(".effects .parry")
	if p.count(".effects .victim") > 0 || p.count(".board [data-piece=a4]") != 1 {
		t.Error("the Air Defense is shown as destroyed")
	}
}

func TestTheRulesDialogIsTrueForTheHostAndAGuest(t *testing.T) {
	host := newPage(t)
	host.call("POST", "guests", nil, new(any))
	host.open(gameplay.Setup{Game: "war", RuleText: pond, Guest: new(game.Second)})
	host.waitFor(".qr")
	guest := host.browse()
	guest.do(chromedp.Navigate(host.valueOf("Invitation link")))
	guest.fill("Your name", "Bo")
	guest.press("Take the seat")
	for _, p := range []*page{host, guest} {
		p.waitForNo("dialog")
		p.press("Rules")
		p.waitForText(".lesson", "If your Scout stands on one")
		p.waitForCount(".lesson", 5)
		p.waitForCount(".lesson .board-picture", 5)
		p.waitForCount(".lesson .water", 1)
		p.waitForText(".manual", "The tiebreak decides after 22 moves")
	}
}

func TestAPositionIsSetUpOnGround(t *testing.T) {
	p := newPage(t)
	p.visit("analysis/war?ruleText=" + url.QueryEscape(pond))
	p.press("Set up")
	p.paint("Black Tank", "a6")
	p.waitForText(".sheet", "a6 is water, and the Tank on it does not fly")
	p.paint("Black Bomber", "a6")
	p.paint("Height 2", "e1")
	p.waitFor(".stage [data-tile=e1][data-height='2'][data-ground=mud]")
	p.press("Analyze")
	p.waitFor(".analysis [data-piece=a6]")
	p.waitFor(".analysis [data-tile=a6][data-ground=water]")
}

func TestTabletopHasATutorial(t *testing.T) {
	p := newPage(t)
	const link = "Learn what differs in Tabletop"
	p.options("war")
	p.press("Tabletop")
	p.press(link)
	p.waitForText(".exercise h2", "High ground")
	p.press("New to War? Learn the basics first")
	p.waitForText(".exercise h2", "Infantry")
	p.press(link)
	p.waitForCount(".steps li", 6)
	for task := range 6 {
		if task > 0 {
			p.press("Next")
			p.waitForNo(".feedback")
		}
		p.solveTask()
	}
	p.press("Play level 1")
	p.waitUntil("location.pathname.startsWith('/game/')")
	if got := p.snapshot().Rules.Name; got != "Tabletop" {
		t.Errorf("the tutorial leads to a game of %s", got)
	}
}
