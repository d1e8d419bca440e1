package e2e

import (
	"bytes"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"quarrel/internal/lab/study"
	"quarrel/internal/server"
)

func serveFolder(t *testing.T, data string) *program {
	t.Helper()
	p := start(t, quarrel(serveArgs(data)...))
	p.data = data
	return p
}

// startEndlessStudy returns once the study has played some games.
func (p *program) startEndlessStudy(t *testing.T) (id string) {
	t.Helper()
	var entry study.Entry
	command := server.StudyCommand{Game: "quax", Rules: "game = 'quax'\nsize = 4", Nodes: 400, Plain: true}
	command.Games = study.MaxGames / 2
	p.call("POST", "studies", command, &entry)
	p.waitForGames(t, entry.ID, 5)
	return entry.ID
}

func (p *program) savedGames(id string) int {
	return countLines(filepath.Join(p.data, "studies", id, "results", "checkpoint.jsonl")) - 1
}

func (p *program) waitForGames(t *testing.T, id string, games int) {
	t.Helper()
	eventually(t, "the study has played", func() bool { return p.savedGames(id) >= games })
}

// wantWholeDownloads checks that a study's files hold each game of its checkpoint.
func (p *program) wantWholeDownloads(t *testing.T, id string) {
	t.Helper()
	want := p.savedGames(id)
	for name, mark := range map[string]string{"games.csv": ",ordinary,", "games.pgn": "[Event "} {
		request, _ := http.NewRequestWithContext(t.Context(), "GET", p.url+"api/studies/"+id+"/files/"+name, nil)
		response, err := http.DefaultClient.Do(request)
		must(t, err)
		text, err := io.ReadAll(response.Body)
		must(t, err)
		must(t, response.Body.Close())
		if got := bytes.Count(text, []byte(mark)); got != want || want < 5 {
			t.Errorf("%s has %d games, and the checkpoint %d: %.200s", name, got, want, text)
		}
	}
	var summary study.Summary
	var entry study.Entry
	p.call("GET", "studies/"+id+"/files/summary.json", nil, &summary)
	p.call("GET", "studies/"+id, nil, &entry)
	if summary.Games != want || entry.Played != want || entry.Running || p.savedGames(id) != want {
		t.Errorf("with %d games saved, the summary has %d, and the entry is %+v", want, summary.Games, entry)
	}
}

func wantRefusal(t *testing.T, err error, phrase string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), phrase) {
		t.Errorf("got %v, want an error with %q", err, phrase)
	}
}

func TestOneServerCannotChangeTheStudyThatAnotherRuns(t *testing.T) {
	t.Parallel()
	first := serve(t)
	second := serveFolder(t, first.data)
	id := first.startEndlessStudy(t)
	var seen study.Entry
	second.call("POST", "studies/"+id+"/resume", nil, &seen)
	if !seen.Running || !seen.Elsewhere {
		t.Errorf("the second server sees %+v", seen)
	}
	const elsewhere = "running in another copy"
	wantRefusal(t, second.try("DELETE", "studies/"+id, nil, new(any)), elsewhere)
	wantRefusal(t, second.try("POST", "studies/"+id+"/pause", nil, new(any)), elsewhere)
	seen.Extent.Games *= 2
	wantRefusal(t, second.try("POST", "studies/"+id+"/extend", seen.Extent, new(any)), elsewhere)
	wantRefusal(t, second.try("GET", "studies/"+id+"/files/games.csv", nil, new(any)), "pause it")
	first.waitForGames(t, id, first.savedGames(id)+1)

	// A kill frees the study for the other server.
	first.kill()
	second.wantWholeDownloads(t, id)
	second.call("POST", "studies/"+id+"/resume", nil, new(any))
	second.waitForGames(t, id, second.savedGames(id)+1)
	second.call("DELETE", "studies/"+id, nil, new(any))
	wantRefusal(t, second.try("GET", "studies/"+id, nil, new(any)), "no such study")
}

func TestAStudysDownloadsAreWholeAfterAKillOrARestore(t *testing.T) {
	t.Parallel()
	p := serve(t)
	id := p.startEndlessStudy(t)
	wantWholeBackup := func() {
		t.Helper()
		path, folder := filepath.Join(t.TempDir(), "backup"), t.TempDir()
		output(t, quarrel("backup", path, "--data", p.data))
		output(t, quarrel("restore", path, "--data", folder))
		restored := serveFolder(t, folder)
		restored.wantWholeDownloads(t, id)
		restored.kill()
	}
	// The running study has no files yet, and later it has those of its pause.
	wantWholeBackup()
	p.call("POST", "studies/"+id+"/pause", nil, new(any))
	wantWholeBackup()
	paused := p.savedGames(id)
	p.call("POST", "studies/"+id+"/resume", nil, new(any))
	p.waitForGames(t, id, paused+5)
	wantWholeBackup()
	p.kill()
	p.restart()
	p.wantWholeDownloads(t, id)
}

func TestThePageShowsAStudyThatRunsElsewhereUntilItIsKilled(t *testing.T) {
	p := newPage(t)
	other := serveFolder(t, p.data)
	id := other.startEndlessStudy(t)
	p.visit("studies/" + id)
	p.waitForText(".run", "Running in another copy of Quarrel")
	p.waitForNo(".run button")
	other.kill()
	rows := bytes.Count(p.download("games.csv", "games.csv"), []byte(",ordinary,"))
	if rows != p.savedGames(id) {
		t.Errorf("the table has %d games, of %d", rows, p.savedGames(id))
	}
	p.waitForText(".run", "Paused, at")
}
