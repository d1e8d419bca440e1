package server

// SitePatterns lists every route of a site.
func SitePatterns() (patterns []string) {
	for _, each := range allSiteRoutes() {
		patterns = append(patterns, each.pattern)
	}
	return patterns
}

var AddressOf = addressOf
