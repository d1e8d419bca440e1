package war_test

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/games/war"
	"quarrel/internal/games/war/wartest"
)

func pieceView(b wartest.Board, tile string) war.PieceView {
	pieces := b.View().(war.View).Pieces
	return pieces[slices.IndexFunc(pieces, func(p war.PieceView) bool { return p.Tile == tile })]
}

func actionView(b wartest.Board, move string) war.ActionView {
	actions := pieceView(b, move[:2]).Actions
	return actions[slices.IndexFunc(actions, func(a war.ActionView) bool { return a.Move == move })]
}

func TestViewNamesTheSpotterOrSaysThatThereIsNone(t *testing.T) {
	b := wartest.PositionUnder(t, "pieces.artillery.needs_sight = true", `
		i . I . C | 0 0 0 0 0
		. . . . . | 0 0 2 0 0
		I . a . I | 0 0 0 2 0
		c . . . . | 0 0 0 0 0
		. . . . . | 0 0 0 0 0`)
	for move, want := range map[string]string{"c3c5": "a5", "c3a3": "c3", "c3c2": ""} {
		if got := actionView(b, move).Spotter; got != want {
			t.Errorf("%s is spotted by %q, want %q", move, got, want)
		}
	}
	if got := pieceView(b, "c3").Unseen; !slices.Equal(got, []string{"e3"}) {
		t.Errorf("got the unseen tiles %v", got)
	}
}

func TestViewSaysWhereAGuardMeetsAMove(t *testing.T) {
	b := wartest.PositionUnder(t, "pieces.air_defense = { guards_path = true, reusable = true }", `
		. T . . C
		. . . . .
		. . . . .
		D . . . .
		. b . . c`)
	for move, met := range map[string]string{"b1b5": "b3", "b1b3": "", "b1d1": "b1"} {
		got := actionView(b, move)
		if got.Met != met || got.Guard != "a2" || got.Victim != "" || !got.Spent {
			t.Errorf("got %+v, want it met at %q", got, met)
		}
	}
}

func TestViewWarnsOfAClaimAndKeepsTheGroundInTheRules(t *testing.T) {
	b := wartest.OnGround(t, "pieces.infantry.claims = true", `
		. . . I C | 0 0 0 0 0 | . . . . .
		. . . . . | 0 0 0 0 0 | w . . . .
		. t . . . | 0 0 0 0 0 | . . * . m
		. . i . . | 0 0 0 0 0 | . . . . .
		c . . . . | 0 0 0 0 0 | . . . . .`)
	if !actionView(b, "c2c3").Claims || actionView(b, "b3c3").Claims || actionView(b, "c2d2").Claims {
		t.Error("only the Infantry's step onto the objective claims it")
	}
	for move, want := range map[string][]string{"c2c3": {"c3"}, "b3c3": nil} {
		if got := b.Play(move).View().(war.View).Armies[game.Black].Claiming; !slices.Equal(got, want) {
			t.Errorf("after %s Black is claiming %v", move, got)
		}
	}
	want := map[string]war.Ground{"a4": "water", "c3": "objective", "e3": "mud"}
	if got := b.Rules().View().(war.RulesView).Ground; !maps.Equal(got, want) {
		t.Errorf("got the ground %v", got)
	}
}

const tankAgainstInfantry = `
	. . . I C
	. . . . .
	. . . . .
	. . . . .
	c t . . .`

func TestViewSaysWhoWouldWinTheTiebreak(t *testing.T) {
	b := wartest.PositionUnder(t, "end = { tiebreak = 'material', repetitions = 2 }", tankAgainstInfantry)
	view := b.View().(war.View)
	material := [2]int{view.Armies[game.Black].Material, view.Armies[game.White].Material}
	if view.Leader == nil || *view.Leader != game.Black || material != [2]int{2, 1} {
		t.Errorf("got the leader %v of %+v", view.Leader, view.Armies)
	}
	b = b.Play("a1a2 e5e4 a2a1")
	if !actionView(b, "e4e5").LosesTiebreak || actionView(b, "e4e3").LosesTiebreak {
		t.Error("only White's repetition loses the tiebreak")
	}
	b = b.Play("e4d4 a1a2 d4e3 a2b2 e3e4")
	if actionView(b, "b2a1").LosesTiebreak {
		t.Error("the leader's repetition wins")
	}
	b.Play("b2a1").WantOutcome(game.BlackWon, "more material")
}

func TestAViewPaysNothingForOptionsThatAreOff(t *testing.T) {
	text, err := json.Marshal(wartest.Position(t, tankAgainstInfantry).View())
	if err != nil {
		t.Fatal(err)
	}
	for _, key := range []string{"leader", "material", "claim", "unseen", "spotter", "Tiebreak"} {
		if strings.Contains(string(text), key) {
			t.Errorf("the view has %s", key)
		}
	}
}

func TestACardShowsLeapsAndTheRangeThatHeightAdds(t *testing.T) {
	const changes = "pieces.tank.move = { lines = 'knight', range = [1, 1] }\npieces.artillery.high_ground = 1"
	kinds := map[string]war.KindView{}
	for _, kind := range wartest.Rules(t, changes).View().(war.RulesView).Kinds {
		kinds[kind.Name] = kind
	}
	if got := kinds["tank"].Moves; len(got) != 8 || !slices.Contains(got, [2]int{-1, 2}) {
		t.Errorf("got the leaps %v", got)
	}
	gun := kinds["artillery"]
	if gun.LevelRange != 3 || !slices.Equal(gun.Farther, [][2]int{{0, -4}, {-4, 0}, {4, 0}, {0, 4}}) {
		t.Errorf("got %+v", gun)
	}
}
