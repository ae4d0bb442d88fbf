package review

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"cratemill/internal/fixture"
	"cratemill/internal/store"
)

// newGameServer serves accepted corridors p1 to p9, named for their pars, under a running order such as "p1 p2 | p3".
func newGameServer(t *testing.T, order string) *testServer {
	var levels, worlds []string
	for par := 1; par <= 9; par++ {
		b, proof := fixture.Corridor(par)
		levels = append(levels, fmt.Sprintf(
			`{"id": "p%d", "rows": %s, "par": %d, "solution": %q, "status": "accepted",
			"measures": {"difficulty": %d}}`,
			par, asJSON(b.Rows()), par, proof.Solution, 10+par))
	}
	for world := range strings.SplitSeq(order, "|") {
		if order != "" {
			worlds = append(worlds, `{"levels": `+asJSON(strings.Fields(world))+"}")
		}
	}
	s := newTestServer(t)
	s.write(`{"format": "cratemill", "version": 3, "order": [` + strings.Join(worlds, ",") + `], "levels": [` +
		strings.Join(levels, ",\n") + "]}")
	return s
}

// storedOrder returns the file's running order, as in "Cellar: p1 p2 | p3".
func (s *testServer) storedOrder() string {
	var worlds []string
	for _, world := range must(store.Load(s.path)).Order {
		words := world.Levels
		if world.Name != "" {
			words = append([]string{world.Name + ":"}, words...)
		}
		worlds = append(worlds, strings.Join(words, " "))
	}
	return strings.Join(worlds, " | ")
}

func TestOrderEditsApplyToTheFileAsItIsNow(t *testing.T) {
	const start = "p1 p2 p3 | p4 p5"
	for edit, want := range map[string]string{
		`"move", "id": "p1", "world": 1, "before": "p3"`:     "p2 p1 p3 | p4 p5",
		`"move", "id": "p3", "world": 1, "before": "p1"`:     "p3 p1 p2 | p4 p5",
		`"move", "id": "p1", "world": 2, "before": "p5"`:     "p2 p3 | p4 p1 p5",
		`"move", "id": "p1", "world": 1`:                     "p2 p3 p1 | p4 p5",
		`"add", "id": "p9", "world": 2, "before": "p4"`:      "p1 p2 p3 | p9 p4 p5",
		`"replace", "id": "p2", "with": "p9"`:                "p1 p9 p3 | p4 p5",
		`"name", "world": 1, "was": "", "name": "Cellar"`:    "Cellar: p1 p2 p3 | p4 p5",
		`"remove-world", "world": 2, "levels": ["p4", "p5"]`: "p1 p2 p3",
		`"fill", "count": 9, "worlds": 3`:                    "p1 p2 p3 | p4 p5 | p6 p7 p8 p9",
	} {
		s := newGameServer(t, start)
		s.expect("POST api/order", `{"seen": 2, "do": `+edit+"}", http.StatusOK, "undo")
		if got := s.storedOrder(); got != want {
			t.Errorf("%s gives %s", edit, got)
		}
	}
}

func TestOrderEditsThatNoLongerApplyAreRefused(t *testing.T) {
	s := newGameServer(t, "p1 p2 p3 | p4 p5")
	before := s.text()
	for edit, cause := range map[string]string{
		`"move", "id": "p9", "world": 1`:                  "p9 is not in the running order",
		`"move", "id": "p1", "world": 1, "before": "p4"`:  "no longer in world 1",
		`"move", "id": "p1", "world": 2, "seen": 3`:       "a world was added or removed elsewhere",
		`"move", "id": "p1", "world": -1`:                 "no world -1",
		`"add", "id": "p1", "world": 2`:                   "p1 has a place already",
		`"replace", "id": "p1", "with": "p2"`:             "p2 has a place already",
		`"remove", "id": "gone"`:                          "no level has the id",
		`"name", "world": 1, "was": "Attic", "name": "B"`: "name was changed elsewhere",
		`"title", "id": "p1", "was": "One", "name": "B"`:  "title was changed elsewhere",
		`"theme", "world": 1, "name": "snow"`:             "a theme is one of",
		`"remove-world", "world": 2, "levels": ["p4"]`:    "levels were changed elsewhere",
		`"undo", "undo": {"before": [], "after": []}`:     "changed again since",
		`"fill", "count": 5, "worlds": 3`:                 "can't fill 3 worlds",
	} {
		s.expect("POST api/order", `{"do": `+edit+"}", http.StatusConflict, cause)
	}
	s.expect("POST api/order", `{"do": "shuffle"}`, http.StatusBadRequest, "move, add")
	if s.text() != before {
		t.Errorf("the file has changed:\n%s", s.text())
	}
}

func TestAWorldThatIsBroughtBackHasItsOwnKeys(t *testing.T) {
	s := newGameServer(t, "p1 | p2")
	s.editByHand(`["p1"]`, `["p1"], "music": {"file": "one.ogg"}`)
	_, answer := s.send("POST api/order", `{"do": "remove-world", "world": 1, "levels": ["p1"]}`)
	undo, _, _ := strings.Cut(answer, `,"placed"`)
	s.expect("POST api/order", undo+`, "do": "undo"}`, http.StatusOK, "")
	if !strings.Contains(s.text(), `[{"levels": ["p1"], "music": {"file": "one.ogg"}}, {"levels": ["p2"]}]`) {
		t.Error(s.text())
	}
}

func TestTheQueuesWorldsFollowTheOrder(t *testing.T) {
	s := newGameServer(t, "p1 p2 p3 | p4 p5")
	s.editByHand(`"id": "p9"`, `"id": "p9", "world": 7`)
	answer := get[queueAnswer](s, "api/queue?world=2")
	if got := fmt.Sprint(answer.Worlds, answer.Total, answer.Levels[0].World); got != "[1 2] 2 2" {
		t.Error(got)
	}
}

func TestEveryFormatCanBeDownloaded(t *testing.T) {
	s := newGameServer(t, "p3 p1 | p2")
	for _, format := range get[orderAnswer](s, "api/order").Order.Formats {
		wanted, count := exportRequest{Format: format.Name}, 3
		if format.Name == "gif" {
			wanted.ID, count = "p2", 1
		}
		s.expect("POST api/export", asJSON(wanted), http.StatusOK, fmt.Sprintf(`"count":%d`, count))
	}
	s.editByHand(`"par": 3`, `"par": 4`)
	s.expect("POST api/export", `{"format": "xsb"}`, http.StatusOK, "level p3 is left out")
	s.expect("POST api/export", `{"format": "doc"}`, http.StatusBadRequest, "no format")
}

func TestUndoRestoresAnOrderThatTheLevelsSpelledOut(t *testing.T) {
	s := newGameServer(t, "")
	for id, world := range map[string]string{"p1": "1", "p2": "2", "p3": "2"} {
		s.editByHand(`"id": "`+id+`",`, `"id": "`+id+`", "world": `+world+`,`)
	}
	_, answer := s.send("POST api/order", `{"do": "move", "id": "p1", "world": 2}`)
	undo, _, _ := strings.Cut(answer, `,"placed"`)
	s.expect("POST api/order", undo+`, "do": "undo"}`, http.StatusOK, "")
	if got := s.storedOrder(); got != "p1 | p2 p3" {
		t.Errorf("the order is %q", got)
	}
}
