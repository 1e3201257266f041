package saveslots

import (
	"cmp"
	"fmt"
	"os"
	"slices"

	"github.com/cycad-engine/cycad/formats/savefile"
)

// KeptCheckpoints is how many of each level's are kept.
const KeptCheckpoints = 3

func (s *Store) checkpointPaths(level savefile.Origin) []string {
	paths := []string{s.SlotPath(Checkpoint, level)}
	for n := 2; n <= KeptCheckpoints; n++ {
		paths = append(paths, s.SlotPath(Slot(fmt.Sprint(Checkpoint, n)), level))
	}
	return paths
}

// Checkpoints returns those of a level that are whole, newest first.
func (s *Store) Checkpoints(level savefile.Origin) (entries []*Entry) {
	for _, path := range s.checkpointPaths(level) {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			entries = append(entries, s.describe(info))
		}
	}
	entries = slices.DeleteFunc(entries, func(e *Entry) bool { return e.Err != nil })
	slices.SortStableFunc(entries, func(a, b *Entry) int { return cmp.Or(b.Written.Compare(a.Written), cmp.Compare(b.Tick, a.Tick)) })
	return entries
}

// CheckpointPath returns the file for a level's checkpoint at a tick: that of one at the same tick, as after starting again,
// or else a free one, or else that of the oldest.
func (s *Store) CheckpointPath(level savefile.Origin, tick int64) string {
	kept := s.Checkpoints(level)
	if i := slices.IndexFunc(kept, func(e *Entry) bool { return e.Tick == tick }); i >= 0 {
		return kept[i].Path
	}
	for _, path := range s.checkpointPaths(level) {
		if !slices.ContainsFunc(kept, func(e *Entry) bool { return e.Path == path }) {
			return path
		}
	}
	return kept[len(kept)-1].Path
}
