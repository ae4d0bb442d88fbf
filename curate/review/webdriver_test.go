package review

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// remote is Firefox or WebKit. Both take WebDriver's commands, but each in its own envelope.
type remote struct {
	t    *testing.T
	send func(command webDriverCommand, params any) (jsontext.Value, error)
}

type webDriverCommand struct{ marionetteName, httpPath string }

var (
	navigate       = webDriverCommand{"WebDriver:Navigate", "/url"}
	executeScript  = webDriverCommand{"WebDriver:ExecuteScript", "/execute/sync"}
	performActions = webDriverCommand{"WebDriver:PerformActions", "/actions"}
)

type object = map[string]any

// eachBrowser runs a test in Firefox and in WebKit, which needs a display.
func eachBrowser(t *testing.T, test func(*remote)) {
	if os.Getenv("CRATEMILL_OTHER_BROWSERS") == "" {
		t.Skip("run .ci/browsers to test in Firefox and WebKit")
	}
	t.Run("firefox", func(t *testing.T) { test(startFirefox(t)) })
	t.Run("webkit", func(t *testing.T) { test(startWebKit(t)) })
}

// launch runs a program until the test ends, with a home of its own.
func launch(t *testing.T, home, name string, args ...string) {
	ctx, end := context.WithCancel(context.Background())
	program := exec.CommandContext(ctx, name, args...)
	program.Env = append(os.Environ(), "HOME="+home)
	program.Cancel, program.WaitDelay = func() error { return program.Process.Signal(os.Interrupt) }, 10*time.Second
	if err := program.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		end()
		_ = program.Wait() // which reports the interruption
	})
}

// scratchHome is not t.TempDir, which fails a test if a browser's last process is still writing there.
func scratchHome(t *testing.T) string {
	home := must(os.MkdirTemp("", "cratemill-browser")) //nolint:usetesting // see above
	t.Cleanup(func() { _ = os.RemoveAll(home) })
	return home
}

// startFirefox speaks Marionette, since Debian has no geckodriver. Offline, Firefox reaches only this machine.
func startFirefox(t *testing.T) *remote {
	profile := scratchHome(t)
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(`user_pref("marionette.port", 0);`),
		0o600); err != nil {
		t.Fatal(err)
	}
	launch(t, profile, "firefox-esr", "--headless", "--offline", "--marionette", "--no-remote", "--profile", profile)
	var conn net.Conn
	waitUntil(t, func() string { return "Firefox to start" }, func() bool {
		port, err := os.ReadFile(filepath.Join(profile, "MarionetteActivePort"))
		if err == nil {
			conn, err = net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
		}
		return err == nil
	})
	t.Cleanup(func() { _ = conn.Close() })
	replies := bufio.NewReader(conn)
	receive := func() []byte {
		var length int
		must(fmt.Fscanf(replies, "%d:", &length))
		return must(io.ReadAll(io.LimitReader(replies, int64(length))))
	}
	receive() // its greeting
	b := &remote{t, func(command webDriverCommand, params any) (jsontext.Value, error) {
		message := asJSON([]any{0, 1, command.marionetteName, params})
		must(fmt.Fprintf(conn, "%d:%s", len(message), message))
		var failure *struct {
			Message string `json:"message"`
		}
		var result struct {
			Value jsontext.Value `json:"value"`
		}
		var reply [4]jsontext.Value // a type, an id, and then one of these two
		err := cmp.Or(json.Unmarshal(receive(), &reply), json.Unmarshal(reply[2], &failure),
			json.Unmarshal(reply[3], &result))
		if err != nil || failure == nil {
			return result.Value, err
		}
		return nil, fmt.Errorf("%s: %s", command.marionetteName, failure.Message)
	}}
	b.do(webDriverCommand{marionetteName: "WebDriver:NewSession"}, object{})
	return b
}

func startWebKit(t *testing.T) *remote {
	free := must(net.Listen("tcp", "127.0.0.1:0"))
	addr := free.Addr().(*net.TCPAddr)
	_ = free.Close()
	launch(t, scratchHome(t), "WebKitWebDriver", fmt.Sprint("--port=", addr.Port))
	session := "http://" + addr.String() + "/session"
	request := func(method, path string, params any) (jsontext.Value, error) {
		response, err := http.DefaultClient.Do(must(http.NewRequest(method, session+path,
			strings.NewReader(asJSON(params)))))
		if err != nil {
			return nil, err
		}
		defer response.Body.Close()
		var result struct {
			Value jsontext.Value `json:"value"`
		}
		if err := json.UnmarshalRead(response.Body, &result); err != nil || response.StatusCode != http.StatusOK {
			return nil, cmp.Or(err, fmt.Errorf("%s: %s", path, result.Value))
		}
		return result.Value, nil
	}
	var opened struct {
		SessionID string `json:"sessionId"`
	}
	var err error
	waitUntil(t, func() string { return fmt.Sprint("WebKit to start: ", err) }, func() bool {
		var answer jsontext.Value
		answer, err = request(http.MethodPost, "", object{"capabilities": object{}})
		return err == nil && json.Unmarshal(answer, &opened) == nil
	})
	session += "/" + opened.SessionID
	t.Cleanup(func() { _, _ = request(http.MethodDelete, "", nil) })
	return &remote{t, func(command webDriverCommand, params any) (jsontext.Value, error) {
		return request(http.MethodPost, command.httpPath, params)
	}}
}

func (b *remote) do(command webDriverCommand, params any) jsontext.Value {
	b.t.Helper()
	answer, err := b.send(command, params)
	if err != nil {
		b.t.Fatal(err)
	}
	return answer
}

func (b *remote) open(url string) {
	b.t.Helper()
	b.do(navigate, object{"url": url})
}

// eval returns the value of an expression, as text.
func (b *remote) eval(expression string) string {
	b.t.Helper()
	var text string
	if err := json.Unmarshal(b.do(executeScript,
		object{"script": "return String(" + expression + ")", "args": []any{}}), &text); err != nil {
		b.t.Fatal(err)
	}
	return text
}

// sees waits until the view is settled, and some element that matches the selector has the text.
func (b *remote) sees(selector, text string) {
	b.t.Helper()
	script := fmt.Sprintf(seesScript, asJSON(selector), asJSON(text))
	waitUntil(b.t, func() string {
		return fmt.Sprintf("%s with %s, on a page that says:\n%s", selector, text, b.eval(pageWords))
	}, func() bool { return b.eval(script) == "true" })
}

var webDriverKeys = strings.NewReplacer(left, "\uE012", up, "\uE013", right, "\uE014", down, "\uE015", "\r", "\uE006",
	"\x1b", "\uE00C")

func (b *remote) press(keys string) {
	b.t.Helper()
	var actions []object
	for _, key := range webDriverKeys.Replace(keys) {
		actions = append(actions, object{"type": "keyDown", "value": string(key)},
			object{"type": "keyUp", "value": string(key)})
	}
	b.do(performActions, object{"actions": []object{{"type": "key", "id": "keyboard", "actions": actions}}})
}

// drag presses the mouse on one cell of the first large board, and lets go on another.
func (b *remote) drag(fromX, fromY, toX, toY int) {
	b.t.Helper()
	moveTo := func(column, row int) object {
		var x, y float64
		must(fmt.Sscan(b.eval(fmt.Sprintf(pointScript, asJSON(column), asJSON(row))), &x, &y))
		return object{"type": "pointerMove", "x": int(x), "y": int(y)}
	}
	actions := []object{moveTo(fromX, fromY), {"type": "pointerDown", "button": 0}, moveTo(toX, toY),
		{"type": "pointerUp", "button": 0}}
	b.do(performActions, object{"actions": []object{{"type": "pointer", "id": "mouse", "actions": actions}}})
}
