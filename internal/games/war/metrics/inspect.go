package metrics

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/games/war/rules"
)

// Inspect warns of rules that are valid but probably not meant, and counts the lines along which the armies act.
func (s *Metrics) Inspect() metrics.Inspection {
	var warnings []metrics.Remark
	warn := func(key, format string, args ...any) {
		warnings = append(warnings, metrics.Remark{Key: key, Text: fmt.Sprintf(format, args...)})
	}
	var visited, covered [2]rules.Set
	var claimable rules.Set
	stuck := map[*rules.Kind][]string{}
	for t := range s.start.Occupied().All() {
		k, c := s.start.KindAt(t), s.start.At(t).Color()
		area := s.reachable(t, k)
		visited[c] = visited[c].Or(area)
		if k.Claims {
			claimable = claimable.Or(area)
		}
		if !area.Several() {
			stuck[k] = append(stuck[k], t.String())
		}
		for from := range area.All() {
			covered[c] = covered[c].Or(s.start.Range(from, &k.Attack))
		}
	}
	for i := range s.set.Kinds {
		k := &s.set.Kinds[i]
		if !k.Move.Exists() {
			warn("pieces."+k.Name, "The %s cannot move.", k.Title())
		} else if tiles := stuck[k]; tiles != nil {
			warn("setup", "The %s cannot move from %s on this ground.", k.Title(), strings.Join(tiles, " or "))
		}
		twin := slices.IndexFunc(s.set.Kinds[:i], func(other rules.Kind) bool { return actAlike(other, *k) })
		if twin >= 0 {
			warn("pieces."+k.Name, "The %s acts just like the %s.", k.Title(), s.set.Kinds[twin].Title())
		}
	}
	for i := range s.set.Kinds {
		if 2*s.start.OfKind(i).And(s.start.Army(game.Black)).Count() != s.start.OfKind(i).Count() {
			warn("setup", "The armies are not equal.")
			break
		}
	}
	warnings = append(warnings, s.objectiveWarnings(claimable)...)
	warnings = append(warnings, s.silhouetteWarnings()...)
	if !covered[0].And(visited[1]).Any() && !covered[1].And(visited[0]).Any() {
		unless := ""
		if slices.ContainsFunc(s.fielded, func(k *rules.Kind) bool { return k.Digs }) {
			unless = ", unless someone digs a way"
		}
		warn("setup", "The armies cannot meet%s.", unless)
	}
	return metrics.Inspection{Warnings: warnings, Unused: s.unused(), Census: s.census()}
}

func (s *Metrics) unused() (remarks []metrics.Remark) {
	for i, k := range s.set.Kinds {
		if !s.start.OfKind(i).Any() {
			text := fmt.Sprintf("The %s is not on the board, so its rules make no difference.", k.Title())
			remarks = append(remarks, metrics.Remark{Key: "pieces." + k.Name, Text: text})
		}
	}
	return remarks
}

// objectiveWarnings is given the tiles that some piece which claims can get to.
func (s *Metrics) objectiveWarnings(claimable rules.Set) (warnings []metrics.Remark) {
	warn := func(key, format string, args ...any) {
		warnings = append(warnings, metrics.Remark{Key: key, Text: fmt.Sprintf(format, args...)})
	}
	for _, k := range s.set.Kinds {
		if k.Claims && !s.set.Objectives.Any() {
			warn("pieces."+k.Name+".claims", "The %s claims, but there is no objective.", k.Title())
		}
	}
	switch far := s.set.Objectives.Without(claimable); {
	case far.Any() && !claimable.Any():
		warn("terrain.ground", "There is an objective, but no piece on the board claims.")
	case far.Any() && !s.anyFielded(digs):
		warn("terrain.ground", "No piece that claims can get to the objective on %s.", far.First())
	}
	return warnings
}

// silhouetteWarnings names the pieces on the board that were given the look of another one there.
func (s *Metrics) silhouetteWarnings() (warnings []metrics.Remark) {
	for _, k := range s.fielded {
		twin := slices.IndexFunc(s.fielded, func(other *rules.Kind) bool {
			return other != k && k.LooksLike(&other.KindForm)
		})
		if twin >= 0 && k.Silhouette != rules.UsualSilhouette {
			text := fmt.Sprintf("The %s looks just like the %s.", k.Title(), s.fielded[twin].Title())
			warnings = append(warnings, metrics.Remark{Key: "pieces." + k.Name + ".silhouette", Text: text})
		}
	}
	return warnings
}

func actAlike(a, b rules.Kind) bool {
	b.Name, b.OwnTitle, b.Letter = a.Name, a.OwnTitle, a.Letter
	b.Value, b.LeadBonus, b.Silhouette = a.Value, a.LeadBonus, a.Silhouette
	return a.KindForm == b.KindForm
}

// reachable is every tile that a piece could get to by moving.
func (s *Metrics) reachable(from rules.Tile, k *rules.Kind) rules.Set {
	area := rules.Only(from)
	for fresh := area; fresh.Any(); {
		next := s.start.Range(fresh.First(), &k.Move).Without(area)
		area = area.Or(next)
		fresh = fresh.Rest().Or(next)
	}
	return area
}

func (s *Metrics) census() [][]string {
	var counts [2][2][5]int // by color, by move or attack, and by lines
	const never, leaps = 3, 4
	for t := range s.start.Occupied().All() {
		k := s.start.KindAt(t)
		for i, reach := range []rules.Reach{k.Move, k.Attack} {
			column := int(reach.Lines)
			if !reach.Exists() {
				column = never
			} else if reach.Lines == rules.Knight {
				column = leaps
			}
			counts[s.start.At(t).Color()][i][column]++
		}
	}
	table := [][]string{{"Pieces", "Straight", "Diagonal", "Any way", "Never"}}
	columns := leaps
	if counts[0][0][leaps]+counts[0][1][leaps]+counts[1][0][leaps]+counts[1][1][leaps] > 0 {
		table[0] = append(table[0], "Leaping")
		columns++
	}
	for _, c := range game.Colors {
		labels := [2]string{c.String() + "'s move", c.String() + "'s attack"}
		if counts[0] == counts[1] {
			labels = [2]string{"Move", "Attack"}
		}
		for i, label := range labels {
			table = append(table, append([]string{label}, game.Map(counts[c][i][:columns], strconv.Itoa)...))
		}
		if counts[0] == counts[1] {
			break
		}
	}
	return table
}
