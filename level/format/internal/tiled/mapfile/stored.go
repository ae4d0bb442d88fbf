package mapfile

import (
	"bytes"
	"cmp"
	"strings"

	"cratemill/level/format/internal/notes"
)

// The types in this file mirror a map's file. XML and JSON have nearly the same fields, so they serve both.

type storedMap struct {
	Orientation string        `xml:"orientation,attr"`
	Width       int           `xml:"width,attr"`
	Height      int           `xml:"height,attr"`
	TileWidth   int           `xml:"tilewidth,attr"`
	TileHeight  int           `xml:"tileheight,attr"`
	Infinite    bool          `xml:"infinite,attr"`
	Properties  properties    `xml:"properties"`
	Tilesets    tilesets      `xml:"tileset"`
	Layers      []storedLayer `xml:",any"`
}

type tileset struct {
	FirstID   uint32   `xml:"firstgid,attr" json:"firstgid"`
	Filename  string   `xml:"-"` // what Lua calls the source
	Source    string   `xml:"source,attr"`
	Alignment string   `xml:"objectalignment,attr" json:"objectalignment"`
	Tiles     tileList `xml:"tile"`
	classes   map[uint32]string
	isMissing bool
}

// tilesets are in the order of their first ids.
type tilesets []tileset

type template struct {
	Tileset  tileset `xml:"tileset"`
	Object   object  `xml:"object"`
	tilesets tilesets
}

type tileList []tile

type tile struct {
	ID         uint32     `xml:"id,attr"`
	Type       string     `xml:"type,attr"`
	Class      string     `xml:"class,attr"` // what Tiled 1.9 alone calls the type
	Properties properties `xml:"properties"`
}

type storedLayer struct {
	Name       string        `xml:"name,attr"`
	Class      string        `xml:"class,attr"`
	Properties properties    `xml:"properties"`
	Width      int           `xml:"width,attr"`
	Height     int           `xml:"height,attr"`
	OffsetX    float64       `xml:"offsetx,attr"`
	OffsetY    float64       `xml:"offsety,attr"`
	Objects    []object      `xml:"object"`
	Layers     []storedLayer `xml:",any"`

	// XML has the type as the element's name, and the rest inside <data>.
	Type        string  `xml:"-"`
	Encoding    string  `xml:"-"`
	Compression string  `xml:"-"`
	Data        data    `xml:"-"`
	Chunks      []chunk `xml:"-"`
	line        int
}

type chunk struct {
	X, Y, Width, Height int
	Data                data
}

type object struct {
	GID        uint32     `xml:"gid,attr"`
	Name       string     `xml:"name,attr"`
	Type       string     `xml:"type,attr"`
	Class      string     `xml:"class,attr"`
	Template   string     `xml:"template,attr"`
	X          float64    `xml:"x,attr"`
	Y          float64    `xml:"y,attr"`
	Width      float64    `xml:"width,attr"`
	Height     float64    `xml:"height,attr"`
	Rotation   *float64   `xml:"rotation,attr"`
	Properties properties `xml:"properties"`
	Text       *present   `xml:"text"`
	Polygon    *present   `xml:"polygon"`
	Polyline   *present   `xml:"polyline"`
}

func (o *object) class() string { return cmp.Or(o.Type, o.Class) }

// present is an element or a member whose content doesn't matter.
type present struct{}

// properties has the members of a property that is a class under keys such as "meta.par".
type properties notes.Notes

func (p properties) under(name string) notes.Notes {
	nested := make(notes.Notes, len(p))
	for i, n := range p {
		nested[i] = notes.Note{Key: strings.TrimPrefix(name+"."+n.Key, "."), Value: n.Value, Line: n.Line}
	}
	return nested
}

// class returns what games made before Tiled 1.0 use in place of a tile's class.
func (p properties) class() string {
	return cmp.Or(notes.Notes(p).Get("type"), notes.Notes(p).Get("class"), notes.Notes(p).Get("kind"))
}

func isTooLarge(text []byte) bool {
	separator := ","
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("<")) {
		separator = "<"
	}
	return len(text) > MaxSize || bytes.Count(text, []byte(separator)) > maxParts
}
