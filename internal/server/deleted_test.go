package server_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"quarrel/internal/server"
)

func (c client) deleted(cursor string) server.DeletedPage {
	c.t.Helper()
	return parse[server.DeletedPage](c, c.want("GET /api/deleted?cursor="+cursor, "", 200, "entries"))
}

func (c client) restore(entry server.DeletedEntry, status int, phrase string) {
	c.t.Helper()
	body, _ := json.Marshal(entry.RestoreCommand)
	c.want("POST /api/restore", string(body), status, phrase)
}

func (c client) saveQuaxRules(name string, size int) {
	c.t.Helper()
	c.want("POST /api/rules", fmt.Sprintf(`{"text": "game='quax'\nname='%s'\nsize=%d"}`, name, size), 200, name)
}

func TestWhatIsDeletedIsListedAndRestoredAfterARestart(t *testing.T) {
	folder := t.TempDir()
	c := clientIn(t, folder)
	table := c.open(`{"game": "war", "bots": ["", "level:2"]}`)
	c.want("DELETE "+table, "", 200, `"games":1`)
	c.saveQuaxRules("Tiny", 4)
	c.want("DELETE /api/rules?game=quax&name=TINY", "", 200, `"kind":"rules"`)
	c.want("DELETE /api/rules?game=quax&name=TINY", "", 200, `"stamp":0`)
	const named = `{"start": {"game": "quax"}, "tags": [{"name": "Event", "value": "My opening"}], "moves": []}`
	c.want("POST /api/library", named, 200, `"name":"My opening"`)
	c.want("POST /api/library", named, 200, "")
	c.want("DELETE /api/library?all=true", "", 200, `"games":2`)

	c = clientIn(t, folder)
	entries := c.deleted("").Entries
	var got []string
	for _, entry := range entries {
		got = append(got, entry.Title+" / "+entry.Detail)
		c.restore(entry, 200, "")
		c.restore(entry, 422, "undone already")
	}
	want := []string{
		"2 games / One of them: My opening",
		"Tiny / A rule set for Quax",
		"You against Level 2 / A game of War, at turn 1",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	c.want("GET "+table, "", 200, "Level 2")
	c.want("GET /api/rules", "", 200, `size = 4`)
	c.want("GET /api/library", "", 200, `"name":"My opening"`)
	c.want("GET /api/deleted", "", 200, `"entries":[]`)
}

func TestRestoredRulesReplaceNoOthers(t *testing.T) {
	c := newClient(t)
	c.saveQuaxRules("Tiny", 4)
	c.want("DELETE /api/rules?game=quax&name=Tiny", "", 200, "")
	c.saveQuaxRules("tiny", 5)
	c.restore(c.deleted("").Entries[0], 422, "rename or delete that one first")
	c.want("GET /api/rules", "", 200, "size = 5")

	c.want("DELETE /api/rules?game=quax&name=tiny", "", 200, "")
	c.restore(c.deleted("").Entries[1], 200, "")
	c.want("GET /api/rules", "", 200, "size = 4")
}

func TestDeletionsComeInPagesAndAreErasedOnlyAsFarAsAsked(t *testing.T) {
	c := newClient(t)
	for i := range 30 {
		c.want("DELETE "+c.open(`{"game": "quax"}`), "", 200, "")
		c.saveQuaxRules(fmt.Sprint("Set", i), 4)
		c.want(fmt.Sprint("DELETE /api/rules?game=quax&name=Set", i), "", 200, "")
	}
	first := c.deleted("")
	second := c.deleted(first.Next)
	if len(first.Entries) != 50 || len(second.Entries) != 10 || second.Next != "" || second.Entries[8].Title != "Set0" {
		t.Fatalf("%d entries, and then %+v", len(first.Entries), second)
	}
	c.want("POST /api/deleted/erase", fmt.Sprintf(`{"upTo": %d}`, first.Entries[2].Stamp), 200, "")
	if left := c.deleted("").Entries; !slices.Equal(left, first.Entries[:2]) {
		t.Errorf("got %+v", left)
	}
	c.restore(first.Entries[2], 422, "erased")
	c.want("GET /api/deleted?cursor=x", "", 422, "not the cursor")
}
