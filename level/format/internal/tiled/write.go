package tiled

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"hash/crc32"
	"image/png"
	"strconv"
	"strings"

	"cratemill/internal/record"
	"cratemill/level"
	"cratemill/level/format/internal/draft"
	"cratemill/level/format/internal/notes"
	"cratemill/level/internal/art"
)

// Write returns a pack as the files of one folder, by name: a map for each level, and a tileset with its picture.
func Write(pack *record.Pack, layout draft.Layout) (files map[string][]byte, warnings []string, err error) {
	set := newTileset(layout.Legend)
	if set.isStandard && !layout.Legend.Empty() {
		warnings = append(warnings,
			fmt.Sprintf("the legend is not used, since Tiled's symbols are numbers from 0 to %d", maxTileID))
	}
	var picture bytes.Buffer
	if err := png.Encode(&picture, art.Tileset(set.tiles, tilesetColumns, tileSide)); err != nil {
		return nil, nil, err
	}
	// The picture is named after its tiles, so one of that name may stay: it is this one, or a game's own art.
	pictureName := fmt.Sprintf("tiles-%08x.png", crc32.ChecksumIEEE([]byte(set.legend.String())))
	files = map[string][]byte{pictureName: picture.Bytes(), "tiles.tsx": []byte(set.source(pictureName))}
	digits := max(3, len(strconv.Itoa(len(pack.Levels))))
	for i, l := range pack.Levels {
		source, err := set.mapSource(pack, pack.WithCredits(l))
		if err != nil {
			return nil, nil, err
		}
		files[fmt.Sprintf("level-%0*d.tmx", digits, i+1)] = []byte(source)
	}
	return files, warnings, nil
}

// Check returns an error if the layout has no id for one of a level's tiles.
func Check(l record.Level, layout draft.Layout) error {
	if layout.Legend.Empty() {
		return nil
	}
	_, err := newTileset(layout.Legend).layers(l.Board())
	return err
}

func (set tileset) mapSource(pack *record.Pack, l record.Level) (string, error) {
	board := l.Board()
	layers, err := set.layers(board)
	if err != nil {
		return "", err
	}
	out := new(strings.Builder)
	size := fmt.Sprintf(`width="%d" height="%d"`, board.Width(), board.Height())
	fmt.Fprintf(out, `%s<map version="1.8" orientation="orthogonal" renderorder="right-down" %s `, xml.Header, size)
	fmt.Fprintf(out, `tilewidth="%d" tileheight="%[1]d" infinite="0" nextlayerid="%d" nextobjectid="1">`+"\n",
		tileSide, len(layers)+1)
	out.WriteString(" <properties>\n" + set.properties(pack, l) + " </properties>\n")
	out.WriteString(` <tileset firstgid="1" source="tiles.tsx"/>` + "\n")
	for i, layer := range layers {
		rows := make([]string, len(layer.rows))
		for y, ids := range layer.rows {
			rows[y] = strings.Join(ids, ",")
		}
		fmt.Fprintf(out, ` <layer id="%d" name=%q %s>`+"\n", i+1, layer.name, size)
		fmt.Fprintf(out, `  <data encoding="csv">`+"\n%s\n</data>\n </layer>\n", strings.Join(rows, ",\n"))
	}
	return out.String() + "</map>\n", nil
}

// properties are a level's notes. The legend is among them, so that a map can be read without its tileset's file.
// The par and the world are bare numbers, for a game to use, so their rules and their name stand apart.
func (set tileset) properties(pack *record.Pack, l record.Level) string {
	about := notes.OfLevel(&record.Pack{}, l, set.legend.String())
	about.Add("worldName", pack.WorldName(l.World))
	if !pack.Rules.Equal(level.Rules{}) {
		about.Add("Rules", pack.Rules.String())
	}
	var out strings.Builder
	for i := 0; i < len(about); {
		key := about[i].Key
		var lines []string
		for ; i < len(about) && about[i].Key == key; i++ {
			lines = append(lines, notes.XML(about[i].Value))
		}
		name, kind := strings.ToLower(key[:2])+key[2:], "string"
		if name == "par" || name == "world" {
			kind = "int"
		}
		fmt.Fprintf(&out, `  <property name="%s" type="%s" value="%s"/>`+"\n", name, kind, strings.Join(lines, "&#10;"))
	}
	return out.String()
}
