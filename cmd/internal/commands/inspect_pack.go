package commands

import (
	"fmt"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/formats/trespasser"
	"github.com/cycad-engine/cycad/formats/trespasser/tpa"
)

type packDescription struct {
	Stored     int                    `json:"stored"`
	Sounds     []packedSound          `json:"sounds"`
	Collisions []collisionDescription `json:"collisions"`
}

type packedSound struct {
	ID     string `json:"id"`
	Offset int    `json:"offset"`
	Size   int    `json:"size"`
	Codec  string `json:"codec"`
	soundDescription
}

type collisionDescription struct {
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
	r := packDescription{Stored: pack.Stored, Sounds: []packedSound{}, Collisions: []collisionDescription{}}
	described := map[int]soundDescription{} // by offset, as entries may share a sound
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

func describeCollision(record tpa.Record) collisionDescription {
	r := collisionDescription{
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

func (r packDescription) print(out *cli.Streams) {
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
	printTable(out, "materials\tinterval\thits\tslide", r.Collisions, func(c collisionDescription) string {
		return fmt.Sprintf("%s %s\t%g\t%v\t%s", c.Materials[0], c.Materials[1], c.Interval, c.Hits, c.Slide)
	})
}
