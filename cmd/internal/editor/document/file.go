package document

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/cycad-engine/cycad/formats/safefile"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// unsavedHeader starts the copy of unsaved work. The file's own bytes follow.
const unsavedHeader = "# Unsaved work of cycad edit, format 1\n"

// neverSaved is a revision that no document is at.
const neverSaved = -1

// ErrConflict means that the file on disk has changed, and cannot simply be taken or written over.
var ErrConflict = errors.New("it was changed outside the editor")

// File is a document and its place on disk.
type File struct {
	*Document
	Path string

	onDisk []byte // as last read or written; nil if there was no file
	seen   stamp
	// saved is the revision that is on disk, and kept the one that would survive a crash.
	saved, kept int
}

// stamp is what tells, without reading it, that a file may have changed.
type stamp struct {
	modified time.Time
	size     int64
}

// Open reads a file. If there is none, the document starts as fresh, and nothing is written until it is saved.
func Open(path string, fresh []byte) (*File, error) {
	f := &File{Path: path}
	data, err := read(path)
	if f.onDisk = data; data == nil {
		data = fresh
	}
	if err == nil {
		f.Document, err = Parse(path, data)
	}
	if err != nil {
		return nil, err
	}
	return f, nil
}

// read returns nil for a file that is not there.
func read(path string) ([]byte, error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a file", path)
	case info.Size() > int64(tomlfile.MaxSize+len(unsavedHeader)):
		return nil, fmt.Errorf("%s is over the limit of %d MB", path, tomlfile.MaxSize>>20)
	}
	return os.ReadFile(path)
}

// Exists reports whether the file was on disk when last looked for.
func (f *File) Exists() bool { return f.onDisk != nil }

// Dirty reports whether there are changes that are not saved.
func (f *File) Dirty() bool { return f.Revision() != f.saved }

// Save writes the file in one step. It returns [ErrConflict] rather than write over someone else's changes.
func (f *File) Save() error {
	if data, err := read(f.Path); err == nil && data != nil && !bytes.Equal(data, f.onDisk) {
		return fmt.Errorf("%s: %w", f.Path, ErrConflict)
	}
	data := f.Bytes()
	if err := safefile.WriteBytes(f.Path, data); err != nil {
		return err
	}
	f.onDisk, f.saved = data, f.Revision()
	return f.Discard()
}

// Poll looks for changes from outside, and reloads the file if nothing is unsaved.
// Otherwise it returns [ErrConflict], once: settle that with [File.Reload] or [File.KeepMine].
// If the file is no longer TOML, it says why, and saving will be a conflict.
func (f *File) Poll() (reloaded bool, err error) {
	var now stamp
	if info, err := os.Stat(f.Path); err == nil {
		now = stamp{info.ModTime(), info.Size()}
	}
	if now == f.seen {
		return false, nil
	}
	f.seen = now
	switch data, err := read(f.Path); {
	case err != nil, bytes.Equal(data, f.onDisk):
		return false, err
	case data == nil && f.Dirty(), len(data) == 0 && data != nil:
		return false, nil // perhaps another program is halfway through saving
	case data == nil:
		f.saved = neverSaved // the only copy is now the editor's
		return false, nil
	case f.Dirty() && !bytes.Equal(f.Bytes(), f.onDisk):
		return false, fmt.Errorf("%s: %w", f.Path, ErrConflict)
	}
	err = f.Reload()
	return err == nil, err
}

// Reload takes the file as it is on disk. Undoing that brings back what the document held.
func (f *File) Reload() error {
	data, err := read(f.Path)
	if err == nil && data == nil {
		err = fmt.Errorf("%s is gone", f.Path)
	}
	if err == nil {
		err = f.Replace("reload", data)
	}
	if err == nil {
		f.onDisk, f.saved = data, f.Revision()
	}
	return err
}

// KeepMine lets the next save write over what is now on disk.
func (f *File) KeepMine() (err error) {
	f.saved = neverSaved
	f.onDisk, err = read(f.Path)
	return err
}

// OnDisk returns the file as it is on disk now, or nil.
func (f *File) OnDisk() []byte {
	data, _ := read(f.Path) // one that cannot be read shows as missing
	return data
}

func (f *File) unsavedPath() string {
	return filepath.Join(filepath.Dir(f.Path), "."+filepath.Base(f.Path)+".unsaved")
}

// Protect brings the copy of unsaved work, a hidden file beside the level, up to date.
// Call it often, once [File.Unsaved] has been dealt with.
func (f *File) Protect() error {
	if f.kept == f.Revision() {
		return nil
	}
	if !f.Dirty() {
		return f.Discard()
	}
	f.kept = f.Revision()
	return safefile.WriteBytes(f.unsavedPath(), append([]byte(unsavedHeader), f.Bytes()...))
}

// Discard deletes the copy of unsaved work.
func (f *File) Discard() error {
	f.kept = f.Revision()
	if err := os.Remove(f.unsavedPath()); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Leftover is work that an earlier run did not save.
type Leftover struct {
	Data []byte
	Time time.Time
	// Stale says that the file has been written since.
	Stale bool
}

// Unsaved returns what an earlier run left, or nil. [Document.Replace] restores it.
func (f *File) Unsaved() *Leftover {
	stored, _ := read(f.unsavedPath()) // one that cannot be read offers nothing
	data, ours := bytes.CutPrefix(stored, []byte(unsavedHeader))
	info, err := os.Stat(f.unsavedPath())
	if !ours || err != nil || bytes.Equal(data, f.Bytes()) {
		return nil
	}
	file, err := os.Stat(f.Path)
	return &Leftover{data, info.ModTime(), err == nil && file.ModTime().After(info.ModTime())}
}
