// Package cau reads Trespasser's sounds: a header, optional subtitles, and PCM or ADPCM data.
// A sound is a .cau file by itself, or an image inside a .tpa pack.
package cau

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/internal/adpcm"
	"github.com/cycad-engine/cycad/formats/internal/cursor"
)

const (
	// Magic begins every sound.
	Magic = "WBOR"
	// HeaderSize is the length of a header, in bytes.
	HeaderSize = 36

	// newestVersion is also the first with subtitles.
	newestVersion = 110
	// Rates are in frames a second.
	lowestRate, highestRate = 1000, 384_000
	// maxData and maxSubtitles are in bytes.
	maxData, maxSubtitles = 256 << 20, 1 << 20
	// maxValues bounds a decoded sound, as package audio does for the other formats.
	maxValues = 1 << 28
	// maxPadding is how many frames the data may fall short of the declared length. The game's own lack up to 8.
	maxPadding = 4096
	// captionUnit is what a caption's time is counted in, in seconds.
	captionUnit = 0.2
)

// Header describes a sound.
type Header struct {
	Version                      int
	Rate, Channels, Bits, Frames int
	ADPCM                        bool
	// BlockSize is the length of an ADPCM block in bytes, all channels together.
	BlockSize int
	// These are in bytes, and offsets count from the header's start. SubtitleOffset is 0 if there are none.
	DataOffset, DataSize, SubtitleOffset int
}

// ParseHeader reads the header of a sound of the given size, which begins at offset base in the named file.
func ParseHeader(name string, data []byte, base, size int) (Header, error) {
	r := cursor.New(name, "sound header", data, base)
	if magic := r.Bytes(len(Magic)); r.Err() == nil && string(magic) != Magic {
		return Header{}, r.Failf("this is not a Trespasser sound: it begins with %q, not %q", magic, Magic)
	}
	h := Header{Version: int(r.U32()), DataOffset: int(r.U32()), BlockSize: int(r.U32()), DataSize: int(r.U32())}
	decodedSize := int(r.U32())
	h.Rate, h.Bits, h.Channels = int(r.U32()), int(r.U8()), int(r.U8())
	codec := r.U8()
	r.Skip(1)
	h.ADPCM = codec == 1
	if h.Version == newestVersion {
		h.SubtitleOffset = int(r.U32())
	}
	switch {
	case r.Err() != nil:
		return Header{}, r.Err()
	case h.Version > newestVersion:
		return Header{}, r.Failf("version %d is newer than %d, the last that is known", h.Version, newestVersion)
	case codec > 1:
		return Header{}, r.Failf("codec %d is neither PCM (0) nor ADPCM (1)", codec)
	case h.Channels != 1 && h.Channels != 2:
		return Header{}, r.Failf("it has %d channels, not 1 or 2", h.Channels)
	case h.Bits != 16 && (h.Bits != 8 || h.ADPCM):
		return Header{}, r.Failf("it has %d bits a value; PCM has 8 or 16, and ADPCM 16", h.Bits)
	case h.Rate < lowestRate || h.Rate > highestRate:
		return Header{}, r.Failf("its rate of %d Hz is not from %d to %d", h.Rate, lowestRate, highestRate)
	case h.ADPCM && !adpcm.ValidBlock(h.BlockSize, h.Channels):
		return Header{}, r.Failf("an ADPCM block of %d bytes has no room for sound", h.BlockSize)
	case h.DataSize > maxData:
		return Header{}, r.Failf("its %d bytes of data are over the limit of %d", h.DataSize, maxData)
	case h.DataOffset < r.Offset() || h.DataOffset+h.DataSize > size:
		return Header{}, r.Failf("%d bytes of data at %d do not lie within its %d bytes", h.DataSize, h.DataOffset, size)
	case h.SubtitleOffset != 0 && (h.SubtitleOffset > h.DataOffset || h.DataOffset-h.SubtitleOffset > maxSubtitles):
		return Header{}, r.Failf("subtitles at %d do not lie just before the data at %d", h.SubtitleOffset, h.DataOffset)
	}
	h.Frames = decodedSize / (h.Channels * h.Bits / 8)
	if h.Frames > h.StoredFrames()+maxPadding {
		return Header{}, r.Failf("it declares %d frames, but its data holds %d", h.Frames, h.StoredFrames())
	}
	if h.Frames > maxValues/h.Channels {
		return Header{}, r.Failf("its %d frames are over the limit of %d", h.Frames, maxValues/h.Channels)
	}
	return h, nil
}

// StoredFrames returns the number of frames that the data holds, which for ADPCM is a few short of Frames.
func (h Header) StoredFrames() int {
	if h.ADPCM {
		return adpcm.Frames(h.DataSize, h.BlockSize, h.Channels)
	}
	return h.DataSize / (h.Channels * h.Bits / 8)
}

// Parse reads a .cau file. The sound keeps data, to decode it when asked.
func Parse(name string, data []byte) (*asset.Sound, error) {
	h, err := ParseHeader(name, data, 0, len(data))
	if err != nil {
		return nil, err
	}
	return h.Sound(name, bytes.NewReader(data), 0)
}

// Sound returns the sound whose header this is, at offset base in the named file.
// It reads the subtitles now, and the data whenever the sound is decoded.
func (h Header) Sound(name string, file io.ReaderAt, base int) (*asset.Sound, error) {
	read := func(offset, size int) ([]byte, error) {
		data := make([]byte, size)
		if n, err := file.ReadAt(data, int64(base+offset)); n < size {
			return nil, fmt.Errorf("%s: sound, offset %d: %w", name, base+offset, err)
		}
		return data, nil
	}
	sound := &asset.Sound{Name: name, Rate: h.Rate, Channels: h.Channels, Frames: h.Frames}
	sound.Decode = func() ([]int16, error) {
		data, err := read(h.DataOffset, h.DataSize)
		if err != nil {
			return nil, err
		}
		return h.decode(data), nil
	}
	if h.SubtitleOffset == 0 {
		return sound, nil
	}
	data, err := read(h.SubtitleOffset, h.DataOffset-h.SubtitleOffset)
	if err != nil {
		return nil, err
	}
	sound.Captions, err = parseCaptions(cursor.New(name, "subtitles", data, base+h.SubtitleOffset))
	if err != nil {
		return nil, err
	}
	return sound, nil
}

// decode returns exactly the declared number of frames, padding with silence.
func (h Header) decode(data []byte) []int16 {
	out := make([]int16, h.Frames*h.Channels)
	switch {
	case h.ADPCM:
		adpcm.Decode(out, data, h.BlockSize, h.Channels)
	case h.Bits == 8:
		for i := range min(len(out), len(data)) {
			out[i] = (int16(data[i]) - 128) << 8
		}
	default:
		for i := range min(len(out), len(data)/2) {
			out[i] = int16(binary.LittleEndian.Uint16(data[2*i:]))
		}
	}
	return out
}

func parseCaptions(r *cursor.Reader) ([]asset.Caption, error) {
	const shortestCaption = 5 // bytes
	r.Skip(4)                 // a count of bytes, which takes in some rubbish at the end
	captions := make([]asset.Caption, r.Count("captions", r.U32(), shortestCaption))
	for i := range captions {
		captions[i].Seconds = captionUnit * float64(r.U32())
		text, _ := charmap.Windows1252.NewDecoder().Bytes(cursor.Latin1(r.CString())) // every byte has a meaning
		captions[i].Text = strings.ReplaceAll(string(text), "\r", "\n")
	}
	return captions, r.Err()
}
