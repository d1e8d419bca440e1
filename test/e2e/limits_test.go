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
	"regexp"
	"strings"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/play/live/gameplay"
	"quarrel/internal/server"
)

// capped is the program with at most 512 MB of memory. It is killed if it runs past the timeout.
func capped(t *testing.T, folder string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), timeout)
	t.Cleanup(cancel)
	self, err := os.Executable()
	must(t, err)
	cmd := exec.CommandContext(ctx, "sh", "-c", `ulimit -d 524288 && exec "$0" "$@"`, self)
	cmd.Args = append(cmd.Args, args...)
	cmd.Dir = folder
	cmd.Env = quarrel().Env
	return cmd
}

// limit is a row of docs/limits.md: a size that works, and one far above it that is refused.
type limit struct {
	most, far int
	// refusal is the part of the message that states the limit. A bare number would not do:
	// the message may repeat the refused size, whose digits often contain it.
	refusal string
	input   sizedInput
}

// sizedInput makes the text of the file "input" and the arguments, in which ";" stands for a space.
type sizedInput func(n int) (file, args string)

func format(layout string) func(int) string {
	return func(n int) string { return fmt.Sprintf(layout, n) }
}

// repeated puts n copies of a text between two others.
func repeated(before, text, after string) func(int) string {
	return func(n int) string { return before + repeat(text, n) + after }
}

func ruleFile(text func(int) string) sizedInput {
	return func(n int) (string, string) { return text(n), "rules check input" }
}

const warRules = "game = 'war'\nbase = 'standard'\n"

func warKey(layout string) sizedInput {
	return ruleFile(format(warRules + layout))
}

func command(args func(int) string) sizedInput {
	return func(n int) (string, string) { return "game = 'quax'\nsize = 3", args(n) }
}

func record(gameID string, text func(int) string) sizedInput {
	return func(n int) (string, string) { return text(n), "show " + gameID + " --file input" }
}

var repeat = strings.Repeat

func numbered(n int, layout string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, layout, i)
	}
	return text.String()
}

func squareBoard(n int) string {
	gap := repeat(".", n-2)
	setup := "C" + gap + "I\n" + repeat(repeat(".", n)+"\n", n-2) + "c" + gap + "i\n"
	heights := repeat(repeat("0", n)+"\n", n)
	return warRules + "setup = '''\n" + setup + "'''\nterrain.heights = '''\n" + heights + "'''"
}

func pieceKinds(n int) string {
	const builtIn, freeLetters = 9, "FGHJKLNOPQRUVWXYZ"
	var text strings.Builder
	for i := range n - builtIn {
		letter := freeLetters[i%len(freeLetters)]
		fmt.Fprintf(&text, "pieces.kind_%c%c = { letter = '%c' }\n", 'a'+i/26%26, 'a'+i%26, letter)
	}
	return warRules + text.String()
}

func paddedRules(size int) string {
	return "game = 'quax'\n" + repeat("#\n", size/2-7)
}

func paddedPosition(length int) string {
	return "show quax --position 3/3/3;2/2;b" + repeat(";", length-12) + "-"
}

func longGame(plies int) string {
	return fmt.Sprintf("[Variant War]\n[Rules %q]\n", endless) + repeat("a1b1 e5d5 b1a1 d5e5\n", plies/4)
}

func sweep(values int) string {
	return "balance war --bot random --games 1 --out sweep --sweep end.quiet_plies=" + numbered(values, ",1%d")[1:]
}

func tags(n int) string {
	return numbered(n, "[Tag%d \"x\"]\n") + "a1"
}

func nestedVariations(depth int) string {
	return "a1" + repeat(" (b1", depth) + repeat(")", depth)
}

var commandLimits = map[string]limit{
	"rule file":       {256 << 10, 16 << 20, "limit of 256 KB", ruleFile(paddedRules)},
	"rule set's name": {80, 100_000, "80 characters", ruleFile(repeated("game = 'quax'\nname = '", "é", "'"))},
	"piece's name":    {40, 100_000, "up to 40 letters", ruleFile(repeated(warRules+"pieces.", "x", ".letter = 'X'"))},
	"war board":       {11, 300, "from 5 to 11 tiles", ruleFile(squareBoard)},
	"kinds":           {26, 600, "limit of 26 kinds", ruleFile(pieceKinds)},
	"max_height":      {9, 1e15, "from 0 to 9", warKey("terrain.max_height = %d")},
	"max_climb":       {99, 1e15, "from 0 to 99", warKey("terrain.max_climb = %d")},
	"max_drop":        {99, 1e15, "from 0 to 99", warKey("terrain.max_drop = %d")},
	"range":           {99, 1e15, "limit of 99", warKey("pieces.tank.move = { lines = 'any', range = [1, %d] }")},
	"reload":          {99, 1e15, "from 0 to 99", warKey("pieces.artillery.reload = %d")},
	"intercepts":      {99, 1e15, "from 0 to 99", warKey("pieces.tank.intercepts = %d")},
	"value":           {100_000, 1e15, "from 0 to 100000", warKey("pieces.tank.value = %d")},
	"lead_bonus":      {1000, 1e15, "from -1000 to 1000", warKey("pieces.tank.lead_bonus = %d")},
	"quiet_plies":     {1e6, 1e15, "from 0 to 1000000", warKey("end.quiet_plies = %d")},
	"repetitions":     {1000, 1e15, "from 0 to 1000", warKey("end.repetitions = %d")},
	"quax board":      {15, 1e15, "from 3 to 15", ruleFile(format("game = 'quax'\nsize = %d"))},
	"position":        {4096, 100_000, "limit of 4096 characters", command(paddedPosition)},
	"game":            {10_000, 100_000, "limit of 10000 plies", record("war", longGame)},
	"sweep":           {20, 5000, "from 2 to 20 values", command(sweep)},
	"tags":            {200, 5000, "limit of 200", record("quax", tags)},
	"variation depth": {100, 10_000, "deeper than the limit of 100", record("quax", nestedVariations)},

	"line of a record": {(1<<20 - 2000) / 4, 4 << 20, "line is longer than the limit of 1024 KB",
		record("quax", repeated("a1 {", "the ", "}"))},
	"kilobytes of a record": {1020, 16 << 10, "game is larger than the limit of 1024 KB",
		record("quax", repeated("a1 {", repeat("the ", 255)+"end\n", "}"))},
	"perft": {100, 1e15, "from 0 to 100",
		command(format("perft quax %d --position 3/wb1/wb1;2/2;b;- --rules taylor"))},
	"bots": {64, 10_000, "at most 64 bots",
		command(repeated("match quax --games 1 --max-plies 1 --opening-plies 0", " random", ""))},
	"games": {1e8, 1e15, "from 1 to 100000000",
		command(format("match quax engine:nodes=50 random --rules input --sprt elo0=0,elo1=200 --seed 1 --games %d"))},
	"jobs": {1024, 1e15, "from 1 to 1024",
		command(format("match quax random random --rules input --games 1024 --jobs %d"))},
	"hypotheses": {200, 1e15, "from -200 to 200",
		command(format("match quax random random --rules input --games 2 --sprt elo0=0,elo1=%d"))},
	"study": {1e7, 1e15, "from 1 to 10000000",
		command(format("balance quax --rules input --bot random --precision 0.5 --out study --games %d"))},
	"threads": {256, 1e15, "from 1 to 256",
		command(format("match quax engine:nodes=9,threads=%d random --rules input --games 1"))},
	"hash": {65536, 1e15, "from 1 to 65536",
		command(format("match war engine:nodes=9,hash=%d random --games 1 --max-plies 8"))},
}

func (l limit) run(t *testing.T, n int) (output string, err error) {
	folder := t.TempDir()
	file, line := l.input(n)
	must(t, os.WriteFile(filepath.Join(folder, "input"), []byte(file), 0o600))
	args := strings.Fields(line)
	for i := range args {
		args[i] = strings.ReplaceAll(args[i], ";", " ")
	}
	out, err := capped(t, folder, args...).CombinedOutput()
	return string(out), err
}

func TestEachLimitOfTheCommands(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	for name, l := range commandLimits {
		if out, err := l.run(t, l.most); err != nil {
			t.Errorf("%s at %d: %v\n%.600s", name, l.most, err, out)
		}
		out, err := l.run(t, l.far)
		isShortMessage := strings.HasPrefix(out, "quarrel: ") && len(out) < 600
		if err == nil || !isShortMessage || !statesLimit(out, l.refusal) {
			t.Errorf("%s at %d: want a refusal with %q, got %v\n%.600s", name, l.far, l.refusal, err, out)
		}
	}
}

// statesLimit looks for a phrase as whole words, so that "to 9" is not found in "to 99".
func statesLimit(message, phrase string) bool {
	return regexp.MustCompile(`\b` + regexp.QuoteMeta(phrase) + `\b`).MatchString(message)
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
	var address server.GuestAddress
	var invited gameplay.Snapshot
	p.call("POST", "guests", nil, &address)
	p.call("POST", "tables", gameplay.Setup{Game: "quax", Guest: new(game.Second)}, &invited)
	return p, address.URL + "api/tables/" + invited.Invitation.Code
}

// sizedRequest is a POST if it has a body, and otherwise a GET.
type sizedRequest struct{ url, body, header string }

func (r sizedRequest) send(t *testing.T) (status int, answer string) {
	t.Helper()
	method := "POST"
	if r.body == "" {
		method = "GET"
	}
	request, err := http.NewRequestWithContext(t.Context(), method, r.url, strings.NewReader(r.body))
	must(t, err)
	request.Header.Set("Padding", r.header)
	request.Header.Set("Expect", "100-continue")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, err.Error()
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(body)
}

func TestEachLimitOfTheServer(t *testing.T) {
	t.Parallel()
	p, guest := cappedServer(t)
	api := p.url + "api/"
	post := func(url string, body func(int) string) func(int) sizedRequest {
		return func(n int) sizedRequest { return sizedRequest{url: url, body: body(n)} }
	}
	padded := func(size int) string { return `{"game":"quax"}` + repeat(" ", size-15) }
	header := func(size int) sizedRequest { return sizedRequest{url: api + "games", header: repeat("x", size)} }
	search := func(words int) sizedRequest { return sizedRequest{url: api + "library?search=" + repeat("a+", words)} }
	clock := format(`{"game":"quax","clock":{"initialMs":%[1]d,"incrementMs":%[1]d}}`)
	named := repeated(`{"game":"quax","guest":1,"name":"`, "é", `"}`)
	study := format(`{"game":"quax","ruleText":"game = 'quax'\nsize = 3","games":1,"nodes":%d}`)
	for name, l := range map[string]struct {
		most, over, far, status int
		request                 func(n int) sizedRequest
	}{
		"body":          {4 << 20, 4<<20 + 1, 16 << 20, 413, post(api+"preview", padded)},
		"guest's body":  {4 << 10, 4<<10 + 1, 16 << 20, 413, post(guest+"/diagram", padded)},
		"headers":       {63 << 10, 80 << 10, 1 << 20, 431, header},
		"search":        {8, 9, 10_000, 422, search},
		"clock":         {86_400_000, 86_400_001, 1e18, 422, post(api+"tables", clock)},
		"pace":          {10_000, 10_001, 1e18, 422, post(api+"tables", format(`{"game":"quax","paceMs":%d}`))},
		"name":          {40, 41, 1 << 20, 422, post(api+"tables", named)},
		"study's nodes": {1e6, 1e6 + 1, 1e18, 422, post(api+"studies", study)},
	} {
		for n, want := range map[int]int{l.most: http.StatusOK, l.over: l.status, l.far: l.status} {
			status, answer := l.request(n).send(t)
			// The server may hang up on a sender that goes on far past a limit, before the answer is read.
			cutOff := status == 0 && n == l.far && l.status != http.StatusUnprocessableEntity
			if status != want && !cutOff {
				t.Errorf("%s at %d: %d %.200s", name, n, status, answer)
			}
		}
	}
	p.call("GET", "games", nil, new(any))
}

func TestEachLimitOfCrowds(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	p, guest := cappedServer(t)
	watch := func(table string) bool {
		socket, err := dial(t.Context(), table)
		if err == nil {
			t.Cleanup(func() { socket.CloseNow() })
		}
		return err == nil
	}
	const maxWatchers, maxTables = 100, 500
	watchers, tables := 0, 1
	for range 3 * maxWatchers {
		if watch(guest) {
			watchers++
		}
	}
	for range 2 * maxTables {
		var opened struct{ ID string }
		err := p.try("POST", "tables", gameplay.Setup{Game: "quax"}, &opened)
		if err == nil && watch(p.url+"api/tables/"+opened.ID) {
			tables++
		}
	}
	if watchers != maxWatchers || tables != maxTables {
		t.Errorf("%d watchers and %d tables were let in", watchers, tables)
	}

	huge, _ := http.NewRequestWithContext(t.Context(), "POST", p.url+"api/import", strings.NewReader("a1"))
	huge.ContentLength = 1 << 40
	huge.Header.Set("Expect", "100-continue")
	response, err := http.DefaultClient.Do(huge)
	must(t, err)
	response.Body.Close()
	if response.StatusCode != http.StatusRequestEntityTooLarge {
		t.Error("a huge import gives", response.Status)
	}
}
