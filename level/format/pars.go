package format

import (
	"bytes"
	"errors"
	"fmt"

	"cratemill/internal/collection"
	"cratemill/level/format/internal/gamefile"
	"cratemill/level/format/internal/script"
	"cratemill/level/format/internal/textfile"
)

// ErrNoPlaceForPar is wrapped by the error for a file whose pars can't be written in place.
var ErrNoPlaceForPar = gamefile.ErrNoPlaceForPar

// SetPars returns a game's own JSON, source code or PuzzleScript with new pars, given by the Index of each level.
// Only those values change, and every other byte stays. A missing par is added under the key that the file's other
// levels use; source code gets one only if another level has one, since the game might not compile with a new key.
// With no pars, it only checks that the file has a place for them.
func (layout Layout) SetPars(stored []byte, pars map[int]int) ([]byte, error) {
	f, err := layout.load(bytes.NewReader(stored))
	if err != nil {
		return nil, err
	}
	if !collection.Detect(f.text) {
		if err := f.read(); err != nil {
			return nil, err
		}
	}
	var edited string
	switch f.Format {
	case JSON, JS:
		edited, err = f.game.SetPars(asString(f.text), pars)
	case PuzzleScript:
		edited, err = script.SetPars(asString(f.text), pars)
	default:
		err = fmt.Errorf("%w: the file is not a game's JSON or source code", ErrNoPlaceForPar)
	}
	if err != nil {
		return nil, err
	}
	if f.gzipped {
		return nil, errors.New("a gzip file can't be changed in place: unpack it first")
	}
	return textfile.Encode([]byte(edited), f.text, stored, layout.Encoding)
}
