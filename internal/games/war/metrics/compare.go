package metrics

import (
	"fmt"
	"slices"
	"strings"

	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/games/war/rules"
	"quarrel/internal/text/spelling"
)

// comparison words the changes from one rule set to another. Pieces are matched by their keys in the rule files.
type comparison struct {
	metrics.Comparison
	before, after *rules.RuleSet
}

// Compare says how the rules differ from earlier ones.
func (s *Metrics) Compare(earlier *rules.RuleSet) metrics.Comparison {
	c := comparison{before: earlier, after: s.set}
	c.compareBoards()
	c.compareKinds()
	c.compareArmies()
	c.compareTerrainAndEnds()
	return c.Comparison
}

func (c *comparison) compareBoards() {
	before, after := c.before.Start(), c.after.Start()
	if before.Tiles() != after.Tiles() {
		c.BoardDiffers = true
		c.SayValue(sizeOf(before), sizeOf(after), "the board is %s in place of %s")
		return
	}
	var regraded, rearranged rules.Set
	remarked, newHeights := map[byte]rules.Set{}, map[int]bool{}
	for t := range after.Tiles().All() {
		otherHeight := before.Height(t) != after.Height(t)
		otherPiece := occupant(before, t) != occupant(after, t)
		if otherHeight {
			regraded = regraded.Or(rules.Only(t))
			newHeights[after.Height(t)] = true
		}
		if otherPiece {
			rearranged = rearranged.Or(rules.Only(t))
		}
		mark := c.after.MarkAt(t)
		otherGround := c.before.MarkAt(t) != mark
		if otherGround {
			remarked[mark] = remarked[mark].Or(rules.Only(t))
		}
		if otherHeight || otherPiece || otherGround {
			c.Cells = append(c.Cells, t.String())
		}
	}
	if regraded.Several() && len(newHeights) == 1 {
		c.Say("the ground now has the height %d on %s", after.Height(regraded.First()), listTiles(regraded))
	} else if regraded.Any() {
		c.Say("the ground has another height on %s", listTiles(regraded))
	}
	for _, ground := range groundWords {
		if tiles := remarked[ground.mark]; tiles.Any() {
			c.Say("there is now %s on %s", ground.words, listTiles(tiles))
		}
	}
	if rearranged.Any() {
		c.Say("the pieces start differently on %s", listTiles(rearranged))
	}
	c.BoardDiffers = c.Cells != nil
}

var groundWords = []struct {
	mark  byte
	words string
}{
	{rules.WaterMark, "water"}, {rules.MudMark, "mud"},
	{rules.ObjectiveMark, "an objective"}, {rules.PlainMark, "plain ground"},
}

func sizeOf(p *rules.Position) string {
	files, ranks := p.Size()
	return fmt.Sprintf("%d×%d", files, ranks)
}

func occupant(p *rules.Position, t rules.Tile) string {
	if !p.Occupied().Has(t) {
		return ""
	}
	return p.At(t).Color().String() + " " + p.KindAt(t).Name
}

func indexOfKind(set *rules.RuleSet, name string) int {
	return slices.IndexFunc(set.Kinds, func(k rules.Kind) bool { return k.Name == name })
}

// fieldedBy counts each color's pieces of one kind at the start.
func fieldedBy(set *rules.RuleSet, name string) (counts [2]int) {
	index := indexOfKind(set, name)
	if index < 0 {
		return counts
	}
	start := set.Start()
	for _, color := range game.Colors {
		counts[color] = start.OfKind(index).And(start.Army(color)).Count()
	}
	return counts
}

func (c *comparison) compareArmies() {
	for _, k := range c.after.Kinds {
		before, after := fieldedBy(c.before, k.Name), fieldedBy(c.after, k.Name)
		say := func(who string, color game.Color) {
			if before[color] != after[color] {
				pieces := spelling.Counted(after[color], k.Title()+" piece")
				c.Say("%s starts with %s in place of %d", who, pieces, before[color])
			}
		}
		if before[game.Black] == before[game.White] && after[game.Black] == after[game.White] {
			say("each side", game.Black)
			continue
		}
		for _, color := range game.Colors {
			say(color.String(), color)
		}
	}
}

func (c *comparison) compareKinds() {
	for _, k := range c.after.Kinds {
		if i := indexOfKind(c.before, k.Name); i >= 0 {
			c.compareKind(c.before.Kinds[i], k)
		} else {
			c.Say("the %s is a new piece: it %s", k.Title(), strings.Join(traits(k), ", "))
		}
	}
	for _, k := range c.before.Kinds {
		if indexOfKind(c.after, k.Name) < 0 {
			c.Say("the %s is gone", k.Title())
		}
	}
}

// traits lists what a new piece does.
func traits(k rules.Kind) []string {
	all := []string{moveWords(k), attackWords(k), fmt.Sprint("is worth ", k.Value)}
	for _, ability := range abilities(k) {
		if ability.has {
			all = append(all, ability.words)
		}
	}
	if k.Reload > 0 {
		all = append(all, fmt.Sprint("has a reload of ", k.Reload))
	}
	if k.HighGround > 0 {
		all = append(all, "gains "+spelling.Counted(k.HighGround, "tile")+" of range for each level above its target")
	}
	if k.Intercepts > 0 {
		all = append(all, "intercepts within "+spelling.Counted(k.Intercepts, "tile"))
	}
	return all
}

type ability struct {
	has             bool
	words, whenLost string
}

func abilities(k rules.Kind) []ability {
	return []ability{
		{k.Royal, "is royal", "is no longer royal"},
		{k.Flies, "flies", "no longer flies"},
		{k.Interceptable, "can be intercepted", "can no longer be intercepted"},
		{k.Digs, "digs", "no longer digs"},
		{k.AttacksAnyHeight, "attacks up and down any height", "no longer attacks up and down any height"},
		{k.NeedsSight, "needs a spotter", "no longer needs a spotter"},
		{k.ReloadsBesideRoyal, "needs no reload beside its royal piece", "must reload beside its royal piece too"},
		{k.GuardsPath, "intercepts what passes by", "no longer intercepts what passes by"},
		{k.Reusable, "survives its interceptions", "no longer survives its interceptions"},
		{k.Claims, "claims objectives", "no longer claims objectives"},
	}
}

func moveWords(k rules.Kind) string {
	if !k.Move.Exists() {
		return "never moves"
	}
	return "moves " + k.Move.Words()
}

func attackWords(k rules.Kind) string {
	if !k.Attack.Exists() {
		return "never attacks"
	}
	verbs := [...]string{rules.Charge: "attacks ", rules.Shell: "shells ", rules.Missile: "strikes as a missile "}
	return verbs[k.AttackKind] + k.Attack.Words()
}

// compareKind puts titles into formats, which is safe because no title can have a percent sign.
func (c *comparison) compareKind(before, after rules.Kind) {
	c.SayValue(before.Title(), after.Title(), "the %[2]s is now named %[1]s")
	piece := "the " + after.Title()
	c.SayValue(moveWords(before), moveWords(after), piece+" %s (before: %s)")
	c.SayValue(attackWords(before), attackWords(after), piece+" %s (before: %s)")
	c.SayValue(before.Reload, after.Reload, piece+"'s reload, in plies, is %d in place of %d")
	c.SayValue(before.Intercepts, after.Intercepts, piece+" intercepts within a radius of %d in place of %d")
	c.SayValue(before.HighGround, after.HighGround,
		piece+"'s range grows by %d in place of %d for each level that it is above its target")
	had := abilities(before)
	for i, now := range abilities(after) {
		c.SaySwitch(had[i].has, now.has, piece+" "+now.words+" now", piece+" "+now.whenLost)
	}
	c.SayValue(before.Value, after.Value, piece+" is worth %d in place of %d")
	c.SayValue(before.Silhouette.Label(), after.Silhouette.Label(), piece+"'s silhouette is %q in place of %q")
	c.SayValue(before.Letter, after.Letter, piece+"'s letter is %c in place of %c")
	c.SayValue(before.LeadBonus, after.LeadBonus, piece+"'s bonus for the classic bot is %g in place of %g")
}

func (c *comparison) compareTerrainAndEnds() {
	before, after := c.before, c.after
	c.SayValue(before.MaxHeight, after.MaxHeight, "the greatest height is %d in place of %d")
	c.SayValue(before.MaxClimb, after.MaxClimb, "the steepest climb is %d in place of %d")
	c.SayValue(before.MaxDrop, after.MaxDrop, "the steepest drop is %d in place of %d")
	c.SaySwitch(before.BareCommanderLoses, after.BareCommanderLoses,
		"a side with only its royal piece now loses", "a side with only its royal piece now plays on")
	c.SaySwitch(before.CutCorners, after.CutCorners,
		"a diagonal step may now pass a steep corner", "a diagonal step may no longer pass a steep corner")
	c.SaySwitch(before.UnarmedLoses, after.UnarmedLoses,
		"a side now loses if only its royal piece can attack", "a side now plays on if only its royal piece can attack")
	c.SaySwitch(before.MaterialTiebreak, after.MaterialTiebreak,
		"more material now wins at a repetition or the quiet limit", "a repetition or the quiet limit is now a draw")
	c.compareDraws(before.QuietPlies, after.QuietPlies, "quiet plies")
	c.compareDraws(before.Repetitions, after.Repetitions, "repetitions")
}

// compareDraws words the limit of a draw, for which 0 means that there is no such draw.
func (c *comparison) compareDraws(before, after int, counted string) {
	switch {
	case before == after:
	case after == 0:
		c.Say("a game is no longer drawn after %d %s", before, counted)
	case before == 0:
		c.Say("a game is now drawn after %d %s", after, counted)
	default:
		c.Say("a game is drawn after %d %s in place of %d", after, counted, before)
	}
}
