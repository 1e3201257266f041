package audio

import (
	"errors"
	"fmt"
	"math"
	"math/bits"

	"github.com/cycad-engine/cycad/formats/internal/cursor"
)

// The decoder allocates on the word of a stream's headers, and running out of memory cannot be
// recovered from. So their counts are read first, by https://xiph.org/vorbis/doc/Vorbis_I_spec.html.

// maxCodebookValues bounds the entries of all codebooks, times their dimensions. Encoders use under a tenth.
const maxCodebookValues = 1 << 22

// maxHeaderSize bounds one header, in bytes. That of the comments may hold cover art.
const maxHeaderSize = 32 << 20

func checkVorbisHeaders(data []byte) error {
	const headers, typeAndName, comments, setup = 3, 7, 3, 5
	packets, err := firstPackets(data, headers)
	for _, packet := range packets {
		switch {
		case err != nil || len(packet) < typeAndName:
		case packet[0] == comments:
			err = checkComments(packet[typeAndName:])
		case packet[0] == setup:
			err = checkCodebooks(&bitReader{data: packet[typeAndName:]})
		}
	}
	return err
}

// firstPackets joins the segments of an Ogg stream's pages into so many packets.
func firstPackets(data []byte, count int) (packets [][]byte, err error) {
	const flagsAt, segmentsAt, continued, fullSegment = 5, 26, 1, 255
	var packet []byte
	for len(packets) < count {
		if len(data) <= segmentsAt || len(data) <= segmentsAt+int(data[segmentsAt]) {
			return nil, errors.New("it ends inside its headers")
		}
		if data[flagsAt]&continued != 0 && packet == nil {
			return nil, errors.New("a page goes on with a packet that was never begun")
		}
		lengths := data[segmentsAt+1:][:data[segmentsAt]]
		data = data[segmentsAt+1+len(lengths):]
		for _, length := range lengths {
			if int(length) > len(data) {
				return nil, errors.New("it ends inside its headers")
			}
			if len(packet)+int(length) > maxHeaderSize {
				return nil, fmt.Errorf("header %d is over the limit of %d MB", len(packets)+1, maxHeaderSize>>20)
			}
			packet, data = append(packet, data[:length]...), data[length:]
			if length < fullSegment {
				packets, packet = append(packets, packet), nil
			}
		}
	}
	return packets[:count], nil
}

func checkComments(packet []byte) error {
	r := cursor.New("its header", "comments", packet, 0)
	r.Skip(int(r.U32())) // the encoder's name
	r.Count("comments", r.U32(), 4)
	return r.Err()
}

func checkCodebooks(r *bitReader) error {
	const syncBits, rangeBits = 24, 64
	total := 0
	for range r.read(8) + 1 {
		r.at += syncBits
		dimensions, entries := r.read(16), r.read(24)
		total += dimensions * entries
		if total > maxCodebookValues {
			return fmt.Errorf("its codebooks are over the limit of %d values", maxCodebookValues)
		}
		// The decoder would never come to the end of a word from an empty book.
		if dimensions == 0 || entries == 0 || !r.skipCodeLengths(entries) {
			return errors.New("a codebook is empty; encode the sound again")
		}
		if lookup := r.read(4); lookup != 0 {
			values := entries * dimensions
			if lookup == 1 {
				values = int(math.Pow(float64(entries), 1/float64(dimensions))) // rounded as the decoder does
			}
			r.at += rangeBits
			valueBits := r.read(4) + 1
			r.at += 1 + values*valueBits
		}
		if r.ended() {
			return errors.New("it ends inside its codebooks")
		}
	}
	return nil
}

// bitReader reads the low bits of each byte first, and zeros past the end.
type bitReader struct {
	data []byte
	at   int // in bits
}

func (r *bitReader) ended() bool { return r.at >= 8*len(r.data) }

func (r *bitReader) read(count int) (value int) {
	for bit := range count {
		if !r.ended() {
			value |= int(r.data[r.at/8]>>(r.at%8)&1) << bit
		}
		r.at++
	}
	return value
}

// skipCodeLengths passes over those of a codebook, and reports whether any entry is in use.
func (r *bitReader) skipCodeLengths(entries int) (used bool) {
	const lengthBits = 5
	if ordered := r.read(1) == 1; ordered {
		for r.at += lengthBits; entries > 0 && !r.ended(); {
			entries -= r.read(bits.Len(uint(entries)))
		}
		return true
	}
	for sparse := r.read(1) == 1; entries > 0 && !r.ended(); entries-- {
		if !sparse || r.read(1) == 1 {
			r.at, used = r.at+lengthBits, true
		}
	}
	return used
}
