package account

import (
	"regexp"
	"slices"
	"strings"

	"quarrel/internal/fault"
)

// Other alphabets would bring thousands of letters that look like these.
var validName = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_-]{1,19}$`)

var (
	separators = strings.NewReplacer("-", "", "_", "", " ", "")
	lookAlikes = strings.NewReplacer("i", "l", "1", "l", "0", "o", "5", "s", "m", "rn", "w", "vv", "d", "cl")
)

// keyOf is equal for names that differ only by case, by separators or by letters that look alike.
func keyOf(name string) string {
	return lookAlikes.Replace(separators.Replace(strings.ToLower(strings.TrimSpace(name))))
}

// No name is one of these, begins with one of those, or has one of the last in it.
var (
	reservedNames = []string{
		"you", "host", "site", "system", "staff", "bot", "engine", "classic", "random", "player",
	}
	reservedPrefixes = []string{"level", "guest", "deleted"}
	reservedParts    = []string{"quarrel", "admin", "moderator"}
)

func checkName(name string) error {
	if !validName.MatchString(name) {
		const rule = "a name has 2 to 20 characters: a letter from A to Z, and then such letters, digits, - or _"
		return fault.Invalid.Errorf(rule)
	}
	key := keyOf(name)
	matches := func(words []string, test func(string, string) bool) bool {
		return slices.ContainsFunc(words, func(word string) bool { return test(key, keyOf(word)) })
	}
	if matches(reservedNames, strings.EqualFold) || matches(reservedPrefixes, strings.HasPrefix) ||
		matches(reservedParts, strings.Contains) {
		return fault.Invalid.Errorf("that name could pass for a bot, a guest or the site itself: choose another")
	}
	return nil
}
