package commands

import (
	"fmt"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/formats/jpog"
)

type keyLibraryDescription struct {
	Kind         string `json:"kind"`
	Name         string `json:"name"`
	Translations int    `json:"translations"`
	Rotations    int    `json:"rotations"`
}

func inspectKeyLibrary(c *inspectCommand, _ *cli.Streams) (description, error) {
	keys, err := jpog.LoadKeys(c.folder())
	if err != nil {
		return nil, err
	}
	return keyLibraryDescription{"key library", keys.Name, len(keys.Translations), len(keys.Rotations)}, nil
}

func (d keyLibraryDescription) print(out *cli.Streams) {
	out.Printf("key library %q of %d translations and %d rotations\n", d.Name, d.Translations, d.Rotations)
}

type textureLibraryDescription struct {
	Kind      string            `json:"kind"`
	Textures  []libraryTexture  `json:"textures"`
	Materials []libraryMaterial `json:"materials"`
}

type libraryTexture struct {
	ID     uint32 `json:"id"`
	Format string `json:"format"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
}

type libraryMaterial struct {
	Name     string   `json:"name"`
	Flags    uint16   `json:"flags"`
	Textures []uint32 `json:"textures"`
}

func inspectTextureLibrary(c *inspectCommand, out *cli.Streams) (description, error) {
	library, err := jpog.OpenLibrary(c.folder())
	if err != nil {
		return nil, err
	}
	defer library.Close() //nolint:errcheck // it was only read
	d := textureLibraryDescription{"texture library", []libraryTexture{}, []libraryMaterial{}}
	for _, t := range library.Textures {
		if _, err := library.Texture(t.ID); err != nil {
			out.Warnf("%v", err)
		}
		d.Textures = append(d.Textures, libraryTexture{t.ID, t.Format.String(), t.Width, t.Height})
	}
	for _, m := range library.Materials {
		d.Materials = append(d.Materials, libraryMaterial(m))
	}
	return d, nil
}

func (d textureLibraryDescription) print(out *cli.Streams) {
	out.Printf("texture library of %d textures and %d materials\n", len(d.Textures), len(d.Materials))
	printTable(out, "texture\tformat\tsize", d.Textures, func(t libraryTexture) string {
		return fmt.Sprintf("%d\t%s\t%dx%d", t.ID, t.Format, t.Width, t.Height)
	})
	printTable(out, "material\tflags\ttextures", d.Materials, func(m libraryMaterial) string {
		return fmt.Sprintf("%s\t%#04x\t%v", m.Name, m.Flags, m.Textures)
	})
}
