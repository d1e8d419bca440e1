package rules

import (
	"slices"
	"strings"
	"unicode"

	"quarrel/internal/game/rulefile"
	"quarrel/internal/text/spelling"
)

func (r *RuleSet) readKinds(pieces rulefile.Table) {
	var baseNames []string
	for _, k := range r.Kinds {
		baseNames = append(baseNames, k.Name)
	}
	for _, name := range pieces.Keys() {
		index := slices.Index(baseNames, name)
		if index < 0 {
			if !r.admitKind(pieces, name, baseNames) {
				return
			}
			index = len(r.Kinds) - 1
		}
		readKind(pieces.Sub(name), &r.Kinds[index])
	}
	// Letters are compared last, so that a file may exchange two.
	for i, k := range r.Kinds {
		for j, other := range r.Kinds {
			if i != j && k.Letter == other.Letter && pieces.Sub(k.Name).Has("letter") && (j < i || !pieces.Sub(other.Name).Has("letter")) {
				pieces.Sub(k.Name).Fail("letter", "the letter %c is used twice: %s has it too", k.Letter, other.Name)
			}
		}
	}
}

// admitKind adds a piece that the base does not have.
func (r *RuleSet) admitKind(pieces rulefile.Table, name string, baseNames []string) bool {
	odd := func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c) && !strings.ContainsRune("_- ", c)
	}
	switch hasLetter := pieces.Sub(name).Has("letter"); {
	case len(r.Kinds) == MaxKinds:
		pieces.Fail(name, "more than the limit of %d kinds of piece", MaxKinds)
	case len([]rune(name)) > nameLimit || strings.ContainsFunc(name, odd) || !strings.ContainsFunc(name, unicode.IsLetter):
		pieces.Fail(name, "a piece's name is up to %d letters, digits, spaces, dashes and underscores", nameLimit)
	case !hasLetter && baseNames != nil:
		pieces.Sub(name).Allow(kindKeys...)
		pieces.Fail(name, "%v (a new piece needs a letter)", spelling.Unknown("piece", name, baseNames))
	case !hasLetter:
		pieces.Sub(name).Allow(kindKeys...)
		pieces.Fail(name, "a piece needs a letter")
	default:
		r.Kinds = append(r.Kinds, Kind{Name: name})
		return true
	}
	return false
}

var kindKeys = []string{
	"letter", "value", "lead_bonus", "move", "attack", "reload", "intercepts", "royal", "flies", "interceptable", "digs",
}

func readKind(table rulefile.Table, k *Kind) {
	table.Allow(kindKeys...)
	var letter string
	if table.String("letter", &letter) {
		if capital := strings.ToUpper(letter); len(letter) == 1 && capital >= "A" && capital <= "Z" {
			k.Letter = capital[0]
		} else {
			table.Fail("letter", "must be one letter from A to Z, not %s", spelling.Quote(letter))
		}
	}
	table.Int("value", &k.Value, 0, valueLimit)
	table.Float("lead_bonus", &k.LeadBonus, -leadBonusLimit, leadBonusLimit)
	table.Int("reload", &k.Reload, 0, reloadLimit)
	table.Int("intercepts", &k.Intercepts, 0, rangeLimit)
	table.Bool("royal", &k.Royal)
	table.Bool("flies", &k.Flies)
	table.Bool("interceptable", &k.Interceptable)
	table.Bool("digs", &k.Digs)
	if table.Has("move") {
		k.Move = readReach(table.Sub("move"), "lines", "range")
	}
	if table.Has("attack") {
		k.Attack = readReach(table.Sub("attack"), "lines", "range", "kind")
		k.AttackKind = AttackKind(max(table.Sub("attack").Choice("kind", attackNames), 0))
	}
	checkKind(table, k)
}

func readReach(table rulefile.Table, keys ...string) Reach {
	table.Allow(keys...)
	for _, key := range keys {
		if !table.Has(key) {
			table.Fail(key, "missing: this table replaces the base's whole, so it needs %s", strings.Join(keys, ", "))
		}
	}
	lines := Lines(max(table.Choice("lines", lineNames), 0))
	switch low, high, ok := table.Pair("range"); {
	case !ok:
	case low < 1:
		table.Fail("range", "starts at %d, and must start at 1 or more", low)
	case low > high:
		table.Fail("range", "[%d, %d] is reversed: the nearest distance comes first", low, high)
	case high > rangeLimit:
		table.Fail("range", "%d is above the limit of %d", high, rangeLimit)
	default:
		return Reach{Lines: lines, Min: int(low), Max: int(high)}
	}
	return Reach{}
}

func checkKind(table rulefile.Table, k *Kind) {
	switch {
	case k.Reload > 0 && k.AttackKind != Shell:
		table.Fail("reload", "is %d, but only a piece that fires a shell reloads: write reload = 0", k.Reload)
	case k.Royal && k.AttackKind == Missile:
		table.Fail("attack", "a royal piece cannot be a missile, which is used up")
	case k.Royal && k.Intercepts > 0:
		table.Fail("intercepts", "a royal piece cannot intercept, which would destroy it")
	case k.Royal && k.Interceptable:
		table.Fail("interceptable", "a royal piece cannot be interceptable")
	}
}
