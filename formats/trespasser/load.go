// Package trespasser imports a level of Trespasser (1998) straight from the game's files.
//
// [Load] gives the neutral [asset.Level]; the game's quirks are settled here. The packages
// below this one each read one kind of file as it is stored, and can be used alone.
package trespasser

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/trespasser/grf"
	"github.com/cycad-engine/cycad/formats/trespasser/scn"
)

// ErrNoLevel is what [Find] wraps when a folder holds no .scn or .grf.
var ErrNoLevel = errors.New("no Trespasser level (.scn or .grf)")

// IsLevel reports whether a file's name is one that [Load] takes.
func IsLevel(name string) bool { return hasExtension(name, ".scn") || hasExtension(name, ".grf") }

// Find returns the path of the one level in a folder: its only .scn or, if it has none, its only .grf.
func Find(fsys fs.FS, dir string) (string, error) {
	f, err := openFolder(fsys, dir)
	if err != nil {
		return "", err
	}
	for _, extension := range []string{".scn", ".grf"} {
		switch names := f.withExtension(dir, extension); len(names) {
		case 0:
		case 1:
			return path.Join(dir, names[0]), nil
		default:
			return "", fmt.Errorf("the folder holds %d levels; name one of them: %s", len(names), strings.Join(names, ", "))
		}
	}
	return "", fmt.Errorf("the folder holds %w", ErrNoLevel)
}

// Load imports the level of a .scn or .grf file. Its other files may have any letter case, and lie beside
// that one or, as far as fsys reaches, in its mod or its game: see [Locate]. Where the texture pixels are missing, textures come with nil Pix.
func Load(fsys fs.FS, name string) (*asset.Level, error) {
	im, err := openLevel(fsys, name)
	if err != nil {
		return nil, err
	}
	im.importAll()
	for _, set := range im.textureSets {
		set.warnOfLacks()
	}
	im.listIgnored()
	if im.err != nil {
		return nil, im.err
	}
	return im.level, nil
}

// importer is a decoded level, and the neutral one that is being made of it.
type importer struct {
	folder *folder
	scene  *scn.File // nil when a .grf is loaded by itself
	things []*placed // every placement, helpers included, in file order
	named  map[string]*placed

	level     *asset.Level
	models    map[*placed]*asset.Model // by the owner of the mesh
	meshes    map[meshKey]*mesh
	sources   map[*asset.Mesh]*mesh
	triangles int // in all of meshes
	err       error

	textureSets []*textureSet
	// overlays holds, by path, the pictures that actions lay over the view.
	overlays map[string]*asset.Texture
	// texts holds the strings of the game's program, once one has been asked for.
	texts map[int]string
	// translated says, for each action, whether anything came of it.
	translated    map[*grf.Group]bool
	groupsCounted int
}

// importAll fills in the level. Each step may use what those before it made.
func (im *importer) importAll() {
	im.importTerrain()
	im.importGround()
	im.importWater()
	im.importEnvironment()
	im.importObjects()
	im.importAnimals()
	im.importStart()
	im.importMagnets()
	im.importHandling()
	im.importVitals()
	im.importMinds()
	im.importSounds()
	im.importAttachments()
	im.importTriggers()
	// Planting copies prefabs, so it comes after all that changes them.
	im.plantObjects()
}

// Stored is a level's scene and placements as they are in its files.
type Stored struct {
	Scene *scn.File // nil when a .grf is read by itself
	Files []*grf.File

	folder *folder
	// missing names the .grf files of the scene that are nowhere.
	missing []string
}

// Read decodes a .grf, or a .scn and the .grf files that it names, without importing them.
func Read(fsys fs.FS, name string) (*Stored, error) {
	if !IsLevel(name) {
		return nil, fmt.Errorf("%s: a Trespasser level is a .scn or .grf file", name)
	}
	f, err := openFolder(fsys, path.Dir(name))
	if err != nil {
		return nil, err
	}
	s, names := &Stored{folder: f}, []string{name}
	if hasExtension(name, ".scn") {
		s.Scene, err = parseFile(f, name, scn.Parse)
		if err != nil {
			return nil, err
		}
		names = s.Scene.Levels
	}
	for _, level := range names {
		file, err := parseFile(f, level, grf.Parse)
		switch {
		case s.Scene != nil && errors.Is(err, fs.ErrNotExist):
			s.missing = append(s.missing, baseName(level))
		case err != nil:
			return nil, err
		default:
			s.Files = append(s.Files, file)
		}
	}
	if len(s.Files) == 0 && len(s.missing) > 0 {
		return nil, fmt.Errorf("%s: scene header: it needs %s: %w", name, s.missing[0], fs.ErrNotExist)
	}
	return s, nil
}

// Warnings say what is amiss with the scene.
func (s *Stored) Warnings() (warnings []string) {
	if s.Scene == nil {
		return nil
	}
	name := s.Scene.Container.Name
	if len(s.Files) == 0 {
		warnings = append(warnings, name+" names no .grf file, so the level is empty")
	}
	for _, missing := range s.missing {
		warnings = append(warnings, fmt.Sprintf("%s names %s, which is missing, so its objects are left out", name, missing))
	}
	if s.Scene.Version > scn.NewestVersion {
		warnings = append(warnings, fmt.Sprintf("%s has scene version %d, which is newer than %d: what is not understood is skipped",
			name, s.Scene.Version, scn.NewestVersion))
	}
	return warnings
}

func openLevel(fsys fs.FS, name string) (*importer, error) {
	stored, err := Read(fsys, name)
	if err != nil {
		return nil, err
	}
	im := &importer{
		folder: stored.folder, scene: stored.Scene, named: map[string]*placed{},
		level:  &asset.Level{Name: stem(name), Warnings: stored.Warnings()},
		models: map[*placed]*asset.Model{}, meshes: map[meshKey]*mesh{}, sources: map[*asset.Mesh]*mesh{},
		overlays: map[string]*asset.Texture{}, translated: map[*grf.Group]bool{},
	}
	for _, file := range stored.Files {
		textures, err := im.openTextures(stem(file.Container.Name))
		if err != nil {
			return nil, err
		}
		for i := range file.Placements {
			im.addThing(&file.Placements[i], textures)
		}
	}
	im.linkThings()
	// A level has both versions of some things, of which the game shows one. Cycad draws as its hardware renderer did.
	im.things = slices.DeleteFunc(im.things, func(t *placed) bool {
		hardware := t.props.Bool("HardwareOnly", false)
		return t.props.Bool("SoftwareOnly", false) && !hardware && !t.isTrigger()
	})
	return im, nil
}

// warnf notes something that was skipped or guessed at, once.
func (im *importer) warnf(format string, args ...any) {
	const maxWarnings = 100
	warnings := &im.level.Warnings
	switch text := fmt.Sprintf(format, args...); {
	case len(*warnings) == maxWarnings:
		*warnings = append(*warnings, "further warnings are left out")
	case len(*warnings) < maxWarnings && !slices.Contains(*warnings, text):
		*warnings = append(*warnings, text)
	}
}

// ok reports whether err is nil. If it is not, the import fails with the first such error.
func (im *importer) ok(err error) bool {
	if im.err == nil {
		im.err = err
	}
	return err == nil
}

// sceneOK is ok for errors in a scene's sections, which are only warnings in a scene of an unknown version.
func (im *importer) sceneOK(err error) bool {
	if err != nil && im.scene.Version > scn.NewestVersion {
		im.warnf("skipped: %v", err)
		return false
	}
	return im.ok(err)
}
