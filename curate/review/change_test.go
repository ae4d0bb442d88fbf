package review

import (
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"cratemill/internal/record"
	"cratemill/internal/store"
)

func TestAVerdictChangesNothingElse(t *testing.T) {
	s := newTestServer(t)
	s.expect("GET api/queue", "", http.StatusOK, "room")
	s.editByHand(`"id": "shaft",`, `"id": "shaft", "note": "by hand",`)
	want := strings.Replace(s.text(), `"pending"`, `"accepted"`, 1)
	s.expect("PATCH api/levels/room", `{"was": {"status": "pending"}, "set": {"status": "accepted"}}`, http.StatusOK,
		`"status":"accepted"`)
	if s.text() != want {
		t.Errorf("the file is now\n%s", s.text())
	}
	s.expect("GET api/levels/shaft", "", http.StatusOK, "by hand")
}

func TestAStaleChangeIsRefused(t *testing.T) {
	s := newTestServer(t, `"id": "room",`, `"id": "room", "title": "Theirs", "note": "Their note",`)
	before := s.text()
	for change, want := range map[string]string{
		`{"was": {"title": ""}, "set": {"title": "Mine"}}`:                  "title was changed elsewhere, to “Theirs”",
		`{"was": {"note": ""}, "set": {"note": "Mine"}}`:                    "note was changed elsewhere, to “Their note”",
		`{"was": {"status": "rejected"}, "set": {"status": "accepted"}}`:    "verdict was changed elsewhere, to “pending”",
		`{"was": {"rows": ["#@$.#"]}, "set": {"status": "accepted"}}`:       "board was edited elsewhere",
		`{"was": {"rows": []}, "set": {"rows": ["#####","#@$.#","#####"]}}`: "board was edited elsewhere",
	} {
		s.expect("PATCH api/levels/room", change, http.StatusConflict, want)
	}
	s.expect("PATCH api/levels/room", `{"was": {"title": ""}, "set": {"title": "Theirs"}}`, http.StatusOK, "Theirs")
	if s.text() != before {
		t.Errorf("the file is now\n%s", s.text())
	}
}

func TestWritersAtOnceLoseNothing(t *testing.T) {
	s := newTestServer(t)
	ids := []string{"room", "corridor", "shaft", "second-look"}
	var writers sync.WaitGroup
	for _, id := range ids {
		for _, set := range []string{`{"status": "rejected"}`, fmt.Sprintf(`{"note": %q}`, id)} {
			writers.Go(func() { s.expect("PATCH api/levels/"+id, `{"set": `+set+`}`, http.StatusOK, id) })
		}
	}
	writers.Wait()
	for _, id := range ids {
		if l := s.stored(id); l.Status != record.Rejected || l.Note != id {
			t.Errorf("%s is %s with the note %q", id, l.Status, l.Note)
		}
	}
}

func TestAnEditIsProvenUnderTheFilesRules(t *testing.T) {
	s := newTestServer(t, `"moves"`, `"pushes"`)
	earlier := s.stored("room").Rows
	s.expect("PATCH api/levels/room", `{"set": {"rows": ["########", "#@ $  .#", "########"]}}`, http.StatusOK,
		`"id":"room"`)
	if l := s.stored("room"); *l.Par != 3 || l.Solution != "rRRR" || len(l.Earlier) != 1 ||
		!slices.Equal(l.Earlier[0], earlier) {
		t.Errorf("stored %s", asJSON(l))
	}
}

func TestBadChangesAreRefused(t *testing.T) {
	s := newTestServer(t)
	before := s.text()
	for rows, want := range map[string]string{
		`["#####", "#@$ #", "#####"]`: "as many crates as goals",
		`["#####", "#$@.#", "#####"]`: "this one is unsolvable",
		`["#####", "#@ *#", "#####"]`: "won before any move",
		`["#####", "#.$@#", "#####"]`: "duplicate of shaft",
		`[]`:                          "the board is empty",
	} {
		s.expect("PATCH api/levels/room", `{"set": {"note": "too", "rows": `+rows+`}}`, http.StatusBadRequest, want)
		s.expect("POST api/levels", `{"rows": `+rows+`}`, http.StatusBadRequest, want)
	}
	s.expect("PATCH api/levels/room", `{"set": {"status": "maybe"}}`, http.StatusBadRequest,
		"pending, accepted or rejected")
	s.expect("PATCH api/levels/room", `{"set": {"par": 1}}`, http.StatusBadRequest, `unknown object member name "par"`)
	s.expect("PATCH api/levels/room", `{"set": {"note": "`+strings.Repeat("x", maxBody)+`"}}`,
		http.StatusRequestEntityTooLarge, "at most 1 MiB")
	s.expect("PATCH api/levels/gone", `{"set": {"status": "accepted"}}`, http.StatusNotFound,
		`no level has the id "gone"`)
	if s.text() != before {
		t.Errorf("the file is now\n%s", s.text())
	}
}

func TestTheFirstLevelMakesTheFile(t *testing.T) {
	s := newTestServer(t)
	if err := os.Remove(s.path); err != nil {
		t.Fatal(err)
	}
	s.expect("GET api/queue", "", http.StatusOK, `"levels":[]`)
	s.expect("POST api/levels", `{"rows": ["#####", "#@$.#", "#####"]}`, http.StatusOK, `"par":1`)
	if levels := must(store.Load(s.path)).Levels; len(levels) != 1 || levels[0].Status != record.Pending {
		t.Errorf("stored %s", asJSON(levels))
	}
}

func TestAVerdictRestsOnTheBoardTheParAndTheRules(t *testing.T) {
	for _, edit := range [][2]string{{`"#     #"`, `"#  #  #"`}, {`"par": 3`, `"par": 4`},
		{`"moves"`, `"moves", "chain": 2`}} {
		s := newTestServer(t)
		verdict := `{"was": {"stamp": "` + get[levelView](s, "api/levels/room").Level.Stamp +
			`"}, "set": {"status": "accepted"}}`
		s.editByHand(edit[0], edit[1])
		s.expect("PATCH api/levels/room", verdict, http.StatusConflict, "changed elsewhere")
		s.editByHand(edit[1], edit[0])
		s.expect("PATCH api/levels/room", verdict, http.StatusOK, `"status":"accepted"`)
	}
}

func TestTheFileCanBeReadWhileASaveWaitsForItsLock(t *testing.T) {
	s := newTestServer(t)
	release := s.holdLock()
	var saving sync.WaitGroup
	saving.Go(func() {
		s.expect("PATCH api/levels/room", `{"set": {"status": "accepted"}}`, http.StatusOK, "accepted")
	})
	for range 5 {
		s.expect("GET api/levels/room", "", http.StatusOK, `"status":"pending"`)
	}
	release()
	saving.Wait()
}

func TestABoardIsSavedWithItsLegend(t *testing.T) {
	s := newTestServer(t)
	const icy = `"rows": ["#######", "#@$~~.#", "#######"], "legend": {"~": "ice"}`
	for range 2 { // a save whose answer was lost can be sent again
		s.expect("PATCH api/levels/shaft", `{"was": {"rows": ["###","#@#","#$#","#.#","###"]}, "set": {`+icy+`}}`,
			http.StatusOK, `"par":1`)
	}
	s.expect("POST api/analyze", `{`+icy+`}`, http.StatusOK, `"holder":"shaft"`)
	s.expect("PATCH api/levels/shaft", `{"set": {"rows": ["#######", "#@$  .#", "#######"]}}`, http.StatusOK, `"par":3`)
	if earlier := get[levelView](s, "api/levels/shaft").Level.EarlierLegends; len(earlier) != 2 ||
		earlier[1]["~"] != "ice" {
		t.Errorf("the earlier boards are %v", earlier)
	}
}

// overBudget holds a level that a budget of 1 can't prove. The player must go round the crate before any push.
const overBudget = `{"format": "cratemill", "levels": [{"id": "far", "par": null, "unproven": "over-budget",
	"rows": ["##########", "#    #####", "#  $@   .#", "#    #####", "##########"]}]}`

func TestAWinIsReplayedAndKept(t *testing.T) {
	s := newTestServer(t)
	s.write(overBudget)
	win := func(moves string) string { return `{"set": {"solution": "` + moves + `"}}` }
	s.start(Options{Budget: 1})
	s.expect("PATCH api/levels/far", win("ulldRR"), http.StatusBadRequest, "don't win")
	s.expect("PATCH api/levels/far", win("uu"), http.StatusBadRequest, "illegal move")
	for _, moves := range []string{"ulldRRRRR", "ulllddruRRRRR"} { // the longer one changes nothing
		s.expect("PATCH api/levels/far", win(moves), http.StatusOK, `"par":null`)
		if l := s.stored("far"); l.Par != nil || l.Best != 9 || l.Solution != "ulldRRRRR" || l.AtLeast >= 9 {
			t.Errorf("after %s, stored %s", moves, asJSON(l))
		}
	}
	s.expect("POST api/hint", `{"rows": `+asJSON(s.stored("far").Rows)+`, "solution": "ulldRRRRR"}`, http.StatusOK,
		`"move":"u"`)
}
