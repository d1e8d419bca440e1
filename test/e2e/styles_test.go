package e2e

import "testing"

func TestALevelPlaysInTheChosenStyle(t *testing.T) {
	p := newPage(t)
	p.options("war")
	p.press("Raider")
	p.waitForText(".bot-picker", "hates a draw")
	p.press("White")
	p.press("Start")
	p.waitForText(".player", "Level 2 Raider")
	p.waitForPly(1)
	if got := p.snapshot().Players[0].Bot; got != "level:2,style=raider" {
		t.Errorf("the bot is %s", got)
	}
	p.visit("")
	p.waitForText("main", "Against Level 2 Raider")
}
