package audio

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/jfreymuth/oggvorbis"

	"github.com/cycad-engine/cycad/ecs/asset"
)

func parseOgg(name string, data []byte) (sound *asset.Sound, err error) {
	defer explain(name, "Ogg Vorbis", &err)
	const firstPage = 64 // bytes enough to hold the codec's name
	if !bytes.Contains(data[:min(firstPage, len(data))], []byte("\x01vorbis")) {
		return nil, errors.New("it holds no Vorbis sound; Opus, video and FLAC inside Ogg are not read, so save it as Vorbis, MP3, .flac or WAV")
	}
	if err := checkVorbisHeaders(data); err != nil {
		return nil, err
	}
	frames, format, err := oggvorbis.GetLength(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if err := checkFormat(format.SampleRate, format.Channels); err != nil {
		return nil, err
	}
	if err := checkLength(frames, format.Channels); err != nil {
		return nil, err
	}
	return &asset.Sound{
		Name: name, Rate: format.SampleRate, Channels: format.Channels, Frames: int(frames),
		Decode: func() ([]int16, error) { return decodeOgg(name, data, int(frames)*format.Channels) },
	}, nil
}

func decodeOgg(name string, data []byte, values int) (out []int16, err error) {
	defer explain(name, "Ogg Vorbis", &err)
	const chunk, maxPadding = 8192, 1 << 16 // values
	reader, err := oggvorbis.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	for buffer := make([]float32, chunk); len(out) < values; {
		n, err := reader.Read(buffer)
		out = reserve(out, values)
		for _, v := range buffer[:min(n, values-len(out))] {
			out = append(out, quantise(float64(v)))
		}
		if errors.Is(err, io.EOF) || n == 0 && err == nil {
			break
		} else if err != nil {
			return nil, err
		}
	}
	if values-len(out) > maxPadding {
		return nil, fmt.Errorf("it declares %d values, but holds %d", values, len(out))
	}
	return append(out, make([]int16, values-len(out))...), nil
}
