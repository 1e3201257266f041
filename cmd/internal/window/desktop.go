package window

import (
	"io/fs"

	"github.com/hajimehoshi/ebiten/v2"
)

// Troubles returns what has newly gone wrong with the sound device or a gamepad, for the player to be told. Each comes once.
// Its first line is for the window, and any others for the log.
func (w *Window) Troubles() []error {
	troubles := theSpeaker.news
	theSpeaker.news = nil
	if w.IgnoreGamepads {
		return troubles
	}
	return append(troubles, w.strangers.meet(unmappedGamepads())...)
}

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
