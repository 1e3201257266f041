package safefile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
)

// Read returns an ordinary file of at most limit bytes. It looks before it opens, since a pipe would keep
// it waiting and a zip's member can unpack to a thousand times its size. Its errors are [fs.PathError]s.
func Read(files fs.FS, name string, limit int64) ([]byte, error) {
	info, err := fs.Stat(files, name)
	if err != nil {
		return nil, err
	}
	return read(name, info, limit, func() (fs.File, error) { return files.Open(name) })
}

// ReadPath is [Read] for a path on disk.
func ReadPath(path string, limit int64) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	return read(path, info, limit, func() (fs.File, error) { return os.Open(path) })
}

func read(name string, info fs.FileInfo, limit int64, open func() (fs.File, error)) ([]byte, error) {
	refuse := func(cause error) error { return &fs.PathError{Op: "read", Path: name, Err: cause} }
	switch {
	case !info.Mode().IsRegular():
		return nil, refuse(errors.New("it is not a file"))
	case info.Size() < 0 || info.Size() > limit:
		return nil, refuse(fmt.Errorf("it is over the limit of %s", amount(limit)))
	}
	logRead(info)
	file, err := open()
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // it was only read
	// The spare room lets the reader reach the end, where a zip compares its checksum, without growing.
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead+1))
	if _, err := data.ReadFrom(io.LimitReader(file, info.Size()+1)); err != nil {
		return nil, refuse(err)
	}
	if int64(data.Len()) > info.Size() {
		return nil, refuse(errors.New("it grew while it was being read"))
	}
	return slices.Clip(data.Bytes()), nil
}

func amount(size int64) string {
	if size < 1<<20 {
		return fmt.Sprint(size>>10, " KB")
	}
	return fmt.Sprint(size>>20, " MB")
}
