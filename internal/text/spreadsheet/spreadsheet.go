// Package spreadsheet keeps users' text text in a CSV file.
package spreadsheet

import "strings"

// AsText keeps a spreadsheet from taking a cell for a formula, also where it splits cells at semicolons.
func AsText(cell string) string {
	cell = strings.ReplaceAll(cell, ";", ",")
	if strings.IndexAny(strings.TrimSpace(cell), "=+-@") == 0 {
		return "'" + cell
	}
	return cell
}
