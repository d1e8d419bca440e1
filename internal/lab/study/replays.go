package study

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/lab/match"
)

// Replay is a game as a report needs it to show every move.
type Replay struct {
	Title string      `json:"title"`
	Rules any         `json:"rules"`
	Start any         `json:"start"`
	Steps []game.Step `json:"steps"`
	// Changes holds what each step does to the view of the start.
	Changes []any `json:"changes"`
}

// keptReplay is the first ordinary game with some ending.
type keptReplay struct {
	Replay
	number  int
	outcome game.Outcome
	kind    metrics.DrawKind // if it has one
	games   int              // that have ended so
}

// mostReplays bounds those of a report, but for the kinds of draw, of which each is shown.
const mostReplays = 6

// keepReplay is given each ordinary game of the first rule set.
func (s *Study) keepReplay(number int, g match.Game) error {
	v := s.variants[0]
	kind, _ := v.kindOfDraw(g)
	ending := cmp.Or(kind.Name, g.Outcome.String())
	if kept := s.replays[ending]; kept != nil {
		kept.games++
		return nil
	}
	final, err := g.Replay(v.rules)
	if err != nil {
		return err
	}
	states := game.States(final)
	replay := Replay{
		Rules:   v.rules.View(),
		Start:   states[0].View(),
		Steps:   game.Map(states[1:], game.State.Last),
		Changes: game.Map(states[1:], v.metrics.Change),
	}
	s.replays[ending] = &keptReplay{Replay: replay, number: number, outcome: g.Outcome, kind: kind, games: 1}
	return nil
}

// commonestReplays has a game for each of the commonest endings, in that order.
func (s *Study) commonestReplays() []Replay {
	byGames := func(a, b *keptReplay) int { return cmp.Or(b.games-a.games, a.number-b.number) }
	replays := []Replay{}
	for rank, kept := range slices.SortedFunc(maps.Values(s.replays), byGames) {
		if rank >= mostReplays && kept.kind.Name == "" {
			continue
		}
		replay := kept.Replay
		replay.Title = fmt.Sprintf("Game %d. %s.", kept.number+1, kept.outcome)
		if kept.kind.Name != "" {
			replay.Title = fmt.Sprintf("Game %d. A draw from %s.", kept.number+1, kept.kind.Name)
		}
		replay.Title += fmt.Sprintf(" %d of the %d games ended so.", kept.games, s.variants[0].ordinary.played())
		replays = append(replays, replay)
	}
	return replays
}
