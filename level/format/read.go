package format

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"cratemill/level"
)

// Layout describes a game's own JSON, where the usual keys and tiles don't fit it. Its zero value is the usual.
type Layout struct {
	LevelsKey, BoardKey, ParKey, TitleKey string
	Legend                                Legend
}

// Legend gives the tile for each symbol of a game's boards.
type Legend map[string]level.Tile

// Read reads a file of any known format. It fails if the file is unreadable or holds no level at all.
func Read(r io.Reader) (*Pack, error) { return Layout{}.Read(r) }

// Read is like the function [Read], and takes a game's JSON to be laid out so.
func (Layout) Read(r io.Reader) (*Pack, error) {
	data, err := io.ReadAll(r)
	if err != nil {
		return nil, err
	}
	pack := &Pack{Format: XSB}
	if bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		pack.Format = Collection
		if err := json.Unmarshal(data, &struct{ Rules, Levels any }{&pack.Rules, &pack.Levels}); err != nil {
			return nil, err
		}
	} else {
		title, inBoard := "", false
		for i, line := range strings.Split(strings.ReplaceAll(string(data), "\r", ""), "\n") {
			isRow := strings.HasPrefix(strings.TrimLeft(line, " -_"), "#")
			if isRow && !inBoard {
				pack.Levels, title = append(pack.Levels, Level{Line: i + 1, Title: title}), ""
			}
			if inBoard = isRow; isRow {
				l := &pack.Levels[len(pack.Levels)-1]
				l.Rows = append(l.Rows, line)
			} else if line != "" {
				title = strings.TrimLeft(line, "; ")
			}
		}
	}
	if len(pack.Levels) == 0 {
		return nil, errors.New("found no level")
	}
	for i := range pack.Levels {
		l := &pack.Levels[i]
		l.Index = i + 1
		if l.Board, err = level.Parse(l.Rows); err != nil {
			l.Err = errorAt(max(l.Line, 1), "%v", err)
		}
	}
	return pack, nil
}
