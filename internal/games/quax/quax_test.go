package quax_test

import (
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
