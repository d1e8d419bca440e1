package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/play/practice"
	"quarrel/internal/play/review"
)

// miner finds puzzles one after another, so that its result depends on the seed alone.
type miner struct {
	game     game.Game
	seed     uint64
	analyzer review.Analyzer

	quota *quota
}

const (
	longestGame = 120
	// After a puzzle, the next positions of its game would mostly pose the same one.
	pliesBetween = 4
)

func (m *miner) mine(ctx context.Context, count int, found func(practice.Puzzle) error) error {
	m.quota = newQuota(count)
	for index := 0; !m.quota.isFull(); index++ {
		states, err := m.play(ctx, index)
		if err != nil {
			return err
		}
		for ply := 1; ply < len(states)-1 && !m.quota.isFull(); ply++ {
			p, ok, err := m.puzzleAt(ctx, states[ply], states[ply+1].Last().Move)
			if err != nil {
				return err
			}
			if !ok {
				continue
			}
			m.quota.add(p)
			ply += pliesBetween
			if err := found(p); err != nil {
				return err
			}
		}
	}
	return nil
}

func levelBot(rules game.Rules, level int, seed uint64) (game.Bot, error) {
	spec, err := bot.Parse(rules.Game(), fmt.Sprint("level:", level))
	if err != nil {
		return nil, err
	}
	return spec.New(rules, seed), nil
}

// play has two bots of one level play a game.
func (m *miner) play(ctx context.Context, index int) ([]game.State, error) {
	source := sources[m.game.ID()]
	ref := source.starts[index%len(source.starts)]
	ref.Game = m.game.ID()
	s, err := ref.State(game.Catalog{m.game})
	if err != nil {
		return nil, err
	}
	random := rand.New(rand.NewPCG(m.seed, uint64(index)))
	player, err := levelBot(s.Rules(), source.lowestLevel+random.IntN(3), random.Uint64())
	if err != nil {
		return nil, err
	}
	defer m.analyzer.Pool.Release(player)
	for ply := 0; ply < longestGame && !s.Outcome().Over(); ply++ {
		found, err := m.analyzer.Pool.Search(ctx, bot.Request{Bot: player, State: s, Memory: bot.Cache})
		if err != nil {
			return nil, err
		}
		s, err = s.Play(found.Move())
		if err != nil {
			return nil, err
		}
	}
	return game.States(s), ctx.Err()
}

// puzzleAt makes a puzzle of a position in which a bot has played a move, if it is one.
func (m *miner) puzzleAt(
	ctx context.Context, inGame game.State, played string,
) (p practice.Puzzle, ok bool, err error) {
	// A puzzle has only its position, and not the moves before it or the settings of its game.
	p = practice.Puzzle{Rules: game.Standard, Position: inGame.Position()}
	if id := game.BuiltInID(inGame.Rules()); id != "" {
		p.Rules = id
	}
	p.ID = practice.PuzzleID(p.Rules, p.Position)
	s, err := game.Ref{Game: m.game.ID(), Rules: p.Rules, Position: p.Position}.State(game.Catalog{m.game})
	if err != nil || m.quota.has(p.ID) {
		return p, false, err
	}
	best, ok, err := m.onlyMove(ctx, s)
	if !ok {
		return p, false, err
	}
	purpose := m.purpose(s, best)
	p.Solution, p.Point, p.Themes = purpose.Moves, purpose.Text, []string{purpose.Theme}
	if ok, err := m.holdsUp(ctx, s, p.Solution); !ok {
		return p, false, err
	}
	if sources[m.game.ID()].goesOn {
		p.Solution, err = m.extended(ctx, s, p.Solution)
		if err != nil {
			return p, false, err
		}
	}
	p.Themes, err = m.withFurtherThemes(ctx, s, played, best, p.Themes)
	if err != nil {
		return p, false, err
	}
	p.Rating, err = m.rate(ctx, s, p.Solution, purpose.Marks)
	return p, err == nil, err
}

// purpose is what a line does. It ends with a move of the solver's, even if the reply is what ends the game.
func (m *miner) purpose(s game.State, best game.Line) game.Reason {
	r := m.game.Coach().Purpose(s, best)
	r.Moves = r.Moves[:(len(r.Moves)-1)/2*2+1]
	return r
}

// withFurtherThemes adds what the first move does by itself, and what was wrong with the move of the game.
func (m *miner) withFurtherThemes(
	ctx context.Context, s game.State, played string, best game.Line, themes []string,
) ([]string, error) {
	add := func(theme string) []string {
		if theme == game.NoTheme || slices.Contains(themes, theme) {
			return themes
		}
		return append(themes, theme)
	}
	themes = add(m.game.Coach().Purpose(s, game.Line{Moves: best.Moves[:1]}).Theme)
	if played == best.Moves[0] {
		return themes, nil
	}
	line, err := m.weigh(ctx, s, played, 1)
	if err != nil {
		return nil, err
	}
	return add(m.game.Coach().Explain(s, line, best).Theme), nil
}
