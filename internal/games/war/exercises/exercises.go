// Package exercises holds War's course, and the puzzles that tools/puzzles has mined.
package exercises

import "embed"

// Files holds course.toml and puzzles.jsonl.
//
//go:embed course.toml puzzles.jsonl
var Files embed.FS
