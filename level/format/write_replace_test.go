package format_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"cratemill/level/format"
)

func TestOnlyWhatCanBeWrittenAgainIsReplaced(t *testing.T) {
	const id = "xb8p7fdin8"
	source := read(t, drawn("[]/Title: One/ID: "+id+"/Par: 1"))
	export := func(kind format.Format, layout format.Layout) string {
		source.Format = kind
		files, err := writtenFiles(layout, source)
		if err != nil {
			t.Fatal(err)
		}
		return files[0]
	}
	own, module := export(format.JSON, format.Layout{}), export(format.JS, format.Layout{})
	slc := export(format.SLC, format.Layout{})
	script, tmx := export(format.PuzzleScript, format.Layout{}), export(format.Tiled, format.Layout{})
	collection := `{"notes": "` + strings.Repeat("x", 5000) + `", "levels": [], "format": "cratemill"}`
	const other = "######/#@ $.#/######"
	var compact, packed bytes.Buffer
	_ = json.Compact(&compact, []byte(own))
	packer := gzip.NewWriter(&packed)
	_, _ = packer.Write([]byte(collection))
	_ = packer.Close()

	for want, files := range map[string][]string{
		"replaced": {
			"", "\x89PNG\x00\x00\x00", "old notes\n", "#####\n#@$(.#\n#####\nTitle: a = [1]\nID: two\nLegend: gate:left=(\n", drawn("[]"),
			written(t, format.SLC, other, func(*format.Pack) {}), written(t, format.Boxoban, other, func(*format.Pack) {}),
			"index,id,title,author,note\r\n1,a,b,c,x = [1]\r\n", "[]", "{}", own, module, script, tmx, compact.String(),
			strings.ReplaceAll(script, "\n", "\r\n"), strings.ReplaceAll(module, "\n", "\r\n"), strings.ReplaceAll(slc, "\n", "\r\n"),
			`[{"id": "k3f9x2qa7m", "rows": ["######", "#@ $.#", "######"]}]`, strings.Replace(own, `"par": 1`, `"par": 7, "world": 2`, 1),
			strings.Replace(own, `"One"`, `"Its earlier title", "author": "Ann"`, 1), `[{"id": "k3f9x2qa7m", "title": "Another's", "rows": ["#@$.#"]}]`,
			export(format.JSON, format.Layout{BoardKey: "a,b", Legend: legend(t, digitLegend), Cells: true}),
			export(format.JSON, format.Layout{LevelsKey: "a", BoardKey: "b", ParKey: "c", TitleKey: "d", Cells: true}),
			export(format.XSB, format.Layout{}), export(format.SOK, format.Layout{}), slc,
		},
		"needs force": {
			"PK\x03\x04", `{"rules": {"pull": true}, "levels": [{"rows": ["#@$.#"]}]}`, drawn("[]//" + other), drawn("[]/ID: one//#####/#@$ #/#####"),
			"11111\n14321\n11111\n", "Level 1\n1,1,1,1,1\n1,4,3,2,1\n1,1,1,1,1", strings.Replace(own, "[", `[{"id": "`+id+`", "rows": []},`, 1),
			`{"name": "game"}`, `[{"rows": ["#####", "#@$.#", "#####"]}]`, own[:len(own)/2], `{"music": "a.ogg", "levels": ` + own + "}",
			strings.Replace(own, id, "mine", 1), strings.Replace(own, `"par"`, `"stars": 3, "par"`, 1),
			strings.Replace(own, `"par"`, `"tags": [], "par"`, 1), module + "export const music = 1;\n", "LEVELS = [\n]", "local levels = {\n}",
			strings.Replace(own, `"par"`, `"comment": "Hard", "par"`, 1),
			strings.Replace(module, "#@$.#", "#@$*.#", 1), strings.Replace(own, "#@$.#", "#@$ .#", 1), strings.Replace(own, "#@$.#", "#@* #", 1),
			strings.Replace(own, "[", `[{"id": "bonuslevel", "rows": ["######", "#@ $.#", "######"]},`, 1), strings.Replace(own, `"par": 1`, `"par": "ask Ann"`, 1),
			strings.Replace(slc, "<Description>", "<Description>For Ann", 1), strings.Replace(slc, `"One"`, `"Mine"`, 1), slc + "<!-- mine -->",
			"static int[][] LEVEL = new int[][] {{1}};", `<?xml version="1.0"?><map/>`,
			"<!DOCTYPE html>\n<p>My game", game + "hso", strings.Replace(script, "#2f6fe4", "red", 1), script + "p*o\n", strings.Replace(tmx, "4,3", "3,4", 1),
		},
		"refused": {
			collection, packed.String(), "\ufeff" + collection, "<<<<<<< HEAD\n" + collection, `{"format": "cratemill", "version": 99, "lev`,
			`{"id":"a","rows":["#@$.#"],"rules":{"metric":"moves"}}` + "\n" + `{"id":"b","ro`,
		},
	} {
		for _, file := range files {
			got := "refused"
			if err := (format.Layout{}).CheckReplace(strings.NewReader(file), source.Levels); err == nil {
				got = "replaced"
			} else if errors.Is(err, format.ErrHandKept) {
				got = "needs force"
			}
			if got != want {
				t.Errorf("%.200q: %s, want %s", file, got, want)
			}
		}
	}
}
