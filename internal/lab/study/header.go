package study

import (
	"cmp"
	"encoding/json"
	"path/filepath"

	"quarrel/internal/bot"
	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/lab/match"
)

// checkpointFormat 2 adds the edition, the bot in full, and the engines of each game. A study keeps the format that it
// began in.
const checkpointFormat = 2

var (
	errNewer      = fault.Invalid.Errorf("this study needs a newer Quarrel, and is left alone")
	errOtherStudy = fault.Invalid.Errorf("this folder holds other work, such as a study with other rules, bot or " +
		"seed, and is left alone: name a new folder")
)

// header is the first line of a study's checkpoint.
type header struct {
	Format int `json:"quarrelStudy"`
	Design
	BotInFull string `json:"botInFull"`
}

func (s *Study) header() header {
	return header{Format: checkpointFormat, Design: s.design, BotInFull: s.bots[0].InFull()}
}

func parseHeader(line []byte) (header, error) {
	var found header
	err := json.Unmarshal(line, &found)
	switch {
	case found.Format > checkpointFormat || found.Edition > len(editions):
		return found, errNewer
	case err != nil || found.Format < 1:
		return found, errOtherStudy
	}
	// Format 1 has neither of these.
	found.Edition = max(found.Edition, 1)
	found.BotInFull = cmp.Or(found.BotInFull, found.Bot)
	return found, nil
}

// AsBegun completes a design from the study that a folder holds, if there is one. That study keeps its edition and its
// bot, whatever the defaults are now, and with anySeed also its seed.
func (d Design) AsBegun(g game.Game, folder string, anySeed bool) Design {
	found, err := parseHeader(match.ReadHeader(filepath.Join(folder, checkpointFile)))
	if err != nil || found.Game != g.ID() {
		return d // Running the study will say what is wrong with the folder.
	}
	d.Edition = found.Edition
	if anySeed {
		d.Seed = found.Seed
	}
	// A program or a file is never taken from a checkpoint, which may be someone else's.
	if spec, err := bot.ParseBuiltIn(g, cmp.Or(d.Bot, found.BotInFull)); err == nil {
		d.Bot = spec.AsRecorded(g, found.Bot, found.BotInFull).InFull()
	}
	return d
}

// checkHeader refuses a checkpoint that is not of this study.
func (s *Study) checkHeader(line []byte) error {
	found, err := parseHeader(line)
	if err != nil {
		return err
	}
	g := s.variants[0].rules.Game()
	found.Rules = game.CanonicalRuleText(g, found.Rules)
	found.Against = game.CanonicalRuleText(g, found.Against)
	// The bots are compared in full, since a short spec depends on the defaults.
	sameBot := bot.Complete(g, found.BotInFull) == s.bots[0].InFull()
	found.Bot = s.design.Bot
	if !sameBot || found.Design != s.design {
		return errOtherStudy
	}
	return nil
}
