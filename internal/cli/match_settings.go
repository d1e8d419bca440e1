package cli

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/spf13/cobra"

	"quarrel/internal/game"
	"quarrel/internal/lab/match"
	"quarrel/internal/stats"
	"quarrel/internal/text/spelling"
)

func parseClock(text string) (game.Clock, error) {
	base, increment, _ := strings.Cut(text, "+")
	left, baseErr := time.ParseDuration(base + "s")
	added, incrementErr := time.ParseDuration(cmp.Or(increment, "0") + "s")
	// With a letter, "5m" would be read as 5ms.
	hasUnit := strings.ContainsFunc(text, unicode.IsLetter)
	if hasUnit || baseErr != nil || incrementErr != nil || left <= 0 || added < 0 {
		quoted := spelling.Quote(text)
		return game.Clock{}, fmt.Errorf("--tc needs seconds and an increment, such as 10+0.1, not %s", quoted)
	}
	return game.Clock{Left: left, Increment: added}, nil
}

// settings reads the values of a flag such as --sprt elo0=0,elo1=5, each by its name.
type settings map[string]func(value string) error

func (s settings) parse(cmd *cobra.Command, flag, text string, required ...string) error {
	given := map[string]string{}
	for setting := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r == ' ' }) {
		name, value, _ := strings.Cut(setting, "=")
		if s[name] == nil {
			return fmt.Errorf("--%s: %w", flag, spelling.Unknown("setting", name, slices.Sorted(maps.Keys(s))))
		}
		if earlier, repeated := given[name]; repeated && earlier != value {
			warnOfRepeat(cmd, name+" in --"+flag)
		}
		given[name] = value
		if err := s[name](value); err != nil {
			return fmt.Errorf("--%s: %s %w, not %s", flag, name, err, spelling.Quote(value))
		}
	}
	for _, name := range required {
		if _, ok := given[name]; !ok {
			return fmt.Errorf("--%s needs %s=N", flag, name)
		}
	}
	return nil
}

func numberSetting(target *float64) func(string) error {
	return func(value string) (err error) {
		*target, err = strconv.ParseFloat(value, 64)
		if err != nil {
			return errors.New("needs a number")
		}
		return nil
	}
}

func countSetting(target *int, least int) func(string) error {
	return func(value string) (err error) {
		*target, err = strconv.Atoi(value)
		if err != nil || *target < least {
			return fmt.Errorf("needs a whole number from %d up", least)
		}
		return nil
	}
}

func switchSetting(target *bool, on, off string) func(string) error {
	return func(value string) error {
		*target = value == on
		if value != on && value != off {
			return fmt.Errorf("must be %s or %s", on, off)
		}
		return nil
	}
}

func parseSPRT(cmd *cobra.Command, text string) (*stats.SPRT, error) {
	test := stats.SPRT{Alpha: 0.05, Beta: 0.05}
	err := settings{
		"elo0":  numberSetting(&test.Elo0),
		"elo1":  numberSetting(&test.Elo1),
		"alpha": numberSetting(&test.Alpha),
		"beta":  numberSetting(&test.Beta),
		"model": switchSetting(&test.Logistic, "logistic", "normalized"),
	}.parse(cmd, "sprt", text)
	if err != nil {
		return nil, err
	}
	if err := test.Check(); err != nil {
		return nil, fmt.Errorf("--sprt: %w", err)
	}
	return &test, nil
}

func parseResign(cmd *cobra.Command, text string) (match.ResignRule, error) {
	rule := match.ResignRule{Moves: 1}
	err := settings{
		"movecount": countSetting(&rule.Moves, 1),
		"score":     countSetting(&rule.Score, 0),
		"twosided":  switchSetting(&rule.TwoSided, "true", "false"),
	}.parse(cmd, "resign", text, "score")
	return rule, err
}

func parseDraw(cmd *cobra.Command, text string) (match.DrawRule, error) {
	rule := match.DrawRule{Moves: 1}
	err := settings{
		"movenumber": countSetting(&rule.After, 0),
		"movecount":  countSetting(&rule.Moves, 1),
		"score":      countSetting(&rule.Score, 0),
	}.parse(cmd, "draw", text, "score")
	return rule, err
}
