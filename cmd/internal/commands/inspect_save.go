package commands

import (
	"bytes"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/formats/savefile"
)

type saveDescription struct {
	Title     string     `json:"title"`
	Level     string     `json:"level"`
	Source    string     `json:"source"`
	Seed      uint64     `json:"seed"`
	Mods      []savedMod `json:"mods"`
	Tick      int64      `json:"tick"`
	Bytes     int        `json:"state_bytes"`
	Thumbnail bool       `json:"thumbnail"`
}

type savedMod struct {
	ID      string `json:"id"`
	Version string `json:"version"`
}

// replayDescription describes the game that a replay starts from, and where it ends.
type replayDescription struct {
	saveDescription
	LastTick int64  `json:"last_tick"`
	Hash     string `json:"hash"`
	// Architecture is empty in format 1.
	Architecture string `json:"architecture"`
}

func inspectSave(c *inspectCommand, _ *cli.Streams) (description, error) {
	return parseFile(c.File, func(name string, data []byte) (description, error) {
		save, err := savefile.ReadSave(name, bytes.NewReader(data))
		if err != nil {
			return nil, err
		}
		return describeSave(save), nil
	})
}

func inspectReplay(c *inspectCommand, _ *cli.Streams) (description, error) {
	return parseFile(c.File, func(name string, data []byte) (description, error) {
		replay, err := savefile.ReadReplay(name, bytes.NewReader(data))
		if err != nil {
			return nil, err
		}
		return replayDescription{describeSave(&replay.Start), replay.LastTick(), replay.Hash, replay.Architecture}, nil
	})
}

func describeSave(save *savefile.Save) saveDescription {
	d := saveDescription{
		Title: save.Title, Level: save.Origin.Level, Source: save.Origin.Source, Seed: save.Origin.Seed, Mods: []savedMod{},
		Tick: save.Tick, Bytes: len(save.State), Thumbnail: len(save.Thumbnail) > 0,
	}
	for _, mod := range save.Origin.Mods {
		d.Mods = append(d.Mods, savedMod(mod))
	}
	return d
}

func (d saveDescription) print(out *cli.Streams) {
	if d.Title != "" {
		out.Printf("%q\n", d.Title)
	}
	out.Printf("level %q (%q), seed %d\n", d.Level, d.Source, d.Seed)
	out.Printf("at tick %d (%.1f s), with %d bytes of state\n", d.Tick, float64(d.Tick)*ecs.TickSeconds, d.Bytes)
	printTable(out, "mod\tversion", d.Mods, func(mod savedMod) string { return mod.ID + "\t" + mod.Version })
}

func (d replayDescription) print(out *cli.Streams) {
	out.Printf("a replay of %.1f s, to tick %d and hash %q, that starts in\n", float64(d.LastTick-d.Tick)*ecs.TickSeconds, d.LastTick, d.Hash)
	d.saveDescription.print(out)
	if d.Architecture != "" {
		out.Printf("recorded on %q\n", d.Architecture)
	}
}
