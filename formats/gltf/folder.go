package gltf

import (
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"path"
)

// folder is the files that a document may refer to: regular ones, in its own folder or below,
// up to a total size.
type folder struct {
	fsys fs.FS
	dir  string
	left int64 // bytes
}

// Open implements [fs.FS].
func (f *folder) Open(name string) (fs.File, error) {
	if name = path.Clean(name); !fs.ValidPath(name) {
		return nil, fmt.Errorf("%q is outside the model's folder", name)
	}
	name = path.Join(f.dir, name)
	if info, err := fs.Stat(f.fsys, name); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%q is not a file", name)
	}
	return f.fsys.Open(name)
}

// ReadFile implements [fs.ReadFileFS], which is how the decoder fetches buffers.
func (f *folder) ReadFile(name string) ([]byte, error) {
	file, err := f.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // it was only read
	data, err := io.ReadAll(io.LimitReader(file, f.left+1))
	if f.left -= int64(len(data)); f.left < 0 {
		return nil, fmt.Errorf("%q takes the model's files over %d MB", name, maxFileSize>>20)
	}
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
