package rules

import "quarrel/internal/game/rulefile"

// Silhouette is the picture that a rule file gives a piece. It has no effect on play.
type Silhouette uint8

// UsualSilhouette is the one that has the piece's name, or else a shield with the piece's letter.
const UsualSilhouette Silhouette = 0

const shield = "shield"

// silhouetteChoices are drawn by web/src/games/war/silhouettes.ts.
var silhouetteChoices = []rulefile.Choice{
	UsualSilhouette: {Word: "usual", Label: "Usual"},
	{Word: "helicopter", Label: "Helicopter"},
	{Word: "drone", Label: "Drone"},
	{Word: "airship", Label: "Airship"},
	{Word: "jeep", Label: "Jeep"},
	{Word: "truck", Label: "Truck"},
	{Word: "boat", Label: "Boat"},
	{Word: "horse", Label: "Horse"},
	{Word: "mortar", Label: "Mortar"},
	{Word: "mine", Label: "Mine"},
	{Word: "bunker", Label: "Bunker"},
	{Word: "binoculars", Label: "Binoculars"},
	{Word: "flag", Label: "Flag"},
	{Word: shield, Label: "Shield"},
	{Word: "commander", Label: "Commander"},
	{Word: "bomber", Label: "Bomber"},
	{Word: "missile", Label: "Missile"},
	{Word: "air_defense", Label: "Air Defense"},
	{Word: "artillery", Label: "Artillery"},
	{Word: "excavator", Label: "Excavator"},
	{Word: "tank", Label: "Tank"},
	{Word: "sniper", Label: "Sniper"},
	{Word: "infantry", Label: "Infantry"},
}

// Word is the silhouette's word in a rule file. It is empty for the usual one.
func (s Silhouette) Word() string {
	if s == UsualSilhouette {
		return ""
	}
	return silhouetteChoices[s].Word
}

// Label is the silhouette's name for people.
func (s Silhouette) Label() string { return silhouetteChoices[s].Label }

// LooksLike reports whether two kinds are drawn alike. Shields never are, since each carries its piece's letter.
func (k *KindForm) LooksLike(other *KindForm) bool {
	return k.drawnAs() != shield && k.drawnAs() == other.drawnAs()
}

func (k *KindForm) drawnAs() string {
	if k.Silhouette != UsualSilhouette {
		return k.Silhouette.Word()
	}
	for _, choice := range silhouetteChoices[UsualSilhouette+1:] {
		if choice.Word == k.Name {
			return k.Name
		}
	}
	return shield
}
