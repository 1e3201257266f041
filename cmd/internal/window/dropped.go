package window

import (
	"io/fs"

	"github.com/hajimehoshi/ebiten/v2"
)

// droppedPaths returns the paths of the files and folders that were dropped on the window in this frame.
func droppedPaths() (paths []string) {
	dropped := ebiten.DroppedFiles()
	if dropped == nil {
		return nil
	}
	entries, _ := fs.ReadDir(dropped, ".") // what has gone since cannot be opened
	for _, entry := range entries {
		if file, ok := entry.(ebiten.AbsPather); ok {
			paths = append(paths, file.AbsPath())
		}
	}
	return paths
}
