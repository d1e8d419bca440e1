package bot

import (
	"fmt"
	"os/exec"
	"slices"

	"quarrel/internal/fault"
	"quarrel/internal/game"
)

// Roster is the bots that a request may name: the listed built-in ones, and the programs that the user named at
// start-up. Those go by a number, so no request ever holds a command.
type Roster struct{ programs map[string][]Spec }

// Add offers a program as an opponent in a game.
func (r *Roster) Add(g game.Game, program Spec) error {
	if program.command == nil {
		return fault.Invalid.Errorf("%s is built in: only an exec: bot can be added", program)
	}
	if _, err := exec.LookPath(program.command[0]); err != nil {
		return fault.Invalid.Errorf("%s: %w", program, err)
	}
	if r.programs == nil {
		r.programs = map[string][]Spec{}
	}
	program.kind.Name = fmt.Sprint("program", len(r.programs[g.ID()])+1)
	program.kind.Summary = "A program named on the command line."
	r.programs[g.ID()] = append(r.programs[g.ID()], program)
	return nil
}

// Kinds lists a game's opponents.
func (r Roster) Kinds(g game.Game) []game.BotKind {
	kinds := slices.DeleteFunc(Kinds(g), func(kind game.BotKind) bool { return kind.Unlisted })
	for _, program := range r.programs[g.ID()] {
		kinds = append(kinds, program.kind)
	}
	return kinds
}

// Parse reads the spec of one of a game's opponents.
func (r Roster) Parse(g game.Game, text string) (Spec, error) {
	spec, err := parseAmong(r.Kinds(g), text, refuseFiles)
	if err != nil {
		return Spec{}, err
	}
	for _, program := range r.programs[g.ID()] {
		if program.kind.Name == spec.kind.Name {
			return program, nil
		}
	}
	return spec, nil
}
