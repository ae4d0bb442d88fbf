package playtest_test

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"cratemill/internal/collection"
	. "cratemill/internal/fixture"
	"cratemill/internal/playtest"
	"cratemill/internal/record"
	"cratemill/internal/store"
	"cratemill/level"
)

const (
	playedRows = `["#######", "#     #", "#@$  .#", "#     #", "#######"]`
	playedFile = `{
  "format": "cratemill",
  "version": 3,
  "rules": {"metric": "moves"},
  "levels": [
    {
      "id": "room",
      "rows": ` + playedRows + `,
      "par": 3,
      "status": "accepted"
    }
  ]
}
`
)

// resultOf is the JSON of a tester's result for the room, at some minute, with ten seconds for each attempt.
func resultOf(tester string, minute int, attempts ...string) string {
	for i, moves := range attempts {
		attempts[i] = fmt.Sprintf(`{"moves": %q, "seconds": 10}`, moves)
	}
	return fmt.Sprintf(`{"tester": %q, "name": "Sam", "levels": [{"id": "room", "rows": %s, "place": 1,
		"rules": {"metric": "moves"}, "at": "2030-01-01T00:%02d:00Z", "attempts": [%s]}]}`,
		tester, playedRows, minute, strings.Join(attempts, ","))
}

func sealed(result string) string {
	var packed bytes.Buffer
	packer := zlib.NewWriter(&packed)
	Must(packer.Write([]byte(result)))
	_ = packer.Close()
	return "[cratemill results 1]\n" + base64.RawStdEncoding.EncodeToString(packed.Bytes()) + "\n[end]\n"
}

func takeIn(t *testing.T, path, text string) (intakes []playtest.Intake, err error) {
	err = At(path).Update(t.Context(), func(c *collection.Collection) (err error) {
		intakes, err = playtest.Add(c, []byte(text))
		return err
	})
	return intakes, err
}

func roomFigures(path string) playtest.Figures {
	c := Must(store.Load(path))
	return playtest.FiguresOf(c, c.Levels[0])
}

func TestPlaytestsAreReplayedAndSummedUp(t *testing.T) {
	path := FileWith(t, playedFile)
	rated := strings.NewReplacer(`"place"`, `"rating": 4, "comment": "<b>\"Neat\"</b>\n", "place"`)
	claimed := strings.NewReplacer(`"seconds"`, `"won": true, "seconds"`)
	Must(takeIn(t, path, sealed(rated.Replace(resultOf("a", 1, "drU", "udRzRRR", "RRR")))+
		sealed(resultOf("b", 1, "ududRRR"))+sealed(claimed.Replace(resultOf("c", 1, "R", "RR", "")))))
	want := playtest.Figures{Testers: 3, Solved: 2, GaveUp: 1, Seconds: 15, Moves: 5, Restarts: 1, Rating: 4,
		Ratings: 1, Comments: 1}
	if got := roomFigures(path); got != want {
		t.Errorf("got %#v, want %#v", got, want)
	}
	if got := want.String(); got != "2 of 3 solved, time 0:15, moves 5, restarts 1, rated 4" {
		t.Errorf("the figures read %q", got)
	}
	if added := strings.Count(TextOf(path), "\n") - strings.Count(playedFile, "\n"); added != 3+2 {
		t.Errorf("three testers took %d lines:\n%s", added, TextOf(path))
	}
	if l := Must(store.Load(path)).Levels[0]; l.Status != record.Accepted || l.Changed {
		t.Errorf("the verdict became %s, changed %v", l.Status, l.Changed)
	}
}

func TestALaterResultUpdatesItsTesterAndNoOther(t *testing.T) {
	path := FileWith(t, playedFile)
	first, later := sealed(resultOf("a", 1, "R")), sealed(strings.Replace(resultOf("a", 2, "R", "RRR"), "Sam", "Samira",
		1))
	for i, c := range []struct {
		text                     string
		changed, testers, solved int
	}{{first, 1, 1, 0}, {first, 0, 1, 0}, {later, 1, 1, 1}, {first, 0, 1, 1}, {later, 0, 1,
		1}, {sealed(resultOf("b", 3, "R")), 1, 2, 1}} {
		before := TextOf(path)
		intake, figures := Must(takeIn(t, path, c.text))[0], roomFigures(path)
		if intake.Changed != c.changed || figures.Testers != c.testers || figures.Solved != c.solved {
			t.Errorf("import %d gave %+v and %q", i+1, intake, figures)
		}
		if c.changed == 0 {
			WantText(t, path, before)
		}
	}
	if name := Must(store.Load(path)).Levels[0].Playtests[0].Name; name != "Samira" {
		t.Errorf("the first tester is called %q", name)
	}
}

func TestResultsSurviveAChat(t *testing.T) {
	text := sealed(resultOf("a", 1, "RRR"))
	wrapped := regexp.MustCompile(`.{1,13}`).ReplaceAllString(text, "$0\n")
	for name, sent := range map[string]string{
		"wrapped and quoted": "On Monday, Sam wrote:\r\n> " + strings.ReplaceAll(wrapped, "\n", "\r\n> ") +
			"Bye [for now]",
		"on one line":          "“" + strings.ReplaceAll(text, "\n", " ") + "”",
		"in a code block":      "\ufeff```\n" + text + "```",
		"as a quoted string":   fmt.Sprintf("%q", wrapped),
		"with invisible marks": strings.ReplaceAll(wrapped, "\n", "\u200b\u00ad\u00a0"),
	} {
		if intakes, err := takeIn(t, FileWith(t, playedFile), sent); !playtest.Recognize([]byte(sent)) || err != nil ||
			intakes[0].Solved != 1 {
			t.Errorf("%s: got %+v, %v", name, intakes, err)
		}
	}
	if playtest.Recognize([]byte(`{"comment": "[cratemill results 1]"}`)) ||
		playtest.Recognize([]byte("#####\n#@$.#\n#####")) {
		t.Error("a file of levels was taken for results")
	}
}

func TestResultsFindALevelByItsBoard(t *testing.T) {
	path := FileWith(t, strings.Replace(playedFile, `"room"`, `"renamed"`, 1))
	if Must(takeIn(t, path, sealed(resultOf("a", 1, "RRR")))); roomFigures(path).Solved != 1 {
		t.Errorf("got %#v", roomFigures(path))
	}
}

func TestBrokenResultsAreRefusedWhole(t *testing.T) {
	sound := resultOf("a", 1, "RRR")
	with := func(old, new string) string { return sealed(strings.Replace(sound, old, new, 1)) }
	whole := sealed(sound)
	for cause, text := range map[string]string{
		`attempt 2: move 2, 'l', is illegal`: sealed(resultOf("a", 1, "R", "ul")),
		`move 1, 'r', is illegal`:            with("RRR", "rrr"),
		`move 1, 'z', is illegal`:            with("RRR", "z"),
		`move 4 comes after the win`:         with("RRR", "RRRz"),
		`can't have taken -10 seconds`:       with(`"seconds": 10`, `"seconds": -10`),
		`a rating is from 1 to 5, not 6`:     with(`"place"`, `"rating": 6, "place"`),
		`at most 2000 characters`:            with(`"place"`, `"comment": "`+strings.Repeat("é", 2001)+`", "place"`),
		`1 to 60 characters, not 0`:          with("Sam", " "),
		`don't identify their tester`:        with(`"a"`, `""`),
		`it has no attempt`:                  sealed(resultOf("a", 1)),
		`its board is no level`:              with("@", " "),
		`the custom rule "x"`:                with(`"moves"}`, `"moves", "custom": "x"}`),
		`none of the levels that "Sam"`: sealed(strings.NewReplacer("room", "hall", "#@$  .#", "#@ $ .#", "RRR",
			"r").Replace(sound)),
		`malformed`:      sealed("[1]"),
		`cut short`:      whole[:len(whole)-20],
		`checksum`:       whole[:60] + whole[64:],
		`later release`:  strings.Replace(whole, "1]", "2]", 1),
		`1 MiB of text`:  whole + strings.Repeat(" ", 1<<20),
		`4 MiB unpacked`: with("RRR", strings.Repeat("ud", 3<<20)),
	} {
		path := FileWith(t, playedFile)
		_, err := takeIn(t, path, sealed(resultOf("b", 1, "RRR"))+text)
		WantError(t, err, cause)
		WantText(t, path, playedFile)
	}
}

func TestAPlayBelongsToItsBoardAndRules(t *testing.T) {
	path := FileWith(t, playedFile)
	Must(takeIn(t, path, sealed(resultOf("a", 1, "RRR"))))
	Edit(t, path, "room", nil, "#######", "#     #", "#@ $ .#", "#     #", "#######")
	if late := Must(takeIn(t, path, sealed(resultOf("b", 2, "RRR"))))[0]; late.Earlier != 1 {
		t.Errorf("a result that came after the edit gave %+v", late)
	}
	if got := roomFigures(path); got != (playtest.Figures{Earlier: 2}) {
		t.Errorf("after an edit, got %#v", got)
	}

	Must(takeIn(t, path, sealed(strings.Replace(resultOf("a", 3, "rR"), "#@$  .#", "#@ $ .#", 1))))
	c := Must(store.Load(path))
	if got, entry := playtest.FiguresOf(c, c.Levels[0]), c.Levels[0].Playtests[0]; got.GaveUp != 1 ||
		got.Earlier != 1 || len(entry.Earlier) != 1 {
		t.Errorf("after a play of the new board, got %#v from %+v", got, entry)
	}
	c.Rules = level.Rules{Pull: true}
	if got := playtest.FiguresOf(c, c.Levels[0]); got != (playtest.Figures{Earlier: 2}) {
		t.Errorf("under other rules, got %#v", got)
	}
}

func TestAWinUnderParIsAnAlarm(t *testing.T) {
	for claim, want := range map[string]string{
		`"par": 3`: "[]",
		`"par": 4`: "[level room was won in 3, but its par is 4 moves]",
		`"par": null, "solution": "udududRRR", "unproven": "over-budget",
			"best": 9, "atLeast": 3`: "[]",
		`"par": null, "solution": "udududRRR", "unproven": "over-budget", "best": 9, "atLeast": 5`: "[level room was won in 3, but its lower bound is 5 moves]",
		`"par": null, "unproven": "over-budget"`:                                                   "[]",
	} {
		path := FileWith(t, strings.Replace(playedFile, `"par": 3`, claim, 1))
		alarms := Must(takeIn(t, path, sealed(resultOf("a", 1, "uzRRR"))))[0].Alarms
		if fmt.Sprint(alarms) != want || roomFigures(path).UnderPar != (alarms != nil) {
			t.Errorf("with %s, got %q and %#v", claim, alarms, roomFigures(path))
		}
	}
}
