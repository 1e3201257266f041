package mods

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/cycad-engine/cycad/formats/safefile"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/sandbox"
)

// maxFileSize is the length, in bytes, of the longest file that is read from a mod.
const maxFileSize = 512 << 20

// fold returns the form in which names are compared, whatever their letter case or their way of storing accents.
func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

// anyCase is a file system whose names match in any letter case. An exact match wins.
type anyCase struct{ files fs.FS }

// Open implements [fs.FS]. It refuses a pipe or a device, which could keep it waiting for ever.
func (a anyCase) Open(name string) (fs.File, error) {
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
func (a anyCase) find(name string) (string, fs.FileInfo, error) {
	info, err := fs.Stat(a.files, name)
	if stored, found := a.stored(name, err); found {
		name = stored
		info, err = fs.Stat(a.files, stored)
	}
	return name, info, err
}

// stored looks for another spelling of a name that failed with err.
func (a anyCase) stored(name string, err error) (stored string, found bool) {
	if !errors.Is(err, fs.ErrNotExist) || !fs.ValidPath(name) {
		return "", false
	}
	stored = "."
	for part := range strings.SplitSeq(name, "/") {
		match := ""
		for _, entry := range namesIn(a.files, stored) {
			if entry == part || match == "" && fold(entry) == fold(part) {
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
func (a anyCase) Stat(name string) (fs.FileInfo, error) {
	_, info, err := a.find(name)
	return info, err
}

// namesIn lists a folder in order of name, without hidden files. A missing folder is empty.
func namesIn(files fs.FS, folder string) []string {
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

func exists(files fs.FS, name string) bool {
	_, err := fs.Stat(files, name)
	return err == nil
}

// file is a path inside a mod.
type file struct {
	mod  *Mod
	path string
}

// String returns the name that messages use.
func (f file) String() string { return f.mod.Where(f.path) }

// beside resolves a path that is typed in f.
func (f file) beside(typed string) (file, error) {
	slashed := strings.ReplaceAll(typed, `\`, "/")
	joined := path.Join(path.Dir(f.path), slashed)
	if path.IsAbs(slashed) || strings.Contains(slashed, ":") || !fs.ValidPath(joined) {
		return file{}, fmt.Errorf("%q is outside %s; copy the file in and give its path from here", typed, f.mod.Where("."))
	}
	if _, err := fs.Stat(f.mod.Files, joined); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return file{}, fmt.Errorf("%s: %w", f.mod.Where(joined), cause(err))
	} else if err != nil {
		hint := tomlfile.Suggest(path.Base(joined), namesIn(f.mod.Files, path.Dir(joined)))
		return file{}, fmt.Errorf("cannot find %s%s", f.mod.Where(joined), hint)
	}
	return file{f.mod, joined}, nil
}

// read returns the whole file, if it is within the limit for its kind.
func (f file) read() ([]byte, error) {
	limit := map[string]int64{".toml": tomlfile.MaxSize, ".lua": sandbox.MaxSource}[fold(path.Ext(f.path))]
	data, err := safefile.Read(f.mod.Files, f.path, cmp.Or(limit, maxFileSize))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f, cause(err))
	}
	return data, nil
}

// parse reads the file as TOML and checks its format number.
func (f file) parse() (*tomlfile.Table, error) {
	data, err := f.read()
	if err != nil {
		return nil, err
	}
	table, err := parseText(f.String(), data)
	if err == nil && table.Format(newestFormat) > newestFormat {
		return nil, table.Err()
	}
	return table, err
}

// cause drops the system call and path from a file error, for a message that names the file itself.
func cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
