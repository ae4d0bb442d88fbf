package solver_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"cratemill/level"
	"cratemill/solver"
	"cratemill/solver/internal/boardtest"
)

const conformancePath = "../testdata/conformance.json"

var updateConformance = flag.Bool("update-conformance", false, "fill in the answers of "+conformancePath)

type conformanceFile struct {
	Version int               `json:"version"`
	Cases   []conformanceCase `json:"cases"`
}

type conformanceCase struct {
	Name       string        `json:"name"`
	Rules      level.Rules   `json:"rules"`
	Rows       []string      `json:"rows"`
	Status     solver.Status `json:"status"`
	Par        *int          `json:"par"`
	Solution   string        `json:"solution"`
	FirstMoves []string      `json:"firstMoves"`
	Layers     []int         `json:"layers"`
}

func TestConformance(t *testing.T) {
	var file conformanceFile
	if err := json.Unmarshal(must(os.ReadFile(conformancePath)), &file); err != nil || len(file.Cases) == 0 {
		t.Fatalf("%d cases: %v", len(file.Cases), err)
	}
	for i, want := range file.Cases {
		b, opts := must(level.Parse(want.Rows)), solver.Options{Rules: want.Rules}
		got := answerByTextbook(t, b, conformanceCase{Name: want.Name, Rules: want.Rules, Rows: want.Rows})
		if !*updateConformance && !reflect.DeepEqual(got, want) {
			t.Errorf("got  %s\nwant %s", must(json.Marshal(got)), must(json.Marshal(want)))
		}
		file.Cases[i] = got
		if result := solveAndReplay(t, b, opts); result.Status != got.Status || got.Par != nil && result.Par != *got.Par {
			t.Errorf("%s: Solve gives %+v", got.Name, result)
		}
		if advice := must(solver.Hint(t.Context(), b, "", opts)); !strings.Contains(strings.Join(got.FirstMoves, ""), advice.Move) {
			t.Errorf("%s: Hint gives %+v", got.Name, advice)
		}
	}
	if *updateConformance {
		writeConformance(t, file)
	}
}

func answerByTextbook(t *testing.T, b *level.Board, c conformanceCase) conformanceCase {
	opts := solver.Options{Rules: c.Rules}
	result := must(solver.Textbook(t.Context(), b, opts))
	c.Status, c.Solution, c.FirstMoves = result.Status, result.Solution, []string{}
	c.Layers = layerCounts(must(solver.Trace(t.Context(), b, solver.TraceOptions{Options: opts})))
	if result.Status != solver.Solved {
		return c
	}
	c.Par = &result.Par
	for _, step := range c.Rules.Steps(nil, b, b.Start()) {
		rest := must(solver.Textbook(t.Context(), b.At(step.To), opts))
		if result.Par > 0 && rest.Status == solver.Solved && c.Rules.Metric.Cost(step.Move)+rest.Par == result.Par {
			c.FirstMoves = append(c.FirstMoves, step.Move.String())
		}
	}
	return c
}

// writeConformance gives each row of a board a line, and keeps the other lists on one.
func writeConformance(t *testing.T, file conformanceFile) {
	lists, breaks := regexp.MustCompile(`"(rules|firstMoves|layers)": [^]}]*[]}]`), regexp.MustCompile(`\n *`)
	text := lists.ReplaceAllFunc(must(json.MarshalIndent(file, "", "  ")), func(list []byte) []byte {
		return bytes.ReplaceAll(breaks.ReplaceAll(list, nil), []byte(","), []byte(", "))
	})
	if err := os.WriteFile(conformancePath, append(text, '\n'), 0o644); err != nil {
		t.Fatal(err)
	}
}

// The manual's JavaScript shares no code with ours, so it checks the file as much as the file checks it.
func TestTheManualsJavaScriptConforms(t *testing.T) {
	node, err := exec.LookPath("node")
	if err != nil {
		if boardtest.Slow() {
			t.Fatal(err)
		}
		t.Skip(err)
	}
	script := regexp.MustCompile("(?s)```js\r?\n(.*?)```").FindSubmatch(must(os.ReadFile("../docs/conformance.md")))
	if script == nil {
		t.Fatal("the page has no JavaScript")
	}
	cmd := exec.CommandContext(t.Context(), node, "--input-type=module")
	cmd.Dir, cmd.Stdin = "..", bytes.NewReader(script[1])
	if out, err := cmd.CombinedOutput(); err != nil || !regexp.MustCompile(`pass [1-9]`).Match(out) {
		t.Errorf("%v\n%s", err, out)
	}
}
