//go:build !windows

package launcher

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"

	"golang.org/x/term"
)

// Unattended reports whether nobody would read the standard error. A desktop sends it nowhere, to its journal or to a file of its own.
func Unattended() bool {
	info, err := os.Stderr.Stat()
	return err != nil || info.Mode()&fs.ModeNamedPipe == 0 && !term.IsTerminal(int(os.Stderr.Fd()))
}

func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// Alert shows a message in the desktop's own box, which needs no graphics driver, and reports whether it could.
func Alert(title, message string) bool {
	boxes := [][]string{{"zenity", "--error", "--no-markup", "--title", title, "--text", message}, {"kdialog", "--title", title, "--error", message}}
	if runtime.GOOS == "darwin" {
		boxes = [][]string{{"osascript", "-e", "on run given", "-e", "display alert (item 1 of given) message (item 2 of given) as critical", "-e", "end run", title, message}}
	}
	return slices.ContainsFunc(boxes, func(box []string) bool {
		err := exec.Command(box[0], box[1:]...).Run()
		_, dismissed := errors.AsType[*exec.ExitError](err) // as by Escape
		return err == nil || dismissed
	})
}

// Drives returns the top of the file system, and the folders at which other drives are mounted.
func Drives() []string {
	roots, user := []string{"/"}, os.Getenv("USER")
	for _, mounts := range []string{"/Volumes", "/mnt", "/media", filepath.Join("/media", user), filepath.Join("/run/media", user)} {
		entries, _ := os.ReadDir(mounts) // each system has only some
		for _, entry := range entries {
			if root := filepath.Join(mounts, entry.Name()); entry.IsDir() && entry.Name() != user && !slices.Contains(roots, root) {
				roots = append(roots, root)
			}
		}
	}
	return roots
}
