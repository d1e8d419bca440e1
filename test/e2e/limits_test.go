//go:build unix

package e2e

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"quarrel/internal/game"
	"quarrel/internal/play/live"
	"quarrel/internal/play/live/gameplay"
	"quarrel/internal/server"
)

// capped is the program with at most 512 MB of memory. The time is a cap too, and not a measure.
func capped(t *testing.T, folder string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	self, err := os.Executable()
	must(t, err)
	cmd := exec.CommandContext(ctx, "sh", append([]string{"-c", `ulimit -d 524288 && exec "$0" "$@"`, self}, args...)...)
	cmd.Dir, cmd.Env = folder, quarrel().Env
	return cmd
}

// limit is a row of docs/limits.md: a size that works, and one far above it that is refused with a phrase.
type limit struct {
	most, far int
	phrase    string
	// input makes the text of the file "input" and the arguments, in which ";" stands for a space.
	input func(n int) (file, args string)
}

func ruleFile(format string) func(int) (string, string) {
	return func(n int) (string, string) { return fmt.Sprintf(format, n), "rules check input" }
}

func warFile(format string) func(int) (string, string) {
	return ruleFile("game = 'war'\nbase = 'standard'\n" + format)
}

func command(format string) func(int) (string, string) {
	return func(n int) (string, string) { return "game = 'quax'\nsize = 3", fmt.Sprintf(format, n) }
}

func recordOf(text func(n int) string) func(int) (string, string) {
	return func(n int) (string, string) { return text(n), "show quax --file input" }
}

var repeat = strings.Repeat

func numbered(n int, format string) (text string) {
	for i := range n {
		text += fmt.Sprintf(format, i)
	}
	return text
}

func square(n int) string {
	return "game = 'war'\nbase = 'standard'\nsetup = '''\nC" + repeat(".", n-2) + "I\n" + repeat(repeat(".", n)+"\n", n-2) + "c" + repeat(".", n-2) + "i\n'''\n" +
		"terrain.heights = '''\n" + repeat(repeat("0", n)+"\n", n) + "'''"
}

func kinds(n int) string {
	text, free := "game = 'war'\nbase = 'standard'\n", "FGHJKLNOPQRUVWXYZ"
	for i := range n - 9 {
		text += fmt.Sprintf("pieces.kind_%c%c = { letter = '%c' }\n", 'a'+i/26%26, 'a'+i%26, free[i%len(free)])
	}
	return text
}

var commandLimits = map[string]limit{
	"rule file": {256 << 10, 16 << 20, "256 KB", func(n int) (string, string) { return "game = 'quax'\n" + repeat("#\n", n/2-7), "rules check input" }},
	"rule set's name": {80, 100_000, "80", func(n int) (string, string) {
		return "game = 'quax'\nname = '" + repeat("é", n) + "'", "rules check input"
	}},
	"piece's name": {40, 100_000, "40", func(n int) (string, string) {
		return "game = 'war'\nbase = 'standard'\npieces." + repeat("x", n) + ".letter = 'X'", "rules check input"
	}},
	"war board":   {11, 300, "11", func(n int) (string, string) { return square(n), "rules check input" }},
	"kinds":       {26, 600, "26 kinds", func(n int) (string, string) { return kinds(n), "rules check input" }},
	"max_height":  {9, 1e15, "9", warFile("terrain.max_height = %d")},
	"max_climb":   {99, 1e15, "99", warFile("terrain.max_climb = %d")},
	"range":       {99, 1e15, "99", warFile("pieces.tank.move = { lines = 'any', range = [1, %d] }")},
	"reload":      {99, 1e15, "99", warFile("pieces.artillery.reload = %d")},
	"intercepts":  {99, 1e15, "99", warFile("pieces.tank.intercepts = %d")},
	"value":       {100_000, 1e15, "100000", warFile("pieces.tank.value = %d")},
	"lead_bonus":  {1000, 1e15, "1000", warFile("pieces.tank.lead_bonus = %d")},
	"quiet_plies": {1e6, 1e15, "1000000", warFile("end.quiet_plies = %d")},
	"repetitions": {1000, 1e15, "1000", warFile("end.repetitions = %d")},
	"quax board":  {15, 1e15, "15", ruleFile("game = 'quax'\nsize = %d")},
	"position":    {4096, 100_000, "4096", func(n int) (string, string) { return "", "show quax --position 3/3/3;2/2;b" + repeat(";", n-12) + "-" }},
	"game": {10_000, 100_000, "10000", func(n int) (string, string) {
		return "[Variant War]\n" + fmt.Sprintf("[Rules %q]\n", endless) + repeat("a1b1 e5d5 b1a1 d5e5\n", n/4), "show war --file input"
	}},
	"perft": {100, 1e15, "100", command("perft quax %d --position 3/wb1/wb1;2/2;b;- --rules taylor")},
	"bots": {64, 10_000, "64", func(n int) (string, string) {
		return "", "match quax --games 1 --max-plies 1 --opening-plies 0" + repeat(" random", n)
	}},
	"games":      {1e8, 1e15, "100000000", command("match quax engine:nodes=50 random --rules input --sprt elo0=0,elo1=200 --seed 1 --games %d")},
	"jobs":       {1024, 1e15, "1024", command("match quax random random --rules input --games 1024 --jobs %d")},
	"hypotheses": {200, 1e15, "200", command("match quax random random --rules input --games 2 --sprt elo0=0,elo1=%d")},
	"study":      {1e7, 1e15, "10000000", command("balance quax --rules input --bot random --precision 0.5 --out study --games %d")},
	"sweep": {20, 5000, "20", func(n int) (string, string) {
		return "", "balance war --bot random --games 1 --out sweep --sweep end.quiet_plies=" + numbered(n, ",1%d")[1:]
	}},
	"threads":         {256, 1e15, "256", command("match quax engine:nodes=9,threads=%d random --rules input --games 1")},
	"hash":            {65536, 1e15, "65536", command("match war engine:nodes=9,hash=%d random --games 1 --max-plies 8")},
	"record":          {1<<20 - 2000, 16 << 20, "1", recordOf(func(n int) string { return "a1 {" + repeat("x", n) + "}" })},
	"tags":            {200, 5000, "200", recordOf(func(n int) string { return numbered(n, "[Tag%d \"x\"]\n") + "a1" })},
	"variation depth": {100, 100_000, "100", recordOf(func(n int) string { return "a1" + repeat(" (b1", n) + repeat(")", n) })},
}

func TestEachLimitOfTheCommands(t *testing.T) {
	t.Parallel()
	for name, l := range commandLimits {
		for _, n := range []int{l.most, l.far} {
			folder := t.TempDir()
			file, line := l.input(n)
			must(t, os.WriteFile(filepath.Join(folder, "input"), []byte(file), 0o600))
			args := strings.Fields(line)
			for i := range args {
				args[i] = strings.ReplaceAll(args[i], ";", " ")
			}
			cmd := capped(t, folder, args...)
			out, err := cmd.CombinedOutput()
			refused := strings.HasPrefix(string(out), "quarrel: ") && strings.Contains(string(out), l.phrase) && len(out) < 600
			if n == l.most && err != nil || n == l.far && (err == nil || !refused) {
				t.Errorf("%s at %d: %v\n%.600s", name, n, err, out)
			}
		}
	}
}

func TestEachLimitOfUGI(t *testing.T) {
	t.Parallel()
	cmd := capped(t, t.TempDir(), "engine", "quax")
	cmd.Stdin = strings.NewReader("isready" + repeat(" ", 256<<10-10) + "\n" + repeat("x", 16<<20) +
		"\nsetoption name MultiPV value 1000000\nsetoption name MultiPV value 256\ngo nodes 300\n")
	out, err := cmd.Output()
	for _, answer := range []string{"readyok\n", "limit of 256 KB", "from 1 to 256", "multipv 100", "bestmove"} {
		if err != nil || !strings.Contains(string(out), answer) {
			t.Errorf("no %q in %.500s: %v", answer, out, err)
		}
	}
}

// cappedServer also returns the address of a table for guests.
func cappedServer(t *testing.T) (_ *program, guest string) {
	folder := t.TempDir()
	p := start(t, capped(t, folder, serveArgs(folder)...))
	var door server.GuestAddress
	var invited gameplay.Snapshot
	p.call("POST", "guests", nil, &door)
	p.call("POST", "tables", gameplay.Setup{Game: "quax", Guest: new(game.Second)}, &invited)
	return p, door.URL + "api/tables/" + invited.Invitation.Code
}

func TestEachLimitOfTheServer(t *testing.T) {
	t.Parallel()
	p, guest := cappedServer(t)
	padded := func(url string) func(int) (string, string, string) {
		return func(n int) (string, string, string) { return url, `{"game":"quax"}` + repeat(" ", n-15), "" }
	}
	setup := func(format string) func(int) (string, string, string) {
		return func(n int) (string, string, string) { return p.url + "api/tables", fmt.Sprintf(format, n), "" }
	}
	for name, l := range map[string]struct {
		most, far, status int
		request           func(n int) (url, body, header string)
	}{
		"body":         {4 << 20, 16 << 20, 413, padded(p.url + "api/preview")},
		"guest's body": {4 << 10, 16 << 20, 413, padded(guest + "/diagram")},
		"headers":      {63 << 10, 1 << 20, 431, func(n int) (string, string, string) { return p.url + "api/games", "", repeat("x", n) }},
		"search":       {8, 10_000, 422, func(n int) (string, string, string) { return p.url + "api/library?search=" + repeat("a+", n), "", "" }},
		"clock":        {86_400_000, 1e18, 422, setup(`{"game":"quax","clock":{"initialMs":%[1]d,"incrementMs":%[1]d}}`)},
		"pace":         {10_000, 1e18, 422, setup(`{"game":"quax","paceMs":%d}`)},
		"name": {40, 1 << 20, 422, func(n int) (string, string, string) {
			return p.url + "api/tables", `{"game":"quax","guest":1,"name":"` + repeat("é", n) + `"}`, ""
		}},
		"study's nodes": {1e6, 1e18, 422, func(n int) (string, string, string) {
			return p.url + "api/studies", fmt.Sprintf(`{"game":"quax","ruleText":"game = 'quax'\nsize = 3","games":1,"nodes":%d}`, n), ""
		}},
	} {
		for n, want := range map[int]int{l.most: http.StatusOK, l.far: l.status} {
			url, body, header := l.request(n)
			request, _ := http.NewRequestWithContext(t.Context(), map[bool]string{true: "GET", false: "POST"}[body == ""], url, strings.NewReader(body))
			request.Header.Set("Padding", header)
			request.Header.Set("Expect", "100-continue")
			response, err := http.DefaultClient.Do(request)
			if err != nil {
				// A refusal may cut off a sender that goes on.
				if n != l.far {
					t.Errorf("%s at %d: %v", name, n, err)
				}
				continue
			}
			answer, _ := io.ReadAll(response.Body)
			if response.Body.Close(); response.StatusCode != want {
				t.Errorf("%s at %d: %d %.200s", name, n, response.StatusCode, answer)
			}
		}
	}
	p.call("GET", "games", nil, new(any))
}

func TestEachLimitOfCrowds(t *testing.T) {
	t.Parallel()
	p, guest := cappedServer(t)
	watch := func(url string) bool {
		socket, _, err := websocket.Dial(t.Context(), url+"/socket", nil) //nolint:bodyclose // Dial's docs say not to.
		if err == nil {
			t.Cleanup(func() { socket.CloseNow() })
		}
		return err == nil
	}
	watchers, tables := 0, 1
	for range 3 * live.MaxWatchers {
		if watch(guest) {
			watchers++
		}
	}
	for range 2 * live.MaxTables {
		var opened struct{ ID string }
		if p.try("POST", "tables", gameplay.Setup{Game: "quax"}, &opened) == nil && watch(p.url+"api/tables/"+opened.ID) {
			tables++
		}
	}
	if watchers != live.MaxWatchers || tables != live.MaxTables {
		t.Errorf("%d watchers and %d tables were let in", watchers, tables)
	}

	huge, _ := http.NewRequestWithContext(t.Context(), "POST", p.url+"api/import", strings.NewReader("a1"))
	huge.ContentLength = 1 << 40
	huge.Header.Set("Expect", "100-continue")
	response, err := http.DefaultClient.Do(huge)
	must(t, err)
	if response.Body.Close(); response.StatusCode != http.StatusRequestEntityTooLarge {
		t.Error("a huge import gives", response.Status)
	}
}
