package document

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/cycad-engine/cycad/formats/safefile"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// A recovery copy is recoveryHeader, a [baseLine] and then the document's own bytes. Those of the first release have no base line.
const recoveryHeader, basePrefix = "# Unsaved work of cycad edit, format 1\n", "# Made from the file with SHA-256 "

// maxFileSize is that of a level with the lines that start a recovery copy, in bytes.
const maxFileSize = tomlfile.MaxSize + 1<<10

// baseLine identifies the version of the file that unsaved work started from.
func baseLine(base []byte) []byte { return fmt.Appendf(nil, "%s%x\n", basePrefix, sha256.Sum256(base)) }

// maxEditors is how many editors can have one file open at once.
const maxEditors = 32

// recoverySlot is one editor's hidden recovery copy of a file, and the lock that makes it that editor's alone.
// The operating system releases the lock when the process ends, however it does.
type recoverySlot struct {
	path string
	lock *flock.Flock
}

// newRecoverySlot returns a file's slot with a number, from 1.
func newRecoverySlot(file string, number int) *recoverySlot {
	const lockMode = 0o666 // another user's editor must be able to test it
	stem := filepath.Join(filepath.Dir(file), "."+filepath.Base(file))
	if number > 1 {
		stem += fmt.Sprint(".", number)
	}
	return &recoverySlot{stem + ".unsaved", flock.New(stem+".lock", flock.SetPermissions(lockMode))}
}

// claimRecoverySlot locks a slot that no running editor has, and reports whether any has another.
// It prefers a slot in which a crashed editor left work.
func claimRecoverySlot(file string) (claimed *recoverySlot, shared bool, err error) {
	if target, err := filepath.EvalSymlinks(file); err == nil {
		file = target
	}
	for number := 1; number <= maxEditors; number++ {
		slot := newRecoverySlot(file, number)
		better := claimed == nil || !exists(claimed.path) && exists(slot.path)
		switch {
		case !better && !exists(slot.lock.Path()):
		case !slot.tryLock():
			shared = true
		case better:
			claimed.unlock()
			claimed = slot
		default:
			slot.unlock()
		}
	}
	if claimed == nil {
		return nil, true, fmt.Errorf("%s is already open in %d editors", file, maxEditors)
	}
	return claimed, shared, nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// tryLock reports false if another editor has the slot. Where there can be no lock, as in a read-only
// folder, it reports true, so that the level can still be opened.
func (s *recoverySlot) tryLock() bool {
	locked, err := s.lock.TryLock()
	if !locked {
		return err != nil
	}
	// An editor that was closing may have removed the file between its being opened and locked.
	held, _ := s.lock.Stat()
	named, _ := os.Stat(s.lock.Path())
	if os.SameFile(held, named) {
		return true
	}
	_ = s.lock.Unlock() // nobody else can reach that file
	return false
}

// unlock frees a slot, which may be nil. A lock file that stays behind does no harm.
func (s *recoverySlot) unlock() {
	if s == nil || !s.lock.Locked() {
		return
	}
	err := os.Remove(s.lock.Path())
	_ = s.lock.Unlock()
	if err != nil { // Windows removes only a file that nobody has open
		_ = os.Remove(s.lock.Path())
	}
}

func (s *recoverySlot) write(base, data []byte) error {
	return safefile.WriteBytes(s.path, slices.Concat([]byte(recoveryHeader), baseLine(base), data))
}

func (s *recoverySlot) remove() error {
	err := os.Remove(s.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// Leftover is work that an earlier run did not save.
type Leftover struct {
	Time time.Time
	// Stale says that the file is not the one that the work started from.
	Stale bool

	data []byte
}

// leftover returns what the slot holds, or nil. Current is the file as it is now.
func (s *recoverySlot) leftover(current []byte) *Leftover {
	stored, _ := read(s.path) // one that cannot be read offers nothing
	data, ours := bytes.CutPrefix(stored, []byte(recoveryHeader))
	info, err := os.Stat(s.path)
	if !ours || err != nil {
		return nil
	}
	stale := len(current) > 0 && !bytes.HasPrefix(data, baseLine(current))
	if bytes.HasPrefix(data, []byte(basePrefix)) {
		_, data, _ = bytes.Cut(data, []byte("\n"))
	}
	return &Leftover{info.ModTime(), stale, data}
}

// writeBackup stores data as NAME.1.bak, or under the next number that is free, and returns that path.
// A backup that already holds the data is used again.
func writeBackup(file string, data []byte) (string, error) {
	for number := 1; ; number++ {
		path := fmt.Sprintf("%s.%d.bak", file, number)
		if !exists(path) {
			return path, safefile.WriteBytes(path, data)
		}
		if held, _ := read(path); held != nil && bytes.Equal(held, data) {
			return path, nil
		}
	}
}
