package curate

import (
	"crypto/sha256"
	"encoding/binary"

	"cratemill/level"
)

// fingerprint stands for a board's canonical form, in a fraction of the memory.
type fingerprint [16]byte

func hashOf(text string) fingerprint {
	sum := sha256.Sum256([]byte(text))
	return fingerprint(sum[:16])
}

func fingerprintOf(b *level.Board) fingerprint { return hashOf(b.Canonical()) }

// id returns ten characters, the first a letter, so that an id is never taken for a position in a file.
func (f fingerprint) id() string {
	const letters, alphabet = 26, "abcdefghijklmnopqrstuvwxyz0123456789"
	var id [10]byte
	n, base := binary.BigEndian.Uint64(f[:]), uint64(letters)
	for i := range id {
		id[i], n, base = alphabet[n%base], n/base, uint64(len(alphabet))
	}
	return string(id[:])
}

// next gives another id to try, when one is taken.
func (f fingerprint) next() fingerprint { return hashOf(string(f[:])) }
