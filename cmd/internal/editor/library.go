package editor

import (
	"errors"
	"image"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/formats/model"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/mods/assets"
	"github.com/cycad-engine/cycad/mods/levels"
	"github.com/cycad-engine/cycad/mods/store"
)

// maxFiles bounds the search for models beside a level, which may lie in a very large folder.
const maxFiles = 5000

// AssetKind is what an asset can be used as.
type AssetKind uint8

// The kinds. A model is a file that the level can reach.
const (
	PrefabAsset AssetKind = iota
	SpeciesAsset
	ModelAsset
	TextureAsset
)

var assetKeys = [...]string{"prefab", "species", "model", "texture"}

// key returns the key that names an asset of the kind.
func (k AssetKind) key() string { return assetKeys[k] }

func (k AssetKind) String() string { return k.key() }

// Asset is something to place or paint with.
type Asset struct {
	Name string
	Kind AssetKind
}

// Short returns an asset's name without its mod, folder or extension.
func (a Asset) Short() string {
	name := path.Base(a.Name[strings.Index(a.Name, ":")+1:])
	if a.Kind == ModelAsset {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	return name
}

// Library is the mods that a level can use. It lists their assets, and draws thumbnails in the background.
type Library struct {
	catalogue *mods.Catalogue
	draft     *levels.Draft
	assets    []Asset
	watcher   *watcher

	mutex      sync.Mutex
	thumbnails map[Asset]*image.RGBA
	wanted     []Asset
	working    bool
	worker     sync.WaitGroup
}

// openLibrary loads the mods for the level at a path.
func openLibrary(options mods.Options, level string) (*Library, error) {
	catalogue, err := mods.Load(options)
	if err != nil {
		return nil, err
	}
	draft, err := catalogue.Draft(level)
	if err != nil {
		return nil, errors.Join(err, catalogue.Close())
	}
	l := &Library{catalogue: catalogue, draft: draft, thumbnails: map[Asset]*image.RGBA{}}
	l.watcher = newWatcher(append(catalogue.Mods(), draft.Mod()), &catalogue.Models)
	for kind, names := range [...][]string{catalogue.Prefabs(), catalogue.Species(), modelFiles(draft, &catalogue.Models), catalogue.Textures()} {
		for _, name := range names {
			l.assets = append(l.assets, Asset{name, AssetKind(kind)})
		}
	}
	return l, nil
}

func (l *Library) close() {
	l.Thumbnails(nil)
	l.worker.Wait()
	_, _ = l.draft.Close(), l.catalogue.Close() // they were only read
}

// names returns those of the assets of a kind, such as "prefab" or "sound".
func (l *Library) names(kind string) (names []string) {
	switch kind {
	case "level":
		return l.catalogue.Levels()
	case "material":
		return l.catalogue.Materials()
	case "component":
		for _, info := range append(ecs.Components(), l.catalogue.Components()...) {
			if info.Public() {
				names = append(names, info.Name)
			}
		}
		return names
	case "sound":
		return l.catalogue.Sounds()
	}
	for _, a := range l.assets {
		if a.Kind.key() == kind {
			names = append(names, a.Name)
		}
	}
	return names
}

// modelFiles returns the paths, from a level, of the models that it can reach.
func modelFiles(draft *levels.Draft, models *model.Library) (paths []string) {
	files, level := draft.Home()
	walkFiles(files, func(name string, _ fs.DirEntry) {
		if relative, err := filepath.Rel(path.Dir(level), name); err == nil && models.IsFile(name) {
			paths = append(paths, filepath.ToSlash(relative))
		}
	})
	return paths
}

// walkFiles visits the first files in a tree, leaving out hidden folders.
func walkFiles(files fs.FS, visit func(name string, entry fs.DirEntry)) {
	seen := 0
	_ = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		seen++
		switch {
		case seen > maxFiles:
			return fs.SkipAll
		case err != nil: // a folder that cannot be read holds nothing
		case !entry.IsDir():
			visit(name, entry)
		case name != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		}
		return nil //nolint:nilerr // the rest of the tree is still listed
	})
}

// Label returns an asset's title and which of [mods.Kinds] it is. A model file or a texture has no kind.
func (l *Library) Label(a Asset) mods.Label {
	label := mods.Label{Title: a.Short()}
	if a.Kind == PrefabAsset || a.Kind == SpeciesAsset {
		label = l.catalogue.Label(a.Name)
	}
	if a.Kind == SpeciesAsset && label.Kind != assets.KindAnimal { // a prefab has its name too
		label = mods.Label{Title: store.Title(a.Short()), Kind: assets.KindAnimal}
	}
	return label
}
