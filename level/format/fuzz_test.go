package format_test

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"cratemill/level/format"
)

func seed(f *testing.F, pattern string, more ...string) {
	names, _ := filepath.Glob(filepath.Join("testdata", pattern))
	for _, name := range names {
		f.Add(sample(f, strings.TrimPrefix(filepath.ToSlash(name), "testdata/")))
	}
	for _, text := range more {
		f.Add([]byte(text))
	}
}

// checkReading holds whatever is read to the promises of Level, and writes the valid levels and reads them again.
func checkReading(t *testing.T, layout format.Layout, data []byte) *format.Pack {
	pack, err := layout.Read(bytes.NewReader(data))
	if err != nil {
		return nil
	}
	valid := &format.Pack{Format: format.SOK, Title: pack.Title}
	for i, l := range pack.Levels {
		fault, isFault := errors.AsType[*format.Error](l.Err)
		if l.Index != i+1 || l.Line < 1 || (l.Board() == nil) != isFault || isFault && fault.Line < 1 {
			t.Fatalf("level %d is %+v", i+1, l)
		}
		if l.Board() != nil {
			valid.Levels = append(valid.Levels, l)
		}
	}
	if len(valid.Levels) == 0 {
		return pack
	}
	var file strings.Builder
	if _, err := format.Write(&file, valid); err != nil {
		t.Fatal(err)
	}
	canonical := func(l format.Level) string {
		if l.Err != nil {
			return l.Err.Error()
		}
		return l.Board().Canonical()
	}
	back, err := format.Layout{SpareCrates: layout.SpareCrates}.Read(strings.NewReader(file.String()))
	if err != nil {
		t.Fatal(err)
	}
	if joined(back, "/", canonical) != joined(valid, "/", canonical) {
		t.Fatalf("%s\nwas read back as %s", file.String(), boards(back))
	}
	return pack
}

func fuzzReading(f *testing.F) {
	f.Fuzz(func(t *testing.T, data []byte) { checkReading(t, format.Layout{}, data) })
}

func FuzzText(f *testing.F) {
	seed(f, "*.[xs][so][bk]", drawn("Title: A/[]/Comment:/x/Comment-End://Solution/2(rl)R"), "#####\n#  .#\n#####\nplayer 1 1\n2,1,box")
	fuzzReading(f)
}

func FuzzEncodings(f *testing.F) {
	seed(f, "*.txt", gzipped(drawn("[]")), waysToSave["UTF-16LE"](drawn("[]")))
	fuzzReading(f)
}

func FuzzSLC(f *testing.F) {
	seed(f, "latin1.slc", "<Level Id='a'><L>#####</L><L><![CDATA[#@$.#]]></L><L>#####</L></Level>",
		"<level><row>#####</row><row>#  .#</row><row>#####</row><player x='1' y='1'/><box x='2' y='1'/></level>")
	fuzzReading(f)
}

func FuzzPuzzleScript(f *testing.F) {
	seed(f, "puzzlescript.txt")
	fuzzReading(f)
}

func FuzzJSON(f *testing.F) {
	seed(f, "*.json", withRows(`{"format":"cratemill","rules":{"chain":2},"levels":[{"rows":ROWS}]}`),
		withRows("{\"rows\":ROWS,\"rules\":{}}\n{\"rows\":ROWS}"), `{"width":5,"grid":[1,1,1,1,1,1,4,3,2,1,1,1,1,1,1]}`)
	layouts := []format.Layout{{}, {Legend: legend(f, "wall=1,goal=2,crate=3,player=4")}}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, layout := range layouts {
			if pack := checkReading(t, layout, data); pack != nil {
				checkSetPars(t, layout, data, pack)
			}
		}
	})
}

func checkSetPars(t *testing.T, layout format.Layout, data []byte, pack *format.Pack) {
	pars := map[int]int{}
	for _, l := range pack.Levels {
		if l.Board() != nil {
			pars[l.Index] = 77
		}
	}
	edited, err := layout.SetPars(data, pars)
	if err != nil {
		return
	}
	back, err := layout.Read(bytes.NewReader(edited))
	if err != nil || len(back.Levels) != len(pack.Levels) {
		t.Fatalf("%s: %v", edited, err)
	}
	for index := range pars {
		if l := back.Levels[index-1]; l.Par == nil || *l.Par != 77 || l.Board().String() != pack.Levels[index-1].Board().String() {
			t.Fatalf("%s: level %d is %+v", edited, index, l)
		}
	}
}

// BenchmarkRead reports the time a level, which should be about the same at both sizes.
func BenchmarkRead(b *testing.B) {
	one := read(b, string(sample(b, "clean.xsb"))).Levels[0]
	for _, kind := range []format.Format{format.XSB, format.SLC, format.JSON} {
		for _, count := range []int{10_000, 100_000} {
			b.Run(fmt.Sprintf("%s/%d", kind, count), func(b *testing.B) {
				pack := &format.Pack{Format: kind}
				for range count {
					pack.Levels = append(pack.Levels, one)
				}
				var file strings.Builder
				if _, err := format.Write(&file, pack); err != nil {
					b.Fatal(err)
				}
				for b.Loop() {
					read(b, file.String())
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*count), "ns/level")
			})
		}
	}
}

func FuzzSource(f *testing.F) {
	seed(f, "games/*.[jtpl][syu]*", withBoards("a = [{par: 1, map: ROWS}, {map: `\nLINES`}, {map: b}]; b = GRID"))
	layouts := []format.Layout{{}, {Legend: legend(f, digitLegend), BoardKey: "ground,things"}, {Legend: legend(f, digitLegend), EdgeIsWall: true, Width: 7}}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, layout := range layouts {
			if pack := checkReading(t, layout, data); pack != nil {
				checkSetPars(t, layout, data, pack)
			}
		}
	})
}

func FuzzLegends(f *testing.F) {
	seed(f, "games/text-*", drawn("######/#@R~r#/######/Legend: ice=~,crate:red=R,goal:red=r"))
	layouts := []format.Layout{{}, {Legend: legend(f, digitLegend+",ice=10,wall=X"), Width: 5}, {EdgeIsWall: true}}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, layout := range layouts {
			checkReading(t, layout, data)
		}
	})
}
