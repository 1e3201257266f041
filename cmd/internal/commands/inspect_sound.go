package commands

import (
	"fmt"
	"math"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/audio"
)

type soundDescription struct {
	Rate     int     `json:"rate"`
	Channels int     `json:"channels"`
	Frames   int     `json:"frames"`
	Seconds  float64 `json:"seconds"`
	// Peak is the largest value, as a share of full scale.
	Peak     float64              `json:"peak"`
	Captions []captionDescription `json:"captions"`
}

type captionDescription struct {
	Seconds float64 `json:"seconds"`
	Text    string  `json:"text"`
}

// describeSound decodes the whole sound, so that damage anywhere in it is reported.
func describeSound(sound *asset.Sound) (soundDescription, error) {
	r := soundDescription{Rate: sound.Rate, Channels: sound.Channels, Frames: sound.Frames, Seconds: sound.Seconds(), Captions: []captionDescription{}}
	for _, caption := range sound.Captions {
		r.Captions = append(r.Captions, captionDescription{caption.Seconds, caption.Text})
	}
	values, err := sound.Decode()
	for _, v := range values {
		r.Peak = max(r.Peak, math.Abs(float64(v)/math.MinInt16))
	}
	return r, err
}

func inspectSound(c *inspectCommand, _ *cli.Streams) (description, error) {
	sound, err := parseFile(c.File, audio.Parse)
	if err != nil {
		return nil, err
	}
	return describeSound(sound)
}

func (r soundDescription) print(out *cli.Streams) {
	out.Printf("rate: %d Hz\nchannels: %d\nframes: %d (%.2f s)\npeak: %.3f\n", r.Rate, r.Channels, r.Frames, r.Seconds, r.Peak)
	printTable(out, "seconds\tcaption", r.Captions, func(c captionDescription) string { return fmt.Sprintf("%.1f\t%q", c.Seconds, c.Text) })
}
