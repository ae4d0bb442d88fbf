package collection_test

import (
	"bytes"
	"regexp"
	"strings"
	"testing"

	"cratemill/internal/collection"
	. "cratemill/internal/fixture"
	"cratemill/internal/gate"
	"cratemill/internal/jsonedit"
	"cratemill/internal/prove"
	"cratemill/internal/recompute"
	"cratemill/internal/store"
)

const version1, version2 = "../../testdata/version1.json", "../../testdata/version2.json"

// Every release must read all of these files, so they are never edited.
func TestVersion1OpensWhole(t *testing.T) { wantWhole(t, version1, gate.Gate{}, "3 unsolvable") }

func TestVersion2OpensWhole(t *testing.T) {
	wantWhole(t, version2, gate.Gate{Options: prove.Options{Bounds: true}, NeedsPar: true}, "")
}

func wantWhole(t *testing.T, path string, g gate.Gate, faults string) {
	c := Must(store.Load(path))
	file := jsonedit.Split([]byte(TextOf(path)))
	for key, read := range map[string]any{"rules": c.Rules, "legend": c.Legend, "runs": c.Runs} {
		if stored, got := file.Member(key), Must(collection.Marshal(read)); stored != nil && !jsonedit.Same(got, stored.Value) {
			t.Errorf("%q was read as %s", key, got)
		}
	}
	upgraded := regexp.MustCompile(`"version": \d`).ReplaceAllString(TextOf(path), `"version": 3`)
	if got := bytes.Join(Must(c.Encode(c.Levels)), nil); string(got) != upgraded {
		t.Errorf("it is written as %s", got)
	}
	for i, item := range jsonedit.Split(file.Member("levels").Value).Items {
		if got := Must(collection.Marshal(c.Levels[i])); !jsonedit.Same(got, item.Value) {
			t.Errorf("level %d was read as %s", i+1, got)
		}
	}
	if got := FaultsIn(t, c, g); got != faults {
		t.Errorf("the gate finds %q", got)
	}
}

func TestKeysThatWereFreeInTheFirstReleaseStayTheirOwners(t *testing.T) {
	const own = `"world": "forest", "legend": {"wall": "#"}, "best": 31, "comment": [1], "playtests": ["Tuesday"], "atLeast": "x"`
	path := FileWith(t, `{"format": "cratemill", "version": 1, "legend": "none", "levels": [{`+Two+`, `+own+`}]}`)
	Must(recompute.File(t.Context(), At(path), prove.Options{}))
	text := TextOf(path)
	for member := range strings.SplitSeq(strings.ReplaceAll(own+`, "legend": "none", "version": 3, "par": 2`, "legend", "ownLegend"), ", ") {
		if !strings.Contains(text, member) {
			t.Errorf("%s is gone from\n%s", member, text)
		}
	}
}

func TestAPersonsOwnOrderAndGameMoveAsideOnTheFirstChange(t *testing.T) {
	const text = `{"format": "cratemill", "version": 2, "order": [{"levels": ["a"]}], "ownOrder": 1, "game" : "Mine",
		"levels": [{"id": "a", ` + Two + `, "world": "forest", "status": "pending", "par": 2}]}`
	path := FileWith(t, text)
	Check(t, At(path).Update(t.Context(), func(c *collection.Collection) error {
		if c.Order != nil || c.Game != nil {
			t.Errorf("they are read as ours: %v and %v", c.Order, c.Game)
		}
		return nil
	}))
	WantText(t, path, text)
	Check(t, At(path).Update(t.Context(), func(c *collection.Collection) error {
		c.Levels[0].World = 2
		return nil
	}))
	WantText(t, path, strings.NewReplacer(`"version": 2`, `"version": 3`, `"order"`, `"ownOwnOrder"`, `"game"`, `"ownGame"`,
		`"world"`, `"ownWorld"`, `"rows"`, `"world": 2, "rows"`).Replace(text))
}
