package trespassertest

import (
	"encoding/binary"
	"slices"
)

// Sound describes a .cau image.
type Sound struct {
	Version, BlockSize, DecodedSize, Rate uint32
	Bits, Channels, Codec                 uint8
	// Captions each last a second.
	Captions []string
	Data     []byte
}

// ADPCMSound returns a short mono sound with two captions, whose data is one frame short of its length.
func ADPCMSound() Sound {
	return Sound{
		Version: 110, BlockSize: 1028, DecodedSize: 20, Rate: 11025, Bits: 16, Channels: 1, Codec: 1,
		Captions: []string{"", "caf\xe9\rline\x85"}, Data: []byte{0x15, 0, 0, 0, 0x74, 0x89, 0x4a, 0x1b},
	}
}

// Words returns numbers as little-endian bytes.
func Words[T uint32 | float32](values ...T) []byte {
	return Must(binary.Append(nil, binary.LittleEndian, values))
}

// Bytes returns the image.
func (s Sound) Bytes() []byte {
	const headerSize = 36
	var subtitles []byte
	var subtitleOffset uint32
	if len(s.Captions) > 0 {
		subtitles, subtitleOffset = Words(uint32(len(s.Captions))), headerSize
		for _, text := range s.Captions {
			subtitles = slices.Concat(subtitles, Words[uint32](5), []byte(text), []byte{0})
		}
		subtitles = slices.Concat(Words(uint32(len(subtitles)+4)), subtitles, []byte("junk"))
	}
	return slices.Concat(
		[]byte("WBOR"), Words(s.Version, uint32(headerSize+len(subtitles)), s.BlockSize, uint32(len(s.Data)), s.DecodedSize, s.Rate),
		[]byte{s.Bits, s.Channels, s.Codec, 0}, Words(subtitleOffset), subtitles, s.Data,
	)
}

// Pack returns a .tpa file in which each of the identifiers names the one sound, with the given collision records.
func Pack(sound Sound, identifiers []uint32, records ...[]byte) []byte {
	image, imageAt := sound.Bytes(), uint32(24+56*len(identifiers))
	pack := Words(0x150, 1, 24, uint32(len(records)), imageAt+uint32(len(image)), uint32(len(identifiers)))
	for _, id := range identifiers {
		pack = slices.Concat(pack, Words(id, imageAt, uint32(len(image)), 0, 0), image[:36])
	}
	return slices.Concat(pack, image, slices.Concat(records...))
}
