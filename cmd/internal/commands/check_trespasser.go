package commands

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/trespasser"
	"github.com/cycad-engine/cycad/mods"
)

// playableScenes returns the files of the levels of Trespasser and its fan missions in a folder that has several scenes.
// Saves and test scenes, which would count things twice, are taken only if there is nothing else.
func playableScenes(folder string) (files []string) {
	scenes := trespasser.List(os.DirFS(folder))
	if len(scenes) < 2 {
		return nil
	}
	for _, scene := range scenes {
		if scene.Kind != trespasser.OtherScene || scenes[0].Kind == trespasser.OtherScene {
			files = append(files, filepath.Join(folder, filepath.FromSlash(scene.Path)))
		}
	}
	return files
}

// checkScenes tries each of several levels, whatever is wrong with the others.
func (f *findings) checkScenes(catalogue *mods.Catalogue, files []string) {
	for _, file := range files {
		level, err := catalogue.Open(file, nil)
		if !f.note(err) {
			continue
		}
		for _, warning := range level.Warnings {
			f.Warnings = append(f.Warnings, filepath.Base(file)+": "+warning)
		}
		level.Warnings = nil
		f.try(catalogue, level)
	}
	f.note(errors.Join(catalogue.CheckSounds()...))
}

func (f *findings) addIgnored(more []asset.Omission) {
	counts := map[asset.Omission]int{}
	for _, o := range slices.Concat(f.Ignored, more) {
		counts[asset.Omission{Kind: o.Kind, Name: o.Name}] += o.Count
	}
	f.Ignored = f.Ignored[:0]
	for o, count := range counts {
		o.Count = count
		f.Ignored = append(f.Ignored, o)
	}
	trespasser.SortOmissions(f.Ignored)
}

func (f *findings) printIgnored(out *cli.Streams) {
	for _, o := range f.Ignored {
		out.Printf("ignored: %s %s (%d)\n", o.Kind, o.Name, o.Count)
	}
}
