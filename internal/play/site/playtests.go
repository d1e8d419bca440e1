package site

import (
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/play/live/gameplay"
	"quarrel/internal/stats"
	"quarrel/internal/store"
	"quarrel/internal/text/spreadsheet"
)

// Bounds of an answer to a playtest.
const (
	BestMark   = 5
	MaxComment = 2000 // characters
)

// Publication publishes a rule file.
type Publication struct {
	Text string `json:"text"`
	// Earlier is the rule file from which testers are shown the differences. Without it, that is the standard one.
	Earlier string `json:"earlier,omitempty"`
}

// Publish makes a playtest of the visitor's, and returns its ID.
func (s *Site) Publish(ctx context.Context, v Visitor, p Publication) (id string, err error) {
	rules, err := s.Games.ParseRules(p.Text)
	if err != nil {
		return "", err
	}
	g := rules.Game()
	start, err := game.Ref{Game: g.ID(), RuleText: p.Earlier}.State(s.Games)
	if err != nil {
		return "", err
	}
	return s.StoreOf(v.Account).Publish(ctx, store.Playtest{
		ID: store.NewID(), Game: g.ID(), Name: rules.Name(), Text: rules.Text(), Earlier: start.Rules().Text(),
	})
}

// Answer keeps what the visitor thinks of a playtest.
func (s *Site) Answer(ctx context.Context, v Visitor, id string, answer store.Answer) error {
	answer.Comment = strings.TrimSpace(answer.Comment)
	switch {
	case answer.Mark < 1 || answer.Mark > BestMark:
		return fault.Invalid.Errorf("the mark must be from 1 to %d", BestMark)
	case utf8.RuneCountInString(answer.Comment) > MaxComment:
		return fault.Invalid.Errorf("a comment has at most %d characters", MaxComment)
	}
	return s.Store.For(v.Number).SaveAnswer(ctx, id, answer)
}

// Figures sums up some games. Plies is absent below two, which its interval needs.
type Figures struct {
	Games          int             `json:"games"`
	FirstSeatScore stats.Interval  `json:"firstSeatScore"`
	DrawRate       stats.Interval  `json:"drawRate"`
	Plies          *stats.Interval `json:"plies,omitempty"`
}

// TestGame is a finished game of a playtest.
type TestGame struct {
	ID      string       `json:"id"`
	Kind    store.Kind   `json:"kind"`
	Players [2]string    `json:"players"`
	Outcome game.Outcome `json:"outcome"`
	Score   float64      `json:"score"` // of the first seat
	Plies   int          `json:"plies"`
	AtMS    int64        `json:"atMs"`
}

// Findings is what a playtest has shown so far.
type Findings struct {
	BetweenPeople *Figures `json:"betweenPeople,omitempty"`
	AgainstBots   *Figures `json:"againstBots,omitempty"`
	// Mark is the mean of the marks, once there are two.
	Mark    *stats.Interval `json:"mark,omitempty"`
	Games   []TestGame      `json:"games"`
	Answers []store.Answer  `json:"answers"`
}

// FindingsOf sums up a playtest.
func (s *Site) FindingsOf(ctx context.Context, id string) (found Findings, err error) {
	results, err := s.Store.PlaytestResults(ctx, id)
	if err != nil {
		return found, err
	}
	found.Games = []TestGame{}
	for _, r := range results {
		if seat := slices.Index(r.Players[:], gameplay.You); seat >= 0 {
			r.Players[seat] = r.Tester
		}
		found.Games = append(found.Games, TestGame{
			ID: r.ID, Kind: r.Kind, Players: r.Players, Outcome: r.Outcome, Score: r.Score, Plies: r.Plies,
			AtMS: r.Ended.UnixMilli(),
		})
	}
	found.BetweenPeople = figuresOf(found.Games, store.BetweenPeople)
	found.AgainstBots = figuresOf(found.Games, store.AgainstBot)
	found.Answers, err = s.Store.Answers(ctx, id)
	marks := game.Map(found.Answers, func(a store.Answer) float64 { return float64(a.Mark) })
	found.Mark = meanWithin(marks, 1, BestMark)
	return found, err
}

func figuresOf(games []TestGame, kind store.Kind) *Figures {
	var points, draws float64
	var plies []float64
	for _, g := range games {
		if g.Kind != kind {
			continue
		}
		points += g.Score
		plies = append(plies, float64(g.Plies))
		if g.Outcome.Result == game.Drawn {
			draws++
		}
	}
	if len(plies) == 0 {
		return nil
	}
	size := float64(len(plies))
	return &Figures{
		Games: len(plies), FirstSeatScore: stats.Score(points/size, draws/size, size),
		DrawRate: stats.Wilson(draws/size, size), Plies: meanWithin(plies, 0, game.MaxPlies),
	}
}

func meanWithin(values []float64, least, most float64) *stats.Interval {
	if len(values) < 2 {
		return nil
	}
	mean := stats.Mean(values)
	mean.Low, mean.High = max(mean.Low, least), min(mean.High, most)
	return &mean
}

func dateOf(ms int64) string { return time.UnixMilli(ms).UTC().Format(time.RFC3339) }

// WriteGames writes a row of CSV for each game.
func (f Findings) WriteGames(out io.Writer) error {
	rows := [][]string{{"ended", "kind", "first_player", "second_player", "first_seat_score", "plies", "reason"}}
	for _, g := range f.Games {
		rows = append(rows, []string{
			dateOf(g.AtMS), string(g.Kind), g.Players[0], g.Players[1], fmt.Sprint(g.Score), fmt.Sprint(g.Plies),
			g.Outcome.Reason,
		})
	}
	return writeCSV(out, rows)
}

// WriteAnswers writes a row of CSV for each answer.
func (f Findings) WriteAnswers(out io.Writer) error {
	rows := [][]string{{"answered", "player", "mark", "comment"}}
	for _, a := range f.Answers {
		rows = append(rows, []string{dateOf(a.AtMS), a.Name, fmt.Sprint(a.Mark), a.Comment})
	}
	return writeCSV(out, rows)
}

func writeCSV(out io.Writer, rows [][]string) error {
	// Without this mark, Excel misreads every letter outside ASCII.
	if _, err := io.WriteString(out, "\ufeff"); err != nil {
		return err
	}
	// A spreadsheet that splits at semicolons would also begin a new row within a comment.
	asText := func(cell string) string { return spreadsheet.AsText(strings.Join(strings.Fields(cell), " ")) }
	return csv.NewWriter(out).WriteAll(game.Map(rows, func(row []string) []string { return game.Map(row, asText) }))
}
