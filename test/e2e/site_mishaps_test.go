package e2e

import (
	"testing"

	"quarrel/internal/game/gametest"
)

func TestASitesActionsSurviveLostAnswersAndASecondTab(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	findChromium(t)
	h := host(t, "http://"+freeAddress(t))
	ann, bo := h.browse(), h.browse()
	ann.signUp("Ann")
	ann.press("Lobby")
	bo.press("Lobby")

	ann.press("Offer a game")
	ann.loseAnswer("challenges")
	ann.press("Offer the game")
	ann.waitForText("body", "cannot be reached")
	ann.press("Offer the game")
	ann.waitForText("h1", "Waiting for an opponent")

	bo.waitForCount(".entries li", 1)
	bo.loseAnswer("challenges")
	bo.press("Accept")
	bo.waitFor(".play")
	ann.waitFor(".play")

	tab := bo.newTab(evaluate[string](bo, "location.pathname.slice(1)"))
	tab.waitFor(".play")
	tab.doubleClick(control("Abort"), "true")
	ann.waitForText(".status", "aborted")
	tab.waitForText(".status", "aborted")

	ann.visit("account")
	ann.press("Delete your account")
	ann.fill("Password", "open sesame")
	ann.doubleClick(element("dialog [type=submit]"), "true")
	ann.waitAfterReload("Log in")
}

func TestAPlayerWhoGoesToAnotherPageHasLeftUntilTheyComeBack(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	findChromium(t)
	h := host(t, "http://"+freeAddress(t))
	ann, bo := h.browse(), h.browse()
	ann.press("Lobby")
	ann.press("Offer a game")
	ann.press("Offer the game")
	bo.press("Lobby")
	bo.press("Accept")
	black, white := bySeat(ann, bo)
	black.typeMove("e3e4")
	white.typeMove("g9g8")
	black.waitForPly(2)

	black.visit("healthz")
	white.waitForText(".status", "has left")
	black.back()
	white.waitUntil(`!document.querySelector(".status").textContent.includes("has left")`)
	black.typeMove("e4e5")
	white.typeMove("g8g7")
	black.waitForPly(4)
}
