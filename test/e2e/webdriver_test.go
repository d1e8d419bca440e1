package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// driven is a browser other than Chromium, which is worked by the W3C's WebDriver protocol.
type driven struct {
	t       *testing.T
	session string // its address
}

// needProgram returns where a program is, or skips the test.
func needProgram(t *testing.T, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	skipUnlessCI(t, names[0]+" was not found: install it to test this browser")
	return ""
}

func freePort(t *testing.T) int {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port
}

// drive starts a driver, and has it open its browser.
func drive(t *testing.T, driver *exec.Cmd, capabilities map[string]any) *driven {
	t.Helper()
	port := freePort(t)
	driver.Args = append(driver.Args, "--host=127.0.0.1", fmt.Sprint("--port=", port))
	must(t, driver.Start())
	t.Cleanup(func() { kill(driver) })
	d := &driven{t: t, session: fmt.Sprint("http://127.0.0.1:", port)}
	eventually(t, "the driver answers", func() bool { return d.try("GET", "/status", nil, new(any)) == nil })
	var opened struct{ SessionID string }
	d.post("/session", map[string]any{"capabilities": map[string]any{"alwaysMatch": capabilities}}, &opened)
	d.session += "/session/" + opened.SessionID
	t.Cleanup(func() { _ = d.try("DELETE", "", nil, new(any)) })
	d.post("/window/rect", map[string]int{"width": 1280, "height": 900}, new(any))
	return d
}

func (d *driven) try(method, path string, body, answer any) error {
	var data []byte
	if body != nil {
		data, _ = json.Marshal(body)
	}
	// The test's own context has ended by the time that the browser is closed.
	ctx, cancel := context.WithTimeout(context.Background(), 2*timeout)
	defer cancel()
	request, _ := http.NewRequestWithContext(ctx, method, d.session+path, bytes.NewReader(data))
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	data, err = io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s %s: %s: %w", method, path, data, err)
	}
	return json.Unmarshal(data, &struct{ Value any }{answer})
}

func (d *driven) post(path string, body, answer any) {
	d.t.Helper()
	must(d.t, d.try("POST", path, body, answer))
}

func (d *driven) evaluate(expression string, answer any) {
	d.t.Helper()
	d.post("/execute/sync", script(expression), answer)
}

func script(expression string) map[string]any {
	return map[string]any{"script": "return " + expression, "args": []any{}}
}

// visit opens an address, and from then on collects the page's exceptions in its variable `thrown`.
func (d *driven) visit(address string) {
	d.t.Helper()
	d.post("/url", map[string]string{"url": address}, new(any))
	d.evaluate(`(window.thrown = [], ["error", "unhandledrejection"].forEach(
		kind => addEventListener(kind, event => thrown.push(String(event.message ?? event.reason)))))`, new(any))
}

func (d *driven) waitUntil(expression string) {
	d.t.Helper()
	var err error
	// WebKit now and then fails a script while the page is changing, so an error only means not yet.
	isTrue := func() (holds bool) {
		err = d.try("POST", "/execute/sync", script("Boolean("+expression+")"), &holds)
		return holds
	}
	if !poll(isTrue) {
		var text string
		d.evaluate("document.body.innerText", &text)
		d.t.Fatalf("never true: %s (error: %v)\nThe page says:\n%s", expression, err, text)
	}
	var thrown []string
	d.evaluate("thrown.splice(0)", &thrown)
	if len(thrown) > 0 {
		d.t.Errorf("the page threw: %q", thrown)
	}
}

func (d *driven) waitForText(selector, text string) {
	d.t.Helper()
	d.waitUntil(fmt.Sprintf("%s.some(e => e.textContent.includes(%q))", elements(selector), text))
}

func (d *driven) act(source map[string]any) {
	d.t.Helper()
	d.post("/actions", map[string]any{"actions": []any{source}}, new(any))
}

// click clicks the middle of an expression's element with the mouse.
func (d *driven) click(expression string) {
	d.t.Helper()
	d.waitUntil(expression + " && document.fonts.status === 'loaded'")
	time.Sleep(doubleClickTime) // This also outlasts a dialog's entrance.
	var at [2]int
	d.evaluate(`(e => {
		e.scrollIntoView({block: "nearest"});
		const box = e.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
	})(`+expression+")", &at)
	d.act(map[string]any{"type": "pointer", "id": "mouse", "actions": []map[string]any{
		{"type": "pointerMove", "x": at[0], "y": at[1]},
		{"type": "pointerDown", "button": 0},
		{"type": "pointerUp", "button": 0},
	}})
}

func (d *driven) press(label string) {
	d.t.Helper()
	d.click(control(label))
}

// keys types text. A line break presses Enter.
func (d *driven) keys(text string) {
	d.t.Helper()
	const enter = "\uE007"
	var actions []map[string]string
	for key := range strings.SplitSeq(strings.ReplaceAll(text, "\n", enter), "") {
		actions = append(actions, map[string]string{"type": "keyDown", "value": key})
		actions = append(actions, map[string]string{"type": "keyUp", "value": key})
	}
	d.act(map[string]any{"type": "key", "id": "keyboard", "actions": actions})
}
