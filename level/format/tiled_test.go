package format_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/klauspost/compress/zstd"

	"cratemill/level/format"
)

const (
	tiledLegend = "wall=1,floor=9,goal=2,crate=3,player=4,arrow:right=7"
	tinyIDs     = "1,1,1,1,1,\n1,4,3,2,1,\n1,1,1,1,1"
	roomIDs     = "1,1,1,1,1, 1,9,9,2,1, 1,1,1,1,1"
)

func tmx(inside string) string {
	return `<?xml version="1.0"?><map orientation="orthogonal" width="5" height="3" tilewidth="16" tileheight="16">` + "\n" + inside + "</map>"
}

func tmj(layers string) string {
	return `{"width": 5, "height": 3, "tilewidth": 16, "tileheight": 16, "layers": [` + layers + "]}"
}

func csvLayer(name, ids string) string {
	return `<layer name="` + name + `" width="5" height="3"><data encoding="csv">` + ids + "</data></layer>"
}

func packedIDs(compression string, ids []uint32) string {
	var text bytes.Buffer
	encoder := base64.NewEncoder(base64.StdEncoding, &text)
	packer := encoder
	switch compression {
	case "gzip":
		packer = gzip.NewWriter(encoder)
	case "zlib":
		packer = zlib.NewWriter(encoder)
	case "zstd":
		packer, _ = zstd.NewWriter(encoder)
	}
	_ = errors.Join(binary.Write(packer, binary.LittleEndian, ids), packer.Close(), encoder.Close())
	return text.String()
}

// tinyMaps are all the same level.
func tinyMaps() []string {
	ids := []uint32{1, 1, 1, 1 | 1<<28, 1, 1, 4 | 1<<31, 3 | 7<<29, 2, 1, 1, 1, 1, 1, 1}
	room, things := csvLayer("room", roomIDs), csvLayer("things", "0,0,0,0,0, 0,4,3,9,0, 0,0,0,0,0")
	maps := []string{
		tmx(csvLayer("", tinyIDs)),
		tmx(`<layer><data><tile gid="` + strings.ReplaceAll(strings.ReplaceAll(tinyIDs, "\n", ""), ",", `"/><tile gid="`) + `"/></data></layer>`),
		tmx(room + `<imagelayer/><group><group visible="0">` + things + "</group></group>"),
		tmx(room + `<objectgroup><object gid="4" x="16" y="32"/><object gid="3" x="32.4" y="15.9" width="16" height="16" rotation="90"/></objectgroup>`),
		tmx(room + `<objectgroup offsetx="16"><object type="Player" x="8" y="24"><point/></object><object name="hi"><text>Hi</text></object>` +
			`<object template="things/box.tx" x="16" y="16" width="16" height="16"/></objectgroup>`),
		tmx(`<tileset firstgid="20" objectalignment="center"><tile id="1" type="player"/><tile id="2" class="crate"/></tileset>` + room +
			`<objectgroup><object gid="21" x="24" y="24"/><object gid="22" x="40" y="24"/></objectgroup>`),
		tmx(`<objectgroup><object class="wall" width="80" height="16"/><object class="wall" y="32" width="80" height="16"/></objectgroup>` +
			csvLayer("", "0,0,0,0,0, 1,4,3,2,1, 0,0,0,0,0")),
		`<map infinite="1"><layer><data encoding="csv"><chunk x="-4" y="-1" width="4" height="3">0,0,1,1, 0,0,1,4, 0,0,1,1</chunk>` +
			`<chunk x="0" y="-1" width="4" height="3">1,1,1,0, 3,2,1,0, 1,1,1,0</chunk></data></layer></map>`,
		tmj(`{"type": "tilelayer", "data": [` + tinyIDs + "]}"),
		tmj(`{"type": "group", "layers": [{"type": "tilelayer", "data": [` + roomIDs + `]}]},
			{"type": "objectgroup", "objects": [{"gid": 4, "x": 16, "y": 32}, {"name": "crate", "x": 32, "y": 16}]}`),
		`{"infinite": true, "layers": [{"type": "tilelayer", "chunks": [{"x": -16, "y": 7, "width": 5, "height": 3, "data": [` + tinyIDs + "]}]}]}",
	}
	for _, compression := range []string{"", "gzip", "zlib", "zstd"} {
		data := packedIDs(compression, ids)
		maps = append(maps,
			tmx(fmt.Sprintf("<layer><data encoding='base64' compression='%s'>\n   %s\n  </data></layer>", compression, data)),
			tmj(fmt.Sprintf(`{"type": "tilelayer", "encoding": "base64", "compression": %q, "data": %q}`, compression, data)))
	}
	return maps
}

func readMap(layout format.Layout, text string) string {
	pack, err := layout.Read(strings.NewReader(text))
	if err != nil {
		return err.Error()
	}
	return boards(pack)
}

func TestTiledMapsReadInEveryForm(t *testing.T) {
	for _, text := range tinyMaps() {
		if got := readMap(format.Layout{Legend: legend(t, tiledLegend)}, text); got != tiny {
			t.Errorf("%s:\n got %s", text, got)
		}
	}
}

func TestTiledLayersArePickedAndNamed(t *testing.T) {
	text := tmx(csvLayer("walls", "11,12,12,12,13, 14,0,0,0,15, 16,12,12,12,17") + csvLayer("moss", strings.Repeat("30,", 15)) +
		csvLayer("things", "0,0,0,0,0, 0,4,3,2,0, 0,0,0,0,0"))
	for _, c := range [][3]string{
		{",wall=walls", "walls,things", tiny},
		{",wall=walls,floor=moss", "", tiny},
		{",wall=walls", "", `"30" is not a tile`},
		{"", "ground", `the map has no layer "ground"`},
	} {
		if got := readMap(format.Layout{Legend: legend(t, tiledLegend+c[0]), BoardKey: c[1]}, text); !strings.Contains(got, c[2]) {
			t.Errorf("%q: got %s", c, got)
		}
	}
}

func TestAFlipTurnsAnArrow(t *testing.T) {
	const across, down, diagonal = 1 << 31, 1 << 30, 1 << 29
	for flips, want := range map[uint32]string{
		0: "right", down: "right", across: "left", across | down: "left", diagonal | across: "down", diagonal | down: "up",
	} {
		text := tmx(csvLayer("", fmt.Sprintf("1,1,1,1,1, 1,0,%d,0,1, 1,1,1,1,1", 7|flips)) + csvLayer("", tinyIDs))
		pack, err := format.Layout{Legend: legend(t, tiledLegend)}.Read(strings.NewReader(text))
		if err != nil || pack.Levels[0].Err != nil {
			t.Fatal(err, pack)
		}
		if got := pack.Levels[0].Board().Squares()[1][2].String(); got != "crate-on-arrow:"+want {
			t.Errorf("%#x: got %s, want %s", flips, got, want)
		}
	}
}

func TestAMapsPropertiesAreItsNotes(t *testing.T) {
	layer := `"layers": [{"type": "tilelayer", "width": 5, "height": 3, "data": [` + tinyIDs + "]}]"
	for _, text := range []string{
		tmx(`<properties><property name="name">One</property><property name="Par" type="int" value="7"/></properties>` + csvLayer("", tinyIDs)),
		`{"properties": [{"name": "title", "value": "One"}, {"name": "parMoves", "value": 7}], ` + layer + "}",
		`{"properties": {"title": "One", "par": "7.0"}, "tilesets": [{"tiles": {"0": {"type": "wall"}}}], ` + layer + "}",
	} {
		pack, err := format.Layout{Legend: legend(t, tiledLegend)}.Read(strings.NewReader(text))
		if err != nil {
			t.Fatal(err)
		}
		if l := pack.Levels[0]; l.Title != "One" || l.Par == nil || *l.Par != 7 || l.Err != nil || pack.Format != format.Tiled {
			t.Errorf("%s: read %+v", text, l)
		}
	}
}

func TestBadMapsSayWhy(t *testing.T) {
	bomb := packedIDs("zstd", make([]uint32, 1<<18))
	for text, want := range map[string]string{
		tmx(strings.Repeat("<a/>", 1<<19)):                          "beyond a limit",
		tmj(`{"type": "tilelayer"}` + strings.Repeat(",{}", 1<<19)): "beyond a limit",
		tmx(""): "no layer of tiles or of objects",
		strings.Replace(tmx(""), "orthogonal", "hexagonal", 1):                               "needs a square grid",
		tmx(csvLayer("a", "1,2")):                                                            `line 2: the layer "a": it has 2 tiles, and its size calls for 15`,
		tmx(csvLayer("a", "1,x")):                                                            `"x" is not the id of a tile`,
		tmx(csvLayer("a", tinyIDs))[:200]:                                                    "not valid XML",
		tmx(csvLayer("a", tinyIDs)) + tmx(""):                                                "another map follows",
		tmx(`<layer width="wide"/>`):                                                         `"wide" is not the number`,
		tmx(`<layer><data encoding="base64">!</data></layer>`):                               "its data is damaged",
		tmx(`<layer><data encoding="base64" compression="xz"/></layer>`):                     `its compression is "xz"`,
		tmx(`<layer><data encoding="base64" compression="gzip">AAAA</data></layer>`):         "can't be unpacked",
		tmx(`<layer><data encoding="base64" compression="zstd">` + bomb + "</data></layer>"): "more tiles than the 15",
		tmx(`<layer width="2000000000" height="2000000000"/>`):                               "beyond a limit",
		tmx(`<objectgroup><object name="wall" width="1e8" height="1e8"/></objectgroup>`):     "beyond a limit",
		tmx(`<objectgroup><object gid="1" x="NaN"/></objectgroup>`):                          "too far away",
		tmx(`<objectgroup><object gid="1" x="9000"/><object gid="1"/></objectgroup>`):        "the limit is 128",
		tmx(csvLayer("", tinyIDs) + `<objectgroup><object name="portal"/></objectgroup>`):    `"portal" is not a tile`,
		tmx("<objectgroup>" + strings.Repeat(`<object gid="1"/>`, 65) + "</objectgroup>"):    "more than 64 things",
		tmj(`{"type": "tilelayer", "width": "5"}`):                                           "not a valid map",
	} {
		if got := readMap(format.Layout{Legend: legend(t, tiledLegend)}, text); !strings.Contains(got, want) {
			t.Errorf("%.200s:\n got %s\nwant %s", text, got, want)
		}
	}
}

func FuzzTiled(f *testing.F) {
	for _, text := range tinyMaps() {
		f.Add([]byte(text))
	}
	layout := format.Layout{Legend: legend(f, tiledLegend)}
	f.Fuzz(func(t *testing.T, data []byte) {
		pack, err := layout.Read(bytes.NewReader(data))
		if err == nil && pack.Format == format.Tiled && (pack.Levels[0].Board() == nil) == (pack.Levels[0].Err == nil) {
			t.Errorf("a level has a board or an error, and this is %+v", pack.Levels[0])
		}
	})
}

func TestATilesetThatIsStoredApart(t *testing.T) {
	const tmx = `<map width="5" height="3"><tileset firstgid="11" source="art/set"/>
<layer name="a"><data encoding="csv">11,11,11,11,11,11,14,13,12,11,11,11,11,11,11</data></layer></map>`
	for _, set := range []string{
		`<tileset><tile id="0" type="wall"/><tile id="1" class="target"/><tile id="2" type="box"/>
<tile id="3"><properties><property name="type" value="player"/></properties></tile></tileset>`,
		`{"tiles": [{"id": 0, "type": "wall"}, {"id": 1, "type": "goal"}, {"id": 2, "type": "crate"}, {"id": 3, "type": "player"}]}`,
	} {
		files := fstest.MapFS{"art/set": {Data: []byte(set)}}
		checkTiny(t, format.Layout{Open: func(path string) (io.ReadCloser, error) { return files.Open(path) }}, tmx, "")
	}
	missing := func(string) (io.ReadCloser, error) { return nil, io.EOF }
	checkTiny(t, format.Layout{Open: missing, Legend: legend(t, "wall=11,goal=12,crate=13,player=14")}, tmx, "")
}

func TestOgmoLevels(t *testing.T) {
	const cells = `"gridCellWidth": 16, "gridCellHeight": 16, "gridCellsX": 5`
	for _, solid := range []string{
		`"data": [0,0,0,0,0, 0,-1,-1,-1,0, 0,0,0,0,0]`,
		`"grid2D": [["1","1","1","1","1"], ["1","0","0","0","1"], ["1","1","1","1","1"]]`,
	} {
		text := `{"width": 80, "height": 48, "values": {"title": "A"}, "layers": [{"name": "things", ` + cells + `, "entities": [
{"name": "player", "x": 16, "y": 16}, {"name": "box", "x": 32, "y": 16}, {"name": "slot", "x": 48, "y": 16}]},
{"name": "solid", ` + cells + `, ` + solid + `}]}`
		checkTiny(t, format.Layout{Legend: legend(t, "wall=solid,goal=slot")}, text, "A")
		checkTiny(t, format.Layout{Legend: legend(t, "wall=solid:0,wall=solid:1,goal=slot")}, text, "A")
	}
}

func TestMapsThatTiledExportsAsCode(t *testing.T) {
	const fields = `width = 5, height = 3, tilewidth = 8, tileheight = 8, infinite = false, tilesets = {{firstgid = 1, tiles = {}}}, layers = {
{type = "tilelayer", name = "a", properties = {}, encoding = "lua", data = {1,1,1,1,1, 1,0,3,2,1, 1,1,1,1,1}},
{type = "objectgroup", name = "b", objects = {{name = "player", x = 8, y = 8}}}}`
	layout := format.Layout{Legend: legend(t, digitLegend)}
	checkTiny(t, layout, `return {properties = {["title"] = "A"}, `+fields+`}`, "A")
	script := strings.ReplaceAll(fields, " = ", ": ")
	checkTiny(t, layout, "const one = {"+script+"};\nconst two = {"+script+"};", "|")
	if pack, err := layout.Read(strings.NewReader(withBoards("a = {" + fields + "}\nb = GRID"))); err != nil || len(pack.Levels) != 2 {
		t.Errorf("a board beside a map: %+v, %v", pack, err)
	}
}

func TestOnlyATilesetIsOpenedOutsideTheMapsFolder(t *testing.T) {
	var opened []string
	layout := format.Layout{Open: func(path string) (io.ReadCloser, error) {
		opened = append(opened, path)
		return io.NopCloser(strings.NewReader("")), nil
	}}
	for _, path := range []string{"../notes.json", "/set.tsx", "art/../../set.xml", "art/set.json", "../art/set.tsx"} {
		readMap(layout, tmx(`<tileset firstgid="1" source="`+path+`"/>`+csvLayer("a", "1,1,1,1,1,1,4,3,2,1,1,1,1,1,1")))
	}
	if strings.Join(opened, " ") != "art/set.json ../art/set.tsx" {
		t.Errorf("opened %q", opened)
	}
}

func TestWhatStandsBesideMapsInCodeIsADoubt(t *testing.T) {
	const tinyMap = `{width=5, height=3, tilewidth=8, layers={{type="tilelayer", width=5, height=3, data={1,1,1,1,1,1,4,3,2,1,1,1,1,1,1}}}}`
	for code, want := range map[string]int{"return {MAP, MAP}": 0, "return {MAP, make(2)}": 1, "return {{par=9, map=MAP}}": 1} {
		pack, err := format.Layout{Legend: legend(t, digitLegend)}.Read(strings.NewReader(strings.ReplaceAll(code, "MAP", tinyMap)))
		if err != nil || len(pack.Doubts) != want {
			t.Errorf("%s: %+v, %v", code, pack, err)
		}
	}
}
