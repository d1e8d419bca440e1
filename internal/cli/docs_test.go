package cli

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
)

const repository = "../.."

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func pages() []string {
	docs, _ := filepath.Glob(filepath.Join(repository, "docs", "*.md"))
	return append(docs, filepath.Join(repository, "README.md"))
}

// shellLines lists the commands in a page's blocks of shell, without their comments.
func shellLines(page string) (lines []string) {
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(page, -1) {
		for line := range strings.Lines(block[1]) {
			command, _, _ := strings.Cut(line, " # ")
			lines = append(lines, strings.TrimSpace(command))
		}
	}
	return lines
}

// The test binary stands in for what "go run" and "go install" build. scripts/try-install runs the real thing.
func TestTheReadmesCommandsRun(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the README's commands need a shell")
	}
	home, ran := t.TempDir(), 0
	bot := filepath.Join(home, "mybot")
	for _, line := range shellLines(read(t, filepath.Join(repository, "README.md"))) {
		cmd := exec.CommandContext(t.Context(), "sh", "-ec", line)
		cmd.Dir, cmd.Env = home, append(os.Environ(), "XDG_DATA_HOME="+home)
		switch line {
		case "go test ./...", "go install ./cmd/quarrel":
			continue
		case "go run ./cmd/quarrel":
			wantAnAddress(t, home)
			continue
		case "go build -o mybot ./docs/examples/bot":
			cmd = exec.CommandContext(t.Context(), "go", "build", "-o", bot, "./docs/examples/bot")
			cmd.Dir = repository
		}
		out, err := cmd.CombinedOutput()
		ran++
		if err != nil || strings.Contains(string(out), "forfeited") {
			t.Errorf("%s: %v\n%s", line, err, out)
		}
	}
	if _, err := os.Stat(bot); err != nil || ran < 5 {
		t.Errorf("%d commands ran, and the example bot: %v", ran, err)
	}
}

func wantAnAddress(t *testing.T, data string) {
	cmd := exec.Command("quarrel", "--no-open", "--addr", "127.0.0.1:0", "--data", data)
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	if url, _ := bufio.NewReader(out).ReadString('\n'); !strings.HasPrefix(url, "http://127.0.0.1:") {
		t.Errorf("it printed %q", url)
	}
	_ = cmd.Process.Kill()
	_ = cmd.Wait()
}

// wantUnderstood checks the commands, flags and number of arguments of a line that runs quarrel.
func wantUnderstood(t *testing.T, line string) {
	t.Helper()
	words, err := shellquote.Split(strings.Trim(strings.ReplaceAll(line, "<(", " "), ")"))
	start := slices.Index(words, "quarrel")
	if err != nil || start < 0 {
		return
	}
	words = words[start+1:]
	if end := slices.IndexFunc(words, func(word string) bool { return word == "|" || word == ">" }); end >= 0 {
		words = words[:end]
	}
	cmd, args, err := rootCommand().Find(words)
	cmd.InitDefaultVersionFlag()
	if err == nil {
		err = cmd.ParseFlags(args)
	}
	if err == nil {
		err = cmd.ValidateArgs(cmd.Flags().Args())
	}
	if err != nil {
		t.Errorf("%s: %v", line, err)
	}
}

func TestEveryExampleIsUnderstood(t *testing.T) {
	for _, cmd := range allCommands() {
		if !strings.Contains(cmd.Example, cmd.CommandPath()) {
			t.Errorf("the help of %s has no example", cmd.CommandPath())
		}
		for line := range strings.Lines(cmd.Example) {
			wantUnderstood(t, strings.TrimSpace(line))
		}
	}
	for _, page := range pages() {
		for _, line := range shellLines(read(t, page)) {
			wantUnderstood(t, line)
		}
	}
}

func TestEveryLinkOfTheManualLeadsSomewhere(t *testing.T) {
	localLink := regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]*))?\)`)
	for _, page := range pages() {
		for _, link := range localLink.FindAllStringSubmatch(read(t, page), -1) {
			target := page
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			heading := regexp.MustCompile(`(?im)^#+ \W*` + strings.ReplaceAll(link[2], "-", `\W+`) + `\W*$`)
			if text := read(t, target); link[2] != "" && !heading.MatchString(text) {
				t.Errorf("%s links to %s#%s, which has no such heading", page, link[1], link[2])
			}
		}
	}
}
