package explain

import "quarrel/internal/game"

// Each theme has a lesson of the same ID in the course.
const (
	safeLinks = "links"
	saving    = "saving"
	cutting   = "cutting"
	edges     = "edges"
	extending = "extending"
	blocking  = "blocking"
	ladders   = "ladders"
	escapes   = "escapes"
	forcing   = "forcing"
	mustPlay  = "must-play"
	finishing = "finishing"
	deadCells = "dead-cells"
	opening   = "opening"
)

// Themes lists the themes in the order of the course.
var Themes = []game.Theme{
	{ID: safeLinks, Title: "Safe links"},
	{ID: saving, Title: "Saving a link"},
	{ID: cutting, Title: "Cutting"},
	{ID: edges, Title: "Edge links"},
	{ID: finishing, Title: "Finishing"},
	{ID: extending, Title: "Extending"},
	{ID: blocking, Title: "Blocking"},
	{ID: mustPlay, Title: "Where you must play"},
	{ID: forcing, Title: "Forcing moves"},
	{ID: ladders, Title: "Ladders"},
	{ID: escapes, Title: "Ladder escapes"},
	{ID: deadCells, Title: "Dead cells"},
	{ID: opening, Title: "The opening and the swap"},
}
