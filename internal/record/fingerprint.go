package record

import (
	"crypto/sha256"
	"encoding/binary"
	"strings"

	"cratemill/game"
	"cratemill/level"
)

// Fingerprint stands for a puzzle's own, in a fraction of the memory.
type Fingerprint [16]byte

// Hash returns the fingerprint of any text.
func Hash(text string) Fingerprint {
	sum := sha256.Sum256([]byte(text))
	return Fingerprint(sum[:16])
}

// FingerprintOf is equal for two puzzles that are the same level.
func FingerprintOf(p game.Puzzle) Fingerprint { return Hash(p.Fingerprint()) }

// FingerprintOfDrawing is [FingerprintOf] for what may be no level, in an own game or, if that is nil, in Sokoban under
// any rules.
func FingerprintOfDrawing(own game.Game, d game.Drawing) Fingerprint {
	p, err := Played(own, level.Rules{SpareCrates: true}).Load(d)
	if err != nil {
		return Hash("invalid\n" + strings.Join(d.Rows, "\n"))
	}
	return FingerprintOf(p)
}

// ID returns ten characters, the first a letter, so that an id is never taken for a position in a file.
func (f Fingerprint) ID() string {
	const letters, alphabet = 26, "abcdefghijklmnopqrstuvwxyz0123456789"
	var id [10]byte
	n, base := binary.BigEndian.Uint64(f[:]), uint64(letters)
	for i := range id {
		id[i] = alphabet[n%base]
		n, base = n/base, uint64(len(alphabet))
	}
	return string(id[:])
}

// Next gives another id to try, when one is taken.
func (f Fingerprint) Next() Fingerprint { return Hash(string(f[:])) }
