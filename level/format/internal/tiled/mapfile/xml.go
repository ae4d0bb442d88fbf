package mapfile

import (
	"cmp"
	"encoding/xml"
	"errors"
	"strconv"
	"strings"

	"cratemill/internal/record"
	"cratemill/level/format/internal/notes"
	"cratemill/level/format/internal/textfile"
)

// DecodeXML decodes a TMX map.
func DecodeXML(text []byte, open Opener) (*Map, error) {
	if isTooLarge(text) {
		return nil, errTooLarge
	}
	decoder := textfile.XMLDecoder(text)
	var stored storedMap
	err := decoder.Decode(&stored)
	line, _ := decoder.InputPos()
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return nil, record.ErrorAt(syntax.Line, "not valid XML: %s", syntax.Msg)
	}
	if number, ok := errors.AsType[*strconv.NumError](err); ok {
		return nil, record.ErrorAt(line, "not a valid map: %.20q is not the number that belongs here", number.Num)
	}
	if err != nil {
		return nil, record.ErrorAt(line, "not a valid map: %v", err)
	}
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		if _, isElement := token.(xml.StartElement); isElement {
			return nil, record.ErrorAt(line, "another map follows this one, and a file holds only one")
		}
	}
	return flatten(&stored, open)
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
			Name    string     `xml:"name,attr"`
			Value   string     `xml:"value,attr"`
			Lines   string     `xml:",chardata"`
			Members properties `xml:"properties"`
		} `xml:"property"`
	}
	line, _ := decoder.InputPos()
	err := decoder.DecodeElement(&list, &start)
	for _, property := range list.Property {
		value := strings.TrimSpace(cmp.Or(property.Value, property.Lines))
		*p = append(*p, notes.Note{Key: property.Name, Value: value, Line: line})
		*p = append(*p, property.Members.under(property.Name)...)
	}
	return err
}
