// Package bot names bots, makes them, and shares the machine between them.
package bot

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"quarrel/internal/bot/ugi"
	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/text/spelling"
)

const execPrefix = "exec:"

// Kinds lists the bots that can play a game.
func Kinds(g game.Game) []game.BotKind { return append(slices.Clone(g.Bots()), randomKind) }

// Spec is a built-in bot with a value for each of its options, or a program.
type Spec struct {
	kind    game.BotKind
	options map[string]float64
	weights *weights // nil for the built-in ones
	command []string
	watch   ugi.Settings
}

// Parse reads a spec such as "classic:depth=4,noise=0", "level:3" or "exec:./mybot --fast".
// It must be given only the user's own words, since it can name a program or a file.
func Parse(g game.Game, text string) (Spec, error) {
	if strings.HasPrefix(text, execPrefix) {
		return parseProgram(text)
	}
	spec, err := parseAmong(Kinds(g), text, readWeightsFile)
	if err != nil && spec.kind.Name == "" && looksLikeProgram(text) {
		const advice = "a program is written 'exec:PROGRAM ARGS', in one pair of quotes"
		return Spec{}, fault.Invalid.Errorf("unknown bot %s: %s", spelling.Quote(text), advice)
	}
	return spec, err
}

func looksLikeProgram(text string) bool {
	_, err := os.Stat(text)
	return err == nil || strings.ContainsAny(text, `/\`)
}

func parseProgram(text string) (Spec, error) {
	line := strings.TrimPrefix(text, execPrefix)
	// A backslash is a part of a path on Windows, and not an escape.
	if filepath.Separator == '\\' {
		line = strings.ReplaceAll(line, `\`, "/")
	}
	command, err := shellquote.Split(line)
	if err == nil && len(command) == 0 {
		err = errors.New("it needs a program, as in exec:./mybot")
	}
	if err != nil {
		return Spec{}, fault.Invalid.Errorf("bot %s: %w", spelling.Quote(text), err)
	}
	return Spec{kind: game.BotKind{Name: text, Title: filepath.Base(command[0])}, command: command}, nil
}

// ParseBuiltIn is Parse for words that are not the user's own. It refuses a program or a file.
func ParseBuiltIn(g game.Game, text string) (Spec, error) {
	if strings.HasPrefix(text, execPrefix) {
		const reason = "only built-in bots play in a cluster, since a worker never starts a program"
		return Spec{}, fault.Invalid.Errorf("bot %s: %s", spelling.Quote(text), reason)
	}
	return parseAmong(Kinds(g), text, refuseFiles)
}

// parseAmong returns the kind with any error in its options.
func parseAmong(kinds []game.BotKind, text string, read fileReader) (Spec, error) {
	name, settings, _ := strings.Cut(text, ":")
	names := game.Map(kinds, func(kind game.BotKind) string { return kind.Name })
	index := slices.Index(names, strings.ToLower(strings.TrimSpace(name)))
	if index < 0 {
		return Spec{}, spelling.Unknown("bot", name, names)
	}
	spec := Spec{kind: kinds[index], options: map[string]float64{}}
	for setting := range strings.FieldsFuncSeq(settings, func(r rune) bool { return r == ',' }) {
		if err := spec.set(setting, read); err != nil {
			return Spec{kind: spec.kind}, fault.Invalid.Errorf("bot %s: %w", spec.kind.Name, err)
		}
	}
	for _, option := range spec.kind.Options {
		if _, set := spec.options[option.Name]; !set {
			spec.options[option.Name] = option.Default
		}
	}
	return spec, nil
}

// numbered reports whether the bot's first option has its name, and so goes without it, as in "level:3".
func (s Spec) numbered() bool {
	return len(s.kind.Options) > 0 && s.kind.Options[0].Name == s.kind.Name
}

func (s *Spec) set(setting string, read fileReader) error {
	name, text, named := strings.Cut(setting, "=")
	if !named && s.numbered() {
		name, text = s.kind.Name, setting
	}
	known := s.kind.Options
	if s.CanLearn() {
		known = append(slices.Clone(known), game.Option{Name: weightsOption})
	}
	option, err := game.FindOption(known, strings.TrimSpace(name))
	if err != nil {
		return err
	}
	if option.Name == weightsOption {
		return s.setWeights(strings.TrimSpace(text), read)
	}
	if _, set := s.options[option.Name]; set {
		return fmt.Errorf("%s is set twice", option.Name)
	}
	s.options[option.Name], err = option.Parse(text)
	return err
}

// String writes the spec as Parse reads it, without the options that have their defaults. Weights go by name.
func (s Spec) String() string { return s.write(false) }

// InFull writes the spec with all of its options, so that it names the same bot after a default has changed.
func (s Spec) InFull() string { return s.write(true) }

func (s Spec) write(withDefaults bool) string {
	var settings []string
	for i, option := range s.kind.Options {
		if value := s.options[option.Name]; i == 0 && s.numbered() {
			settings = append(settings, option.Format(value))
		} else if withDefaults || value != option.Default {
			settings = append(settings, option.Name+"="+option.Format(value))
		}
	}
	if s.weights != nil {
		settings = append(settings, s.weights.setting(withDefaults))
	}
	if settings == nil {
		return s.kind.Name
	}
	return s.kind.Name + ":" + strings.Join(settings, ",")
}

// Complete writes the spec of a built-in bot in full. It returns any other text as it is.
func Complete(g game.Game, text string) string {
	spec, err := ParseBuiltIn(g, text)
	if err != nil {
		return text
	}
	return spec.InFull()
}

// AsRecorded returns the built-in bot that a checkpoint has recorded by its name and in full, if this spec has that
// name. Its options are then the ones that it began with, whatever their defaults are now. Otherwise it returns s.
func (s Spec) AsRecorded(g game.Game, name, inFull string) Spec {
	recorded, err := ParseBuiltIn(g, inFull)
	if err != nil || Complete(g, name) != s.InFull() {
		return s
	}
	return recorded
}

// IsProgram reports whether the bot is another program.
func (s Spec) IsProgram() bool { return s.command != nil }

// Title is the bot's name on the page.
func (s Spec) Title() string {
	words := []string{s.kind.Title}
	if s.numbered() {
		words = append(words, fmt.Sprint(s.options[s.kind.Name]))
	}
	for _, option := range s.kind.Options {
		if value := s.options[option.Name]; option.Alternatives != nil && value != option.Default {
			words = append(words, option.Alternatives[int(value)].Title)
		}
	}
	return strings.Join(words, " ")
}

// Threads is the number of cores that the bot uses, as far as is known.
func (s Spec) Threads() int { return max(int(s.options["threads"]), 1) }

// Timed reports whether a built-in bot thinks for a time, and so does not repeat itself.
func (s Spec) Timed() bool {
	nodes, isEngine := s.options["nodes"]
	unlimited := isEngine && nodes == 0 && s.options["depth"] == 0
	return s.options["movetime"] > 0 || s.options["level"] == game.Levels || unlimited
}

// Options lists the bot's options, with the spec's values as their defaults.
func (s Spec) Options() []game.Option {
	return game.Map(s.kind.Options, func(option game.Option) game.Option {
		option.Default = s.options[option.Name]
		return option
	})
}

// With returns the spec with other valid values for all of its options.
func (s Spec) With(options map[string]float64) Spec {
	s.options = options
	return s
}

// Times returns the spec with its limits of nodes and time multiplied, if it has either.
func (s Spec) Times(factor float64) (Spec, bool) {
	options := maps.Clone(s.options)
	if options["nodes"] == 0 && options["movetime"] == 0 {
		return s, false
	}
	options["nodes"] *= factor
	options["movetime"] *= factor
	return s.With(options), true
}

// InEachStyle returns the spec once for each of its styles of play, with their names. Most bots have none.
func (s Spec) InEachStyle() (specs []Spec, names []string) {
	style, _ := game.FindOption(s.kind.Options, "style")
	for value := range style.Alternatives {
		options := maps.Clone(s.options)
		options[style.Name] = float64(value)
		specs = append(specs, s.With(options))
	}
	return specs, style.Names()
}

// Watched returns the spec with the settings that apply if it is a program.
func (s Spec) Watched(settings ugi.Settings) Spec {
	s.watch = settings
	return s
}

// New makes a bot whose chance comes from the seed. The caller releases it with game.Release.
func (s Spec) New(rules game.Rules, seed uint64) game.Bot {
	if s.command != nil {
		return &ugi.Program{Command: s.command, Rules: rules, Settings: s.watch}
	}
	if s.weights == nil {
		return s.kind.New(s.options, seed)
	}
	if err := s.CheckRules(rules); err != nil {
		return refusing{err}
	}
	return s.weights.New(s.options, seed)
}
