package main

import (
	"regexp"

	"quarrel/internal/game"
	"quarrel/internal/play/practice"
)

// longestSolution is in plies.
const longestSolution = 7

var cellName = regexp.MustCompile(`\b[a-o]\d+\b`)

func withoutCells(point string) string { return cellName.ReplaceAllString(point, "") }

// quota keeps the commonest kinds of puzzle from crowding out the rest.
type quota struct {
	total int
	ids   map[string]bool
	// These count the puzzles by their first theme. Those of one move are also counted by theme and by their words.
	themes, short map[string]int
}

func newQuota(total int) *quota {
	return &quota{total: total, ids: map[string]bool{}, themes: map[string]int{}, short: map[string]int{}}
}

func (q *quota) isFull() bool       { return len(q.ids) >= q.total }
func (q *quota) has(id string) bool { return q.ids[id] }

func (q *quota) add(p practice.Puzzle) {
	q.ids[p.ID] = true
	q.themes[p.Themes[0]]++
	if len(p.Solution) == 1 {
		q.short[p.Themes[0]]++
		q.short[withoutCells(p.Point)]++
	}
}

func (q *quota) wants(purpose game.Reason) bool {
	isBelow := func(count, percent int) bool { return 100*count <= percent*q.total }
	plies := len(purpose.Moves)
	if purpose.Theme == game.NoTheme || plies > longestSolution {
		return false
	}
	return isBelow(q.themes[purpose.Theme], 47) &&
		(plies > 1 || isBelow(q.short[purpose.Theme], 12) && isBelow(q.short[withoutCells(purpose.Text)], 5))
}
