package review

import (
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestSuggestedCommandsSurviveAShell(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it needs sh")
	}
	s := &testServer{t: t, path: filepath.Join(t.TempDir(), "Ann's $games", "my levels.json")}
	s.start(Options{})
	queue := get[queueAnswer](s, "api/queue")
	if !queue.Missing || queue.Commands.Export != "" || queue.Commands.Trace != "" {
		t.Errorf("a missing file gave %s", asJSON(queue))
	}
	// The stand-in writes to the path that it is given, as generate would.
	script := `cratemill() { echo '{"format": "cratemill", "levels": []}' > "$5"; }; ` + queue.Commands.Generate
	if out, err := exec.Command("sh", "-c", script).CombinedOutput(); err != nil {
		t.Fatalf("%s: %v: %s", script, err, out)
	}
	if queue := get[queueAnswer](s, "api/queue"); queue.Missing || strings.Contains(queue.Commands.Generate, "mkdir") {
		t.Errorf("after the command: %s", asJSON(queue))
	}
}

func TestExportIsSuggestedOnlyIfItWouldShip(t *testing.T) {
	for _, c := range []struct {
		from, to string
		want     bool
	}{{"", "", true}, {`"accepted"`, `"rejected"`, false}, {`"par": 2`, `"par": null`, false}} {
		if got := get[queueAnswer](newTestServer(t, c.from, c.to), "api/queue").Commands.Export; (got != "") != c.want {
			t.Errorf("with %s as %s, the command is %q", c.from, c.to, got)
		}
	}
}
