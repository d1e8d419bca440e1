package quax_test

import (
	"encoding/json"
	"os"
	"testing"

	"quarrel/internal/game/gametest"
	"quarrel/internal/games/quax"
)

func TestContract(t *testing.T) { gametest.Suite(t, quax.Game{}) }
func TestCases(t *testing.T)    { gametest.Cases(t, quax.Game{}, "testdata/quax.jsonl") }
func TestPerft(t *testing.T)    { gametest.Perft(t, quax.Game{}, 221, 48841, 10696400) }

func TestFormat1StillReads(t *testing.T) {
	sample, err := os.ReadFile("testdata/format1.toml")
	if err != nil {
		t.Fatal(err)
	}
	const want = "format = 1\ngame = \"quax\"\nname = \"Standard\"\nsize = 11\npie_rule = true\ntiles = \"anywhere\"\n"
	if got := gametest.Rules(t, quax.Game{}, string(sample)).Text(); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestViewMarksTheLastCellFilledEvenAfterASwap(t *testing.T) {
	start := gametest.Standard(t, quax.Game{}).Start()
	for moves, want := range map[string]string{"": "", "c3": "c3", "c3 swap": "c3", "c3 swap f6g5": "f5g6"} {
		if got := gametest.Play(t, start, moves).View().(quax.View).Last; got != want {
			t.Errorf("after %q the last cell is %q, want %q", moves, got, want)
		}
	}
}

func TestTheRulesViewKeepsItsReleasedKeys(t *testing.T) {
	const want = `{"pieRule":true,"tilesBetweenStones":false}`
	if got, err := json.Marshal(gametest.Standard(t, quax.Game{}).View()); err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}
