package mods

import (
	"io/fs"

	"github.com/cycad-engine/cycad/content/generate/standin"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/trespasser"
	"github.com/cycad-engine/cycad/mods/assets"
)

// openTrespasser imports the .scn or .grf file at path, and paints whatever textures it lacks.
func (c *Catalogue) openTrespasser(path string, progress Progress) (*asset.Level, error) {
	files, name := trespasser.LocateOver(path, c.trespasserFolder)
	return importTrespasser(files, name, progress)
}

func importForExtending(files fs.FS, name string) (*asset.Level, error) {
	return importTrespasser(files, name, func(string, float64) {})
}

func importTrespasser(files fs.FS, name string, progress Progress) (*asset.Level, error) {
	progress("Reading the level", 0)
	level, err := trespasser.Load(files, name)
	if err != nil {
		return nil, err
	}
	progress("Painting textures", 0.3)
	standin.Fill(level)
	assets.CompleteAvatar(&level.Start.Avatar)
	return level, nil
}
