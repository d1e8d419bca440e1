package game

import lru "github.com/hashicorp/golang-lru/v2"

const maxCachedRules = 32

type ruleCacheKey struct{ game, text string }

var ruleCache, _ = lru.New[ruleCacheKey, Rules](maxCachedRules) // It fails only for a size below 1.

// CachedRules is ParseRules for a text that comes again and again, as with each game of a file.
func CachedRules(g Game, text string) (Rules, error) {
	key := ruleCacheKey{g.ID(), text}
	if rules, known := ruleCache.Get(key); known {
		return rules, nil
	}
	rules, err := g.ParseRules(text)
	if err != nil {
		return nil, err
	}
	ruleCache.Add(key, rules)
	return rules, nil
}

// CanonicalRuleText returns a stored rule file as this release would write it, so that the two can be compared.
// Text that is not a valid rule file is returned unchanged.
func CanonicalRuleText(g Game, text string) string {
	if rules, err := CachedRules(g, text); err == nil && text != "" {
		return rules.Text()
	}
	return text
}
