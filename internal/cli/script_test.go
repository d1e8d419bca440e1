package cli

import (
	"errors"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"quarrel": func() { os.Exit(Main()) }})
}

// findings is what a script has seen of the public surface.
type findings struct {
	shapes   map[string]bool
	requests []string
	jars     map[string]http.CookieJar
}

func findingsOf(ts *testscript.TestScript) *findings { return ts.Value("findings").(*findings) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script", UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			env.Values["findings"] = &findings{shapes: map[string]bool{}, jars: map[string]http.CookieJar{}}
			env.Setenv("TODAY", time.Now().UTC().Format("2006.01.02"))
			env.Setenv("TZ", "UTC")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "serve": serve, "host": host, "http": request, "await": await, "capture": capture,
			// shape LABEL FILE
			"shape": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(addShapes(findingsOf(ts).shapes, args[0], ts.ReadFile(args[1])))
			},
			// pin FILE
			"pin": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(pin(args[0], findingsOf(ts).shapes))
			},
			// escapes FILE… turns <ESC> and <CSI> into those control characters.
			"escapes": func(ts *testscript.TestScript, _ bool, args []string) {
				controls := strings.NewReplacer("<ESC>", "\x1b", "<CSI>", "\u009b")
				for _, name := range args {
					ts.Check(os.WriteFile(ts.MkAbs(name), []byte(controls.Replace(ts.ReadFile(name))), 0o666))
				}
			},
			"everyroute": everyRoute, "lastword": lastWord,
			// copyreleased FOLDER
			"copyreleased": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(os.CopyFS(ts.MkAbs("."), os.DirFS(filepath.Join("testdata", args[0], "stored"))))
			},
		},
	})
}

// exits runs "exits STATUS COMMAND ARGS…", since exec tells only success from failure.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	if failed, ok := errors.AsType[*exec.ExitError](ts.Exec(args[1], args[2:]...)); ok {
		status = failed.ExitCode()
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}
