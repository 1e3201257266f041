package extract

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/formats/audio"
	"github.com/cycad-engine/cycad/formats/jpog"
	"github.com/cycad-engine/cycad/formats/model"
	"github.com/cycad-engine/cycad/formats/safefile"
	"github.com/cycad-engine/cycad/formats/trespasser"
	"github.com/cycad-engine/cycad/formats/trespasser/wtd"
	"github.com/cycad-engine/cycad/mods/assets"
)

// maxFileSize is the most bytes that a file may have to be read whole.
const maxFileSize = 512 << 20

// extensions lists those of the files that can be extracted. Levels come first, since they give
// names to the sounds in packs, and models before the libraries of their textures.
var extensions = []string{".scn", ".grf", ".wtd", ".tmd", ".glb", ".gltf", ".obj", ".tml", ".tpa", ".cau", ".wav", ".ogg", ".mp3", ".flac"}

func extension(file string) string { return strings.ToLower(filepath.Ext(file)) }

func stemOf(file string) string { return slug(stem(filepath.Base(file))) }

// gather lists the files to extract, in the order in which to do so, and the folders that cannot be read.
func gather(source string, isFolder bool) (files []string, unread []Failure) {
	switch {
	case isFolder:
		_ = fs.WalkDir(os.DirFS(source), ".", func(name string, entry fs.DirEntry, err error) error {
			file := filepath.Join(source, filepath.FromSlash(name))
			switch hidden := name != "." && strings.HasPrefix(filepath.Base(file), "."); {
			case err != nil:
				unread = append(unread, Failure{file, err.Error()})
			case hidden && entry.IsDir():
				return fs.SkipDir
			case !hidden && !entry.IsDir() && slices.Contains(extensions, extension(file)):
				files = append(files, file)
			}
			return nil
		})
	case trespasser.IsLevel(source):
		files = append([]string{source}, beside(source, ".tpa")...)
	case slices.Contains(extensions, extension(source)):
		files = []string{source}
	}
	// A .scn loads its own .grf files, and either loads its .wtd, so those are not extracted again.
	folders := map[string][]string{}
	for _, file := range files {
		folders[extension(file)] = append(folders[extension(file)], filepath.Dir(file))
	}
	files = slices.DeleteFunc(files, func(file string) bool {
		has := func(kind string) bool { return slices.Contains(folders[kind], filepath.Dir(file)) }
		return extension(file) == ".grf" && has(".scn") || extension(file) == ".wtd" && (has(".scn") || has(".grf"))
	})
	slices.SortStableFunc(files, func(a, b string) int {
		return slices.Index(extensions, extension(a)) - slices.Index(extensions, extension(b))
	})
	return files, unread
}

// beside lists the files with an extension in the folder of another.
func beside(file, wanted string) (files []string) {
	entries, _ := os.ReadDir(filepath.Dir(file)) // whoever reads the file itself reports that
	for _, entry := range entries {
		if extension(entry.Name()) == wanted && !strings.HasPrefix(entry.Name(), ".") {
			files = append(files, filepath.Join(filepath.Dir(file), entry.Name()))
		}
	}
	return files
}

// extractFile writes what one file holds. Progress goes from 0 to 1.
func (j *job) extractFile(w *writer, file string, progress func(done float64)) error {
	if info, err := os.Stat(file); err != nil {
		return err
	} else if !info.Mode().IsRegular() || info.Size() > maxFileSize {
		return fmt.Errorf("only ordinary files of up to %d MB are read", maxFileSize>>20)
	}
	folder, name := os.DirFS(filepath.Dir(file)), filepath.Base(file)
	switch extension(file) {
	case ".scn", ".grf":
		return j.extractLevel(w, file, progress)
	case ".tmd", ".glb", ".gltf", ".obj":
		return j.extractModel(w, file)
	case ".tml":
		return w.textureLibrary(folder, name)
	case ".tpa":
		pack, err := trespasser.OpenPack(folder, name)
		if err == nil {
			w.pack(stemOf(file), pack)
		}
		return err
	}
	data, err := safefile.ReadPath(file, maxFileSize)
	if err != nil {
		return err
	}
	if extension(file) == ".wtd" {
		heights, err := wtd.Parse(name, data)
		if err == nil {
			_, err = w.model("terrain/"+stemOf(file), terrainModel(stemOf(file), heights.Terrain()))
		}
		return err
	}
	sound, err := audio.Parse(name, data)
	if err == nil {
		_, err = w.sound(stemOf(file), sound)
	}
	return err
}

func (j *job) extractLevel(w *writer, file string, progress func(done float64)) error {
	const reading = 0.3 // of the work
	level, err := j.catalogue.Open(file, nil)
	if err != nil {
		return err
	}
	j.warn(file, level.Warnings...)
	w.levels = map[string]string{}
	for other, name := range j.levels {
		if filepath.Dir(other) == filepath.Dir(file) {
			w.levels[stemOf(other)] = name
		}
	}
	for _, pack := range beside(file, ".tpa") {
		// Its table knows materials only by number, so it is kept as it is.
		if level.Soundscape.Collisions != nil && stemOf(pack) == "effects" {
			if data, err := safefile.ReadPath(pack, maxFileSize); w.ok(err) {
				name, _ := w.add(soundFolder, "collisions", ".tpa", data)
				w.collisions = "../" + soundFolder + "/" + name + ".tpa"
			}
		}
	}
	w.writeLevel(j.levels[file], level, func(done float64) { progress(reading + (1-reading)*done) })
	j.report.Levels = append(j.report.Levels, w.id+":"+j.levels[file])
	return nil
}

// extractModel writes a model as it is, with its clips, or with the skeleton that the rigger made for it.
// One that can be rigged becomes a species, and any other a prefab.
func (j *job) extractModel(w *writer, file string) error {
	m, warnings, err := model.Open(file)
	if err != nil {
		return err
	}
	j.warn(file, warnings...)
	name := stemOf(file)
	var bundle asset.Bundle
	var joints schema.Document
	folder := prefabFolder
	if len(m.Joints) > 0 || extension(file) != ".tmd" { // every animal of Operation Genesis has a skeleton
		if nature, build, err := j.nature(file, m); err == nil {
			m, joints = w.withSkeleton(m, build)
			bundle, folder = nature, speciesFolder
		} else if len(m.Joints) > 0 {
			j.warn(file, "it is a prefab, not a species: "+err.Error())
		}
	}
	if _, err := w.model(name, m); err != nil {
		return err
	}
	bundle = asset.Bundle{ecs.Drawings.With(asset.Drawing{Model: m})}.With(bundle...)
	w.asset(folder, name, slices.Concat(modelTitle(file), assets.EncodeComponents(w.encoder(), bundle, nil), joints))
	return nil
}

func (w *writer) textureLibrary(folder fs.FS, name string) (err error) {
	library, err := jpog.OpenLibrary(folder, name)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, library.Close()) }()
	for _, info := range library.Textures {
		texture, err := library.Texture(info.ID)
		if err == nil {
			_, err = w.texture(texture)
		}
		w.ok(err)
	}
	return nil
}
