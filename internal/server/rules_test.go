package server_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"quarrel/internal/server"
	"quarrel/internal/store"
)

func quaxText(name string, size int) string {
	return fmt.Sprintf("game = 'quax'\nname = %q\nsize = %d", name, size)
}

func (c client) save(command server.SaveRulesCommand, status int, phrase string) (saved store.RuleSet) {
	c.t.Helper()
	body, _ := json.Marshal(command)
	_ = json.Unmarshal(c.want("POST /api/rules", string(body), status, phrase), &saved) // A refusal is no rule set.
	return saved
}

func TestRulesThatChangedMeanwhileAreNotReplaced(t *testing.T) {
	c := clientIn(t, t.TempDir())
	first := c.save(server.SaveRulesCommand{Text: quaxText("Mine", 4)}, 200, "")
	c.save(server.SaveRulesCommand{Text: quaxText("Mine", 4)}, 200, "")
	c.save(server.SaveRulesCommand{Text: quaxText("MINE", 5)}, 422, "another rule set is named")

	change := server.SaveRulesCommand{Text: quaxText("Mine", 5), Replaces: "Mine", ReplacesText: first.Text}
	c.save(change, 200, "")
	c.save(change, 200, "")
	change.Text = quaxText("Mine", 6)
	c.save(change, 409, "changed elsewhere")
	c.want("GET /api/rules", "", 200, "size = 5")
	if deleted := c.deleted("").Entries; len(deleted) > 0 {
		t.Error("an ordinary save left", deleted)
	}
}

func TestReplacedRulesAreRestoredWithTheirOrigin(t *testing.T) {
	c := clientIn(t, t.TempDir())
	c.save(server.SaveRulesCommand{Text: quaxText("Mine", 4), Origin: "Taylor"}, 200, "")
	c.save(server.SaveRulesCommand{Text: quaxText("Mine", 5), Replaces: "Mine", Restorable: true}, 200, "")
	c.save(server.SaveRulesCommand{Text: quaxText("Copy", 6), Origin: "Mine"}, 200, "")
	rename := server.SaveRulesCommand{Text: quaxText("Renamed", 5), Replaces: "mine"}
	c.save(rename, 200, "")
	c.save(rename, 200, "")
	c.want("GET /api/rules", "", 200, `"origin":"Renamed"`)
	c.restore(c.deleted("").Entries[0], 200, "")
	c.want("GET /api/rules", "", 200, `size = 4\npie_rule = true\ntiles = \"anywhere\"\n","origin":"Taylor"`)
}

func TestACheckNamesTheBaseAndWhatIsUnused(t *testing.T) {
	c := clientIn(t, t.TempDir())
	const file = "game = 'war'\nbase = 'mesa'"
	c.want("POST /api/rules/check", file, 200, `"base":"Mesa"`)
	c.want("POST /api/rules/check", file, 200, `{"key":"pieces.excavator","text":"The Excavator is not on the board`)
}

func TestAValueOfTheWrongTypeIsRefusedInPlainWords(t *testing.T) {
	c := clientIn(t, t.TempDir())
	for body, want := range map[string]string{
		`{"games": 1.5}`:       "games must be a whole number, not 1.5",
		`{"games": "many"}`:    "games must be a whole number",
		`{"seed": -1}`:         "seed cannot be -1",
		`{"precision": "low"}`: "precision must be a number",
		`{"plain": 1}`:         "plain must be true or false",
		`{"game": 1}`:          "game must be text",
		`[]`:                   "the body must have keys and values",
	} {
		c.want("POST /api/studies", body, 400, `"malformed request: `+want+`"`)
	}
}
