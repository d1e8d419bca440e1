package match

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"

	"github.com/gofrs/flock"

	"quarrel/internal/bot"
	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/stats"
)

// checkpointFormat 2 adds the bots in full, and the engines of each game. A match keeps the format that it began in.
const checkpointFormat = 2

// header is all that decides a match's games. It leaves out their number, so that a match can be extended.
type header struct {
	Format       int         `json:"quarrelCheckpoint"`
	Rules        string      `json:"ruleText"`
	Bots         []string    `json:"bots"`
	BotsInFull   []string    `json:"botsInFull"`
	Terms        Terms       `json:"terms"`
	Seed         uint64      `json:"seed"`
	OpeningPlies int         `json:"openingPlies"`
	Book         string      `json:"openings,omitempty"`
	Gauntlet     bool        `json:"gauntlet,omitempty"`
	Ladder       Ladder      `json:"ladder,omitempty"`
	SPRT         *stats.SPRT `json:"sprt,omitempty"`
	// Output names the file to which the games went at first. A resumed match may name any other.
	Output string `json:"output,omitempty"`
}

// difference names the first thing in which two matches differ, or is empty.
func (h header) difference(other header) string {
	switch {
	case h.Rules != other.Rules:
		return "rules"
	case !slices.Equal(h.BotsInFull, other.BotsInFull):
		return "bots"
	case h.Gauntlet != other.Gauntlet:
		return "pairings (--gauntlet)"
	case h.Terms.Resign != other.Terms.Resign || h.Terms.Draw != other.Terms.Draw:
		return "settings of --resign or --draw"
	case h.Terms != other.Terms:
		return "limits"
	case h.Seed != other.Seed:
		return "--seed"
	case h.OpeningPlies != other.OpeningPlies || h.Book != other.Book:
		return "openings"
	case !reflect.DeepEqual(h.SPRT, other.SPRT):
		return "--sprt"
	}
	return ""
}

func (m *Match) header() header {
	return header{
		Format:       checkpointFormat,
		Rules:        m.Rules.Text(),
		Bots:         m.Names(),
		BotsInFull:   game.Map(m.Bots, bot.Spec.InFull),
		Terms:        m.Terms,
		Seed:         m.Seed,
		OpeningPlies: m.OpeningPlies,
		Book:         m.Book.fingerprint(),
		Gauntlet:     m.Gauntlet,
		Ladder:       m.Ladder,
		SPRT:         m.SPRT,
	}
}

// Defaults marks the settings that the user has left to Quarrel. A match that is resumed takes them from its
// checkpoint, since this run's defaults may be others.
type Defaults struct{ Seed, MaxPlies, TimeMargin, OpeningPlies bool }

// OpenCheckpoint starts the match's checkpoint, or resumes it. output is the file for the games as PGN, if any.
func (m *Match) OpenCheckpoint(path string, defaults Defaults, output string) (*Checkpoint, error) {
	lock := flock.New(path + ".lock")
	locked, err := lock.TryLock()
	if err != nil {
		return nil, fault.Storage.Wrap(err)
	}
	if !locked {
		return nil, fault.Busy.Errorf("%s: another match is running with this checkpoint", path)
	}
	unlock := func() {
		_ = lock.Close()
		_ = os.Remove(lock.Path()) // If the file stays, it locks nothing.
	}
	wanted := m.header()
	wanted.Output = relativeTo(path, output)
	c, err := OpenCheckpoint(path, wanted, func(line []byte) error { return m.resumeFrom(line, defaults) })
	if err != nil {
		unlock()
		return nil, err
	}
	m.findSplitRounds(c)
	c.afterClose = func() {
		// A checkpoint without games is removed, or it would refuse the command once that has been corrected.
		if info, err := os.Stat(path); err == nil && info.Size() <= c.headerSize {
			_ = os.Remove(path)
		}
		unlock()
	}
	return c, nil
}

// resumeFrom checks that a checkpoint's header is of this match, and takes from it what the match leaves open.
func (m *Match) resumeFrom(line []byte, defaults Defaults) error {
	found, err := parseHeader(line, m.Rules.Game())
	if err != nil {
		return err
	}
	m.format = found.Format
	switch {
	case found.Ladder == nil && m.Ladder != nil:
		return fault.Invalid.Errorf("this checkpoint is of a match, and not of a rating: name another file")
	case found.Ladder != nil && m.Ladder == nil:
		return fault.Invalid.Errorf("this checkpoint is of a rating, and not of a match: name another file")
	case len(found.Ladder) != len(m.Ladder) || !slices.IsSorted(found.Ladder):
		return fault.Invalid.Errorf("its ratings of the levels are damaged")
	}
	// The opponents were chosen by these ratings.
	m.Ladder = found.Ladder
	if defaults.Seed {
		m.Seed = found.Seed
	}
	if defaults.MaxPlies {
		m.MaxPlies = found.Terms.MaxPlies
	}
	if defaults.TimeMargin {
		m.TimeMargin = found.Terms.TimeMargin
	}
	if defaults.OpeningPlies {
		m.OpeningPlies = found.OpeningPlies
	}
	for i := range min(len(m.Bots), len(found.Bots)) {
		m.Bots[i] = m.Bots[i].AsRecorded(m.Rules.Game(), found.Bots[i], found.BotsInFull[i])
		// The checkpoint cannot list options that have been added since.
		found.BotsInFull[i] = bot.Complete(m.Rules.Game(), found.BotsInFull[i])
	}
	if difference := found.difference(m.header()); difference != "" {
		return fault.Invalid.Errorf("this checkpoint is of a match with other %s: "+
			"repeat the command that its first line describes, or name another file", difference)
	}
	// What was taken from the file has not passed the checks of the command line.
	if m.OpeningPlies > m.MaxPlies {
		return fault.Invalid.Errorf("its opening is longer than its games")
	}
	return m.Check()
}

// copyNumber is what Names adds to a spec that several bots have.
var copyNumber = regexp.MustCompile(` #\d+$`)

func parseHeader(line []byte, g game.Game) (header, error) {
	var found header
	if json.Unmarshal(line, &found) != nil || found.Format < 1 {
		return found, fault.Invalid.Errorf("this is not a checkpoint of a match, so it is left alone")
	}
	if found.Format > checkpointFormat {
		return found, fault.Invalid.Errorf("this checkpoint needs a newer Quarrel")
	}
	found.Rules = game.CanonicalRuleText(g, found.Rules)
	found.Bots = game.Map(found.Bots, func(name string) string { return copyNumber.ReplaceAllString(name, "") })
	if len(found.BotsInFull) != len(found.Bots) {
		found.BotsInFull = slices.Clone(found.Bots)
	}
	return found, nil
}

// relativeTo names a file from the folder of another, so that both can be moved together.
func relativeTo(other, path string) string {
	if path == "" {
		return ""
	}
	folder, _ := filepath.Abs(filepath.Dir(other))
	path, _ = filepath.Abs(path)
	if relative, err := filepath.Rel(folder, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}
