package randomrules

import (
	"math/rand/v2"

	"quarrel/internal/game/rulefile"
	"quarrel/internal/games/war"
	"quarrel/internal/games/war/rules"
)

// FileWithOptions is File with some of the options of format 2: ground, leaps, the pieces' abilities and endings.
func FileWithOptions(seed uint64) string {
	plain, err := war.Game{}.ParseRules(File(seed))
	if err != nil {
		panic(err) // File is wrong.
	}
	random := rand.New(rand.NewPCG(seed, 2))
	form := plain.(war.Rules).Set.Form()
	form.Terrain.CutCorners = oneIn(random, 2)
	form.End.UnarmedLoses = oneIn(random, 3)
	form.End.MaterialTiebreak = oneIn(random, 3)
	hasObjectives := oneIn(random, 2)
	form.Terrain.Ground = ground(random, form.Setup, hasObjectives)
	for i := range form.Pieces {
		addOptions(random, &form.Pieces[i])
		form.Pieces[i].Claims = hasObjectives && oneIn(random, 3)
	}
	set, err := form.Check()
	if err != nil {
		panic(err) // The code here is wrong.
	}
	return set.Text()
}

// ground marks some empty tiles. It is the same under a half turn, wherever the setup allows that.
func ground(random *rand.Rand, setup rulefile.Grid, hasObjectives bool) rulefile.Grid {
	marks := setup.Clone()
	for _, row := range marks {
		for file := range row {
			row[file] = rules.PlainMark
		}
	}
	ranks, files := len(setup), len(setup[0])
	scatter := func(mark rune, pairs int) {
		for range pairs {
			rank, file := random.IntN(ranks), random.IntN(files)
			otherRank, otherFile := ranks-1-rank, files-1-file
			if setup[rank][file] == '.' && setup[otherRank][otherFile] == '.' {
				marks[rank][file], marks[otherRank][otherFile] = mark, mark
			}
		}
	}
	scatter(rules.WaterMark, random.IntN(files))
	scatter(rules.MudMark, random.IntN(files))
	if hasObjectives {
		scatter(rules.ObjectiveMark, random.IntN(2))
		marks[ranks/2][files/2] = rules.ObjectiveMark
	}
	return marks
}

func addOptions(random *rand.Rand, k *rules.KindForm) {
	leap := rules.MoveForm{Lines: rules.Knight, Range: rulefile.Range{1, 1}}
	if !k.Royal && oneIn(random, 6) {
		k.Move = leap
	}
	if k.Intercepts > 0 {
		k.GuardsPath = oneIn(random, 2)
		k.Reusable = oneIn(random, 3)
	}
	if k.Attack == (rules.AttackForm{}) {
		return
	}
	if !k.Royal && oneIn(random, 6) {
		k.Attack.MoveForm = leap
	}
	if k.Attack.Kind == rules.Charge {
		k.AttacksAnyHeight = oneIn(random, 3)
		return
	}
	k.NeedsSight = oneIn(random, 2)
	k.ReloadsBesideRoyal = k.Attack.Kind == rules.Shell && oneIn(random, 2)
	if k.Attack.Lines != rules.Knight {
		k.HighGround = random.IntN(3)
	}
}
