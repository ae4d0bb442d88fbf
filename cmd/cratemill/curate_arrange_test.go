package main

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"cratemill/internal/collection"
	"cratemill/internal/fixture"
	"cratemill/internal/store"
)

var generateAdvice = regexp.MustCompile(`(?m)^  cratemill (generate .*) --levels \S+$`)

// Each game is arranged from a pool that lacks something. Running what arrange advises must make up for that.
func TestTheAdvisedCommandMakesWhatIsMissing(t *testing.T) {
	const easy = "generate --count 8 --difficulty easy --style knot --seed 1"
	for name, test := range map[string]struct{ pool, arrange string }{
		"too few levels": {easy, "--count 12 --worlds 2"},
		"a tile":         {easy, "--count 8 --worlds 2 --theme 2=ice"},
		"a motif":        {easy, "--count 6 --worlds 2 --theme 2=parking"},
		"a filter":       {easy, "--count 4 --crates 1 --max-par 12"},
		"a calendar":     {easy, "--calendar --worlds 2"},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "levels.json")
			run := func(command string) (string, error) {
				_, stderr, err := runInProcess(t, append(strings.Fields(command), "--levels", path)...)
				return stderr, err
			}
			fixture.Must(run(test.pool))
			arrange := "curate arrange --status pending " + test.arrange
			stderr, err := run(arrange)
			fixture.WantError(t, err, "found no level")
			for _, advice := range generateAdvice.FindAllStringSubmatch(stderr, -1) {
				fixture.Must(run(advice[1] + " --seed 2 --style knot"))
			}
			if again, err := run(arrange); err != nil || strings.Contains(again, "without a lesson") {
				t.Errorf("after the advice\n%s\nit says\n%s%v", stderr, again, err)
			}
		})
	}
}

func TestTheAdvisedCommandBridgesALeap(t *testing.T) {
	path := filepath.Join(t.TempDir(), "levels.json")
	run := func(command string) string {
		_, stderr, err := runInProcess(t, append(strings.Fields(command), "--levels", path)...)
		fixture.Check(t, err)
		return stderr
	}
	fixture.Check(t, fixture.At(path).Update(t.Context(), func(c *collection.Collection) error {
		for _, par := range []int{20, 26, 33, 60} {
			fixture.Must(fixture.AddCorridor(c, par))
		}
		return nil
	}))
	levels := fixture.Must(store.Load(path)).Levels
	run("curate add " + fixture.IDsOf(levels[:3]))
	run("curate reject " + levels[1].ID)
	_, stderr, err := runInProcess(t, "curate", "arrange", "--status", "pending", "--levels", path)
	fixture.WantError(t, err, "found no level") // the only one on offer would leap
	advice := generateAdvice.FindStringSubmatch(stderr)
	if advice == nil {
		t.Fatalf("no advice in %q", stderr)
	}
	run(advice[1] + " --seed 2 --style knot")
	run("curate arrange --status pending")
	if shown, _, _ := runInProcess(t, "curate", "order", "--levels", path); strings.Contains(shown, "par leaps") {
		t.Error(shown)
	}
}
