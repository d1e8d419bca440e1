package rules

import (
	"errors"
	"slices"

	"quarrel/internal/game"
	"quarrel/internal/game/rulefile"
)

// ID is the game's name in a rule file.
const ID = "war"

// Limits of a rule file's numbers.
const (
	heightLimit     = 9
	rangeLimit      = 99
	reloadLimit     = 99
	valueLimit      = 100_000
	leadBonusLimit  = 1000
	quietLimit      = 1_000_000
	repetitionLimit = 1000
	nameLimit       = 40
)

// Read makes a rule set from a file, which changes base if that is not nil.
func Read(file *rulefile.File, base *RuleSet) (*RuleSet, error) {
	if base == nil {
		base = &RuleSet{MaxHeight: 4, MaxClimb: 1, MaxDrop: 1, QuietPlies: 100, Repetitions: 3}
	}
	r := &RuleSet{
		Name:  file.Header(ID, "setup", "terrain", "end", "pieces"),
		Kinds: slices.Clone(base.Kinds), setup: base.setup, heights: base.heights,
		MaxHeight: base.MaxHeight, MaxClimb: base.MaxClimb, MaxDrop: base.MaxDrop,
		BareCommanderLoses: base.BareCommanderLoses, QuietPlies: base.QuietPlies, Repetitions: base.Repetitions,
	}
	terrain := file.Sub("terrain")
	terrain.Allow("max_height", "max_climb", "max_drop", "heights")
	terrain.Int("max_height", &r.MaxHeight, 0, heightLimit)
	terrain.Int("max_climb", &r.MaxClimb, 0, rangeLimit)
	terrain.Int("max_drop", &r.MaxDrop, 0, rangeLimit)
	r.readEndings(file.Sub("end"))
	r.readKinds(file.Sub("pieces"))
	if file.Err() == nil {
		r.compile()
		r.readStart(file, terrain)
	}
	if file.Err() != nil {
		return nil, file.Err()
	}
	return r, nil
}

func (r *RuleSet) readEndings(end rulefile.Table) {
	end.Allow("bare_commander_loses", "quiet_plies", "repetitions")
	end.Bool("bare_commander_loses", &r.BareCommanderLoses)
	end.Int("quiet_plies", &r.QuietPlies, 0, quietLimit)
	if end.Int("repetitions", &r.Repetitions, 0, repetitionLimit) && r.Repetitions == 1 {
		end.Fail("repetitions", "1 would end every game at its start: write 0 for no such draw, or 2 or more")
	}
}

// readGrid reads rows of one length into target, by rank. It returns them by rank too, for their line numbers.
func readGrid(table rulefile.Table, key string, target *[][]rune) []rulefile.Row {
	rows, ok := table.Grid(key)
	if !ok {
		return nil
	}
	*target = make([][]rune, len(rows))
	for i, row := range rows {
		if len(row.Cells) != len(rows[0].Cells) {
			table.FailRow(key, row, "this row has %d tiles, but the first has %d", len(row.Cells), len(rows[0].Cells))
		}
		(*target)[len(rows)-1-i] = row.Cells
	}
	slices.Reverse(rows)
	return rows
}

func failInGrid(table rulefile.Table, key string, rows []rulefile.Row, err error) {
	if inRank, ok := errors.AsType[rankError](err); ok && rows != nil {
		table.FailRow(key, rows[inRank.rank], "%v", err)
	}
	table.Fail(key, "%v", err)
}

func (r *RuleSet) readStart(file *rulefile.File, terrain rulefile.Table) {
	setupRows, heightRows := readGrid(file.Table, "setup", &r.setup), readGrid(terrain, "heights", &r.heights)
	if r.setup == nil {
		file.Fail("setup", `missing: draw the armies, or write base = "standard"`)
	}
	if file.Err() != nil {
		return
	}
	start, err := r.placePieces(r.setup)
	if err != nil {
		failInGrid(file.Table, "setup", setupRows, err)
		return
	}
	if r.heights == nil {
		r.heights = slices.Repeat([][]rune{slices.Repeat([]rune{'0'}, start.files)}, start.ranks)
	}
	if err := start.setHeights(r.heights); err != nil {
		if heightRows == nil && setupRows != nil && !terrain.Has("max_height") {
			file.Fail("setup", "%v: give [terrain] heights of the same size", err)
		}
		failInGrid(terrain, "heights", heightRows, err)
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
