package e2e

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"quarrel/internal/play/live/gameplay"
	"quarrel/internal/play/practice"
)

// followSolution plays the moves that Solution shows, until the exercise is done.
func (p *page) followSolution(click func(move string)) {
	p.t.Helper()
	for {
		p.waitFor("[data-can-move=true], .feedback.right")
		if p.count(".feedback.right") > 0 {
			return
		}
		p.press("Solution")
		p.waitForText(".feedback", "Play ")
		words := strings.Fields(evaluate[string](p, element(".feedback")+".textContent"))
		click(strings.TrimSuffix(words[1], "."))
		p.waitForNo(".shape.good")
	}
}

// nextPuzzle is the one that the page must be showing, with its solution from the command line.
func (p *page) nextPuzzle(gameID, theme string) practice.Puzzle {
	p.t.Helper()
	var shown practice.Exercise
	p.call("GET", "practice/"+gameID+"/next?theme="+theme, nil, &shown)
	var list struct{ Puzzles []practice.Puzzle }
	must(p.t, json.Unmarshal([]byte(output(p.t, quarrel("puzzles", gameID, "--json"))), &list))
	isShown := func(puzzle practice.Puzzle) bool { return puzzle.ID == shown.ID }
	return list.Puzzles[slices.IndexFunc(list.Puzzles, isShown)]
}

func (p *page) solve(puzzle practice.Puzzle) {
	p.t.Helper()
	for ply := 0; ply < len(puzzle.Solution); ply += 2 {
		p.waitForPly(ply)
		p.typeMove(puzzle.Solution[ply])
	}
	p.waitForText(".feedback.right", "Solved.")
}

func TestALostGameLeadsToItsLessonAndASolvedPuzzle(t *testing.T) {
	for _, c := range []struct{ game, position, blunder, why, theme, title string }{
		{
			"war", "4IC/6/6/2T3/c5/1i1t2 000000/000000/000000/000000/000000/000000 b - 0", "a2a3",
			"leaves the Commander on a3 to the Tank on c3", "commander", "An open Commander",
		},
		{
			"quax", "3b1/1b1b1/www1w/1b1b1/5 4/4/4/4 b -", "a1",
			"lets White join left to right with d3", "must-play", "Where you must play",
		},
	} {
		t.Run(c.game, func(t *testing.T) {
			p := newPage(t)
			click := p.clickWarMove
			if c.game == "quax" {
				p.asPhone()
				click = p.typeMove
			}
			p.open(gameplay.Setup{Game: c.game, Position: c.position, Bots: [2]string{"", "level:6"}})
			p.typeMove(c.blunder)
			p.waitFor("dialog.result")
			p.press("Review")
			p.click(".moments-line button")
			p.waitForText(".coach", c.why)
			p.waitFor(".shape.subject")

			p.click(".coach .lesson-link")
			p.waitForText(".exercise h2", c.title)
			p.followSolution(click)
			p.press("Next")
			p.waitForText(".steps [aria-current=true]", "Task 2")
			p.followSolution(click)
			p.click(".exercise a.primary")
			p.waitForText(".exercise h2", "Puzzle")
			p.solve(p.nextPuzzle(c.game, c.theme))
			p.waitForText(".feedback", "went from 800 to")

			p.kill()
			p.restart()
			p.visit("progress/" + c.game)
			p.waitForText(".weaknesses", c.title)
			p.waitForText(".progress-panels", "You solved 1 of 1 puzzle at the first try. 1 position that")
			p.waitForCount(".trend", 2)
			p.visit("course/" + c.game)
			p.waitForText(".practice", "You have done 1 of 13 lessons")
		})
	}
}

func TestAWrongTryIsExplainedAndALostAnswerCountsOnce(t *testing.T) {
	p := newPage(t)
	p.visit("course/quax?lesson=saving")
	p.waitFor(".shape.weak-link")
	p.typeMove("f1")
	p.waitForText(".feedback.wrong", "does not save the diagonal from c4 to b5")
	p.press("Show why")
	p.waitForPly(2)
	p.press("Try again")
	p.waitForPly(0)

	p.visit("puzzles/war")
	puzzle := p.nextPuzzle("war", "")
	p.waitFor("[data-can-move=true]")
	p.loseAnswer("practice/war/solutions")
	p.press("Solution")
	p.waitFor(".toast")
	p.solve(puzzle)
	// Another tab, or a reload, goes on to a new puzzle.
	p.do(chromedp.Reload())
	p.waitFor("[data-can-move=true]")
	var progress practice.Progress
	p.call("GET", "practice/war/progress", nil, &progress)
	if progress.PuzzleRating.Results != 1 || progress.Solved != 0 || p.nextPuzzle("war", "").ID == puzzle.ID {
		t.Errorf("got %+v", progress)
	}
}

func TestTheAnalysisBoardShowsLinksAndThreats(t *testing.T) {
	p := newPage(t)
	p.visit("analysis/quax?moves=f6,a1,f8,f7,k11")
	p.press("Engine")
	p.press("Links")
	p.waitFor(".shape.safe-link[data-shape=f6f8]")
	p.typeMove("e7")
	p.waitFor(".shape.weak-link[data-shape=f6f8]")

	p.visit("analysis/war?position=4C/2T2/1I3/2b1S/c4+00000/00000/00000/00000/00000+b+-+0")
	p.waitFor(".shape.bad[data-shape=b3c2]")
	p.waitFor(".shape.good[data-shape=c2e2]")
	p.press("Threats")
	p.waitForNo(".shape")
}
