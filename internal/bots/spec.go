// Package bots names bots, makes them, and shares the machine's cores between them.
package bots

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"quarrel/internal/game"
	"quarrel/internal/spelling"
)

// Kinds lists the bots that can play a game.
func Kinds(g game.Game) []game.BotKind { return append(slices.Clone(g.Bots()), randomKind) }

// Spec is a bot with a value for each of its options.
type Spec struct {
	kind    game.BotKind
	options map[string]float64
}

// Parse reads a spec such as "classic:depth=4,noise=0".
func Parse(g game.Game, text string) (Spec, error) {
	name, settings, _ := strings.Cut(text, ":")
	kinds := Kinds(g)
	var names []string
	for _, kind := range kinds {
		names = append(names, kind.Name)
	}
	index := slices.Index(names, strings.ToLower(strings.TrimSpace(name)))
	if index < 0 {
		return Spec{}, spelling.Unknown("bot", name, names)
	}
	spec := Spec{kind: kinds[index], options: map[string]float64{}}
	for setting := range strings.FieldsFuncSeq(settings, func(r rune) bool { return r == ',' }) {
		if err := spec.set(setting); err != nil {
			return Spec{}, fmt.Errorf("bot %s: %w", spec.kind.Name, err)
		}
	}
	for _, option := range spec.kind.Options {
		if _, set := spec.options[option.Name]; !set {
			spec.options[option.Name] = option.Default
		}
	}
	return spec, nil
}

func (s Spec) set(setting string) error {
	name, text, _ := strings.Cut(setting, "=")
	option, err := game.FindOption(s.kind.Options, strings.TrimSpace(name))
	if err != nil {
		return err
	}
	if _, set := s.options[option.Name]; set {
		return fmt.Errorf("%s is set twice", option.Name)
	}
	value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil {
		return fmt.Errorf("%s needs a number, as in %[1]s=%g, not %s", option.Name, option.Default, spelling.Quote(text))
	}
	s.options[option.Name] = value
	return option.Check(value)
}

// changes lists the options that differ from their defaults.
func (s Spec) changes() []string {
	var settings []string
	for _, option := range s.kind.Options {
		if value := s.options[option.Name]; value != option.Default {
			settings = append(settings, option.Name+"="+strconv.FormatFloat(value, 'f', -1, 64))
		}
	}
	return settings
}

// String writes the spec as Parse reads it.
func (s Spec) String() string {
	return strings.TrimSuffix(s.kind.Name+":"+strings.Join(s.changes(), ","), ":")
}

// Title is the bot's name on the page.
func (s Spec) Title() string { return s.kind.Title }

// New makes a bot whose chance comes from the seed.
func (s Spec) New(seed uint64) game.Bot { return s.kind.New(s.options, seed) }
