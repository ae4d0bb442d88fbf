package tiled

import (
	"bytes"
	"cmp"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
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
	Tilesets    []tileset     `xml:"tileset"`
	Layers      []storedLayer `xml:",any"`
}

type tileset struct {
	FirstID   uint32   `xml:"firstgid,attr" json:"firstgid"`
	Filename  string   `xml:"-"` // what Lua calls the source
	Source    string   `xml:"source,attr"`
	Alignment string   `xml:"objectalignment,attr" json:"objectalignment"`
	Tiles     tileList `xml:"tile"`
}

type tileList []tile

type tile struct {
	ID         uint32     `xml:"id,attr"`
	Type       string     `xml:"type,attr"`
	Class      string     `xml:"class,attr"` // what Tiled 1.9 alone calls the type
	Properties properties `xml:"properties"`
}

func (t tile) class() string {
	return cmp.Or(t.Type, t.Class, t.Properties["type"], t.Properties["class"], t.Properties["kind"])
}

type storedLayer struct {
	Name    string        `xml:"name,attr"`
	Width   int           `xml:"width,attr"`
	Height  int           `xml:"height,attr"`
	OffsetX float64       `xml:"offsetx,attr"`
	OffsetY float64       `xml:"offsety,attr"`
	Objects []object      `xml:"object"`
	Layers  []storedLayer `xml:",any"`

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
	GID      uint32    `xml:"gid,attr"`
	Name     string    `xml:"name,attr"`
	Type     string    `xml:"type,attr"`
	Class    string    `xml:"class,attr"`
	Template string    `xml:"template,attr"`
	X        float64   `xml:"x,attr"`
	Y        float64   `xml:"y,attr"`
	Width    float64   `xml:"width,attr"`
	Height   float64   `xml:"height,attr"`
	Rotation float64   `xml:"rotation,attr"`
	Text     *struct{} `xml:"text"`
}

type properties map[string]string

// DecodeXML decodes a TMX map, which must be in UTF-8 whatever it declares.
func DecodeXML(text []byte) (*Map, error) {
	if len(text) > MaxSize || bytes.Count(text, []byte("<")) > maxParts {
		return nil, ErrTooLarge
	}
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	var stored storedMap
	err := decoder.Decode(&stored)
	line, _ := decoder.InputPos()
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return nil, &Error{syntax.Line, "not valid XML: " + syntax.Msg}
	}
	if number, ok := errors.AsType[*strconv.NumError](err); ok {
		return nil, &Error{line, fmt.Sprintf("not a valid map: %.20q is not the number that belongs here", number.Num)}
	}
	if err != nil {
		return nil, &Error{line, "not a valid map: " + err.Error()}
	}
	if bytes.Contains(text[decoder.InputOffset():], []byte("<map")) {
		return nil, &Error{line, "another map follows this one, and a file holds only one"}
	}
	return flatten(&stored)
}

// xmlData is a <data> or a <chunk>.
type xmlData struct {
	Encoding    string `xml:"encoding,attr"`
	Compression string `xml:"compression,attr"`
	X           int    `xml:"x,attr"`
	Y           int    `xml:"y,attr"`
	Width       int    `xml:"width,attr"`
	Height      int    `xml:"height,attr"`
	Text        string `xml:",chardata"`
	Tiles       []struct {
		GID uint32 `xml:"gid,attr"`
	} `xml:"tile"`
	Chunks []xmlData `xml:"chunk"`
}

func (x xmlData) data() data {
	d := data{text: x.Text}
	for _, tile := range x.Tiles {
		d.ids = append(d.ids, tile.GID)
	}
	return d
}

var layerTypes = map[string]string{"layer": "tilelayer", "objectgroup": "objectgroup", "group": "group"}

func (l *storedLayer) UnmarshalXML(decoder *xml.Decoder, start xml.StartElement) error {
	if layerTypes[start.Name.Local] == "" {
		return decoder.Skip()
	}
	type fields storedLayer // without this method
	var element struct {
		fields
		Stored xmlData `xml:"data"`
	}
	line, _ := decoder.InputPos()
	if err := decoder.DecodeElement(&element, &start); err != nil {
		return err
	}
	*l = storedLayer(element.fields)
	l.Type, l.line = layerTypes[start.Name.Local], line
	l.Encoding, l.Compression, l.Data = element.Stored.Encoding, element.Stored.Compression, element.Stored.data()
	for _, c := range element.Stored.Chunks {
		l.Chunks = append(l.Chunks, chunk{c.X, c.Y, c.Width, c.Height, c.data()})
	}
	return nil
}

func (p *properties) UnmarshalXML(decoder *xml.Decoder, start xml.StartElement) error {
	var list struct {
		Property []struct {
			Name  string `xml:"name,attr"`
			Value string `xml:"value,attr"`
			Lines string `xml:",chardata"`
		} `xml:"property"`
	}
	err := decoder.DecodeElement(&list, &start)
	*p = properties{}
	for _, property := range list.Property {
		(*p)[property.Name] = cmp.Or(property.Value, strings.TrimSpace(property.Lines))
	}
	return err
}

// DecodeJSON decodes a TMJ map.
func DecodeJSON(text []byte) (*Map, error) {
	if len(text) > MaxSize || bytes.Count(text, []byte(",")) > maxParts {
		return nil, ErrTooLarge
	}
	var stored storedMap
	err := json.Unmarshal(text, &stored)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, fmt.Errorf("not a valid map: %q can't be the %.40s that it is", wrong.Field, wrong.Value)
	}
	if err != nil {
		return nil, fmt.Errorf("not a valid map: %w", err)
	}
	return flatten(&stored)
}

func (d *data) UnmarshalJSON(text []byte) error {
	if list, ok := bytes.CutPrefix(text, []byte("[")); ok {
		d.text = string(list[:len(list)-1]) // which is CSV
		return nil
	}
	return json.Unmarshal(text, &d.text)
}

// UnmarshalJSON takes a list, or the object that Tiled wrote before 1.2.
func (p *properties) UnmarshalJSON(text []byte) error {
	var list []struct {
		Name  string
		Value json.RawMessage
	}
	values := map[string]json.RawMessage{}
	if json.Unmarshal(text, &values) != nil {
		if err := json.Unmarshal(text, &list); err != nil {
			return err
		}
	}
	for _, property := range list {
		values[property.Name] = property.Value
	}
	*p = properties{}
	for name, raw := range values {
		var value string
		if json.Unmarshal(raw, &value) != nil {
			value = string(raw)
		}
		(*p)[name] = value
	}
	return nil
}

// UnmarshalJSON takes a list, or the object that Tiled wrote before 1.2.
func (list *tileList) UnmarshalJSON(text []byte) error {
	var byID map[uint32]tile
	if json.Unmarshal(text, &byID) != nil {
		return json.Unmarshal(text, (*[]tile)(list))
	}
	for id, t := range byID {
		t.ID = id
		*list = append(*list, t)
	}
	return nil
}
