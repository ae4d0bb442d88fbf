package mapfile

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/klauspost/compress/zstd"
)

// data is the global ids of a layer or a chunk, row by row: either listed, or as text in the layer's encoding.
type data struct {
	ids  []uint32
	text string
}

func (d data) decode(encoding, compression string, count int) (ids []uint32, err error) {
	switch {
	case d.ids != nil:
		ids = d.ids
	case encoding == "csv" || encoding == "lua" || encoding == "":
		ids, err = decodeCSV(d.text)
	case encoding == "base64":
		ids, err = decodeBase64(d.text, compression, count)
	default:
		err = fmt.Errorf("its encoding is %.20q, and Tiled has only csv and base64", encoding)
	}
	switch {
	case err != nil:
		return nil, err
	case len(ids) > count:
		return nil, fmt.Errorf("it has more tiles than the %d that its size calls for", count)
	case len(ids) < count:
		return nil, fmt.Errorf("it has %d tiles, and its size calls for %d", len(ids), count)
	}
	return ids, nil
}

func decodeCSV(text string) (ids []uint32, err error) {
	isSeparator := func(char rune) bool { return char == ',' || unicode.IsSpace(char) }
	for field := range strings.FieldsFuncSeq(text, isSeparator) {
		// Godot and Lua write whole numbers as 1.0.
		id, err := strconv.ParseUint(strings.TrimSuffix(field, ".0"), 10, 32)
		if err != nil {
			return nil, fmt.Errorf("%.20q is not the id of a tile", field)
		}
		ids = append(ids, uint32(id))
	}
	return ids, nil
}

// decodeBase64 stops at one id more than count, however much the data would unpack to.
func decodeBase64(text, compression string, count int) (ids []uint32, err error) {
	packed, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
	if err != nil {
		return nil, fmt.Errorf("its data is damaged: %w", err)
	}
	unpacker, err := newUnpacker(bytes.NewReader(packed), compression)
	if err != nil {
		return nil, fmt.Errorf("its data can't be unpacked: %w", err)
	}
	defer unpacker.Close()
	unpacked, err := io.ReadAll(io.LimitReader(unpacker, 4*int64(count+1)))
	if err != nil {
		return nil, fmt.Errorf("its data can't be unpacked: %w", err)
	}
	if len(unpacked)%4 != 0 {
		return nil, fmt.Errorf("its data has %d bytes, and a tile takes 4", len(unpacked))
	}
	for id := range slices.Chunk(unpacked, 4) {
		ids = append(ids, binary.LittleEndian.Uint32(id))
	}
	return ids, nil
}

func newUnpacker(packed io.Reader, compression string) (io.ReadCloser, error) {
	switch compression {
	case "":
		return io.NopCloser(packed), nil
	case "gzip":
		return gzip.NewReader(packed)
	case "zlib":
		return zlib.NewReader(packed)
	case "zstd":
		const maxWindow = 8 << 20 // what the format asks every decoder to allow
		decoder, err := zstd.NewReader(packed, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
		if err != nil {
			return nil, err
		}
		return decoder.IOReadCloser(), nil
	}
	return nil, fmt.Errorf("its compression is %.20q, and Tiled has only gzip, zlib and zstd", compression)
}
