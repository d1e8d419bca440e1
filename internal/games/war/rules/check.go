package rules

import (
	"errors"
	"strings"

	"quarrel/internal/game"
	"quarrel/internal/game/rulefile"
)

// This file holds the checks that go beyond one key's type and range. They report on the file that the form was read
// from, which knows the lines.

func (f *Form) checkEnd(end rulefile.Table) {
	if f.End.Repetitions == 1 {
		end.Fail("repetitions", "1 would end every game at its start: write 0 for no such draw, or 2 or more")
	}
}

func (f *Form) checkPieces(pieces rulefile.Table) {
	for _, k := range f.Pieces {
		k.checkRoyal(pieces.Sub(k.Name))
		f.checkTitle(k, pieces.Sub(k.Name))
		k.checkLeaps(pieces.Sub(k.Name))
	}
	for i, first := range f.Pieces {
		for _, second := range f.Pieces[i+1:] {
			if first.Letter != second.Letter {
				continue
			}
			// The fault goes to the later piece, unless that has its letter from the base.
			blamed, other := second, first
			if !pieces.Sub(second.Name).Has("letter") {
				blamed, other = first, second
			}
			const twice = "the letter %c is used twice: %s has it too"
			pieces.Sub(blamed.Name).Fail("letter", twice, blamed.Letter, other.Name)
		}
	}
}

// checkTitle keeps two pieces from going by one name in the coach's sentences and a study's charts.
func (f *Form) checkTitle(k KindForm, table rulefile.Table) {
	if k.OwnTitle == "" {
		return
	}
	if !isPieceName(k.OwnTitle) {
		table.Fail("title", pieceNameRule, pieceNameLimit, pieceNameSigns)
	}
	for _, other := range f.Pieces {
		if other.Name != k.Name && strings.EqualFold(other.Title(), k.OwnTitle) {
			table.Fail("title", "another piece is named %s", other.Title())
		}
	}
}

func (k *KindForm) checkRoyal(table rulefile.Table) {
	if !k.Royal {
		return
	}
	switch {
	case k.Attack.Kind == Missile:
		table.Fail("attack", "a royal piece cannot be a missile, which is used up")
	case k.Intercepts > 0:
		table.Fail("intercepts", "a royal piece cannot intercept")
	case k.Interceptable:
		table.Fail("interceptable", "a royal piece cannot be interceptable")
	}
}

func (k *KindForm) checkLeaps(table rulefile.Table) {
	for _, part := range []struct {
		key  string
		form MoveForm
	}{{"move", k.Move}, {"attack", k.Attack.MoveForm}} {
		if part.form.Lines == Knight && part.form.Range != (rulefile.Range{1, 1}) {
			table.Sub(part.key).Fail("range", "a knight makes one leap: write range = [1, 1]")
		}
	}
	if k.Attack.Lines == Knight && k.HighGround > 0 {
		table.Fail("high_ground",
			"is %d, but a knight's leap has no range to lengthen: write high_ground = 0", k.HighGround)
	}
}

// checkGround reads the kinds of ground, once the setup has given the board's size.
func (f *Form) checkGround(file *rulefile.File) GroundTiles {
	if f.Setup == nil {
		return GroundTiles{} // setUpStart reports that.
	}
	ground, err := readGround(f.Terrain.Ground, f.Setup)
	terrain := file.Sub("terrain")
	switch {
	case err != nil && terrain.Has("ground"):
		failInGrid(terrain, "ground", err)
	case err != nil:
		// The base's ground does not fit the file's own setup.
		file.Fail("setup", "%v: give [terrain] ground of the same size", err)
	}
	return ground
}

// setUpStart makes the position in which a game begins, or reports why no game could begin in it.
func (r *RuleSet) setUpStart(file *rulefile.File) {
	if r.form.Setup == nil {
		file.Fail("setup", `missing: draw the armies, or write base = "standard"`)
		return
	}
	start, err := r.placePieces(r.form.Setup)
	if terrain := file.Sub("terrain"); err != nil && !file.Has("setup") && terrain.Has("ground") {
		// The base's army stands in the file's own water.
		failInGrid(terrain, "ground", err)
		return
	}
	if err != nil {
		failInGrid(file.Table, "setup", err)
		return
	}
	if err := start.setHeights(r.Heights); err != nil {
		terrain := file.Sub("terrain")
		hasHeights := terrain.Has("heights") && len(r.Heights) > 0
		if file.Has("setup") && !hasHeights && !terrain.Has("max_height") {
			// The base's heights do not fit the file's own setup.
			file.Fail("setup", "%v: give [terrain] heights of the same size", err)
		}
		failInGrid(terrain, "heights", err)
		return
	}
	for _, c := range game.Colors {
		if start.Royal(c) == NoTile {
			file.Fail("setup", "%s has no royal piece, and needs exactly one", c)
			return
		}
	}
	r.start = start
	if outcome := start.Outcome(1); outcome.Over() {
		file.Fail("setup", "the game would be over before its first move: %s", outcome.Reason)
	}
}

func failInGrid(table rulefile.Table, key string, err error) {
	if inRank, ok := errors.AsType[rankError](err); ok {
		table.FailRank(key, inRank.rank, "%v", err)
	} else {
		table.Fail(key, "%v", err)
	}
}
