package audio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/hajimehoshi/go-mp3"

	"github.com/cycad-engine/cycad/ecs/asset"
)

const (
	// mp3FrameSize is the bytes that the decoder gives for one instant: two channels of 16 bits, even of a mono file.
	mp3FrameSize = 4
	// mp3DecoderDelay is the frames by which every MP3 decoder's filters lag.
	mp3DecoderDelay = 529
)

func isMP3(data []byte) bool { return bytes.HasPrefix(data, []byte("ID3")) || isLayer3Header(data) }

// isLayer3Header reports whether data starts with the sync bits and the code of Layer III.
func isLayer3Header(data []byte) bool {
	return len(data) >= 4 && data[0] == 0xff && data[1]&0xe6 == 0xe2
}

func parseMP3(name string, data []byte) (sound *asset.Sound, err error) {
	defer explain(name, "MP3", &err)
	data = withoutTags(data)
	if !isLayer3Header(data) {
		return nil, errors.New("no MPEG Layer III sound follows its tag")
	}
	decoder, err := mp3.NewDecoder(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%w; save it again, at 16 kHz or more", err)
	}
	channels := 2
	if data[3]>>6 == 3 {
		channels = 1
	}
	lead, tail := encoderPadding(data, channels)
	frames := max(0, decoder.Length()/mp3FrameSize-int64(lead+tail))
	if err := checkLength(frames, channels); err != nil {
		return nil, err
	}
	return &asset.Sound{
		Name: name, Rate: decoder.SampleRate(), Channels: channels, Frames: int(frames),
		Decode: func() ([]int16, error) { return decodeMP3(name, data, lead, int(frames), channels) },
	}, nil
}

// withoutTags cuts ID3v2 from the start, and ID3v1 and APE from the end. The decoder would allocate
// whatever size the first claims, and take bytes in the others for sound.
func withoutTags(data []byte) []byte {
	const id3Header, id3v1Size, apeFooter = 10, 128, 32
	for len(data) >= id3Header && bytes.HasPrefix(data, []byte("ID3")) {
		size := 0
		for _, b := range data[6:id3Header] {
			size = size<<7 | int(b&0x7f)
		}
		if data[5]&0x10 != 0 {
			size += id3Header // it has a footer
		}
		data = bytes.TrimLeft(data[min(id3Header+size, len(data)):], "\x00")
	}
	if at := len(data) - id3v1Size; at >= 0 && bytes.HasPrefix(data[at:], []byte("TAG")) {
		data = data[:at]
	}
	if at := len(data) - apeFooter; at >= 0 && bytes.HasPrefix(data[at:], []byte("APETAGEX")) {
		size := min(int64(binary.LittleEndian.Uint32(data[at+12:])), int64(len(data)))
		data = data[:len(data)-int(size)]
	}
	return data
}

// encoderPadding returns the silent frames that the encoder put before and after the sound, as its Xing
// and LAME headers give them. Left in, they would make a shot late and a loop stutter.
func encoderPadding(data []byte, channels int) (lead, tail int) {
	const headerSize, delayOffset = 4, 21
	blockFrames, sideInfo := 576, [...]int{9, 17}[channels-1]
	if data[1]&0x08 != 0 { // MPEG-1
		blockFrames, sideInfo = 1152, [...]int{17, 32}[channels-1]
	}
	info := data[min(headerSize+sideInfo, len(data)):]
	if len(info) < 8 || string(info[:4]) != "Xing" && string(info[:4]) != "Info" {
		return 0, 0
	}
	at := 8 + delayOffset
	for bit, size := range [...]int{4, 4, 100, 4} { // block count, byte count, seek table, quality
		at += size * int(info[7]>>bit&1)
	}
	if len(info) < at+3 {
		return 0, 0
	}
	delay, padding := int(info[at])<<4|int(info[at+1])>>4, int(info[at+1]&0x0f)<<8|int(info[at+2])
	// The block that holds these headers decodes as silence too.
	return blockFrames + delay + mp3DecoderDelay, max(0, padding-mp3DecoderDelay)
}

func decodeMP3(name string, data []byte, lead, frames, channels int) (out []int16, err error) {
	defer explain(name, "MP3", &err)
	const maxMissing = 1152 // frames; a last block that was cut short is counted, but not decoded
	decoder, err := mp3.NewDecoder(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	out = make([]int16, frames*channels)
	var pcm [mp3FrameSize]byte
	for frame := -lead; frame < frames; frame++ {
		_, err := io.ReadFull(decoder, pcm[:])
		if errors.Is(err, io.EOF) && frames-frame <= maxMissing {
			break
		} else if err != nil {
			return nil, fmt.Errorf("it is damaged at %.2f s: %w", float64(max(0, frame))/float64(decoder.SampleRate()), err)
		}
		for channel := 0; channel < channels && frame >= 0; channel++ {
			out[frame*channels+channel] = int16(binary.LittleEndian.Uint16(pcm[2*channel:]))
		}
	}
	return out, nil
}
