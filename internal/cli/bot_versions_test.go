package cli

import (
	"fmt"
	"hash/fnv"
	"io"
	"os"
	"strings"
	"testing"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
)

// botVersions has a hash of the play of each version of each bot. It only ever grows.
const botVersions = "testdata/bot_versions.txt"

// probe has a bot play itself for some plies.
type probe struct {
	options string
	limits  game.Limits
	plies   int
	// once keeps a slow probe to the first rule set.
	once bool
	// long keeps a probe of thousands of nodes from Quax, where each takes a hundred times as long.
	long bool
}

// The probes and their rules are fixed, since any change to them changes the hashes. To probe a new option or rule, do
// so together with the next version of the bot.
var (
	probedRules = map[string][]string{
		"war": {
			"base = 'standard'", "base = 'rulebook'", "base = 'skirmish'", "base = 'mesa'", "base = 'canyon'",
			"base = 'ramparts'\nend = { quiet_plies = 12, repetitions = 2 }",
		},
		"quax": {"size = 7", "size = 4", "base = 'taylor'", "size = 15\npie_rule = false"},
	}
	engineProbes = []probe{
		{options: "nodes=1", plies: 4}, {options: "nodes=7", plies: 10}, {options: "nodes=33", plies: 10},
		{options: "nodes=150", plies: 12}, {options: "nodes=601", plies: 3},
		{options: "nodes=5000", plies: 2, once: true},
		{options: "nodes=20000,hash=1", plies: 1, once: true, long: true},
		{limits: game.Limits{Depth: 3, Nodes: 2000}, plies: 2, once: true},
	}
	levelProbes = []probe{
		{options: "1", plies: 10}, {options: "2", plies: 10}, {options: "3", plies: 6},
		{options: "4", plies: 6, once: true}, {options: "5", plies: 4, once: true},
		{options: "6", plies: 2, once: true}, {options: "7", plies: 1, once: true},
		{options: "8,scale=0.05", plies: 1, once: true}, {options: "9,scale=0.02", plies: 1, once: true},
		{options: "10", limits: game.Limits{Nodes: 33}, plies: 4},
	}
	probes = map[string][]probe{"engine": engineProbes, "level": levelProbes}
	// defaultProbes are those of the bots that are not listed.
	defaultProbes = []probe{{plies: 12}}
)

// A run that is resumed, or shared with other machines, goes by a bot's version to tell whether it is the same bot.
func TestABotsPlayChangesOnlyWithItsVersion(t *testing.T) {
	if !*update {
		gametest.Slow(t)
	}
	t.Parallel()
	known, err := os.ReadFile(botVersions)
	if err != nil {
		t.Fatal(err)
	}
	var added []byte
	for _, g := range games {
		for _, kind := range bot.Kinds(g) {
			name := fmt.Sprintf("%s %s %d ", g.ID(), kind.Name, kind.Version)
			line := name + hashPlay(t, g, kind.Name) + "\n"
			switch {
			case kind.Version < 1:
				t.Errorf("%s's %s has no version", g.ID(), kind.Name)
			case strings.Contains(string(known), line):
			case strings.Contains(string(known), name):
				t.Errorf("%s's %s plays otherwise than its version %d did: raise its version, and then run "+
					"go test ./internal/cli -run ItsVersion -update", g.ID(), kind.Name, kind.Version)
			default:
				added = append(added, line...)
			}
		}
	}
	if added != nil && !*update {
		t.Fatalf("these versions are new, so run go test ./internal/cli -run ItsVersion -update:\n%s", added)
	}
	if added != nil {
		if err := os.WriteFile(botVersions, append(known, added...), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// hashPlay covers each search's nodes, depth, score and line. Those show a change that alters few moves.
func hashPlay(t *testing.T, g game.Game, kind string) string {
	t.Helper()
	chosen := probes[kind]
	if chosen == nil {
		chosen = defaultProbes
	}
	hash := fnv.New64a()
	for i, changes := range probedRules[g.ID()] {
		rules := gametest.Rules(t, g, fmt.Sprintf("game = %q\n%s", g.ID(), changes))
		states := gametest.RandomGame(t, rules, uint64(i), 150)
		for _, start := range []game.State{states[0], states[len(states)/3], states[len(states)*4/5]} {
			for _, p := range chosen {
				if g.ID() == "quax" && p.long {
					continue
				}
				if i == 0 || !p.once {
					p.play(t, kind, start, hash)
				}
			}
		}
	}
	return fmt.Sprintf("%016x", hash.Sum64())
}

func (p probe) play(t *testing.T, kind string, s game.State, out io.Writer) {
	t.Helper()
	spec, err := bot.Parse(s.Rules().Game(), kind+":"+p.options)
	if err != nil {
		t.Fatal(err)
	}
	player := spec.New(s.Rules(), 1)
	defer game.Release(player)
	for ply := 0; ply < p.plies && !s.Outcome().Over(); ply++ {
		found, err := player.Search(t.Context(), s, p.limits, game.NoProgress)
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprintln(out, found.Nodes, found.Depth, found.Lines[0].Score, found.Lines[0].Moves)
		s = gametest.Play(t, s, found.Move())
	}
}
