package commands

import (
	"fmt"
	"math"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/audio"
	"github.com/cycad-engine/cycad/formats/trespasser"
	"github.com/cycad-engine/cycad/formats/trespasser/tpa"
)

type soundReport struct {
	Rate     int     `json:"rate"`
	Channels int     `json:"channels"`
	Frames   int     `json:"frames"`
	Seconds  float64 `json:"seconds"`
	// Peak is the largest value, as a share of full scale.
	Peak     float64         `json:"peak"`
	Captions []captionReport `json:"captions"`
}

type captionReport struct {
	Seconds float64 `json:"seconds"`
	Text    string  `json:"text"`
}

// describeSound decodes the whole sound, so that damage anywhere in it is reported.
func describeSound(sound *asset.Sound) (soundReport, error) {
	r := soundReport{Rate: sound.Rate, Channels: sound.Channels, Frames: sound.Frames, Seconds: sound.Seconds(), Captions: []captionReport{}}
	for _, caption := range sound.Captions {
		r.Captions = append(r.Captions, captionReport{caption.Seconds, caption.Text})
	}
	values, err := sound.Decode()
	for _, v := range values {
		r.Peak = max(r.Peak, math.Abs(float64(v)/math.MinInt16))
	}
	return r, err
}

func inspectSound(c *inspectCommand, _ *cli.Streams) (description, error) {
	sound, err := parseInspected(c, audio.Parse)
	if err != nil {
		return nil, err
	}
	return describeSound(sound)
}

func (r soundReport) print(out *cli.Streams) {
	out.Printf("rate: %d Hz\nchannels: %d\nframes: %d (%.2f s)\npeak: %.3f\n", r.Rate, r.Channels, r.Frames, r.Seconds, r.Peak)
	printTable(out, "seconds\tcaption", r.Captions, func(c captionReport) string { return fmt.Sprintf("%.1f\t%q", c.Seconds, c.Text) })
}

type packReport struct {
	Stored     int               `json:"stored"`
	Sounds     []packedSound     `json:"sounds"`
	Collisions []collisionReport `json:"collisions"`
}

type packedSound struct {
	ID     string `json:"id"`
	Offset int    `json:"offset"`
	Size   int    `json:"size"`
	Codec  string `json:"codec"`
	soundReport
}

type collisionReport struct {
	Materials [2]string `json:"materials"`
	Interval  float64   `json:"interval"`
	Hits      []string  `json:"hits"`
	Slide     string    `json:"slide,omitempty"`
}

func inspectPack(c *inspectCommand, _ *cli.Streams) (description, error) {
	pack, err := trespasser.OpenPack(c.folder())
	if err != nil {
		return nil, err
	}
	r := packReport{Stored: pack.Stored, Sounds: []packedSound{}, Collisions: []collisionReport{}}
	described := map[int]soundReport{} // by offset, as entries may share a sound
	for _, e := range pack.Entries {
		if _, known := described[e.Offset]; !known {
			sound, err := pack.Read(e)
			if err == nil {
				described[e.Offset], err = describeSound(sound)
			}
			if err != nil {
				return nil, err
			}
		}
		codec := "pcm"
		if e.ADPCM {
			codec = "adpcm"
		}
		r.Sounds = append(r.Sounds, packedSound{hexadecimal(e.ID), e.Offset, e.Size, codec, described[e.Offset]})
	}
	for _, record := range pack.Records {
		r.Collisions = append(r.Collisions, describeCollision(record))
	}
	return r, nil
}

func hexadecimal(id uint32) string { return fmt.Sprintf("%08x", id) }

func describeCollision(record tpa.Record) collisionReport {
	r := collisionReport{
		Materials: [2]string{hexadecimal(record.Materials[0]), hexadecimal(record.Materials[1])}, Interval: record.Interval, Hits: []string{},
	}
	for _, hit := range record.Hits {
		r.Hits = append(r.Hits, hexadecimal(hit.Sound))
	}
	if record.Slide != nil {
		r.Slide = hexadecimal(record.Slide.Sound)
	}
	return r
}

func (r packReport) print(out *cli.Streams) {
	out.Printf("sounds: %d, under %d names\npairs of materials: %d\n", r.Stored, len(r.Sounds), len(r.Collisions))
	printTable(out, "id\tcodec\trate\tchannels\tframes\tseconds\tfirst caption", r.Sounds, func(s packedSound) string {
		first := ""
		for _, caption := range s.Captions {
			if first == "" && caption.Text != "" {
				first = fmt.Sprintf("%q", caption.Text)
			}
		}
		return fmt.Sprintf("%s\t%s\t%d\t%d\t%d\t%.2f\t%s", s.ID, s.Codec, s.Rate, s.Channels, s.Frames, s.Seconds, first)
	})
	printTable(out, "materials\tinterval\thits\tslide", r.Collisions, func(c collisionReport) string {
		return fmt.Sprintf("%s %s\t%g\t%v\t%s", c.Materials[0], c.Materials[1], c.Interval, c.Hits, c.Slide)
	})
}
