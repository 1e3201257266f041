package mods

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// overridesFolder holds a mod's versions of other mods' assets, as overrides/MOD/FOLDER/NAME.toml.
const overridesFolder = "overrides"

// folder is where a mod keeps one kind of asset, each as NAME.toml.
type folder struct {
	noun string // for messages
	path string
}

// kind is one kind of asset. To add one, declare a kind; set read in an init function if it refers back to it.
type kind[T any] struct {
	folder folder
	// read makes the asset, noting what is wrong on the source. The result is then dropped.
	read func(*source) T
}

type assetKey struct {
	folder, name string
	mod          *Mod // set only for a file that is named by its path
}

// entry is an asset that has been asked for.
type entry struct {
	name      string
	ready     chan struct{}
	waitingOn *entry // the asset that reading this one is held up by
	value     any
	err       error
}

// find returns the asset with a full name, reading it once. The asker is the asset that needs it, or nil.
func (k *kind[T]) find(c *Catalogue, asker *entry, name string) (value T, err error) {
	e, first, err := c.claim(asker, assetKey{folder: k.folder.path, name: fold(strings.TrimSpace(name))})
	if err != nil {
		return value, err
	}
	if first {
		var s *source
		if s, e.err = c.openAsset(k.folder, e.name); e.err == nil {
			s.entry = e
			read := k.read(s)
			if e.err = s.Err(); e.err == nil {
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

// at returns the asset that a key names, or the zero value if the key is not set or a problem was noted.
func (k *kind[T]) at(s *source, key string) (value T) {
	if name := s.assetName(key); name != "" {
		value, err := k.find(s.catalogue, s.entry, name)
		s.Check(key, err)
		return value
	}
	return value
}

// claim returns an asset's entry and whether the caller is the first, who must read it.
func (c *Catalogue) claim(asker *entry, key assetKey) (e *entry, first bool, err error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if e = c.assets[key]; e == nil {
		e, first = &entry{name: key.name, ready: make(chan struct{})}, true
		c.assets[key] = e
	}
	if asker == nil {
		return e, first, nil
	}
	for link := e; link != nil; link = link.waitingOn {
		if link == asker {
			return nil, false, fmt.Errorf("%q leads back to %q in a circle", key.name, asker.name)
		}
	}
	asker.waitingOn = e
	return e, first, nil
}

// versions returns the files that define an asset: its own mod's, then each override in load order.
func (c *Catalogue) versions(f folder, name string) []file {
	id, short, _ := strings.Cut(fold(strings.TrimSpace(name)), ":")
	mods := c.Mods()
	owner, own := modByID(mods, id), f.path+"/"+short+".toml"
	if owner == nil || !exists(owner.Files, own) {
		return nil
	}
	files := []file{{owner, own}}
	for _, m := range mods {
		if override := path.Join(overridesFolder, id, own); exists(m.Files, override) {
			files = append(files, file{m, override})
		}
	}
	return files
}

// names lists the assets in a folder of every mod.
func (c *Catalogue) names(f folder) []string {
	var names []string
	for _, m := range c.Mods() {
		_ = fs.WalkDir(m.Files, f.path, func(name string, _ fs.DirEntry, _ error) error {
			short, isTOML := strings.CutSuffix(strings.TrimPrefix(fold(name), f.path+"/"), ".toml")
			if isTOML && !strings.HasPrefix(path.Base(name), ".") {
				names = append(names, m.ID+":"+short)
			}
			return nil // a folder that cannot be read holds nothing
		})
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (c *Catalogue) missing(f folder, name string) error {
	id, short, full := strings.Cut(name, ":")
	if !full {
		short = id
	}
	names := c.names(f)
	hint := tomlfile.Suggest(name, names)
	if i := slices.IndexFunc(names, func(n string) bool { return strings.HasSuffix(n, ":"+short) }); i >= 0 {
		hint = fmt.Sprintf("; did you mean %q?", names[i])
	} else if hint == "" && full && modByID(c.Mods(), id) == nil {
		hint = fmt.Sprintf("; the mod %q is not loaded", id)
	}
	return fmt.Errorf("there is no %s %q%s", f.noun, name, hint)
}

// openAsset parses the last version of an asset, with all that it extends.
func (c *Catalogue) openAsset(f folder, name string) (*source, error) {
	versions := c.versions(f, name)
	if len(versions) == 0 {
		return nil, c.missing(f, name)
	}
	return c.openSource(f, name, versions[len(versions)-1])
}

// openSource parses a file and fills in what it lacks from the asset that its key "extends" names.
// An override that extends the asset it replaces gets the version before itself.
func (c *Catalogue) openSource(f folder, name string, top file) (*source, error) {
	table, err := top.parse()
	if err != nil {
		return nil, err
	}
	return c.extend(f, name, top, table)
}

// extend is the second half of openSource, for a file that is already parsed.
func (c *Catalogue) extend(f folder, name string, top file, table *tomlfile.Table) (*source, error) {
	const key = "extends"
	var err error
	s := &source{Table: table, catalogue: c, name: name, files: map[string]file{top.String(): top}, generated: new(int)}
	for child := s; child.Has(key); {
		parentName := child.assetName(key)
		versions := c.versions(f, parentName)
		seen := slices.IndexFunc(versions, func(v file) bool { return s.files[v.String()] == v })
		switch {
		case len(versions) == 0:
			err = c.missing(f, parentName)
		case seen == 0:
			err = fmt.Errorf("%q extends itself in a circle", parentName)
		case seen > 0:
			versions = versions[:seen]
		}
		var parent *tomlfile.Table
		if err == nil {
			last := versions[len(versions)-1]
			s.files[last.String()] = last
			parent, err = last.parse()
		}
		if !child.Check(key, err) {
			s.Skip()
			return nil, s.Err()
		}
		s.Inherit(parent)
		child = s.within(parent)
	}
	return s, nil
}

// warnOfIdleOverrides points out overrides of assets that a loaded mod does not have.
func (c *Catalogue) warnOfIdleOverrides() {
	for _, name := range c.names(folder{path: overridesFolder}) {
		id, target, _ := strings.Cut(name, ":")
		owner, own, _ := strings.Cut(target+".toml", "/")
		if m := modByID(c.mods, owner); m != nil && !exists(m.Files, own) {
			hint := tomlfile.Suggest(path.Base(own), namesIn(m.Files, path.Dir(own)))
			c.warn(fmt.Sprintf("%s overrides nothing: %s has no %s%s",
				modByID(c.mods, id).Where(path.Join(overridesFolder, owner, own)), owner, own, hint))
		}
	}
}
