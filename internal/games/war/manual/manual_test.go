package manual_test

import (
	"slices"
	"strings"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/war"
	"quarrel/internal/games/war/manual"
	"quarrel/internal/games/war/randomrules"
	"quarrel/internal/games/war/rules"
	"quarrel/internal/games/war/wartest"
)

func setOf(t *testing.T, file string) *rules.RuleSet {
	t.Helper()
	return gametest.Rules(t, war.Game{}, file).(war.Rules).Set
}

func basedOn(t *testing.T, base, changes string) *rules.RuleSet {
	t.Helper()
	return setOf(t, "game = 'war'\nbase = '"+base+"'\n"+changes)
}

func lessonNamed(t *testing.T, set *rules.RuleSet, title string) manual.Lesson {
	t.Helper()
	lessons := manual.Lessons(set)
	i := slices.IndexFunc(lessons, func(l manual.Lesson) bool { return l.Title == title })
	if i < 0 {
		t.Fatalf("there is no lesson on %s", title)
	}
	return lessons[i]
}

func TestFactsStateEachOption(t *testing.T) {
	for _, c := range []struct{ changes, piece, want string }{
		{"tank.move = { lines = 'knight', range = [1, 1] }", "tank",
			"Moves by a knight's leap. Attacks 1 to 2 tiles straight. Nothing on the way stops a leap."},
		{"infantry.attacks_any_height = true", "infantry", "No height is too steep for its attack."},
		{"missile.high_ground = 2", "missile", "Its range grows by 2 for each level that it is above its target."},
		{"missile.needs_sight = true", "missile", "Some piece of its side must see the target."},
		{"artillery.reloads_beside_royal = true\npieces.commander.title = 'Queen'", "artillery",
			"Then it cannot fire on its next turn, unless it fired from beside its Queen."},
		{"air_defense.guards_path = true", "air_defense", "one that only starts there or passes through."},
		{"air_defense = { reusable = true, intercepts = 2 }", "air_defense",
			"Stops every air attack within 2 tiles, and survives."},
		{"tank.interceptable = true", "air_defense", "Stops one attack that can be intercepted on its own tile"},
	} {
		set := wartest.Rules(t, "pieces."+c.changes).Set
		kind := &set.Kinds[slices.IndexFunc(set.Kinds, func(k rules.Kind) bool { return k.Name == c.piece })]
		if got := strings.Join(manual.Facts(set, kind), " "); !strings.Contains(got, c.want) {
			t.Errorf("with %s: got %q, want %q in it", c.changes, got, c.want)
		}
	}
}

func TestFactsMentionOnlyTheGroundThatTheRulesHave(t *testing.T) {
	const claims = "Wins if it stands on an objective"
	for ground, want := range map[string]string{
		". . .": "Flies over heights and friends,",
		"w . .": "Flies over heights, water and friends,",
		"w m *": "Flies over heights, water, mud and friends,",
	} {
		p := wartest.Concrete(t, wartest.OnGround(t, "pieces.bomber.claims = true", `
			. . . I C | 0 0 0 0 0 | . . . . .
			. . . . . | 0 0 0 0 0 | . . . . .
			. . . . . | 0 0 0 0 0 | . `+ground+` .
			. . . . . | 0 0 0 0 0 | . . . . .
			c b . . . | 0 0 0 0 0 | . . . . .`).State)
		got := strings.Join(manual.Facts(p.Rules(), p.KindAt(rules.TileAt(1, 0))), " ")
		if !strings.Contains(got, want) || strings.Contains(got, claims) != strings.Contains(ground, "*") {
			t.Errorf("on %q: got %q", ground, got)
		}
	}
}

func TestLessonsCoverWhatTheRulesHaveAndNoMore(t *testing.T) {
	for _, c := range []struct{ base, changes, want string }{
		{"standard", "", "Terrain, Shells and missiles, Interception, Digging"},
		{"skirmish", "", "Terrain, Shells and missiles"},
		{"tabletop", "", "Terrain, Corners, Shells and missiles, High ground, Spotters, Interception, Digging"},
		{"tabletop", "terrain = { max_climb = 4, max_drop = 4 }\npieces.excavator.digs = false",
			"Terrain, Shells and missiles, High ground, Spotters, Interception"},
	} {
		lessons := manual.Lessons(basedOn(t, c.base, c.changes))
		titles := game.Map(lessons, func(l manual.Lesson) string { return l.Title })
		if got := strings.Join(titles, ", "); got != c.want {
			t.Errorf("%s with %q: got %s", c.base, c.changes, got)
		}
	}
}

func TestLessonsUseTheFilesOwnNamesAndNumbers(t *testing.T) {
	set := basedOn(t, "tabletop", `
		terrain.max_drop = 3
		pieces.artillery.title = 'Mortar'
		pieces.air_defense.reusable = true`)
	for title, want := range map[string]string{
		"Terrain":      "climb at most 1 and drop at most 3",
		"Spotters":     "The Missile or Mortar fires only",
		"Interception": "The Air Defense survives.",
	} {
		if got := lessonNamed(t, set, title).Text; !strings.Contains(got, want) || strings.Contains(got, "used up") {
			t.Errorf("%s: got %q, want %q in it", title, got, want)
		}
	}
}

func TestEveryLessonOfABuiltInSetHasADiagram(t *testing.T) {
	taught := map[string]bool{}
	for _, builtIn := range (war.Game{}).BuiltIns() {
		for _, lesson := range manual.Lessons(basedOn(t, builtIn.ID, "")) {
			taught[lesson.Title] = true
			if lesson.Diagram == nil {
				t.Errorf("%s: %s has no diagram", builtIn.ID, lesson.Title)
			}
		}
	}
	if len(taught) != 10 {
		t.Errorf("not every lesson was tried: only %v", taught)
	}
}

func TestALessonThatNoPieceCanShowKeepsItsText(t *testing.T) {
	set := basedOn(t, "tabletop", `
		pieces.artillery.attack = { lines = 'straight', range = [2, 99], kind = 'shell' }
		pieces.missile.high_ground = 0`)
	if lesson := lessonNamed(t, set, "High ground"); lesson.Diagram != nil {
		t.Errorf("no board has room to show that range, but got\n%s", lesson.Diagram.Rules.Start().Diagram())
	}
}

// shows says, for some lessons, what must hold in the diagram.
var shows = map[string]func(p *rules.Position, d *manual.Diagram, k *rules.Kind) bool{
	"Objectives": func(p *rules.Position, d *manual.Diagram, k *rules.Kind) bool {
		return k.Claims && p.Destinations(d.Focus).And(d.Rules.Objectives).Any()
	},
	"Water": func(_ *rules.Position, d *manual.Diagram, k *rules.Kind) bool {
		return !k.Flies && d.Rules.Water.Any()
	},
	"High ground": func(p *rules.Position, d *manual.Diagram, k *rules.Kind) bool {
		return p.Targets(d.Focus).Has(d.Aim) && rules.KingSteps(d.Focus, d.Aim) > k.Attack.Max
	},
	"Spotters": func(p *rules.Position, d *manual.Diagram, k *rules.Kind) bool {
		hidden := p.Range(d.Focus, &k.Attack).And(p.Army(game.White)).Without(p.Targets(d.Focus))
		return hidden.Any() && p.Targets(d.Focus).Has(d.Aim)
	},
	"Interception": func(p *rules.Position, d *manual.Diagram, _ *rules.Kind) bool {
		move := rules.NewMove(d.Focus, d.Aim, rules.Attack)
		return p.Allows(move) && p.EffectOf(move).Intercepted
	},
}

func TestDiagramsShowTheirRuleUnderAnyFile(t *testing.T) {
	lessons, diagrams := 0, 0
	for seed := range uint64(60) {
		set := setOf(t, randomrules.FileWithOptions(seed))
		for _, lesson := range manual.Lessons(set) {
			lessons++
			if strings.Contains(lesson.Text, "%!") || strings.Contains(lesson.Text, "  ") {
				t.Errorf("seed %d: a word is missing in %q", seed, lesson.Text)
			}
			d := lesson.Diagram
			if d == nil {
				continue
			}
			diagrams++
			p := d.Rules.Start()
			if holds := shows[lesson.Title]; holds != nil && !holds(p, d, p.KindAt(d.Focus)) {
				t.Errorf("seed %d: this does not show %s:\n%s", seed, lesson.Title, p.Diagram())
			}
			if !slices.Equal(d.Rules.Form().Pieces, set.Form().Pieces) {
				t.Errorf("seed %d: the diagram of %s has pieces of other rules", seed, lesson.Title)
			}
		}
	}
	t.Logf("%d of %d lessons have a diagram", diagrams, lessons)
	if diagrams < lessons*8/10 {
		t.Error("too many lessons have no diagram")
	}
}
