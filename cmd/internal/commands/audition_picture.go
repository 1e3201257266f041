package commands

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/png"
	"io"
	"slices"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
)

// spectrogramChunk is the type and data of a PNG text chunk. Audition chooses its picture's name itself,
// so it replaces only a picture with this mark, and never a texture that happens to share a sound's name.
const spectrogramChunk = "tEXtSoftware\x00cycad audition"

var spectrogramKind = cli.Kind{
	Noun:    "a spectrogram from cycad audition",
	Matches: func(head []byte) bool { return cli.PNG.Matches(head) && bytes.Contains(head, []byte(spectrogramChunk)) },
}

// encodeSpectrogram writes a PNG with [spectrogramChunk] after its header.
func encodeSpectrogram(w io.Writer, picture image.Image) error {
	const headerEnd = 33 // bytes of the signature and the IHDR chunk
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		return err
	}
	chunk := binary.BigEndian.AppendUint32(nil, uint32(len(spectrogramChunk)-len("tEXt")))
	chunk = binary.BigEndian.AppendUint32(append(chunk, spectrogramChunk...), crc32.ChecksumIEEE([]byte(spectrogramChunk)))
	_, err := w.Write(slices.Insert(file.Bytes(), headerEnd, chunk...))
	return err
}
