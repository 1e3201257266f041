package document_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/ecs/testenv"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	must(t, os.WriteFile(path, []byte(text), 0o600))
}

func wantText(t *testing.T, what string, got []byte, want string) {
	t.Helper()
	if string(got) != want {
		t.Fatalf("%s is %q, want %q", what, got, want)
	}
}

func wantFile(t *testing.T, path, want string) {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	wantText(t, path, data, want)
}

func setX(d *document.Document, value document.Value) func(*document.Edit) {
	return func(e *document.Edit) { e.Set(d.Entries()[0].ID, nil, "x", value) }
}

func open(t *testing.T, path string) *document.File {
	t.Helper()
	f, err := document.Open(path, nil)
	must(t, err)
	t.Cleanup(func() { _ = f.Close() })
	return f
}

// edited returns a file that was opened as "x = 1" and now has x = 2, unsaved.
func edited(t *testing.T) *document.File {
	t.Helper()
	path := filepath.Join(t.TempDir(), "level.toml")
	write(t, path, "x = 1\n")
	f := open(t, path)
	must(t, f.Do("set", setX(f.Document, "2")))
	return f
}

func restore(t *testing.T, f *document.File) (backup string) {
	t.Helper()
	if f.Leftover() == nil {
		t.Fatal("no unsaved work is offered")
	}
	backup, err := f.RestoreLeftover()
	must(t, err)
	return backup
}

func TestACrashedEditorLeavesItsWorkAndNoLock(t *testing.T) {
	const variable = "CYCAD_TEST_CRASH_IN"
	if path := os.Getenv(variable); path != "" {
		f := open(t, path)
		must(t, f.Do("set", setX(f.Document, "2")))
		must(t, f.Protect())
		os.Exit(3)
	}
	path := filepath.Join(t.TempDir(), "level.toml")
	write(t, path, "x = 1\n")
	crash := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	crash.Env = append(os.Environ(), variable+"="+path)
	output, _ := crash.CombinedOutput()

	f := open(t, path)
	restore(t, f)
	if f.Shared || !f.Dirty() {
		t.Fatalf("shared: %t, dirty: %t; %s", f.Shared, f.Dirty(), output)
	}
	must(t, f.Save())
	must(t, f.Close())
	wantFile(t, path, "x = 2\n")
	if files, _ := os.ReadDir(filepath.Dir(path)); len(files) != 1 {
		t.Errorf("the folder holds %v", files)
	}
}

func TestASecondEditorLeavesTheFirstsRecoveryCopyAlone(t *testing.T) {
	first := edited(t)
	must(t, first.Protect())
	link := filepath.Join(t.TempDir(), "link.toml")
	if testenv.Symlink(first.Path, link) != nil {
		link = first.Path
	}
	for name, end := range map[string]func(*document.File) error{"discard": (*document.File).Discard, "save": (*document.File).Save} {
		second := open(t, link)
		if first.Shared || !second.Shared || second.Leftover() != nil {
			t.Fatalf("%s: shared: %t and %t; offered %v", name, first.Shared, second.Shared, second.Leftover())
		}
		must(t, second.Do("set", setX(second.Document, "3")))
		must(t, errors.Join(second.Protect(), end(second), second.Close()))
	}
	must(t, first.Close())
	next := open(t, first.Path)
	restore(t, next)
	wantText(t, "the first's work", next.Bytes(), "x = 2\n")
}

func TestASecondEditorsWorkIsRecoveredToo(t *testing.T) {
	first := edited(t)
	second := open(t, first.Path)
	must(t, second.Do("set", setX(second.Document, "3")))
	must(t, errors.Join(first.Discard(), first.Close()))
	if third := open(t, first.Path); !third.Shared {
		t.Error("a third editor does not know of the second")
	}
	must(t, second.Close())
	next := open(t, first.Path)
	restore(t, next)
	wantText(t, "the second's work", next.Bytes(), "x = 3\n")
}

func TestRecoveryDisplacesNothing(t *testing.T) {
	t.Run("a newer file", func(t *testing.T) {
		f := edited(t)
		write(t, f.Path, "x = 33\n")
		must(t, f.Close())
		wantFile(t, restore(t, open(t, f.Path)), "x = 33\n")
	})
	t.Run("a copy from release 87f8696", func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "level.toml")
		write(t, filepath.Join(filepath.Dir(path), ".level.toml.unsaved"), "# Unsaved work of cycad edit, format 1\nx = 2\n")
		f := open(t, path)
		restore(t, f)
		wantText(t, "the work", f.Bytes(), "x = 2\n")
	})
	t.Run("a leftover that was not answered", func(t *testing.T) {
		f := edited(t)
		must(t, f.Close())
		must(t, open(t, f.Path).Close())
		f = open(t, f.Path)
		must(t, f.Do("set", setX(f.Document, "3")))
		must(t, f.Protect())
		wantFile(t, f.Path+".1.bak", "x = 2\n")
	})
}

func TestAFailedRecoveryCopyIsTriedAgain(t *testing.T) {
	f := edited(t)
	obstacle := filepath.Join(filepath.Dir(f.Path), ".level.toml.unsaved")
	must(t, os.Mkdir(obstacle, 0o700))
	if f.Protect() == nil {
		t.Fatal("it wrote over a folder")
	}
	must(t, errors.Join(os.Remove(obstacle), f.Close()))
	restore(t, open(t, f.Path))
}

func TestADeletedFileCountsAsUnsaved(t *testing.T) {
	f := edited(t)
	_, _ = f.Poll()
	must(t, os.Remove(f.Path))
	_, err := f.Poll()
	must(t, err)
	f.Undo()
	must(t, f.Close())
	f = open(t, f.Path)
	restore(t, f)
	wantText(t, "the only copy", f.Bytes(), "x = 1\n")
}

func conflicted(t *testing.T, theirs string) *document.File {
	t.Helper()
	f := edited(t)
	write(t, f.Path, theirs)
	_, polled := f.Poll()
	saved := f.Save()
	if !errors.Is(polled, document.ErrConflict) || !errors.Is(saved, document.ErrConflict) {
		t.Fatalf("polling: %v; saving: %v", polled, saved)
	}
	wantFile(t, f.Path, theirs)
	return f
}

func TestKeepingMineCanBeUndoneAndLeavesABackup(t *testing.T) {
	f := conflicted(t, "x = 33\n")
	write(t, f.Path+".1.bak", "an older backup")
	backup, err := f.KeepMine()
	must(t, errors.Join(err, f.Save()))
	wantFile(t, f.Path, "x = 2\n")
	wantFile(t, backup, "x = 33\n")
	wantFile(t, f.Path+".1.bak", "an older backup")
	for _, want := range []string{"x = 33\n", "x = 2\n", "x = 1\n"} {
		f.Undo()
		wantText(t, "undone, the document", f.Bytes(), want)
	}
}

func TestKeepingMineBacksUpWhatIsNotTOML(t *testing.T) {
	f := conflicted(t, "x = [\n")
	backup, err := f.KeepMine()
	must(t, errors.Join(err, f.Save()))
	wantFile(t, f.Path, "x = 2\n")
	wantFile(t, backup, "x = [\n")
}

func TestTakingTheirsCanBeUndoneAndLeavesABackup(t *testing.T) {
	f := conflicted(t, "x = 33\n")
	backup, err := f.TakeTheirs()
	must(t, err)
	wantText(t, "the document", f.Bytes(), "x = 33\n")
	wantFile(t, backup, "x = 2\n")
	f.Undo()
	wantText(t, "undone, the document", f.Bytes(), "x = 2\n")
}

func TestAChangeFromOutsideWithNothingUnsaved(t *testing.T) {
	f := edited(t)
	must(t, f.Save())
	write(t, f.Path, "x = 444\n")
	reloaded, err := f.Poll()
	if !reloaded || err != nil || string(f.Bytes()) != "x = 444\n" || f.Dirty() {
		t.Fatalf("it is %q; %v", f.Bytes(), err)
	}
	write(t, f.Path, "\nx = [\n")
	_, polled := f.Poll()
	saved := f.Save()
	if polled == nil || !strings.Contains(polled.Error(), "level.toml:") || !errors.Is(saved, document.ErrConflict) {
		t.Fatalf("once it is not TOML: %v; %v", polled, saved)
	}
}

func TestSavingLeavesAFileThatCannotBeRead(t *testing.T) {
	f := edited(t)
	const tooLarge = 1 << 30
	must(t, os.Truncate(f.Path, tooLarge))
	if f.Save() == nil {
		t.Error("it was written over unseen")
	}
	copied, err := f.SaveCopy(t.TempDir())
	must(t, err)
	wantFile(t, copied, "x = 2\n")
}
