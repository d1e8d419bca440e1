package study_test

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/game/pgn"
	"quarrel/internal/games/war"
	"quarrel/internal/lab/study"
)

func hasFinding(s study.Summary, phrase string) bool {
	return strings.Contains(strings.Join(s.Findings, "\n"), phrase)
}

// recorded reads a study's games back from their records.
func recorded(t *testing.T, folder, name string) (all []pgn.Game) {
	t.Helper()
	for g, err := range (pgn.Reader{Games: games}).Read(bytes.NewReader(read(t, folder, name))) {
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, g)
	}
	return all
}

func TestDrawsAndDirectionsAgreeWithTheRecords(t *testing.T) {
	design := duel(evenArmies)
	design.Rules = strings.Replace(design.Rules, "true, quiet_plies = 40", "false, quiet_plies = 14", 1)
	got, folder := runInFolder(t, design, 100)
	worth := map[string]int{"B": 5, "T": 2, "S": 2, "I": 1}
	kinds := map[string]float64{}
	var turns, diagonal float64
	var drawn [][]string
	for _, g := range recorded(t, folder, "games.pgn") {
		_, moves := game.History(g.Final)
		for _, move := range moves {
			turns++
			if tiles := strings.ReplaceAll(move, "x", ""); tiles[0] != tiles[2] && tiles[1] != tiles[3] {
				diagonal++
			}
		}
		if g.Outcome.Result != game.Drawn {
			continue
		}
		drawn = append(drawn, moves)
		var lead int
		var pieces [2]int
		for _, piece := range g.Final.View().(war.View).Pieces {
			pieces[piece.Color]++
			lead += worth[piece.Letter] * (1 - 2*int(piece.Color))
		}
		switch {
		case min(pieces[0], pieces[1]) > 4:
			kinds["An early stand-off"]++
		case max(lead, -lead) >= 2:
			kinds["A lead that was not converted"]++
		default:
			kinds["Armies that were traded away"]++
		}
	}
	for kind, count := range kinds {
		isShown := slices.ContainsFunc(got.Replays, func(r study.Replay) bool {
			return strings.Contains(r.Title, fmt.Sprintf("%s. %g of the 100", strings.ToLower(kind), count))
		})
		if said := figure(t, got, "Why games are drawn", kind); said.Value != count/100 || !isShown {
			t.Errorf("%s: it says %s of %g games, and shows one: %v", kind, said, count, isShown)
		}
	}
	if share := got.Figures["diagonal_share"]; len(kinds) != 3 || math.Abs(share.Value-diagonal/turns) > 1e-9 {
		t.Errorf("the kinds are %v, and %v are diagonal in place of %g", kinds, share, diagonal/turns)
	}

	// The last ten of the other games go on from the first ten draws, each from its last loss of a piece.
	extra, won := recorded(t, folder, "extra-games.pgn"), 0
	for i, g := range extra[len(extra)-10:] {
		_, moves := game.History(g.Final)
		kept := 6
		for ply, s := range game.States(gametest.Play(t, g.Final.Rules().Start(), strings.Join(drawn[i], " "))) {
			if s.(game.QuietCounter).QuietPlies() == 0 && !s.Outcome().Over() {
				kept = max(kept, ply)
			}
		}
		if !slices.Equal(moves[:kept], drawn[i][:kept]) || g.Players[0] != "engine:nodes=600" {
			t.Errorf("%v played %v, from %v", g.Players, moves, drawn[i])
		}
		if g.Outcome.Result != game.Drawn {
			won++
		}
	}
	if !hasFinding(got, fmt.Sprintf("played on 10 drawn games from the last loss of a piece, and %d%%", 10*won)) {
		t.Errorf("%d were won: %q", won, got.Findings)
	}

	// A study that grows keeps the draws that it has played on.
	grown := t.TempDir()
	mustRun(t, study.Runner{Folder: grown}, design, study.Extent{Games: 40})
	mustRun(t, study.Runner{Folder: grown}, design, study.Extent{Games: 100})
	if !bytes.Equal(read(t, grown, study.SummaryFile), read(t, folder, study.SummaryFile)) {
		t.Error("the summaries differ")
	}
}

func TestASideThatIsDeniedItsShellsScoresUnderHalf(t *testing.T) {
	gametest.Slow(t)
	got, folder := runInFolder(t, duel(`setup = "...AAC\n....AE\n......\n......\nea....\ncaa..."`), 400)
	const title = "What a side loses by doing without"
	shells, digs := figure(t, got, title, "Never firing shells"), figure(t, got, title, "Never digging")
	if !shells.Clear || shells.Value >= digs.Value || !hasFinding(got, "Never firing shells costs a side clearly") {
		t.Errorf("without shells %s, and without digging %s: %q", shells, digs, got.Findings)
	}
	shooters := map[game.Color]bool{}
	for _, g := range recorded(t, folder, "extra-games.pgn") {
		if !strings.HasSuffix(g.Tags[0].Value, "never firing shells") {
			continue
		}
		fired := map[game.Color]bool{}
		for _, s := range game.States(g.Final)[1:] {
			if strings.Contains(s.Last().Text, "shell") {
				fired[s.Last().Color], shooters[s.Last().Color] = true, true
			}
		}
		if len(fired) == 2 {
			t.Error("both sides fired")
		}
	}
	if len(shooters) != 2 {
		t.Error("the shells came from", shooters)
	}
}

func TestEachPairOfStylesPlays(t *testing.T) {
	design := duel(evenArmies)
	design.Styles, design.Plain = true, true
	got, folder := runInFolder(t, design, 20)
	rows := string(read(t, folder, "extra-games.csv"))
	isPlayed := strings.Contains(rows, `"engine:nodes=60,style=trader","engine:nodes=60,style=raider"`)
	if got.AllGames != 40 || !isPlayed || !hasFinding(got, "No style clearly beats another") {
		t.Errorf("%q\n%s", got.Findings, rows)
	}
	design = quaxDesign("")
	design.Styles = true
	_, err := study.New(games, design, study.Extent{Games: 1})
	wantRefusal(t, err, "has no styles")
}

func TestAStyleIsNamedOnlyIfItClearlyBeatsEachOther(t *testing.T) {
	design := duel(evenArmies)
	design.Styles = true
	for want, beaten := range map[string]string{
		"The style “trader” clearly beats each of the others.": "balanced raider defender climber",
		"The style “trader” clearly beats 3 of the 4.":         "balanced raider defender",
	} {
		s, err := study.New(games, design, study.Extent{Games: 1})
		if err != nil {
			t.Fatal(err)
		}
		if got := s.FindingIfAStyleWins("trader", beaten); !strings.HasSuffix(got, want) {
			t.Error(got)
		}
	}
}

func TestAReportStatesItsRules(t *testing.T) {
	got, folder := runInFolder(t, duel(evenArmies), 2)
	for _, words := range []string{"The board is 6×6.", "Draw after quiet plies: 40.", "Tank, 2 a side: Moves"} {
		if !bytes.Contains(read(t, folder, study.ReportFile), []byte(words)) {
			t.Errorf("%q lacks %q", got.RulesInWords, words)
		}
	}
}
