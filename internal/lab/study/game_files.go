package study

import (
	"encoding/csv"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/lab/match"
	"quarrel/internal/lab/workdir"
	"quarrel/internal/text/spreadsheet"
)

// The first two files hold the ordinary games of the first rule set, and the other two hold all other games.
const (
	gamesCSV      = "games.csv"
	gamesPGN      = "games.pgn"
	extraGamesCSV = "extra-games.csv"
	extraGamesPGN = "extra-games.pgn"
)

var csvHeadings = []string{
	"number", "rules", "series", "result", "black_score", "first_seat_score", "plies", "reason", "repeated",
	"black", "white", "study_seed",
}

// gameFiles writes each game as a row of a table, and as a record.
type gameFiles struct {
	study  *Study
	drafts map[string]workdir.Draft
}

func createGameFiles(folder string, s *Study) (*gameFiles, error) {
	f := &gameFiles{study: s, drafts: map[string]workdir.Draft{}}
	for _, name := range []string{gamesCSV, gamesPGN, extraGamesCSV, extraGamesPGN} {
		d, err := workdir.NewDraft(filepath.Join(folder, name))
		if err != nil {
			f.discard()
			return nil, err
		}
		f.drafts[name] = d
	}
	return f, errors.Join(f.writeRow(gamesCSV, csvHeadings), f.writeRow(extraGamesCSV, csvHeadings))
}

func (f *gameFiles) add(e scheduled, g match.Game, repeated bool) error {
	table, records := extraGamesCSV, extraGamesPGN
	if e.series == f.study.variants[0].ordinary {
		table, records = gamesCSV, gamesPGN
	}
	row := []string{
		strconv.Itoa(e.number + 1),
		e.series.variant.label,
		e.series.Name,
		string(g.Outcome.Result),
		fmt.Sprint(match.Points(g.Outcome, game.Black)),
		fmt.Sprint(match.Points(g.Outcome, g.ColorOf(game.First))),
		strconv.Itoa(g.Plies()),
		g.Outcome.Reason,
		strconv.FormatBool(repeated),
		e.series.setup.Bots[g.Bots[g.BlackSeat]].String(),
		e.series.setup.Bots[g.Bots[g.BlackSeat.Other()]].String(),
		strconv.FormatUint(f.study.design.Seed, 10),
	}
	if err := f.writeRow(table, row); err != nil {
		return err
	}
	_, err := f.drafts[records].WriteString(g.Text)
	return fault.Storage.Wrap(err)
}

func (f *gameFiles) writeRow(name string, row []string) error {
	var line strings.Builder
	_ = csv.NewWriter(&line).WriteAll([][]string{game.Map(row, spreadsheet.AsText)}) // A Builder does not fail.
	_, err := f.drafts[name].WriteString(line.String())
	return fault.Storage.Wrap(err)
}

// discard removes the drafts that have not been saved.
func (f *gameFiles) discard() {
	for _, d := range f.drafts {
		d.Discard()
	}
}
