package format_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"cratemill/level/format"
)

// titled has a tiny level by Ann in each format, with TITLE for its title and for a key of its own.
var titled = []string{
	drawn("TITLE//[]/Author: Ann"),
	"name,author,hint,map\nTITLE,Ann,TITLE," + tiny,
	`<Level Id="TITLE" Copyright="Ann"><L>#####</L><L>#@$.#</L><L>#####</L></Level>`,
	withRows(`[{"name": "TITLE", "author": "Ann", "hint": "TITLE", "map": ROWS}]`),
	withRows("// TITLE\n" + `const levels = [{name: "TITLE", author: "Ann", map: ROWS}];`),
	tmx(`<properties><property name="title" value="TITLE"/><property name="author" value="Ann"/></properties>` +
		csvLayer("TITLE", tinyIDs)),
}

func TestBytesThatDontDecodeAreNeverKept(t *testing.T) {
	for _, c := range []struct {
		name, title string
		encoding.Encoding
	}{
		{"Shift-JIS", "倉庫", japanese.ShiftJIS}, {"windows-1251", "Склад", charmap.Windows1251},
		{"latin1", "Entrepôt", charmap.ISO8859_1}, {"cp437", "Größe", charmap.CodePage437},
	} {
		for _, text := range titled {
			stored := encoded(c.Encoding)(strings.ReplaceAll(text, "TITLE", c.title))
			layout := format.Layout{}
			if strings.Contains(text, "<map") {
				layout.Legend = legend(t, tiledLegend)
			}
			pack, err := layout.Read(strings.NewReader(stored))
			if err != nil {
				t.Fatalf("%q: %v", stored, err)
			}
			l := pack.Levels[0]
			kept := l.Title + strings.Trim(string(l.Own), "{}")
			if boards(pack) != tiny || kept != "" || l.Author != "Ann" || !pack.Garbled || pack.Doubts != nil {
				t.Errorf("%q: read %s, and kept %q by %q, with %q", stored, boards(pack), kept, l.Author, pack.Warnings)
			}

			layout.Encoding = c.name
			pack, err = layout.Read(strings.NewReader(stored))
			if err != nil || titles(pack) != c.title || pack.Warnings != nil {
				t.Errorf("%q as %s: read %+v, %v", stored, c.name, pack, err)
			}
		}
	}
}

func TestWhatNamesAnEncoding(t *testing.T) {
	const slc = `<?xml version="1.0" encoding="%s"?><Level Id="%s"/>`
	const collection = `{"format": "cratemill", "levels": [{"title": "Аня", "rows": ["#"]}]}`
	unmarked := encoded(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM))(drawn("Аня/[]"))
	for why, c := range map[string]struct{ stored, name string }{
		"a declaration":                 {fmt.Sprintf(slc, "windows-1251", "\xc0\xed\xff"), ""},
		"a name, over a declaration":    {fmt.Sprintf(slc, "latin1", "\xc0\xed\xff"), "cp1251"},
		"no declaration that is stale":  {fmt.Sprintf(slc, "latin1", "Аня"), ""},
		"a mark, over a name":           {waysToSave["UTF-16BE"](drawn("Аня/[]")), "latin1"},
		"a name, for UTF-16 unmarked":   {unmarked, "utf-16le"},
		"nothing but UTF-8, for us too": {collection, "latin1"},
	} {
		pack, err := format.Layout{Encoding: c.name}.Read(strings.NewReader(c.stored))
		if err != nil || titles(pack) != "Аня" {
			t.Errorf("%s: read %+v, %v", why, pack, err)
		}
	}
	_, err := format.Read(strings.NewReader(unmarked))
	if !asksFor(err, "Encoding") && !strings.HasSuffix(fmt.Sprint(err), "some bytes here don't decode") {
		t.Errorf("UTF-16 with no mark: got %v", err)
	}
	if _, err := (format.Layout{Encoding: "morse"}).Read(strings.NewReader(drawn("[]"))); err == nil {
		t.Error("an unknown encoding was taken")
	}
}

func TestABackslashInACharacterEscapesNothing(t *testing.T) {
	for _, stored := range []string{
		encoded(japanese.ShiftJIS)(`[{"name": "ソコバン", "par": 9, "map": ROWS}]`),
		encoded(japanese.ShiftJIS)(`[{"name": "表", "par": 9, "map": ROWS}]`),
		encoded(japanese.ShiftJIS)(`const a = [{name: '表', par: 9, map: ROWS}];`),
		"[{\"name\": \"\\\"Caf\xe9\\\" in \xe9\\\\\", \"par\": 9, \"map\": ROWS}]", // these escapes are real
	} {
		stored = withRows(stored)
		pack, err := format.Read(strings.NewReader(stored))
		if err != nil || pack.Levels[0].Err != nil || pack.Doubts != nil || titles(pack) != "" {
			t.Errorf("%q: read %+v, %v", stored, pack, err)
		}
		got, err := format.Layout{}.SetPars([]byte(stored), map[int]int{1: 1})
		if string(got) != strings.Replace(stored, " 9,", " 1,", 1) {
			t.Errorf("%q: wrote %q, %v", stored, got, err)
		}
	}
}

func asksFor(err error, setting string) bool {
	fault, ok := errors.AsType[*format.Error](err)
	return ok && len(fault.Fixes) > 0 && fault.Fixes[0].Setting == setting
}

func TestSetParsKeepsEveryOtherByte(t *testing.T) {
	text := withRows(`[{"name": "倉庫", "par": 9, "map": ROWS}]`)
	for name, save := range map[string]func(string) string{
		"": encoded(japanese.ShiftJIS), "shift_jis": encoded(japanese.ShiftJIS),
		"latin1": waysToSave["UTF-16LE"], "gbk": waysToSave["UTF-8 with mark"],
	} {
		got, err := format.Layout{Encoding: name}.SetPars([]byte(save(text)), map[int]int{1: 1})
		if want := save(strings.Replace(text, "9", "1", 1)); err != nil || !bytes.Equal(got, []byte(want)) {
			t.Errorf("as %q: got %q, %v", name, got, err)
		}
	}
	damaged := strings.Replace(text, "倉庫", "\x81 ", 1)
	_, err := format.Layout{Encoding: "shift_jis"}.SetPars([]byte(damaged), map[int]int{1: 1})
	if !asksFor(err, "Encoding") {
		t.Errorf("got %v", err)
	}
}
