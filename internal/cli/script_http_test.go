package cli

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/coder/websocket"
	"github.com/rogpeppe/go-internal/testscript"
)

// serve runs the program on a folder, by default "data", and sets $API.
func serve(ts *testscript.TestScript, _ bool, args []string) {
	folder := append(args, "data")[0]
	startServer(ts, "--no-open", "--addr", "127.0.0.1:0", "--guest-addr", "127.0.0.1:0", "--data", ts.MkAbs(folder))
}

// host runs "host [FLAG…]", which serves the folder "data" as a site. Each value of $AS has cookies of its own.
func host(ts *testscript.TestScript, _ bool, args []string) {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	ts.Check(err)
	ts.Check(free.Close())
	usual := []string{"host", "--url", "http://" + free.Addr().String(), "--data", ts.MkAbs("data")}
	startServer(ts, append(usual, args...)...)
}

func clientOf(ts *testscript.TestScript) *http.Client {
	jars, who := findingsOf(ts).jars, ts.Getenv("AS")
	if jars[who] == nil {
		jars[who], _ = cookiejar.New(nil)
	}
	return &http.Client{Jar: jars[who]}
}

func startServer(ts *testscript.TestScript, args ...string) {
	cmd := exec.Command("quarrel", args...)
	out, err := cmd.StdoutPipe()
	ts.Check(errors.Join(err, cmd.Start()))
	ts.Defer(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	url, err := bufio.NewReader(out).ReadString('\n')
	ts.Check(err)
	ts.Setenv("API", strings.TrimSpace(url)+"api")
}

func send(ts *testscript.TestScript, method, url, body string) (status int, answer string) {
	_, route, _ := strings.Cut(url, "/api/")
	findingsOf(ts).requests = append(findingsOf(ts).requests, method+" /api/"+route)
	if strings.Contains(url, "/socket") {
		options := &websocket.DialOptions{HTTPClient: clientOf(ts)}
		socket, _, err := websocket.Dial(context.Background(), url, options) //nolint:bodyclose // Dial does.
		ts.Check(err)
		defer socket.CloseNow()
		socket.SetReadLimit(-1)
		_, first, err := socket.Read(context.Background())
		ts.Check(err)
		return http.StatusOK, string(first)
	}
	request, err := http.NewRequest(method, url, strings.NewReader(body))
	ts.Check(err)
	request.Header.Set("Authorization", "Bearer "+ts.Getenv("TOKEN"))
	response, err := clientOf(ts).Do(request)
	ts.Check(err)
	defer response.Body.Close()
	if strings.HasSuffix(url, "/analysis") {
		first, err := bufio.NewReader(response.Body).ReadString('\n')
		ts.Check(err)
		return response.StatusCode, first
	}
	data, err := io.ReadAll(response.Body)
	ts.Check(err)
	return response.StatusCode, string(data)
}

// request runs "http WANT METHOD URL [BODY… or <FILE]". WANT is the answer's type, "text", or the status of an error.
func request(ts *testscript.TestScript, _ bool, args []string) {
	body := strings.Join(args[3:], "")
	if file, named := strings.CutPrefix(body, "<"); named {
		body = ts.ReadFile(file)
	}
	status, answer := send(ts, args[1], args[2], body)
	label, want := args[0], http.StatusOK
	if failure, err := strconv.Atoi(label); err == nil {
		label, want = "Failure", failure
	}
	_, _ = io.WriteString(ts.Stdout(), answer)
	if status != want {
		ts.Fatalf("status %d: %s", status, answer)
	}
	if label != "text" {
		ts.Check(addShapes(findingsOf(ts).shapes, label, answer))
	}
}

// await runs "await URL TEXT", which asks until the answer holds the text.
func await(ts *testscript.TestScript, _ bool, args []string) {
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
		if _, answer := send(ts, "GET", args[0], ""); strings.Contains(answer, args[1]) {
			return
		} else if time.Now().After(deadline) {
			ts.Fatalf("never %s in %s", args[1], answer)
		}
	}
}

// capture runs "capture NAME KEY", which sets a variable to the first value of that key in the last answer.
func capture(ts *testscript.TestScript, _ bool, args []string) {
	found := regexp.MustCompile(`"` + args[1] + `":["[]?([^],"}]*)`).FindStringSubmatch(ts.ReadFile("stdout"))
	if found == nil {
		ts.Fatalf("no %s", args[1])
	}
	ts.Setenv(args[0], found[1])
}

// lastWord runs "lastword NAME", which sets a variable to the last word that was printed.
func lastWord(ts *testscript.TestScript, _ bool, args []string) {
	words := strings.Fields(ts.ReadFile("stdout"))
	ts.Setenv(args[0], words[len(words)-1])
}

var routeInSource = regexp.MustCompile(`[({]"([A-Z]+ /api/[^"]+)"`)

// everyRoute fails unless the script has used each route in some files of the server, and the manual has each.
func everyRoute(ts *testscript.TestScript, _ bool, sources []string) {
	manual, _ := os.ReadFile("../../docs/http.md")
	requests, routes := strings.Join(findingsOf(ts).requests, "\n"), 0
	for _, path := range sources {
		source, err := os.ReadFile(filepath.Join("../server", path))
		ts.Check(err)
		for _, route := range routeInSource.FindAllStringSubmatch(string(source), -1) {
			pattern := regexp.MustCompile(`\{\w+\}`).ReplaceAllString(route[1], `[\w.]+`) + "([?`]|$)"
			routes++
			if !regexp.MustCompile("(?m)" + pattern).MatchString(requests) {
				ts.Fatalf("the script does not use %s", route[1])
			}
			if !regexp.MustCompile(pattern).Match(manual) {
				ts.Fatalf("docs/http.md lacks %s", route[1])
			}
		}
	}
	if routes == 0 {
		ts.Fatalf("no route was found in the source")
	}
}
