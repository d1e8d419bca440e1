package explain

import "quarrel/internal/game"

// Each theme has a lesson of the same ID in the course.
const (
	captures   = "captures"
	hanging    = "hanging"
	trades     = "trades"
	forks      = "forks"
	guns       = "guns"
	airDefense = "air-defense"
	guards     = "guards"
	highGround = "high-ground"
	traps      = "traps"
	digging    = "digging"
	commander  = "commander"
	catching   = "catching"
	objectives = "objectives"
)

// Themes lists the themes in the order of the course.
var Themes = []game.Theme{
	{ID: captures, Title: "Free captures"},
	{ID: hanging, Title: "Pieces under attack"},
	{ID: trades, Title: "Trades"},
	{ID: forks, Title: "Double attacks"},
	{ID: guns, Title: "A gun's line"},
	{ID: airDefense, Title: "Air defense"},
	{ID: guards, Title: "Guards"},
	{ID: highGround, Title: "High ground"},
	{ID: traps, Title: "Trapped pieces"},
	{ID: digging, Title: "Digging"},
	{ID: commander, Title: "An open Commander"},
	{ID: catching, Title: "Catching a Commander"},
	{ID: objectives, Title: "Objectives"},
}
