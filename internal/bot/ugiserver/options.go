package ugiserver

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"quarrel/internal/bot/ugi"
	"quarrel/internal/game"
)

var linesOption = game.Option{Name: "multipv", Min: 1, Max: maxLines, Default: 1, Step: 1}

// customaryNames holds the spellings that match runners expect.
var customaryNames = map[string]string{"threads": "Threads", "hash": "Hash", "multipv": "MultiPV"}

func (s *session) optionLines() []string {
	lines := []string{fmt.Sprintf("option name %s type string default %s", ugi.RulesOption, s.RulesName)}
	for _, o := range append([]game.Option{linesOption}, s.Options...) {
		name := cmp.Or(customaryNames[o.Name], o.Name)
		switch {
		case o.Alternatives != nil:
			lines = append(lines, fmt.Sprintf("option name %s type combo default %s var %s",
				name, o.Format(o.Default), strings.Join(o.Names(), " var ")))
		case o.Step == 1: // A spin holds only whole numbers.
			lines = append(lines, fmt.Sprintf("option name %s type spin default %.0f min %.0f max %.0f",
				name, o.Default, o.Min, o.Max))
		default:
			lines = append(lines, fmt.Sprintf("option name %s type string default %g", name, o.Default))
		}
	}
	return lines
}

func (s *session) setOption(words []string) error {
	split := slices.Index(words, "value")
	if split < 2 || words[0] != "name" {
		return errors.New("write setoption name NAME value VALUE")
	}
	name := strings.Join(words[1:split], " ")
	text := strings.Join(words[split+1:], " ")
	if strings.EqualFold(name, ugi.RulesOption) {
		rules, err := s.LoadRules(text)
		if err != nil {
			return err
		}
		s.dropBot()
		s.Rules, s.state = rules, rules.Start()
		s.positions = positionReader{}
		return nil
	}
	// Rules is in the list only so that it can be suggested for a misspelled name.
	known := append([]game.Option{linesOption, {Name: ugi.RulesOption}}, s.Options...)
	option, err := game.FindOption(known, name)
	if err != nil {
		return err
	}
	value, err := option.Parse(text)
	if err != nil {
		return err
	}
	if option.Name == linesOption.Name {
		s.lines = int(value)
		return nil
	}
	s.dropBot()
	s.options[option.Name] = value
	return nil
}
