package puzzlescript

import (
	"image/color"
	"reflect"
	"strings"
	"testing"

	"cratemill/game"
)

func TestSourceIsReadAsPeopleSaveIt(t *testing.T) {
	clean := readFile(t, "testdata/teleport.txt")
	want := mustCompile(t, clean)
	for name, source := range map[string]string{
		"capitals":        strings.ToUpper(clean),
		"small letters":   strings.ToLower(clean),
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(clean, "\n", "\r"),
		"tabs":            strings.NewReplacer(" ", "\t", "\n", "\n\t").Replace(clean),
		"no-break spaces": strings.NewReplacer(" ", "\u00a0", "\n", "\u00a0\n").Replace(clean),
		"a mark":          "\ufeff" + clean,
		"a stray bracket": strings.TrimSpace(clean) + " )\n",
		"no last newline": strings.TrimSpace(clean),
		"comments":        strings.NewReplacer("Pad\n", "Pad (a (b)\nc)\n", "#\n#", "#\n(d)\n#").Replace(clean),
	} {
		got := mustCompile(t, source)
		for rule := range got.program.Rules {
			rule.Line = 0
		}
		for rule := range want.program.Rules {
			rule.Line = 0
		}
		if !Detect(source) || !reflect.DeepEqual(got.program, want.program) ||
			!strings.EqualFold(rowsOf(got.Levels()), rowsOf(want.Levels())) ||
			got.Rules()[1].Name != want.Rules()[1].Name {
			t.Errorf("%s: the game has changed", name)
		}
	}
	if Detect("Objects\n#####\n#@$.#\n#####\nLevels\n") || !Detect("("+clean) {
		t.Error("a plain pack is taken for a game, or a broken game for none")
	}
}

const story = `======

message Hello (you
(Title: One)
(par 12 moves)
pct

(skipped:
pcc)
  p.ct
  ....

message The end
`

func TestLevelsComeWithWhatStandsAboveThem(t *testing.T) {
	head := script("", push, "")
	source, first := head+story, strings.Count(head, "\n")
	levels := mustCompile(t, source).Levels()
	if rowsOf(levels) != "pct p.ct/.... " {
		t.Fatalf("got %+v", levels)
	}
	one, two := levels[0], levels[1]
	if one.Line != first+6 || one.Par != 12 || one.ParLine != first+5 || one.Notes[0].Text != "Title: One" ||
		one.Messages[0] != "Hello (you" || two.ParLine != 0 || source[two.Start:two.End] != "p.ct\n  ...." {
		t.Errorf("got %+v", levels)
	}
}

func TestWritingParsChangesNoOtherByte(t *testing.T) {
	for _, lineEnd := range []string{"\n", "\r\n"} {
		source := strings.ReplaceAll(script("", push, "")+story, "\n", lineEnd)
		want := strings.NewReplacer("par 12", "par 1", "  p.ct", "  (Par: 2)"+lineEnd+"  p.ct").Replace(source)
		for range 2 {
			source = mustCompile(t, source).WithPars(map[int]int{0: 1, 1: 2})
			if source != want {
				t.Errorf("got %q, want %q", source, want)
			}
		}
	}
}

func TestOtherLevelsTakeThePlaceOfTheOld(t *testing.T) {
	head := script("", push, "")
	bare := mustCompile(t, head+story).WithLevels(nil)
	if want := head + "======\n\nmessage The end\n"; bare != want {
		t.Errorf("got %q, want %q", bare, want)
	}
	got := mustCompile(t, bare).WithLevels([]Level{
		{Rows: []string{"pc", "t."}, Par: 4, Messages: []string{"Go\non"},
			Notes: []Note{{Text: "Par: 9"}, {Text: "a :)"}}},
	})
	if want := head + "======\n\nmessage Go on\n\n(a :])\n(Par: 4)\npc\nt.\n\nmessage The end\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestThePaletteHasSpritesAndSymbols(t *testing.T) {
	source := strings.NewReplacer("orange", "orange #1a2\n01...\n", "black", "transparent").
		Replace(script("color_palette 8; background_color white", "", ""))
	palette := mustCompile(t, source).Palette()
	objects := map[string]game.Object{}
	for _, object := range palette.Objects {
		objects[object.Name] = object
	}
	for _, c := range []struct {
		object string
		x      int
		want   color.NRGBA
	}{
		{"crate", 0, color.NRGBA{0xff, 0x55, 0x55, 0xff}},
		{"crate", 1, color.NRGBA{0x11, 0xaa, 0x22, 0xff}},
		{"crate", 2, color.NRGBA{}},
		{"wall", 4, color.NRGBA{0x55, 0x55, 0x55, 0xff}},
		{"background", 0, color.NRGBA{0xff, 0xff, 0xff, 0xff}},
	} {
		if got := objects[c.object].Sprite.At(c.x, 0); got != c.want {
			t.Errorf("pixel %d of %s is %v, want %v", c.x, c.object, got, c.want)
		}
	}
	want := game.Symbol{Char: 'g', Objects: []string{"background", "target", "twin", "dust"}}
	if got := palette.Symbols[len(palette.Symbols)-1]; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if !objects["player"].Player || objects["twin"].Player {
		t.Error("the wrong object is the player")
	}
}
