package audio

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/mewkiz/flac"
	"github.com/mewkiz/flac/frame"

	"github.com/cycad-engine/cycad/ecs/asset"
)

func parseFLAC(name string, data []byte) (sound *asset.Sound, err error) {
	defer explain(name, "FLAC", &err)
	// The library would read any other first block, and allocate on its word.
	const firstBlockAt, kindMask = 4, 0x7f
	if len(data) <= firstBlockAt || data[firstBlockAt]&kindMask != 0 {
		return nil, fmt.Errorf("offset %d: its first block does not describe the stream", firstBlockAt)
	}
	stream, err := flac.New(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("its header is damaged: %w", err)
	}
	rate, channels, frames := int(stream.Info.SampleRate), int(stream.Info.NChannels), int(stream.Info.NSamples)
	if err := checkFormat(rate, channels); err != nil {
		return nil, err
	}
	if err := checkLength(int64(frames), channels); err != nil {
		return nil, err
	}
	if frames == 0 { // it was written to a pipe, and its length never filled in
		if frames, err = countFLACFrames(stream); err != nil {
			return nil, err
		}
	}
	return &asset.Sound{
		Name: name, Rate: rate, Channels: channels, Frames: frames,
		Decode: func() ([]int16, error) { return decodeFLAC(name, data, frames*channels) },
	}, nil
}

func countFLACFrames(stream *flac.Stream) (frames int, err error) {
	for limit := maxValues / int(stream.Info.NChannels); frames <= limit; {
		block, err := nextFLACBlock(stream, frames)
		if block == nil {
			return frames, err
		}
		frames += int(block.BlockSize)
	}
	return 0, fmt.Errorf("it goes on past the limit of %d frames", maxValues/int(stream.Info.NChannels))
}

func decodeFLAC(name string, data []byte, count int) (values []int16, err error) {
	defer explain(name, "FLAC", &err)
	stream, err := flac.New(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	channels, unit := int(stream.Info.NChannels), math.Ldexp(1, 1-int(stream.Info.BitsPerSample))
	for len(values) < count {
		block, err := nextFLACBlock(stream, len(values)/channels)
		if err != nil {
			return nil, err
		}
		if block == nil {
			return nil, fmt.Errorf("it declares %d values, but holds %d", count, len(values))
		}
		values = reserve(values, count)
		for i := range min(int(block.BlockSize), (count-len(values))/channels) {
			for _, channel := range block.Subframes {
				values = append(values, quantise(float64(channel.Samples[i])*unit))
			}
		}
	}
	return values, nil
}

// nextFLACBlock decodes the block that starts at some frame. It returns nil at the end of the stream.
func nextFLACBlock(stream *flac.Stream, at int) (*frame.Frame, error) {
	block, err := stream.ParseNext()
	switch {
	case errors.Is(err, io.EOF):
		return nil, nil
	case err != nil:
		return nil, fmt.Errorf("it is damaged at frame %d: %w", at, err)
	case len(block.Subframes) != int(stream.Info.NChannels):
		return nil, fmt.Errorf("at frame %d it changes to %d channels", at, len(block.Subframes))
	}
	return block, nil
}
