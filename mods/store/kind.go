package store

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// OverridesFolder holds a mod's versions of other mods' assets, as overrides/MOD/FOLDER/NAME.toml.
const OverridesFolder = "overrides"

// Folder is where a mod keeps one kind of asset, each as NAME.toml.
type Folder struct {
	Noun string // for messages
	Path string
}

// Kind is one kind of asset. To add one, declare a variable of this type. If its Read refers back to that variable,
// set Read in an init function.
type Kind[T any] struct {
	Folder Folder
	// Read makes the asset, and notes on the source what is wrong. If it notes anything, the result is dropped.
	Read func(*Source) T
}

type assetKey struct {
	folder, name string
	mod          *Mod // set only for a file that is named by its path
}

// Entry is an asset that has been asked for.
type Entry struct {
	Name      string
	ready     chan struct{}
	waitingOn *Entry // the asset that reading this one is held up by
	value     any
	err       error
}

// Find returns the asset with a full name, reading it once. The asker is the asset that needs it, or nil.
func (k *Kind[T]) Find(c *Store, asker *Entry, name string) (value T, err error) {
	e, first, err := c.claim(asker, assetKey{folder: k.Folder.Path, name: FoldName(name)})
	if err != nil {
		return value, err
	}
	if first {
		var s *Source
		s, e.err = c.OpenAsset(k.Folder, e.Name)
		if e.err == nil {
			s.Entry = e
			c.Warn(s.Lineage.Warnings...)
			read := k.Read(s)
			e.err = s.Err()
			if e.err == nil {
				e.value = read
			}
		}
		close(e.ready)
	}
	<-e.ready
	if asker != nil {
		c.mutex.Lock()
		asker.waitingOn = nil
		c.mutex.Unlock()
	}
	value, _ = e.value.(T)
	return value, e.err
}

// At returns the asset that a key names, or the zero value if the key is not set or a problem was noted.
func (k *Kind[T]) At(s *Source, key string) (value T) {
	if name := s.AssetName(key); name != "" {
		value, err := k.Find(s.Store, s.Entry, name)
		s.Check(key, err)
		return value
	}
	return value
}

// Once returns what read gives for a name, calling it only the first time. Read must ask for no [Kind] that leads back here.
func Once[T any](c *Store, use, name string, read func() (T, error)) (T, error) {
	return once(c, assetKey{folder: use, name: name}, read)
}

// Kept returns, in order of name, the values that [Once] has read for a use. No read may be under way.
func Kept[T any](c *Store, use string) (values []T) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	var entries []*Entry
	for key, e := range c.assets {
		if key.folder == use && e.err == nil {
			entries = append(entries, e)
		}
	}
	slices.SortFunc(entries, func(a, b *Entry) int { return strings.Compare(a.Name, b.Name) })
	for _, e := range entries {
		if value, ok := e.value.(T); ok {
			values = append(values, value)
		}
	}
	return values
}

func once[T any](c *Store, key assetKey, read func() (T, error)) (value T, err error) {
	e, first, _ := c.claim(nil, key) // without an asker there is no circle
	if first {
		e.value, e.err = read()
		close(e.ready)
	}
	<-e.ready
	if e.err == nil {
		value, _ = e.value.(T)
	}
	return value, e.err
}

// Has reports whether a mod defines an asset. It looks at the files only once.
func (c *Store) Has(f Folder, name string) bool {
	key := assetKey{folder: f.Path, name: name}
	if has, known := c.defined.Load(key); known {
		return has == true
	}
	has := len(c.Versions(f, name)) > 0
	c.defined.Store(key, has)
	return has
}

// CircleError is the error of an asset that needs itself.
type CircleError struct {
	// Name is the asset that was asked for, and Asker the one that asked.
	Name, Asker string
}

func (e *CircleError) Error() string {
	return fmt.Sprintf("%q leads back to %q in a circle", e.Name, e.Asker)
}

// claim returns an asset's entry and whether the caller is the first, who must read it.
func (c *Store) claim(asker *Entry, key assetKey) (e *Entry, first bool, err error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	e = c.assets[key]
	if e == nil {
		e, first = &Entry{Name: key.name, ready: make(chan struct{})}, true
		c.assets[key] = e
	}
	if asker == nil {
		return e, first, nil
	}
	for link := e; link != nil; link = link.waitingOn {
		if link == asker {
			return nil, false, &CircleError{key.name, asker.Name}
		}
	}
	asker.waitingOn = e
	return e, first, nil
}

// Versions returns the files that define an asset: its own mod's, then each override in load order.
func (c *Store) Versions(f Folder, name string) []File {
	id, short, _ := strings.Cut(FoldName(name), ":")
	mods := c.Mods()
	owner, own := ModByID(mods, id), f.Path+"/"+short+".toml"
	if owner == nil || !Exists(owner.Files, own) {
		return nil
	}
	files := []File{{owner, own}}
	for _, m := range mods {
		if override := path.Join(OverridesFolder, id, own); Exists(m.Files, override) {
			files = append(files, File{m, override})
		}
	}
	return files
}

// Names lists the assets in a folder of every mod.
func (c *Store) Names(f Folder) []string {
	var names []string
	for _, m := range c.Mods() {
		_ = fs.WalkDir(m.Files, f.Path, func(name string, _ fs.DirEntry, _ error) error {
			short, isTOML := strings.CutSuffix(strings.TrimPrefix(Fold(name), f.Path+"/"), ".toml")
			if isTOML && !strings.HasPrefix(path.Base(name), ".") {
				names = append(names, m.ID+":"+short)
			}
			return nil // a folder that cannot be read holds nothing
		})
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (c *Store) missing(f Folder, name string) error {
	hint := SuggestName(name, c.Names(f))
	if id, _, full := strings.Cut(name, ":"); hint == "" && full && ModByID(c.Mods(), id) == nil {
		hint = fmt.Sprintf("; the mod %q is not loaded", id)
	}
	return fmt.Errorf("there is no %s %q%s", f.Noun, name, hint)
}

// OpenAsset parses the last version of an asset, with all that it extends.
func (c *Store) OpenAsset(f Folder, name string) (*Source, error) {
	versions := c.Versions(f, name)
	if len(versions) == 0 {
		return nil, c.missing(f, name)
	}
	return c.OpenSource(f, name, versions[len(versions)-1])
}

// warnOfIdleOverrides points out overrides of assets that a loaded mod does not have.
func (c *Store) warnOfIdleOverrides() {
	for _, name := range c.Names(Folder{Path: OverridesFolder}) {
		id, target, _ := strings.Cut(name, ":")
		owner, own, _ := strings.Cut(target+".toml", "/")
		if m := ModByID(c.mods, owner); m != nil && !Exists(m.Files, own) {
			hint := tomlfile.Suggest(path.Base(own), NamesIn(m.Files, path.Dir(own)))
			c.Warn(fmt.Sprintf("%s overrides nothing: %s has no %s%s",
				ModByID(c.mods, id).Where(path.Join(OverridesFolder, owner, own)), owner, own, hint))
		}
	}
}
