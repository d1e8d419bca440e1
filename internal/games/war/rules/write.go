package rules

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"quarrel/internal/game/rulefile"
)

var bareKey = regexp.MustCompile(`^[\w-]+$`)

// Text writes the rule set as a file that has no base.
func (r *RuleSet) Text() string {
	var out strings.Builder
	rulefile.WriteHeader(&out, ID, r.Name)
	fmt.Fprintf(&out, "\n# White has the capitals.\nsetup = %s\n", r.start.gridText(r.start.letterAt))
	fmt.Fprintf(&out, "\n[terrain]\nmax_height = %d\nmax_climb = %d\nmax_drop = %d\nheights = %s\n",
		r.MaxHeight, r.MaxClimb, r.MaxDrop, r.start.gridText(r.start.digitAt))
	fmt.Fprintf(&out, "\n[end]\nbare_commander_loses = %t\nquiet_plies = %d\nrepetitions = %d\n",
		r.BareCommanderLoses, r.QuietPlies, r.Repetitions)
	for i := range r.Kinds {
		r.Kinds[i].write(&out)
	}
	return out.String()
}

func (p *Position) gridText(cell func(file, rank int) byte) string {
	lines := []string{`"""`}
	for rank := p.ranks - 1; rank >= 0; rank-- {
		lines = append(lines, p.row(rank, cell))
	}
	return strings.Join(append(lines, `"""`), "\n")
}

func (k *Kind) write(out *strings.Builder) {
	name := k.Name
	if !bareKey.MatchString(name) {
		name = rulefile.Quote(name)
	}
	fmt.Fprintf(out, "\n[pieces.%s]\nletter = \"%c\"\nvalue = %d\n", name, k.Letter, k.Value)
	optional := func(present bool, key string, value any) {
		if present {
			fmt.Fprintf(out, "%s = %v\n", key, value)
		}
	}
	optional(k.LeadBonus != 0, "lead_bonus", strconv.FormatFloat(k.LeadBonus, 'f', -1, 64))
	optional(k.Move.Exists(), "move", "{ "+k.Move.keys()+" }")
	optional(k.Attack.Exists(), "attack", fmt.Sprintf("{ %s, kind = %q }", k.Attack.keys(), k.AttackKind))
	optional(k.Reload > 0, "reload", k.Reload)
	optional(k.Intercepts > 0, "intercepts", k.Intercepts)
	optional(k.Royal, "royal", true)
	optional(k.Flies, "flies", true)
	optional(k.Interceptable, "interceptable", true)
	optional(k.Digs, "digs", true)
}

func (r *Reach) keys() string {
	return fmt.Sprintf("lines = %q, range = [%d, %d]", r.Lines, r.Min, r.Max)
}
