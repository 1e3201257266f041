package gltf

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/cycad-engine/cycad/formats/safefile"
)

// folder is the files that a document may refer to: regular ones, in its own folder or below,
// up to a total size.
type folder struct {
	fsys fs.FS
	dir  string
	left int64 // bytes
}

// inside returns the path of a file that the document names.
func (f *folder) inside(name string) (string, error) {
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if !fs.ValidPath(name) {
		return "", fmt.Errorf("%q is outside the model's folder", name)
	}
	return path.Join(f.dir, name), nil
}

// Open implements [fs.FS].
func (f *folder) Open(name string) (fs.File, error) {
	name, err := f.inside(name)
	if err != nil {
		return nil, err
	}
	return f.fsys.Open(name)
}

// ReadFile implements [fs.ReadFileFS], which is how the decoder fetches buffers.
func (f *folder) ReadFile(name string) ([]byte, error) {
	name, err := f.inside(name)
	if err != nil {
		return nil, err
	}
	data, err := safefile.Read(f.fsys, name, f.left)
	f.left -= int64(len(data))
	return data, err
}

// endsOnce reports whether a GLB's first chunk is one JSON value and its padding. Were there more,
// the decoder could stop early and take what follows for the next chunk's length.
func endsOnce(chunk []byte) bool {
	const maxPadding = 3
	for range maxPadding {
		if last := len(chunk) - 1; last >= 0 && chunk[last] == 0 {
			chunk = chunk[:last]
		}
	}
	return json.Valid(chunk)
}
