package manual

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"quarrel/internal/game"
	"quarrel/internal/games/war/rules"
)

// Lesson explains one rule.
type Lesson struct {
	Title, Text string
	Diagram     *Diagram // nil if no piece of these armies can show the rule
}

// writer writes the lessons of one rule set.
type writer struct {
	set     *rules.RuleSet
	fielded []*rules.Kind
}

// Lessons explains the rules that bear on the armies and the battlefield of a rule set, and no others.
func Lessons(set *rules.RuleSet) []Lesson {
	w := writer{set: set}
	for i := range set.Kinds {
		if Fielded(set, i) {
			w.fielded = append(w.fielded, &set.Kinds[i])
		}
	}
	lessons := []Lesson{
		w.objectives(), w.terrain(), w.corners(), w.water(), w.mud(),
		w.shots(), w.highGround(), w.sight(), w.interception(), w.digging(),
	}
	return slices.DeleteFunc(lessons, func(l Lesson) bool { return l.Text == "" })
}

// kinds lists the kinds in the armies for which something holds.
func (w writer) kinds(holds func(*rules.Kind) bool) []*rules.Kind {
	return slices.DeleteFunc(slices.Clone(w.fielded), func(k *rules.Kind) bool { return !holds(k) })
}

// walkers lists the kinds that move over the ground. Those that go farthest show the most, and so come first.
// Shooters come last, since the marks of their range would distract.
func (w writer) walkers() []*rules.Kind {
	kinds := w.kinds(func(k *rules.Kind) bool { return k.Move.Exists() && !k.Flies })
	slices.SortStableFunc(kinds, func(a, b *rules.Kind) int {
		return cmp.Or(cmp.Compare(a.AttackKind, b.AttackKind), cmp.Compare(b.Move.Max, a.Move.Max))
	})
	return kinds
}

func (w writer) flyers() []*rules.Kind { return w.kinds(func(k *rules.Kind) bool { return k.Flies }) }

func (w writer) shooters() []*rules.Kind {
	return w.kinds(func(k *rules.Kind) bool { return k.AttackKind != rules.Charge })
}

// lesson has the diagram of the first kind for which a sketch works out.
func (w writer) lesson(title string, text sentences, kinds []*rules.Kind, draw func(*rules.Kind) *sketch) Lesson {
	lesson := Lesson{Title: title, Text: strings.Join(text, " ")}
	for _, k := range kinds {
		if lesson.Diagram != nil || lesson.Text == "" {
			break
		}
		s := draw(k)
		if k.Royal {
			// With only the two royal pieces on the board, the game would be over.
			s.putAside(w.bystander(), game.White)
		}
		lesson.Diagram = s.diagram()
	}
	return lesson
}

func (w writer) objectives() Lesson {
	if !w.set.Objectives.Any() {
		return Lesson{}
	}
	claimers := w.kinds(func(k *rules.Kind) bool { return k.Claims })
	var s sentences
	s.add(len(claimers) == 0, "A star marks an objective, but no piece of these armies can claim one.")
	s.add(len(claimers) > 0, "A star marks an objective. If your %s stands on one when your turn begins, you win. "+
		"So once it has stepped there, the enemy has one move in which to destroy it.", anyOf(claimers))
	return w.lesson("Objectives", s, claimers, w.drawObjective)
}

func (w writer) terrain() Lesson {
	_, steep := w.slopes()
	climbers := w.kinds(func(k *rules.Kind) bool { return k.AttacksAnyHeight && !k.Flies })
	leaps := func(k *rules.Kind) bool { return k.Move.Lines == rules.Knight || k.Attack.Lines == rules.Knight }
	var s sentences
	s.add(steep, "Each step may climb at most %d and drop at most %d. Dark rocks mark an edge that is too steep.",
		w.set.MaxClimb, w.set.MaxDrop)
	s.add(steep && len(climbers) > 0, "An attack by the %s ignores heights.", anyOf(climbers))
	s.add(!steep, "No step is too steep.")
	s.add(true, "Any piece blocks the way.")
	s.add(len(w.flyers()) > 0, "The %s flies over heights and friends.", anyOf(w.flyers()))
	s.add(len(w.kinds(leaps)) > 0, "A knight's leap is one step, whatever lies between.")
	return w.lesson("Terrain", s, w.walkers(), w.drawTerrain)
}

func (w writer) corners() Lesson {
	_, steep := w.slopes()
	var s sentences
	s.add(steep && !w.set.CutCorners, "A diagonal step cannot cut a steep corner: "+
		"both tiles beside it must be within a step's climb or drop of the tile that it leaves.")
	return w.lesson("Corners", s, w.walkers(), w.drawCorner)
}

func (w writer) water() Lesson {
	if !w.set.Water.Any() {
		return Lesson{}
	}
	var s sentences
	s.add(len(w.flyers()) == 0, "No piece can enter water.")
	s.add(len(w.flyers()) > 0, "Only the %s, which flies, can enter water or pass through it.", anyOf(w.flyers()))
	leapers := w.kinds(func(k *rules.Kind) bool { return k.Move.Lines == rules.Knight && !k.Flies })
	s.add(len(leapers) > 0, "The %s can leap over it.", anyOf(leapers))
	s.add(len(w.shooters()) > 0, "A shot passes over water, and can hit what is on it.")
	return w.lesson("Water", s, w.walkers(), w.drawWater)
}

func (w writer) mud() Lesson {
	if !w.set.Mud.Any() {
		return Lesson{}
	}
	slows := func(reach rules.Reach) bool { return reach.Max > reach.Min }
	slowed := w.kinds(func(k *rules.Kind) bool { return !k.Flies && (slows(k.Move) || charges(k) && slows(k.Attack)) })
	var s sentences
	s.add(true, "Each mud tile that a piece leaves takes 1 from its range, but it can always go its shortest distance.")
	s.add(len(slowed) > 0, "So mud slows only the %s.", all(titles(slowed)))
	s.add(len(slowed) == 0, "So mud slows no piece of these armies.")
	return w.lesson("Mud", s, slowed, w.drawMud)
}

func (w writer) shots() Lesson {
	guns := w.kinds(func(k *rules.Kind) bool { return k.AttackKind == rules.Shell })
	missiles := w.kinds(func(k *rules.Kind) bool { return k.AttackKind == rules.Missile })
	reloaders := w.kinds(func(k *rules.Kind) bool { return k.Reload/2 > 0 })
	quick := w.kinds(func(k *rules.Kind) bool { return k.Reload/2 > 0 && k.ReloadsBesideRoyal })
	var s sentences
	s.add(len(guns)+len(missiles) > 0, "A shot passes over any height, and over whatever stands between.")
	s.add(len(guns) > 0, "The %s fires a shell, and stays put.", anyOf(guns))
	s.add(len(reloaders) > 0, "A counter shows how many turns it must sit out to reload.")
	s.add(len(quick) > 0, "Beside its %s, the %s needs no reload.", Royal(w.set), anyOf(quick))
	s.add(len(missiles) > 0, "The %s is used up when it strikes.", anyOf(missiles))
	return w.lesson("Shells and missiles", s, append(guns, missiles...), w.drawShot)
}

func (w writer) highGround() Lesson {
	kinds := w.kinds(func(k *rules.Kind) bool { return k.HighGround > 0 && w.set.MaxHeight > 0 })
	slices.SortStableFunc(kinds, func(a, b *rules.Kind) int { return cmp.Compare(a.Attack.Max, b.Attack.Max) })
	var s sentences
	s.add(len(kinds) > 0, "The %s shoots farther for each level that it is above its target. "+
		"A small peak marks the tiles that it gains. Firing uphill costs nothing.", anyOf(kinds))
	return w.lesson("High ground", s, kinds, w.drawHighGround)
}

func (w writer) sight() Lesson {
	kinds := w.kinds(func(k *rules.Kind) bool { return k.NeedsSight })
	var s sentences
	s.add(len(kinds) > 0, "The %s fires only at what some piece of its side sees. Sight runs any distance, straight "+
		"or diagonally, until a piece or a tile higher than both ends blocks it. "+
		"An eye marks the spotter, and a crossed-out eye a tile that none sees.", anyOf(kinds))
	return w.lesson("Spotters", s, kinds, w.drawSight)
}

func (w writer) interception() Lesson {
	guards := w.kinds(func(k *rules.Kind) bool { return k.Intercepts > 0 })
	stopped := w.kinds(func(k *rules.Kind) bool { return k.Interceptable && (k.Attack.Exists() || k.Flies) })
	if len(guards) == 0 || len(stopped) == 0 {
		return Lesson{}
	}
	flyers := w.kinds(func(k *rules.Kind) bool { return k.Interceptable && k.Flies })
	ofPaths := w.kinds(func(k *rules.Kind) bool { return k.GuardsPath })
	reusable := w.kinds(func(k *rules.Kind) bool { return k.Reusable })
	usedUp := w.kinds(func(k *rules.Kind) bool { return k.Intercepts > 0 && !k.Reusable })
	var s sentences
	s.add(true, "The %s stops an attack by the %s that is aimed into its zone.", anyOf(guards), anyOf(stopped))
	s.add(len(flyers) > 0, "That holds even if the %s only lands there.", anyOf(flyers))
	s.add(len(ofPaths) > 0, "The %s also stops what starts in its zone or passes through.", anyOf(ofPaths))
	s.add(true, "The target is unharmed, and the attacker is destroyed unless it fired a shell.")
	s.add(len(usedUp) > 0, "The %s is used up.", anyOf(usedUp))
	s.add(len(reusable) > 0, "The %s survives.", anyOf(reusable))
	guard := append(ofPaths, guards...)[0]
	return w.lesson("Interception", s, stopped, func(k *rules.Kind) *sketch { return w.drawInterception(k, guard) })
}

func (w writer) digging() Lesson {
	diggers := w.kinds(func(k *rules.Kind) bool { return k.Digs && w.set.MaxHeight > 0 })
	if len(diggers) == 0 {
		return Lesson{}
	}
	_, steep := w.slopes()
	var s sentences
	s.add(true, "Instead of moving, the %s raises or lowers an empty neighboring tile by 1, between 0 and %d.",
		anyOf(diggers), w.set.MaxHeight)
	s.add(w.set.Water.Any(), "Water cannot be dug.")
	s.add(steep, "Build a ramp for your army, or a wall against theirs.")
	return w.lesson("Digging", s, diggers, w.drawDigging)
}

func titles(kinds []*rules.Kind) []string { return game.Map(kinds, (*rules.Kind).Title) }

// anyOf names kinds so that a verb in the singular fits, however many they are.
func anyOf(kinds []*rules.Kind) string { return english.WordSeries(titles(kinds), "or") }

func all(words []string) string { return english.WordSeries(words, "and") }
