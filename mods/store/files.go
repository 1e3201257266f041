package store

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/cycad-engine/cycad/formats/safefile"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/sandbox"
)

// maxFileSize is the length, in bytes, of the longest file that is read from a mod.
const maxFileSize = 512 << 20

// AnyCase is a file system whose names match in any letter case. An exact match wins.
type AnyCase struct{ files fs.FS }

// InAnyCase returns some files as an [AnyCase].
func InAnyCase(files fs.FS) AnyCase { return AnyCase{files} }

// Open implements [fs.FS]. It refuses a pipe or a device, which could keep it waiting for ever.
func (a AnyCase) Open(name string) (fs.File, error) {
	stored, info, err := a.find(name)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() && !info.Mode().IsRegular() {
		return nil, &fs.PathError{Op: "open", Path: name, Err: errors.New("it is not a file")}
	}
	return a.files.Open(stored)
}

// find returns how a name is spelt where it is stored, and what is there.
func (a AnyCase) find(name string) (string, fs.FileInfo, error) {
	info, err := fs.Stat(a.files, name)
	if stored, found := a.stored(name, err); found {
		name = stored
		info, err = fs.Stat(a.files, stored)
	}
	return name, info, err
}

// StoredName returns the spelling under which a file can be opened, given its path in any letter case.
func StoredName(files fs.FS, name string) (stored string, found bool) {
	stored, _, err := AnyCase{files}.find(name)
	return stored, err == nil
}

// stored looks for another spelling of a name that failed with err.
func (a AnyCase) stored(name string, err error) (stored string, found bool) {
	if !errors.Is(err, fs.ErrNotExist) || !fs.ValidPath(name) {
		return "", false
	}
	stored = "."
	for part := range strings.SplitSeq(name, "/") {
		match := ""
		for _, entry := range NamesIn(a.files, stored) {
			if entry == part || match == "" && Fold(entry) == Fold(part) {
				match = entry
			}
		}
		if match == "" {
			return "", false
		}
		stored = path.Join(stored, match)
	}
	return stored, true
}

// Stat implements [fs.StatFS].
func (a AnyCase) Stat(name string) (fs.FileInfo, error) {
	_, info, err := a.find(name)
	return info, err
}

// NamesIn lists a folder in order of name, without hidden files. A missing folder is empty.
func NamesIn(files fs.FS, folder string) []string {
	if info, err := fs.Stat(files, folder); err != nil || !info.IsDir() {
		return nil
	}
	entries, _ := fs.ReadDir(files, folder)
	var names []string
	for _, entry := range entries {
		if name := entry.Name(); !strings.HasPrefix(name, ".") && name != "__MACOSX" {
			names = append(names, name)
		}
	}
	return names
}

// Exists reports whether there is a file or folder of a name.
func Exists(files fs.FS, name string) bool {
	_, err := fs.Stat(files, name)
	return err == nil
}

// File is a path inside a mod.
type File struct {
	Mod  *Mod
	Path string
}

// String returns the name that messages use.
func (f File) String() string { return f.Mod.Where(f.Path) }

// OnDisk returns the path at which the operating system finds the file. There is none in a zip or an embedded mod.
func (f File) OnDisk() (string, bool) {
	if f.Mod.Path == "" {
		return "", false
	}
	stored, _, err := AnyCase{os.DirFS(f.Mod.Path)}.find(f.Path)
	return f.Mod.Where(stored), err == nil
}

// Beside resolves a path that is typed in f.
func (f File) Beside(typed string) (File, error) {
	slashed := strings.ReplaceAll(typed, `\`, "/")
	joined := path.Join(path.Dir(f.Path), slashed)
	if path.IsAbs(slashed) || strings.Contains(slashed, ":") || !fs.ValidPath(joined) {
		return File{}, fmt.Errorf("%q is outside %s; copy the file in and give its path from here", typed, f.Mod.Where("."))
	}
	if _, err := fs.Stat(f.Mod.Files, joined); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return File{}, fmt.Errorf("%s: %w", f.Mod.Where(joined), Cause(err))
	} else if err != nil {
		hint := tomlfile.Suggest(path.Base(joined), NamesIn(f.Mod.Files, path.Dir(joined)))
		return File{}, fmt.Errorf("cannot find %s%s", f.Mod.Where(joined), hint)
	}
	return File{f.Mod, joined}, nil
}

// Read returns the whole file, if it is within the limit for its kind.
func (f File) Read() ([]byte, error) {
	limit := map[string]int64{".toml": tomlfile.MaxSize, ".lua": sandbox.MaxSource}[Fold(path.Ext(f.Path))]
	data, err := safefile.Read(f.Mod.Files, f.Path, cmp.Or(limit, maxFileSize))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f, Cause(err))
	}
	return data, nil
}

// parse reads the file as TOML and checks its format number.
func (f File) parse() (*tomlfile.Table, error) {
	data, err := f.Read()
	if err != nil {
		return nil, err
	}
	table, err := ParseText(f.String(), data)
	if err == nil && table.Format(NewestFormat) > NewestFormat {
		return nil, table.Err()
	}
	return table, err
}

// Cause drops the system call and path from a file error, for a message that names the file itself.
func Cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

// maxTables bounds the tables of one file by their key, where each costs far more than its text.
var maxTables = map[string]int{
	"creature": 2000, "trigger": 20_000, "link": 20_000, "decal": 50_000, "water": 1000, "row": 1000,
	"shape": 1000, "road": 250, "river": 250, "scatter": 250, "area.*": 250, "ground": 100, "paint": 100,
	"wall": 2000, "opening": 2000, "piece": 2000, "part": 20_000, "light": 2000,
	"passage": 250, "pillar": 250, "point": 2000,
}

// ParseText reads TOML, and refuses what asks for too much before any of it is made.
func ParseText(name string, text []byte) (*tomlfile.Table, error) {
	table, err := tomlfile.Parse(name, text)
	if err == nil && !table.LimitTables(maxTables) {
		table.Skip()
		return nil, table.Err()
	}
	return table, err
}
