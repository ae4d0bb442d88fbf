package script_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"cratemill/level"
	"cratemill/level/format"
)

func read(t *testing.T, text string) *format.Pack {
	t.Helper()
	pack, err := format.Read(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return pack
}

const (
	objects = "title Stones\nauthor Ann\nOBJECTS\nBackground\nblack\nPlayer\nblue\nCrate\ngray\nTarget\nred\n"
	legend  = "LEGEND\n. = Background\nP = Player\n* = Crate\nO = Target\n"
	rules   = "SOUNDS\nCOLLISIONLAYERS\nBackground\nTarget\nPlayer, Crate\n" +
		"RULES\n[ > Player | Crate ] -> [ > Player | > Crate ]\nWINCONDITIONS\nall Target on Crate\n"
	levels = "LEVELS\nmessage Go!\n(Title: One)\n(Par: 7)\nP*O\n\nPP*O\n"
	game   = objects + legend + rules + levels
)

func TestAGameKeepsItsRowsNotesAndMessages(t *testing.T) {
	pack := read(t, game)
	l := pack.Levels[0]
	got := fmt.Sprintln(pack.Game.Name(), l.Author, l.Title, *l.Par, l.Line, l.Rows, l.Own, l.Board().Rows()[1])
	if want := "Stones Ann One 7 30 [P*O] {\"messages\":[\"Go!\"]} #@$.#\n"; got != want || pack.Doubts != nil {
		t.Errorf("got %swant %swith the doubts %v", got, want, pack.Doubts)
	}
	if twins := pack.Levels[1]; twins.Err != nil || twins.Puzzle == nil || twins.Board() != nil {
		t.Errorf("a level with two players is valid, and no Sokoban: %+v", twins)
	}
}

func TestAnExcerptIsSokoban(t *testing.T) {
	pack := read(t, legend+levels)
	one, twins := pack.Levels[0], pack.Levels[1]
	if pack.Game != nil || one.Line != 10 || one.Rows[1] != "#@$.#" || *one.Par != 7 {
		t.Errorf("got %+v", one)
	}
	if !strings.HasPrefix(fmt.Sprint(twins.Err), "line 12: it is not Sokoban") {
		t.Errorf("got %v", twins.Err)
	}
	_, err := format.Read(strings.NewReader(legend + "K = Key\n" + levels))
	if !strings.HasPrefix(fmt.Sprint(err), "line 6: ") {
		t.Errorf("got %v", err)
	}
}

func TestSettingParsChangesNoOtherByte(t *testing.T) {
	for name, save := range map[string]func(string) string{
		"as it is": func(text string) string { return text },
		"CRLF":     func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
		"Latin-1":  func(text string) string { return strings.Replace(text, "Ann", "Ren\xe9e", 1) },
	} {
		got, err := format.Layout{}.SetPars([]byte(save(game)), map[int]int{1: 1, 2: 12})
		want := save(strings.NewReplacer("Par: 7", "Par: 1", "PP*O", "(Par: 12)\nPP*O").Replace(game))
		if err != nil || string(got) != want {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestAnExportCarriesItsRules(t *testing.T) {
	for _, rules := range []level.Rules{{Chain: 3}, {Slide: true}, {Chain: 2, Slide: true, SpareCrates: true}} {
		pack := read(t, "#####\n#@$.#\n#####\n")
		pack.Format, pack.Rules = format.PuzzleScript, rules
		var written strings.Builder
		if _, err := format.Write(&written, pack); err != nil {
			t.Fatal(err)
		}
		if back := read(t, written.String()); !back.Rules.Equal(rules) || back.Doubts != nil {
			t.Errorf("%v: read the rules %v, with the doubts %q", rules, back.Rules, back.Doubts)
		}
	}
}

// PuzzleScript's own engine is no part of the tests. It played this game's rules move for move as package level does,
// so a change to them must be tried there again.
func TestTheGameWithEveryTileIsTheOneThatWasTried(t *testing.T) {
	tried, err := os.ReadFile("../../testdata/puzzlescript/every-tile.txt")
	if err != nil {
		t.Fatal(err)
	}
	pack := read(t, string(tried))
	pack.Game = nil // so that the rules are written anew
	var again strings.Builder
	if _, err := format.Write(&again, pack); err != nil {
		t.Fatal(err)
	}
	rulesOf := func(source string) string {
		return source[strings.Index(source, "\nCOLLISIONLAYERS\n"):strings.Index(source, "\nLEVELS\n")]
	}
	if got := rulesOf(again.String()); got != rulesOf(string(tried)) {
		t.Errorf("the rules are now\n%s", got)
	}
}
