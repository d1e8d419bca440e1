package match

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/gofrs/flock"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/stats"
)

const checkpointFormat = 1

// header is all that decides a match's games. It leaves out their number, so that a match can be extended.
type header struct {
	Format       int         `json:"quarrelCheckpoint"`
	Rules        string      `json:"ruleText"`
	Bots         []string    `json:"bots"`
	Terms        Terms       `json:"terms"`
	Seed         uint64      `json:"seed"`
	OpeningPlies int         `json:"openingPlies"`
	SPRT         *stats.SPRT `json:"sprt,omitempty"`
	// Output names the file to which the games also go, which a resumed match may therefore write again.
	Output string `json:"output,omitempty"`
}

// difference names the first thing in which two matches differ, or is empty.
func (h header) difference(other header) string {
	switch {
	case h.Rules != other.Rules:
		return "rules"
	case !slices.Equal(h.Bots, other.Bots):
		return "bots"
	case h.Terms != other.Terms:
		return "limits"
	case h.Seed != other.Seed:
		return "--seed"
	case h.OpeningPlies != other.OpeningPlies:
		return "openings"
	case !reflect.DeepEqual(h.SPRT, other.SPRT):
		return "--sprt"
	case h.Output != other.Output:
		return "--pgnout"
	}
	return ""
}

// OpenCheckpoint starts the match's checkpoint, or resumes it. Unless keepSeed is set, a match that is resumed takes
// the checkpoint's seed. output is the file for the games as PGN, if there is one.
func (m *Match) OpenCheckpoint(path string, keepSeed bool, output string) (*Checkpoint, error) {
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
	wanted := header{
		Format:       checkpointFormat,
		Rules:        m.Rules.Text(),
		Bots:         m.Names(),
		Terms:        m.Terms,
		Seed:         m.Seed,
		OpeningPlies: m.OpeningPlies,
		SPRT:         m.SPRT,
		Output:       relativeTo(path, output),
	}
	c, err := OpenCheckpoint(path, wanted, func(line []byte) error {
		found, err := readHeader(line, m.Rules.Game())
		if err != nil {
			return err
		}
		if !keepSeed {
			m.Seed = found.Seed
			wanted.Seed = found.Seed
		}
		// Any file that is new or empty may take the games.
		if info, err := os.Stat(output); err != nil || info.Size() == 0 {
			wanted.Output = found.Output
		}
		if difference := found.difference(wanted); difference != "" {
			return fault.Invalid.Errorf("this checkpoint is of a match with other %s: "+
				"repeat the command that its first line describes, or name another file", difference)
		}
		return nil
	})
	if err != nil {
		unlock()
		return nil, err
	}
	c.afterClose = func() {
		// A checkpoint without games is removed, or it would refuse the command once that has been corrected.
		if info, err := os.Stat(path); err == nil && info.Size() <= c.headerSize {
			_ = os.Remove(path)
		}
		unlock()
	}
	return c, nil
}

func readHeader(line []byte, g game.Game) (header, error) {
	var found header
	if json.Unmarshal(line, &found) != nil || found.Format < 1 {
		return found, fault.Invalid.Errorf("this is not a checkpoint of a match, so it is left alone")
	}
	if found.Format > checkpointFormat {
		return found, fault.Invalid.Errorf("this checkpoint needs a newer Quarrel")
	}
	found.Rules = game.CanonicalRuleText(g, found.Rules)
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
