package store

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/cycad-engine/cycad/formats/tomlfile"
)

const (
	// NewestFormat is the newest "format" of manifests, levels and other assets that this package reads.
	NewestFormat = 2
	// ManifestName is the file that makes a folder a mod.
	ManifestName = "mod.toml"
	// BaseID is the id of the built-in mod.
	BaseID = "base"
)

var (
	// IDPattern matches the id of a mod.
	IDPattern         = regexp.MustCompile(`^[\pL\pN_][\pL\pN_.-]*$`)
	dependencyPattern = regexp.MustCompile(`^\s*([\pL\pN_][\pL\pN_.-]*)\s*(.*?)\s*$`)
)

// Mod is one loaded mod.
type Mod struct {
	ID          string // in lower case
	Version     string
	Name        string
	Description string
	// Extracted says that the mod holds another game's assets, which are not the player's to pass on.
	Extracted bool
	// Depends lists the mods that load before this one. All but base itself depend on base.
	Depends   []Dependency
	Options   []Option
	Campaigns []*Campaign
	// Files are the mod's own. Names match in any letter case, and none leads outside the mod.
	Files fs.FS
	// Path is the folder or zip that holds the mod. It is empty for one that is built into the program.
	Path string

	version *semver.Version
	closer  io.Closer
}

// Dependency is one mod's need of another.
type Dependency struct {
	ID       string
	Versions string // a range such as ">= 1.2, < 2"; empty for any
	// Optional is set if the mod also works without the other.
	Optional bool

	versions *semver.Constraints
	typedAt  string // file and line
}

// Where returns the name by which messages call one of the mod's files.
func (m *Mod) Where(name string) string {
	if m.Path == "" {
		return filepath.Join("<"+cmp.Or(m.ID, "embedded")+">", filepath.FromSlash(name))
	}
	return filepath.Join(m.Path, filepath.FromSlash(name))
}

// FileAt is the reverse of [Mod.Where]. It is false for a name that is not that of a file in the mod.
func (m *Mod) FileAt(where string) (File, bool) {
	inside, err := filepath.Rel(m.Where("."), where)
	return File{m, filepath.ToSlash(inside)}, err == nil && filepath.IsLocal(inside)
}

// Close lets go of the mod's files.
func (m *Mod) Close() error {
	if m.closer == nil {
		return nil
	}
	return m.closer.Close()
}

// openFiles opens a folder or zip, without looking for a manifest.
func openFiles(path string) (*Mod, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, Cause(err))
	}
	if info.IsDir() {
		root, err := os.OpenRoot(path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, Cause(err))
		}
		return &Mod{Path: path, Files: AnyCase{root.FS()}, closer: root}, nil
	}
	if Fold(filepath.Base(path)) == ManifestName {
		return openFiles(filepath.Dir(path))
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: a mod is a folder or a zip", path)
	}
	archive, err := openZip(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &Mod{Path: path, Files: AnyCase{archive}, closer: archive}, nil
}

// openMod opens a folder or zip that holds a manifest, at the top or in one folder there.
func openMod(path string) (*Mod, error) {
	m, err := openFiles(path)
	if err != nil {
		return nil, err
	}
	if top, wrapped := wrapperIn(m.Files, "."); wrapped {
		if inner, err := fs.Sub(m.Files, top); err == nil {
			m.Files = inner
			if _, isFolder := m.closer.(*os.Root); isFolder {
				m.Path = filepath.Join(m.Path, top)
			}
		}
	}
	if err := m.readManifest(); err != nil {
		_ = m.Close() // nothing was written
		return nil, err
	}
	return m, nil
}

// wrapperIn returns the only folder with a manifest in a folder that has none itself.
// Whatever lies beside it, such as a README, is no part of the mod.
func wrapperIn(files fs.FS, folder string) (name string, found bool) {
	if Exists(files, path.Join(folder, ManifestName)) {
		return "", false
	}
	names := slices.DeleteFunc(NamesIn(files, folder), func(name string) bool {
		info, err := fs.Stat(files, path.Join(folder, name))
		return err != nil || !info.IsDir() || !Exists(files, path.Join(folder, name, ManifestName))
	})
	if len(names) != 1 {
		return "", false
	}
	return names[0], true
}

func (m *Mod) readManifest() error {
	if !Exists(m.Files, ManifestName) {
		return fmt.Errorf("%s is not a mod: it has no %s", cmp.Or(m.Path, m.Where(".")), ManifestName)
	}
	t, err := File{m, ManifestName}.parse()
	if err != nil {
		return err
	}
	t.Require("id", "version")
	m.ID = Fold(t.String("id", "_"))
	if !IDPattern.MatchString(m.ID) {
		t.Errorf("id", "%q may hold only letters, digits, _, - and .", m.ID)
	}
	m.Version = t.String("version", "0")
	m.version, err = semver.NewVersion(m.Version)
	if err != nil {
		t.Errorf("version", `%q is not a version such as "1.0.0"`, m.Version)
	}
	m.Name, m.Description = t.String("name", m.ID), t.String("description", "")
	m.Extracted = t.Bool("extracted", false)
	t.Strings("authors")
	t.String("license", "")
	m.readDependencies(t, "depends", false)
	m.readDependencies(t, "optional_depends", true)
	if m.ID != BaseID && m.Dependency(BaseID) == nil {
		m.Depends = append([]Dependency{{ID: BaseID}}, m.Depends...)
	}
	m.readOptions(t)
	m.readCampaigns(t)
	return t.Err()
}

// Dependency returns the mod's need of another, optional or not, or nil.
func (m *Mod) Dependency(id string) *Dependency {
	if i := slices.IndexFunc(m.Depends, func(d Dependency) bool { return d.ID == id }); i >= 0 {
		return &m.Depends[i]
	}
	return nil
}

func (m *Mod) readDependencies(t *tomlfile.Table, key string, optional bool) {
	name, line := t.Where(key)
	for _, typed := range t.Strings(key) {
		parts := dependencyPattern.FindStringSubmatch(typed)
		if parts == nil {
			t.Errorf(key, "%q does not start with a mod's id", typed)
			continue
		}
		d := Dependency{ID: Fold(parts[1]), Versions: parts[2], Optional: optional, typedAt: fmt.Sprintf("%s:%d", name, line)}
		if d.Versions != "" {
			var err error
			d.versions, err = semver.NewConstraint(strings.TrimPrefix(d.Versions, "@"))
			if err != nil {
				t.Errorf(key, `%q is not a range of versions such as ">= 1.2, < 2"`, d.Versions)
			}
		}
		m.Depends = append(m.Depends, d)
	}
}

// Read returns one of the mod's files. Its error names the file, and wraps [io/fs.ErrNotExist] if there is none.
func (m *Mod) Read(name string) ([]byte, error) { return File{m, name}.Read() }

// IDOf returns the id of the mod in a folder or zip.
func IDOf(path string) (string, error) {
	m, err := openMod(path)
	if err != nil {
		return "", err
	}
	return m.ID, m.Close()
}
