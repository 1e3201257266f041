// Package safefile reads whole files within a limit, and writes them atomically: a reader, or a crash,
// finds the old contents or the new and never a part of either.
package safefile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// newFileMode is the permissions of a new file, before the umask.
const newFileMode = 0o666

// WriteBytes is [Write] for contents that are already in memory.
func WriteBytes(path string, data []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Write replaces the file at path with what fill writes, which is buffered. After any error the
// file is as it was. An existing file keeps its permissions, and a symbolic link is followed.
// A device or pipe, such as /dev/null, cannot be replaced and is written to directly.
func Write(path string, fill func(io.Writer) error) error {
	return describe(path, write(path, fill))
}

// Check reports whether path could be written now, so that long work need not end in a refusal.
func Check(path string) error {
	target, existing, err := resolve(path)
	if err != nil || special(existing) {
		return describe(path, err)
	}
	file, err := createBeside(target)
	if err != nil {
		return describe(path, err)
	}
	return describe(path, errors.Join(file.Close(), os.Remove(file.Name())))
}

func write(path string, fill func(io.Writer) error) error {
	target, existing, err := resolve(path)
	if err != nil {
		return err
	}
	if special(existing) {
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return errors.Join(writeBuffered(file, fill), file.Close())
	}
	file, err := createBeside(target)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(file.Name()) }() // after the rename there is nothing to remove
	if existing != nil {
		_ = file.Chmod(existing.Mode().Perm()) // some file systems have no permissions
	}
	if err := errors.Join(writeBuffered(file, fill), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), target)
}

// resolve follows links to the file that is to be replaced, and describes it if it exists.
func resolve(path string) (target string, existing fs.FileInfo, err error) {
	existing, err = os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && path != "":
		return path, nil, nil
	case err != nil:
		return "", nil, err
	case existing.IsDir():
		return "", nil, errors.New("it is a folder")
	case special(existing):
		return path, existing, nil
	}
	target, err = filepath.EvalSymlinks(path)
	return target, existing, err
}

func special(file fs.FileInfo) bool { return file != nil && !file.Mode().IsRegular() }

func createBeside(target string) (*os.File, error) {
	name := filepath.Join(filepath.Dir(target), "."+rand.Text()+".tmp")
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, newFileMode)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, cause.Err // the temporary name would mean nothing to the user
	}
	return file, err
}

func writeBuffered(file *os.File, fill func(io.Writer) error) error {
	buffer := bufio.NewWriter(file)
	if err := fill(buffer); err != nil {
		return err
	}
	return buffer.Flush()
}

func describe(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
