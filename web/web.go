// Package web holds the page. Its bundle, in dist, is built from src by "npm run build" and committed,
// so that running Quarrel needs only Go.
package web

import "embed"

// Bundle holds the built page under "dist".
//
//go:embed dist
var Bundle embed.FS
