// Package companion reads the files that a model file names, such as its buffers, materials and pictures.
package companion

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/cycad-engine/cycad/formats/safefile"
)

// Folder finds files from one folder of a file system, which they cannot leave, and reads them up to a total size.
type Folder struct {
	files fs.FS
	dir   string
	left  int64 // bytes
}

// Beside returns the folder of the file called name. Limit is in bytes.
func Beside(files fs.FS, name string, limit int64) *Folder {
	return &Folder{files, path.Dir(name), limit}
}

// Read returns a file by its path from the folder, which may have backslashes and any letter case.
func (f *Folder) Read(name string) ([]byte, error) {
	slashed := strings.ReplaceAll(name, `\`, "/")
	joined := path.Join(f.dir, slashed)
	if path.IsAbs(slashed) || strings.Contains(slashed, ":") || !fs.ValidPath(joined) {
		return nil, fmt.Errorf("%q is outside the model's mod or folder", name)
	}
	data, err := safefile.Read(f.files, joined, f.left)
	if errors.Is(err, fs.ErrNotExist) {
		if found, ok := f.inAnyCase(joined); ok {
			data, err = safefile.Read(f.files, found, f.left)
		}
	}
	f.left -= int64(len(data))
	return data, err
}

func (f *Folder) inAnyCase(name string) (found string, ok bool) {
	found = "."
	for element := range strings.SplitSeq(name, "/") {
		entries, _ := fs.ReadDir(f.files, found) // one that cannot be listed holds no match
		ok = false
		for _, entry := range entries {
			if !ok && strings.EqualFold(entry.Name(), element) {
				found, ok = path.Join(found, entry.Name()), true
			}
		}
		if !ok {
			return "", false
		}
	}
	return found, true
}
