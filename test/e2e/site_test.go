package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"quarrel/internal/game/gametest"
)

func (p *page) signUp(name string) {
	p.t.Helper()
	p.press("Log in")
	p.press("Sign up")
	p.fill("Name", name)
	p.fill("Password", "open sesame")
	p.look("sign-up")
	p.doubleClick(control("Sign up"), "true")
	p.waitForText("dialog", "Keep your recovery code")
	p.look("recovery-code")
	p.press("I have kept it")
	p.waitAfterReload(name)
}

// waitAfterReload waits for a page that loads itself anew, until its top bar shows a name.
func (p *page) waitAfterReload(name string) {
	p.t.Helper()
	shows := fmt.Sprintf(`!!%s?.textContent.includes(%q) && !%s`, element(".top-bar"), name, element("dialog"))
	if !poll(func() bool {
		done, _ := chromedp.Run(p.ctx, chromedp.Evaluate[bool](shows))
		return done
	}) {
		p.t.Fatalf("never logged in as %s: %s", name, p.text())
	}
}

func (p *page) waitForTitle(start string) {
	p.t.Helper()
	p.waitUntil(fmt.Sprintf("document.title.startsWith(%q)", start))
}

// bySeat waits for two players to reach their game, and returns them in the order in which they move.
func bySeat(one, other *page) (first, second *page) {
	one.t.Helper()
	one.waitFor(".play")
	other.waitFor(".play")
	if one.count("[data-can-move=true]") > 0 {
		return one, other
	}
	return other, one
}

func (p *page) resign() {
	p.t.Helper()
	p.press("Resign")
	p.waitFor("dialog.question")
	p.press("Resign")
}

func TestThreePeopleMeetPlayAndPlaytestThroughAProxy(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	findChromium(t)
	h := hostBehindCaddy(t)
	ann, bo, cy := h.browse(), h.browse(), h.browse()
	cy.asPhone()
	cy.look("home")
	for name, p := range map[string]*page{"Ann": ann, "Bo": bo, "Cy": cy} {
		p.signUp(name)
		p.press("Lobby")
	}

	// A rated live game from the lobby, which Cy watches.
	ann.press("Offer a game")
	ann.press("Quax")
	ann.press("Rated")
	ann.look("offer")
	ann.doubleClick(control("Offer the game"), "true")
	ann.waitForText("h1", "Waiting for an opponent")
	cy.waitForText(".lobby", "Quax · Standard · 10 min + 5 s · Rated")
	cy.look("lobby")
	bo.waitForCount(".entries li", 1)
	bo.doubleClick(control("Accept"), "true")
	black, white := bySeat(ann, bo)
	black.look("live-start")
	black.typeMove("f6")
	white.typeMove("g7")
	cy.do(chromedp.Navigate(evaluate[string](ann, "location.href")))
	cy.waitForText(".status", "You are watching")
	black.typeMove("e5")
	cy.waitForPly(3)
	bo.resign()
	ann.waitForText("dialog.result", "Your rating is now 1742 (+242)")
	ann.look("rated-result")
	ann.press("Review")
	ann.waitFor(".accuracy")
	cy.waitFor("dialog.result")
	cy.press("Review")
	cy.waitFor(".accuracy")
	cy.visit("leaderboard")
	cy.waitForText("table", "Ann1742?")
	cy.look("leaderboard")

	// A correspondence game by name, across a restart.
	cy.press("Ann")
	cy.look("profile")
	cy.press("Challenge")
	cy.press("Correspondence")
	cy.press("White")
	cy.look("challenge-by-name")
	cy.press("Offer the game")
	ann.waitForTitle("(1) Challenge")
	ann.press("Lobby")
	ann.look("challenged")
	ann.press("Accept")
	ann.typeMove("e3e4")
	cy.waitForPly(1)
	cy.look("correspondence")
	cy.visit("")
	cy.waitForTitle("(1) Your turn")
	cy.look("your-turn")
	h.restart()
	cy.click(".inbox a")
	cy.waitForText(".near .clock", "2 d 23 h")
	cy.typeMove("g9g8")
	ann.typeMove("e4e5")
	cy.waitForPly(3)
	cy.press("Offer draw")
	ann.press("Accept")
	cy.waitForText("dialog.result", "Both players agreed")

	// Ann publishes a rule set. Bo tries it against a bot, and then against Cy.
	ann.visit("lab")
	ann.press("Duplicate Decisive")
	ann.press("Publish Decisive 2 for a playtest")
	link := ann.valueOf("Link for your testers")
	bo.do(chromedp.Navigate(link))
	bo.waitForText("main", "Ann asks you to try these rules")
	bo.press("Play a bot")
	bo.resign()
	bo.press("4")
	bo.fill("Your comment for Ann", markup)
	bo.look("feedback")
	bo.press("Send")
	bo.waitForText("dialog", "Ann has your answer")
	bo.do(chromedp.Navigate(link))
	bo.press("Play a friend")
	bo.press("Offer the game")
	invitation := bo.valueOf("Link to send")
	bo.look("waiting")
	cy.do(chromedp.Navigate(invitation))
	cy.waitForText("h1", "Bo offers a game")
	cy.look("invited")
	cy.press("Accept")
	black, white = bySeat(bo, cy)
	black.typeMove("e3e4")
	white.typeMove("g9g8")
	cy.waitForPly(2)
	cy.resign()
	cy.press("2")
	cy.press("Send")
	cy.waitForText("dialog", "Ann has your answer")

	ann.do(chromedp.Reload())
	ann.waitForText(".findings", "The mean mark is 3.0 of 5")
	ann.waitForText("article", markup)
	ann.wantNoMarkup()
	ann.look("findings")
	if answers := string(ann.download("Answers as CSV", "answers.csv")); !strings.Contains(answers, ",Cy,2,") {
		t.Errorf("the answers are %s", answers)
	}
	ann.press("Replay this game")
	ann.waitForPly(2)
}

func TestAGuestPlaysAtOnceAndLogsInLater(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	findChromium(t)
	h := host(t, "http://"+freeAddress(t))
	said, err := quarrel("host", "admin", "Ada", "--data", h.data).Output()
	must(t, err)
	words := strings.Fields(string(said))

	p := h.browse()
	p.press("Play Quax")
	p.typeMove("a1")
	p.visit("lab")
	p.waitFor(".rule-sets")
	if p.count("[aria-label^=Study]") > 0 {
		t.Error("a guest is offered studies")
	}
	p.press("Log in")
	p.look("account")
	p.click("main .row button:last-of-type")
	p.press("Use a recovery code")
	p.fill("Name", "ada")
	p.fill("Recovery code", "AAAAA")
	p.fill("New password", "open sesame")
	p.press("Set the password")
	p.waitForText("dialog .alarm", "recovery code is wrong")
	p.look("recover")
	p.fill("Recovery code", words[len(words)-1])
	p.press("Set the password")
	p.press("I have kept it")
	p.waitAfterReload("Ada")
	p.visit("")
	p.waitForText(".resume", "Quax")
	p.visit("lab")
	p.waitFor("[aria-label^=Study]")

	// Unsaved work does not pass to the next person at this browser.
	p.visit("analysis/quax")
	p.typeMove("f6")
	p.waitFor(".unsaved")
	p.visit("account")
	p.press("Log out")
	p.press("Discard them")
	p.waitAfterReload("Log in")
	p.visit("library")
	p.waitFor(".nothing")
	p.waitForNo(".unsaved-list")
}

// look checks a screen with axe, and that it is no wider than the window.
func (p *page) look(screen string) {
	p.t.Helper()
	p.waitFor("main")
	p.waitForFont()
	p.waitForAnimations()
	if evaluate[bool](p, "document.documentElement.scrollWidth > document.documentElement.clientWidth") {
		p.t.Errorf("%s is wider than the window", screen)
	}
	p.wantAccessible(screen)
}
