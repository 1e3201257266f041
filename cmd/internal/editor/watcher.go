package editor

import (
	"fmt"
	"hash/fnv"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/cycad-engine/cycad/formats/model"
	"github.com/cycad-engine/cycad/mods/store"
)

// watchInterval is the least time between two looks at the assets' files. It grows so that looking takes
// at most a share of one core.
const watchInterval, watchShare = 700 * time.Millisecond, 20

// companionEndings are those of the files that go with models.
var companionEndings = []string{".bin", ".mtl", ".tml", ".png", ".jpg", ".jpeg", ".bmp", ".tga", ".dds", ".tif", ".tiff", ".webp"}

// watcher notices, in the background, when the files of models, pictures and other assets change.
type watcher struct {
	// folders are those of the mods, and that of a level which is in none.
	folders []*store.Mod
	models  *model.Library
	// loaded is the digest of the files as they were read, and seen as they were at the last look.
	loaded, seen uint64
	next         time.Time
	pending      chan look // nil unless a look is under way
}

type look struct {
	digest uint64
	took   time.Duration
}

func newWatcher(homes []*store.Mod, models *model.Library) *watcher {
	w := &watcher{models: models}
	for _, m := range homes {
		if info, err := os.Stat(m.Path); err == nil && info.IsDir() && !slices.Contains(w.folders, m) {
			w.folders = append(w.folders, m)
		}
	}
	w.loaded = w.look().digest
	w.seen = w.loaded
	return w
}

// changed reports whether the files differ from those that were read. It waits until two looks agree, so that none is half written.
func (w *watcher) changed() bool {
	if w.pending == nil && time.Now().After(w.next) {
		result := make(chan look, 1)
		w.pending = result
		go func() { result <- w.look() }()
	}
	if len(w.pending) == 0 {
		return false
	}
	now, before := <-w.pending, w.seen
	w.pending, w.seen, w.next = nil, now.digest, time.Now().Add(max(watchInterval, watchShare*now.took))
	if now.digest != before || now.digest == w.loaded {
		return false
	}
	w.loaded = now.digest
	return true
}

func (w *watcher) look() look {
	began, digest := time.Now(), fnv.New64a()
	for _, m := range w.folders {
		walkFiles(os.DirFS(m.Path), func(name string, entry fs.DirEntry) {
			ending := store.Fold(path.Ext(name))
			isAsset := ending == ".toml" && m.ID != "" && strings.Contains(name, "/") && !strings.HasPrefix(store.Fold(name), store.LevelFolder.Path+"/")
			if !isAsset && !w.models.IsFile(name) && !slices.Contains(companionEndings, ending) {
				return
			}
			if info, err := entry.Info(); err == nil {
				_, _ = fmt.Fprintln(digest, name, info.Size(), info.ModTime().UnixNano()) // a hash takes all
			}
		})
	}
	return look{digest.Sum64(), time.Since(began)}
}
