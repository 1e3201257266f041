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
)

// noRevision is a revision that no document is at.
const noRevision = -1

// ErrConflict means that another program has changed the file, and that the user must say which version stands.
var ErrConflict = errors.New("it was changed outside the editor")

// File is a document and its place on disk. Whenever one version of the text displaces another that
// exists nowhere else, the other goes to a numbered backup beside the file.
type File struct {
	*Document
	Path string
	// Shared says that another editor had the file open when this one opened it.
	Shared bool

	onDisk []byte // as last read or written; nil if there was no file
	seen   stamp
	// vanished says that the file has since been deleted or emptied.
	vanished bool
	// The revisions that are on disk, that are in the recovery copy, and that the user chose to lose.
	saved, protected, discarded int
	recovery                    *recoverySlot
	// leftover is what the recovery slot held at first, until it is restored or discarded.
	leftover *Leftover
}

// stamp tells, without reading it, that a file may have changed.
type stamp struct {
	modified time.Time
	size     int64
}

// Open reads a file. If there is none, the document starts as fresh, and is not written until it is saved.
// The file must be closed.
func Open(path string, fresh []byte) (*File, error) {
	data, err := read(path)
	if err != nil {
		return nil, err
	}
	f := &File{Path: path, onDisk: data, protected: noRevision, discarded: noRevision}
	if data == nil {
		data = fresh
	}
	f.Document, err = Parse(path, data)
	if err != nil {
		return nil, err
	}
	f.recovery, f.Shared, err = claimRecoverySlot(path)
	if err != nil {
		return nil, err
	}
	if left := f.recovery.leftover(f.onDisk); left != nil && bytes.Equal(left.data, data) {
		f.protected = f.Revision()
	} else {
		f.leftover = left
	}
	return f, nil
}

// MoveTo saves the document under another path, which it has from then on. The old file stays as it was last saved.
// Whatever is at the new path goes to a backup, whose path is returned.
func (f *File) MoveTo(path string) (backup string, err error) {
	displaced, err := read(path)
	if err != nil {
		return "", err
	}
	slot, shared, err := claimRecoverySlot(path)
	if err != nil {
		return "", err
	}
	moved := File{Document: f.Document, Path: path, Shared: shared, onDisk: displaced, recovery: slot, protected: noRevision, discarded: noRevision}
	moved.leftover = slot.leftover(displaced)
	if len(displaced) > 0 {
		backup, err = writeBackup(path, displaced)
	}
	if err == nil {
		err = moved.Save()
	}
	if err != nil {
		slot.unlock()
		return "", err
	}
	err = f.Discard() // its unsaved work is in the new file
	f.recovery.unlock()
	*f = moved
	return backup, err
}

// Close leaves any unsaved work in the recovery copy, and frees that for the next editor.
func (f *File) Close() error {
	defer f.recovery.unlock()
	return f.Protect()
}

// read returns nil for a file that is not there.
func read(path string) ([]byte, error) {
	data, err := safefile.ReadPath(path, maxFileSize)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}

// Exists reports whether the file was on disk when it was last read or written.
func (f *File) Exists() bool { return f.onDisk != nil }

// OnDisk returns the file as it is on disk now, or nil.
func (f *File) OnDisk() []byte {
	data, _ := read(f.Path) // one that cannot be read shows as missing
	return data
}

// Dirty reports whether the document holds something that the file does not.
func (f *File) Dirty() bool { return f.vanished || f.Revision() != f.saved }

func (f *File) conflict() error { return fmt.Errorf("%s: %w", f.Path, ErrConflict) }

// Save writes the file atomically. It returns [ErrConflict] rather than write over someone else's changes.
func (f *File) Save() error {
	current, err := read(f.Path)
	if err != nil {
		return err
	}
	if len(current) > 0 && !bytes.Equal(current, f.onDisk) {
		return f.conflict()
	}
	data := f.Bytes()
	if err := safefile.WriteBytes(f.Path, data); err != nil {
		return err
	}
	f.inStep(data)
	return f.Protect()
}

// inStep notes that the disk holds data, and that the present revision is the same.
func (f *File) inStep(data []byte) { f.onDisk, f.saved, f.vanished = data, f.Revision(), false }

// SaveCopy writes the document as a backup in another folder, for when the file cannot be written. It returns the path.
func (f *File) SaveCopy(folder string) (string, error) {
	return writeBackup(filepath.Join(folder, filepath.Base(f.Path)), f.Bytes())
}

// Poll looks for changes from outside, and reloads the file if nothing is unsaved.
// Otherwise it returns [ErrConflict], once: settle that with [File.TakeTheirs] or [File.KeepMine].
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
	data, err := read(f.Path)
	if err != nil {
		return false, err
	}
	f.vanished = len(data) == 0 && len(f.onDisk) > 0 // perhaps only while another program saves it
	switch {
	case f.vanished, bytes.Equal(data, f.onDisk):
		return false, nil
	case bytes.Equal(data, f.Bytes()):
		f.inStep(data)
		return false, nil
	case f.Dirty() && !bytes.Equal(f.Bytes(), f.onDisk):
		return false, f.conflict()
	}
	err = f.reload(data)
	return err == nil, err
}

// reload is a command that takes what was read from disk.
func (f *File) reload(data []byte) error {
	if err := f.Replace("reload", data); err != nil {
		return err
	}
	f.inStep(data)
	return nil
}

// TakeTheirs settles a conflict by reloading the file. The document's text goes to a backup, whose
// path it returns, and Undo brings it back.
func (f *File) TakeTheirs() (backup string, err error) {
	theirs, err := read(f.Path)
	if err != nil {
		return "", err
	}
	if theirs == nil {
		return "", fmt.Errorf("%s is gone", f.Path)
	}
	backup, err = writeBackup(f.Path, f.Bytes())
	if err != nil {
		return "", err
	}
	return backup, f.reload(theirs)
}

// KeepMine settles a conflict by letting the next save write over the file. The file's text goes to
// a backup, whose path it returns. If that text is TOML, Undo also brings it into the document.
func (f *File) KeepMine() (backup string, err error) {
	theirs, err := read(f.Path)
	if err != nil {
		return "", err
	}
	if len(theirs) > 0 {
		backup, err = writeBackup(f.Path, theirs)
		if err != nil {
			return "", err
		}
	}
	f.onDisk, f.saved = theirs, noRevision
	if mine := f.entries; len(theirs) > 0 {
		notTOML := f.reload(theirs)
		if notTOML == nil {
			f.record(Command{Label: "keep mine"}, mine)
		}
	}
	return backup, nil
}

// Protect brings the recovery copy up to date, or deletes it if nothing is unsaved. Call it often.
func (f *File) Protect() error {
	wanted := f.Revision()
	if !f.Dirty() || wanted == f.discarded {
		wanted = noRevision
	}
	if wanted == f.protected {
		return nil
	}
	err := f.backUpLeftover()
	switch {
	case err != nil:
	case wanted == noRevision:
		err = f.recovery.remove()
	default:
		err = f.recovery.write(f.onDisk, f.Bytes())
	}
	if err == nil {
		f.protected = wanted
	}
	return err
}

// Discard gives up the unsaved work, and deletes its recovery copy.
func (f *File) Discard() error {
	f.discarded = f.Revision()
	return f.Protect()
}

// Leftover returns the work that an earlier run did not save, or nil.
func (f *File) Leftover() *Leftover { return f.leftover }

// RestoreLeftover is a command that takes the [File.Leftover], which must not be nil. If that is
// stale, the file goes to a backup, whose path is returned.
func (f *File) RestoreLeftover() (backup string, err error) {
	if f.leftover.Stale {
		backup, err = writeBackup(f.Path, f.onDisk)
		if err != nil {
			return "", err
		}
	}
	if err := f.Replace("restore unsaved work", f.leftover.data); err != nil {
		return "", err
	}
	f.leftover, f.protected = nil, f.Revision()
	return backup, nil
}

// DiscardLeftover deletes the [File.Leftover].
func (f *File) DiscardLeftover() error {
	f.leftover = nil
	return f.recovery.remove()
}

// backUpLeftover keeps a leftover that was neither restored nor discarded, before its slot is used again.
func (f *File) backUpLeftover() error {
	if f.leftover == nil {
		return nil
	}
	_, err := writeBackup(f.Path, f.leftover.data)
	if err == nil {
		f.leftover = nil
	}
	return err
}
