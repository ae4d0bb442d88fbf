package format_test

import (
	"io"
	"strings"
	"testing"
	"testing/fstest"

	"cratemill/level/format"
)

const pieceTiles = `<tile id="0" type="player"/><tile id="1" type="crate"/><tile id="2"/>`

var tiledProject = fstest.MapFS{
	"art/foot.tsx":   {Data: []byte(`<tileset>` + pieceTiles + `</tileset>`)},
	"art/centre.tsx": {Data: []byte(`<tileset objectalignment="center">` + pieceTiles + `</tileset>`)},
	"art/corner.tsj": {Data: []byte(`{"objectalignment": "topright", "tiles": [{"id": 0, "type": "player"}]}`)},
	"kit/a.tx": {Data: []byte(`<template><tileset firstgid="1" source="../art/foot.tsx"/>
		<object gid="1"/></template>`)},
	"kit/b.tx": {Data: []byte(`<template><tileset firstgid="1" source="../art/foot.tsx"/>
		<object gid="3" width="16" height="16" rotation="180"/></template>`)},
	"kit/c.tj":     {Data: []byte(`{"tileset": {"firstgid": 1, "source": "../art/corner.tsj"}, "object": {"gid": 1}}`)},
	"kit/shape.tx": {Data: []byte(`<template><object type="crate" width="16" height="16"/></template>`)},
	"kit/sign.tx":  {Data: []byte(`<template><object><text>Hi</text></object></template>`)},
}

func projectLayout(t *testing.T) format.Layout {
	open := func(path string) (io.ReadCloser, error) { return tiledProject.Open(path) }
	return format.Layout{Legend: legend(t, tiledLegend+",crate=22"), Open: open}
}

func withObjects(objects string) string {
	return tmx(`<tileset firstgid="20" source="art/foot.tsx"/><tileset firstgid="30" source="art/centre.tsx"/>` +
		csvLayer("room", roomIDs) + "<objectgroup>" + objects + "</objectgroup>")
}

func TestObjectsLieWhereTiledShowsThem(t *testing.T) {
	const player, crate = `<object gid="30" x="24" y="24"/>`, `<object gid="31" x="40" y="24"/>`
	for _, objects := range []string{
		player + crate,
		`<object template="kit/a.tx" x="16" y="32"/>` + crate,
		`<object template="kit/c.tj" x="32" y="16"/>` + crate, // whose tileset the map doesn't list
		player + `<object template="kit/b.tx" x="48" y="16"/>`,
		player + `<object template="kit/b.tx" x="32" y="32" rotation="0"/>`,
		player + `<object template="kit/a.tx" gid="21" x="32" y="32"/>`,
		player + `<object template="kit/shape.tx" x="32" y="16"/><object template="kit/sign.tx"/>`,
	} {
		checkTiny(t, projectLayout(t), withObjects(objects), "")
	}
	isometric := strings.NewReplacer("orthogonal", "isometric", `tilewidth="16"`, `tilewidth="32"`)
	const standing = `<object gid="21" x="47" y="31" width="32"/>`
	checkTiny(t, projectLayout(t), isometric.Replace(withObjects(player+standing)), "")
}

func TestAnObjectWhosePlaceIsUnknownFailsTheGate(t *testing.T) {
	const player = `<object gid="30" x="24" y="24"/>`
	for _, text := range []string{
		withObjects(player + `<object template="gone/box.tx" x="32" y="16"/>`),
		strings.Replace(withObjects(player+`<object gid="22" x="32" y="32"/>`), "foot.tsx", "gone.tsx", 1),
	} {
		if got := claims(t, projectLayout(t), text); got != "?" {
			t.Errorf("%s: got %q", text, got)
		}
	}
	outline := withObjects(player + `<object type="crate" x="32" y="16"><polygon points="0,0 16,0 16,16"/></object>`)
	if got := readMap(projectLayout(t), outline); !strings.Contains(got, "this crate is a polygon") {
		t.Errorf("got %s", got)
	}
}

func TestALayersClassNamesItsTiles(t *testing.T) {
	classed := func(class, ids string) string {
		return strings.Replace(csvLayer("Layer", ids), "<layer", `<layer class="`+class+`"`, 1)
	}
	rest := classed("Wall", "11,12,12,12,13, 14,0,0,0,15, 16,12,12,12,17") +
		classed("spots", "0,0,0,0,0, 0,0,0,18,0, 0,0,0,0,0") +
		`<objectgroup class="crate"><object name="first" x="40" y="24"/>` +
		`<object type="player" x="24" y="24"/></objectgroup>`
	layout := format.Layout{Legend: legend(t, "goal=spots")}
	ground := classed("floor", strings.Repeat("30,", 15))
	checkTiny(t, layout, tmx(ground+rest), "")
	lava := `<tileset firstgid="30"><tile id="0" type="lava"/></tileset>`
	if got := readMap(layout, tmx(lava+ground+rest)); !strings.Contains(got, `"lava" is not a tile`) {
		t.Errorf("got %s", got)
	}
}

func TestAParAnywhereInAMapIsAccountedFor(t *testing.T) {
	property := func(name string) string { return `<properties><property name="` + name + `" value="9"/></properties>` }
	layer := csvLayer("room", tinyIDs)
	for inside, want := range map[string]string{
		property("minMoves") + layer:                                                                "minMoves?",
		property("music") + layer:                                                                   "",
		strings.Replace(layer, "<data", property("par")+"<data", 1):                                 "par 9",
		strings.Replace(layer, "<data", property("steps")+"<data", 1):                               "steps?",
		`<properties><property name="meta">` + property("par") + "</property></properties>" + layer: "meta.par?",
	} {
		if got := claims(t, projectLayout(t), tmx(inside)); got != want {
			t.Errorf("%s: got %q, want %q", inside, got, want)
		}
	}
}
