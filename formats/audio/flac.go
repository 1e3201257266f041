package audio

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/mewkiz/flac"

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
	if frames > maxValues/channels {
		return nil, fmt.Errorf("its %d frames are over the limit of %d", frames, maxValues/channels)
	}
	if frames == 0 { // it was written to a pipe, and its length never filled in
		values, err := flacValues(stream)
		if err != nil {
			return nil, err
		}
		frames = len(values) / channels
	}
	return &asset.Sound{
		Name: name, Rate: rate, Channels: channels, Frames: frames,
		Decode: func() ([]int16, error) { return decodeFLAC(name, data, frames*channels) },
	}, nil
}

func decodeFLAC(name string, data []byte, count int) (values []int16, err error) {
	defer explain(name, "FLAC", &err)
	stream, err := flac.New(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if values, err = flacValues(stream); err != nil {
		return nil, err
	}
	if len(values) < count {
		return nil, fmt.Errorf("it declares %d values, but holds %d", count, len(values))
	}
	return values[:count], nil
}

// flacValues decodes a stream to its stated length, or else to its end. Memory grows with what is really there.
func flacValues(stream *flac.Stream) (values []int16, err error) {
	channels, unit := int(stream.Info.NChannels), math.Ldexp(1, 1-int(stream.Info.BitsPerSample))
	for stated := int(stream.Info.NSamples) * channels; stated == 0 || len(values) < stated; {
		block, err := stream.ParseNext()
		switch {
		case errors.Is(err, io.EOF):
			return values, nil
		case err != nil:
			return nil, fmt.Errorf("it is damaged at frame %d: %w", len(values)/channels, err)
		case len(block.Subframes) != channels:
			return nil, fmt.Errorf("at frame %d it changes to %d channels", len(values)/channels, len(block.Subframes))
		case len(values)+channels*int(block.BlockSize) > maxValues:
			return nil, fmt.Errorf("it is over the limit of %d frames", maxValues/channels)
		}
		for i := range int(block.BlockSize) {
			for _, channel := range block.Subframes {
				values = append(values, quantise(float64(channel.Samples[i])*unit))
			}
		}
	}
	return values, nil
}
