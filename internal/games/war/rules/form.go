package rules

import (
	"slices"

	"quarrel/internal/game/rulefile"
)

// This file declares the keys of War's rule files. To add one, give it a field in one of these structs and a line in
// that struct's list of keys. The reader, the writer, the rule editor and game.Form all work from those lists.
// Then run "go test ./internal/cli -run Wire -update" and rebuild the page. A new key needs Since, so that the texts
// of older rule sets stay the same. A rule that ties several keys together goes in check.go.

// ID is the game's name in a rule file.
const ID = "war"

// Limits of a rule file's numbers.
const (
	heightLimit     = 9
	rangeLimit      = 99
	reloadLimit     = 99
	valueLimit      = 100_000
	leadBonusLimit  = 1000
	quietLimit      = 1_000_000
	repetitionLimit = 1000
)

// Form is a rule set that may be changed, and that need not be valid. Check turns it into a RuleSet.
type Form struct {
	Name    string
	Setup   rulefile.Grid // the letters of the pieces
	Terrain TerrainRules
	End     EndRules
	Pieces  []KindForm
}

// Keys lists the keys of a rule file, each pointing to its field. Call it again after adding or removing a piece.
func (f *Form) Keys() rulefile.Keys {
	pieces := make(rulefile.Keys, len(f.Pieces))
	for i := range f.Pieces {
		pieces[i] = rulefile.Section(f.Pieces[i].Name, f.Pieces[i].keys()).WithTitle(f.Pieces[i].Title())
	}
	return rulefile.Keys{
		rulefile.Tiles("setup", "Setup", &f.Setup).WithComment("White has the capitals."),
		rulefile.Section("terrain", f.Terrain.keys()),
		rulefile.Section("end", f.End.keys()),
		rulefile.Section("pieces", pieces),
	}
}

// TerrainRules is the table [terrain]. The page gets its JSON as part of the rules' view.
type TerrainRules struct {
	MaxHeight  int           `json:"maxHeight"`
	MaxClimb   int           `json:"maxClimb"`
	MaxDrop    int           `json:"maxDrop"`
	CutCorners bool          `json:"cutCorners"`
	Heights    rulefile.Grid `json:"-"` // digits, at the start of a game; nil for a flat board
	Ground     rulefile.Grid `json:"-"` // the marks of ground.go; nil if all is plain
}

func (t *TerrainRules) keys() rulefile.Keys {
	return rulefile.Keys{
		rulefile.Int("max_height", "Greatest height", &t.MaxHeight, 0, heightLimit).WithDefault(4),
		rulefile.Int("max_climb", "Steepest climb", &t.MaxClimb, 0, rangeLimit).WithDefault(1),
		rulefile.Int("max_drop", "Steepest drop", &t.MaxDrop, 0, rangeLimit).WithDefault(1),
		rulefile.Bool("cut_corners", "A diagonal step may pass a steep corner", &t.CutCorners).
			WithDefault(true).Since(2),
		rulefile.Tiles("heights", "Heights", &t.Heights),
		rulefile.Tiles("ground", "Ground", &t.Ground).Since(2).
			WithComment("w is water, m is mud, and * is an objective."),
	}
}

// EndRules is the table [end], which wins_and_draws.go applies. The page gets its JSON as part of the rules' view.
type EndRules struct {
	BareCommanderLoses bool `json:"bareCommanderLoses"`
	UnarmedLoses       bool `json:"unarmedLoses"`
	// MaterialTiebreak gives a game that repetition or the quiet limit ends to the side with more material.
	MaterialTiebreak bool `json:"materialTiebreak"`
	QuietPlies       int  `json:"quietPlies"`  // 0 for no such draw
	Repetitions      int  `json:"repetitions"` // 0 for no such draw
}

func (e *EndRules) keys() rulefile.Keys {
	return rulefile.Keys{
		rulefile.Bool("bare_commander_loses", "A side with only its royal piece loses", &e.BareCommanderLoses),
		rulefile.Bool("unarmed_loses", "A side loses if only its royal piece can attack", &e.UnarmedLoses).Since(2),
		rulefile.Int("quiet_plies", "Draw after quiet plies", &e.QuietPlies, 0, quietLimit).WithDefault(100),
		rulefile.Int("repetitions", "Draw after repetitions", &e.Repetitions, 0, repetitionLimit).WithDefault(3),
		rulefile.Either("tiebreak", "In place of those two draws", &e.MaterialTiebreak,
			rulefile.Choice{Word: "none", Label: "Keep the draw"},
			rulefile.Choice{Word: "material", Label: "More material wins"}).Since(2),
	}
}

// KindForm is one table [pieces.NAME].
type KindForm struct {
	Name          string
	OwnTitle      string // what players see; if it is empty, that is made from Name
	Silhouette    Silhouette
	Letter        byte // a capital
	Value         int
	LeadBonus     float64    // only the classic bot reads it
	Move          MoveForm   // zero if it never moves
	Attack        AttackForm // zero if it never attacks
	Reload        int        // in plies
	Intercepts    int        // a radius
	Royal         bool
	Flies         bool
	Interceptable bool
	Digs          bool

	AttacksAnyHeight   bool
	HighGround         int // the range that each level above the target adds
	NeedsSight         bool
	ReloadsBesideRoyal bool
	GuardsPath         bool
	Reusable           bool
	Claims             bool
}

func (k *KindForm) keys() rulefile.Keys {
	shots, noRadius := []string{"shell", "missile"}, []string{"0"}
	return rulefile.Keys{
		rulefile.Text("title", "Piece's name", &k.OwnTitle).Since(2),
		rulefile.OneOf("silhouette", "Silhouette", &k.Silhouette, silhouetteChoices).Since(2),
		rulefile.Letter("letter", "Letter", &k.Letter),
		rulefile.Int("value", "Value", &k.Value, 0, valueLimit),
		rulefile.Float("lead_bonus", "", &k.LeadBonus, -leadBonusLimit, leadBonusLimit).OmitDefault(),
		rulefile.Inline("move", "Moves", &k.Move, k.Move.keys()),
		rulefile.Inline("attack", "Attacks", &k.Attack, k.Attack.keys()),
		rulefile.Int("reload", "Reload in plies", &k.Reload, 0, reloadLimit).OmitDefault().
			OnlyIf("attack.kind", []string{"shell"}, "only a piece that fires a shell reloads"),
		rulefile.Bool("reloads_beside_royal", "Needs no reload beside its royal piece", &k.ReloadsBesideRoyal).Since(2).
			OnlyIf("attack.kind", []string{"shell"}, "only a piece that fires a shell reloads"),
		rulefile.Bool("attacks_any_height", "Attacks up and down any height", &k.AttacksAnyHeight).Since(2).
			OnlyIf("attack.kind", []string{"charge"}, "only a charge is bound by heights"),
		rulefile.Int("high_ground", "Range gained for each level above the target", &k.HighGround, 0, rangeLimit).
			Since(2).OnlyIf("attack.kind", shots, "only a shell or a missile gains range from height"),
		rulefile.Bool("needs_sight", "Its side must see the target", &k.NeedsSight).Since(2).
			OnlyIf("attack.kind", shots, "only a shell or a missile needs a spotter"),
		rulefile.Int("intercepts", "Intercepts within", &k.Intercepts, 0, rangeLimit).OmitDefault(),
		rulefile.Bool("guards_path", "Also intercepts what passes by", &k.GuardsPath).Since(2).
			Unless("intercepts", noRadius, "only a piece that intercepts guards a path"),
		rulefile.Bool("reusable", "Survives its interceptions", &k.Reusable).Since(2).
			Unless("intercepts", noRadius, "only a piece that intercepts can be reusable"),
		rulefile.Bool("royal", "Royal: its loss ends the game", &k.Royal).OmitDefault(),
		rulefile.Bool("flies", "Flies", &k.Flies).OmitDefault(),
		rulefile.Bool("interceptable", "Can be intercepted", &k.Interceptable).OmitDefault(),
		rulefile.Bool("digs", "Digs", &k.Digs).OmitDefault(),
		rulefile.Bool("claims", "Claims: wins by holding an objective", &k.Claims).Since(2),
	}
}

// MoveForm is a piece's table move.
type MoveForm struct {
	Lines Lines
	Range rulefile.Range
}

func (m *MoveForm) keys() rulefile.Keys {
	return rulefile.Keys{
		rulefile.OneOf("lines", "Directions", &m.Lines, lineChoices),
		rulefile.Distances("range", "Range", &m.Range, 1, rangeLimit),
	}
}

// AttackForm is a piece's table attack.
type AttackForm struct {
	MoveForm
	Kind AttackKind
}

func (a *AttackForm) keys() rulefile.Keys {
	return append(a.MoveForm.keys(), rulefile.OneOf("kind", "Kind of attack", &a.Kind, attackChoices))
}

var lineChoices = []rulefile.Choice{
	Straight: {Word: "straight", Label: "Straight"},
	Diagonal: {Word: "diagonal", Label: "Diagonally"},
	AnyLine:  {Word: "any", Label: "Any way"},
	Knight:   {Word: "knight", Label: "Knight's leap", Since: 2},
}

var attackChoices = []rulefile.Choice{
	Charge:  {Word: "charge", Label: "Charge"},
	Shell:   {Word: "shell", Label: "Shell"},
	Missile: {Word: "missile", Label: "Missile"},
}

// NewForm returns a form with the default of every key. It has no pieces and no setup yet.
func NewForm() *Form {
	form := new(Form)
	form.Keys().Reset()
	return form
}

// AddPiece adds a kind of piece with the default of every key. It has no letter yet.
func (f *Form) AddPiece(name string) *KindForm {
	f.Pieces = append(f.Pieces, KindForm{Name: name})
	kind := &f.Pieces[len(f.Pieces)-1]
	kind.keys().Reset()
	return kind
}

// Clone returns a copy that shares nothing.
func (f *Form) Clone() *Form {
	clone := *f
	clone.Setup = f.Setup.Clone()
	clone.Terrain.Heights = f.Terrain.Heights.Clone()
	clone.Terrain.Ground = f.Terrain.Ground.Clone()
	clone.Pieces = slices.Clone(f.Pieces)
	return &clone
}

// Check makes a rule set of the form, or returns a *rulefile.Error that names the key at fault.
func (f *Form) Check() (*RuleSet, error) { return rulefile.Check(f.text(), Read) }

func (f *Form) text() string { return rulefile.Write(ID, f.Name, f.Keys()) }
