package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"quarrel/internal/game/gametest"
	"quarrel/internal/games/quax/network"
	"quarrel/internal/games/war/engine"
)

// run runs a command line, whose words hold no spaces, with further arguments that may.
func run(t *testing.T, line string, more ...string) (stdout string, err error) {
	t.Helper()
	var out, log strings.Builder
	root := rootCommand()
	root.SetArgs(append(strings.Fields(line), more...))
	root.SetOut(&out)
	root.SetErr(&log)
	err = root.ExecuteContext(t.Context())
	return out.String(), err
}

func mustRun(t *testing.T, line string, more ...string) string {
	t.Helper()
	out, err := run(t, line, more...)
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return out
}

func writeFile(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "games.jsonl")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestSelfPlayResumesToTheSameGames(t *testing.T) {
	for _, id := range []string{"war", "quax"} {
		play := id + " play --nodes 8 --games "
		want := mustRun(t, play+"6")
		checkpoint := filepath.Join(t.TempDir(), "checkpoint")
		begun := mustRun(t, play+"2 --checkpoint", checkpoint)
		got := mustRun(t, play+"6 --checkpoint", checkpoint)
		if got != want || strings.Count(want, "\n") != 6 || strings.Count(begun, "\n") != 2 {
			t.Errorf("%s: got\n%.300s\nwant\n%.300s", id, got, want)
		}
		if saved, _ := os.ReadFile(checkpoint); strings.Count(string(saved), "\n") != 1+6 {
			t.Errorf("%s: the checkpoint does not hold each game once", id)
		}
		_, err := run(t, play+"6 --seed 2 --checkpoint", checkpoint)
		gametest.WantError(t, err, "left alone")
	}
}

// A sample of format 1, as this command wrote it. Its game is not played again.
func TestACheckpointOfFormat1Resumes(t *testing.T) {
	sample, err := os.ReadFile("testdata/checkpoint1.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	got := mustRun(t, "war play --nodes 3 --games 1 --seed 4 --checkpoint", writeFile(t, string(sample)))
	if !strings.HasPrefix(got, `{"Rules":`) || strings.Count(got, "\n") != 1 {
		t.Errorf("got %.100s", got)
	}
}

func TestTheEndOfTheTimeIsNoError(t *testing.T) {
	if got := mustRun(t, "war calibrate --time 1ms --bot engine:movetime=1s"); !strings.HasPrefix(got, "0 games") {
		t.Error("got", got)
	}
}

func TestWarIsFittedToItsOwnGames(t *testing.T) {
	games := mustRun(t, "war play --nodes 20 --games 6")
	weights, err := engine.ParseWeights(mustRun(t, "war fit --epochs 2", writeFile(t, games)))
	if err != nil || *weights == *engine.Fitted() {
		t.Error("the weights are unreadable or unchanged:", err)
	}
	addMove := strings.NewReplacer(`"Moves":[`, `"Moves":[0,`, `"Scores":[`, `"Scores":[0,`)
	for cause, damaged := range map[string]string{
		"game 1: it has":            strings.Replace(games, `"Scores":[`, `"Scores":[0,`, 1),
		"game 1: move 1 is illegal": addMove.Replace(games),
		"game 6: unexpected EOF":    games[:len(games)-5],
		`unknown field "Size"`:      `{"Size":7}`,
		"no position":               "",
	} {
		_, err := run(t, "war fit", writeFile(t, damaged))
		gametest.WantError(t, err, cause)
	}
}

func TestQuaxsGamesBecomeSamples(t *testing.T) {
	games, folder := mustRun(t, "quax play --nodes 4 --largest 5 --games 8"), t.TempDir()
	mustRun(t, "quax samples", writeFile(t, games), folder)
	positions := 0
	for size := 3; size <= 5; size++ {
		samples, _ := os.ReadFile(filepath.Join(folder, fmt.Sprint(size, ".samples")))
		positions += len(samples) / (size*size*(network.Planes+4) + 4)
	}
	if want := strings.Count(games, "Chances"); positions != want || want < 20 {
		t.Errorf("got %d positions, want %d", positions, want)
	}
	for cause, damaged := range map[string]string{
		"no board has the size 99": `{"Size":99}`,
		"ply 1 has an illegal":     `{"Size":3,"Moves":[200]}`,
		"lesson of ply 1":          `{"Size":3,"Moves":[0],"Lessons":[{"Policy":{"200":1}}]}`,
		"1 lessons for 0 moves":    `{"Size":3,"Lessons":[{}]}`,
	} {
		_, err := run(t, "quax samples", writeFile(t, damaged), folder)
		gametest.WantError(t, err, cause)
	}
}

func TestAMatchsDataBecomesLessons(t *testing.T) {
	const data = `{"game":1,"position":"3/3/3 2/2 b -","move":"b2","policy":{"b2":0.75,"a2":0.25},"score":0}
{"game":1,"position":"3/1b1/3 2/2 w -","move":"b1","policy":{"b1":1},"score":-9000}
{"game":2,"position":"3/3/3 2/2 b -","move":"a1","policy":{"a1":1},"score":0}
`
	games, folder := mustRun(t, "quax lessons", writeFile(t, data)), t.TempDir()
	if strings.Count(games, "\n") != 2 || strings.Count(games, `"Chances":0.5,`) != 2 {
		t.Error("got", games)
	}
	mustRun(t, "quax samples", writeFile(t, games), folder)
	samples, _ := os.ReadFile(filepath.Join(folder, "3.samples"))
	if want := 3 * (9*(network.Planes+4) + 4); len(samples) != want {
		t.Errorf("got %d bytes of samples, want %d", len(samples), want)
	}
	_, err := run(t, "quax lessons", writeFile(t, strings.Replace(data, `,"score":-9000`, "", 1)))
	gametest.WantError(t, err, "game 1: its bot gives no scores")
}

func TestTheGateRefusesANetworkThatKnowsNothing(t *testing.T) {
	file, err := os.ReadFile("../../internal/games/quax/network/quax.nn")
	if err != nil {
		t.Fatal(err)
	}
	clear(file[8:])
	if got := mustRun(t, "quax gate --pairs 5 --nodes 2 --size 9", writeFile(t, string(file))); got != "0.000\n" {
		t.Error("it scored", got)
	}
}

func TestCustomAddsUpItsMatches(t *testing.T) {
	got := mustRun(t, "war custom --sets 2 --games 1 --bot random")
	if !regexp.MustCompile(`^Random 0 .*\nRandom 1 .*\nIn all 0% \(\+0 =0 -2\)\n$`).MatchString(got) {
		t.Error("got", got)
	}
}

func TestTheManualsCommandsExist(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	command := regexp.MustCompile("go run ./tools/train ([^`>\n]+)")
	found := 0
	for _, page := range pages {
		text, _ := os.ReadFile(page)
		for _, groups := range command.FindAllStringSubmatch(string(text), -1) {
			found++
			cmd, args, err := rootCommand().Find(strings.Fields(strings.Replace(groups[1], "GAME", "war", 1)))
			if err == nil {
				err = cmd.ParseFlags(args)
			}
			if err != nil || !cmd.Runnable() {
				t.Errorf("%s: %s: %v", page, groups[0], err)
			}
		}
	}
	if found < 5 {
		t.Error("commands found:", found)
	}
}
