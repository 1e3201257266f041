// Package extract makes an ordinary mod of another game's files: GLB models, PNG textures, WAV sounds,
// and the TOML of prefabs, species and levels. What it writes belongs to that game's publisher.
package extract

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/formats/model"
	"github.com/cycad-engine/cycad/formats/safefile"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/formats/trespasser"
	"github.com/cycad-engine/cycad/mods"
)

const manifestName = "mod.toml"

// ErrNotEmpty is what [Run] wraps when the mod's folder already holds files.
var ErrNotEmpty = errors.New("it is not empty")

// Options change how [Run] works.
type Options struct {
	// Overwrite allows a folder that is not empty. In an extracted mod, files that are extracted again are
	// replaced and all others stay. Nothing is replaced in any other folder, and any other mod is refused.
	Overwrite bool
	// Progress may be nil.
	Progress mods.Progress
}

// Report says what was extracted.
type Report struct {
	// ID is the mod's, which goes before the names of its assets.
	ID string `json:"id"`
	// Levels are given as mod:name.
	Levels   []string `json:"levels"`
	Prefabs  int      `json:"prefabs"`
	Species  int      `json:"species"`
	Models   int      `json:"models"`
	Textures int      `json:"textures"`
	Sounds   int      `json:"sounds"`
	// Kept, if any replaced file differed from its new version, is the folder that holds the old ones.
	Kept string `json:"kept,omitempty"`
	// Failures are what was left out, and Warnings what was guessed at.
	Failures []Failure `json:"failures"`
	Warnings []string  `json:"warnings"`
}

// Failure is a file that could not be extracted, or not wholly.
type Failure struct {
	File  string `json:"file"`
	Cause string `json:"cause"`
}

// job is one extraction.
type job struct {
	store     *store
	catalogue *mods.Catalogue
	levels    map[string]string // the name for each level's file
	report    Report
}

// Run extracts a file, or all that it can read in a folder and below, to a mod that is named after
// its own folder. It carries on past a bad file, which the report lists. It fails if there is nothing
// to extract or the mod cannot be written. Files appear in the folder only once all have been made.
func Run(source, folder string, options Options) (_ *Report, err error) {
	info, err := os.Stat(source)
	if err != nil {
		return nil, err
	}
	reads := safefile.LogReads()
	defer reads.Close()
	files, unread := gather(source, info.IsDir())
	if err := model.Unread(source); err != nil && len(files) == 0 {
		return nil, err
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("%s: there is nothing to extract; it takes %s files, or a folder that holds some", source, strings.Join(extensions, ", "))
	}
	id, extracted, err := checkFolder(source, folder, options.Overwrite)
	if err != nil {
		return nil, err
	}
	catalogue, err := mods.Load(mods.Options{})
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, catalogue.Close()) }()
	staging, clean, err := stage(folder)
	if err != nil {
		return nil, err
	}
	defer clean()

	j := &job{store: newStore(id, staging), catalogue: catalogue}
	j.report = Report{ID: id, Levels: []string{}, Failures: append([]Failure{}, unread...), Warnings: []string{}}
	j.extractAll(files, options.Progress)
	if len(j.store.files) == 0 && j.store.err == nil {
		causes := []error{fmt.Errorf("%s: nothing could be extracted", source)}
		for _, failure := range j.report.Failures {
			causes = append(causes, fmt.Errorf("%s: %s", failure.File, failure.Cause))
		}
		return nil, errors.Join(causes...)
	}
	j.writeManifest(source)
	if j.store.err != nil {
		return nil, j.store.err
	}
	if err := checkReplaced(folder, j.store.files, extracted, reads); err != nil {
		return nil, err
	}
	j.report.Kept, err = keepChanged(folder, staging, j.store.files)
	if err != nil {
		return nil, err
	}
	j.count()
	return &j.report, publish(folder, filepath.Base(staging), j.store.files)
}

func (j *job) extractAll(files []string, progress mods.Progress) {
	if progress == nil {
		progress = func(string, float64) {}
	}
	j.nameLevels(files)
	for i, file := range files {
		report := func(done float64) {
			progress("Extracting "+filepath.Base(file), (float64(i)+done)/float64(len(files)))
		}
		report(0)
		w := newWriter(j.store)
		w.ok(j.extractFile(w, file, report))
		for _, problem := range w.problems {
			j.report.Failures = append(j.report.Failures, Failure{file, problem.Error()})
		}
		j.store.forget()
		if j.store.err != nil {
			return
		}
	}
}

// nameLevels names the levels beforehand, so that each can lead on to another. Where there are
// several it leaves out those that cannot be read, to which none may lead.
func (j *job) nameLevels(files []string) {
	j.levels = map[string]string{}
	levels := slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !trespasser.IsLevel(file) })
	for _, file := range levels {
		if len(levels) > 1 {
			if _, err := trespasser.Load(trespasser.Locate(file)); err != nil {
				continue // it is reported in its turn
			}
		}
		j.levels[file] = j.store.reserve(levelFolder, stemOf(file))
	}
}

func (j *job) warn(file string, warnings ...string) {
	for _, warning := range warnings {
		if name := filepath.Base(file); !strings.Contains(warning, name) {
			warning = name + ": " + warning
		}
		j.report.Warnings = append(j.report.Warnings, warning)
	}
}

func (j *job) writeManifest(source string) {
	if absolute, err := filepath.Abs(source); err == nil {
		source = absolute
	}
	const notice = tomlfile.Comment("These assets belong to the game that they came from. Share the levels that you build on them, not this folder.")
	j.store.write(manifestName, marshal(
		entry("id", j.store.id), entry("version", "1.0.0"), entry("description", "Extracted from "+filepath.Base(source)),
		schema.Document{{Value: notice}}, entry("extracted", true)))
}

func (j *job) count() {
	r := &j.report
	counters := map[string]*int{
		prefabFolder + ".toml": &r.Prefabs, speciesFolder + ".toml": &r.Species,
		modelFolder + ".glb": &r.Models, textureFolder + ".png": &r.Textures, soundFolder + ".wav": &r.Sounds,
	}
	for _, file := range j.store.files {
		folder, _, _ := strings.Cut(file, "/")
		if counter := counters[folder+path.Ext(file)]; counter != nil {
			*counter++
		}
	}
}
