package story

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
)

const (
	// tapeTag marks the sound of a tape. One plays at a time.
	tapeTag = "tape"
	// tapeNear is the distance, in metres, to which a tape is at full volume.
	tapeNear = 4
)

// HeldNote returns the note in the player's hand, and the thing that bears it. That is [ecs.None] if there is none.
func HeldNote(w *ecs.World) (ecs.Note, ecs.ID) {
	arm, _ := ecs.Arms.Read(w, ecs.PlayerID)
	if note, has := ecs.Notes.Read(w, arm.Held); has && note.Title+note.Text != "" {
		return note, arm.Held
	}
	return ecs.Note{}, ecs.None
}

func (s *Story) read() {
	w := s.world
	for _, event := range ecs.HandEvents.Read(w) {
		taken := event.Action == ecs.Took || event.Action == ecs.Drew
		if note := ecs.Notes.Get(w, event.Thing); note != nil && taken && !note.Read {
			note.Read = true
			s.noteReading(event.Thing, note.Title)
		}
		switch tape := ecs.Tapes.Get(w, event.Thing); {
		case tape == nil:
		case event.Action == ecs.Used && s.state.Tape == event.Thing && s.playing(tapeTag):
			ecs.Fades.Send(w, ecs.Fade{Tag: tapeTag})
		case event.Action == ecs.Used || taken && !tape.Played:
			s.play(event.Thing, tape)
		}
	}
}

func (s *Story) play(id ecs.ID, tape *ecs.Tape) {
	ecs.Fades.Send(s.world, ecs.Fade{Tag: tapeTag})
	ecs.Cues.Send(s.world, ecs.Cue{Name: tape.Sound, Kind: asset.SpeechSound, Tag: tapeTag, On: id, Near: tapeNear, Text: tape.Text})
	s.state.Tape = id
	if !tape.Played {
		tape.Played = true
		s.noteReading(id, tape.Title)
	}
}

// noteReading counts a note or tape once, even if it is destroyed and comes back.
func (s *Story) noteReading(id ecs.ID, title string) {
	w := s.world
	key := [2]string{w.Name(id), title}
	if slices.Contains(s.state.Read, key) {
		return
	}
	s.state.Read = append(s.state.Read, key)
	s.countFind(ecs.NotesFigure, ofLevel(w, id))
	ecs.Readings.Send(w, ecs.Reading{Thing: id, Title: title})
}

// ofLevel reports whether a thing is one of the level's objects, or stands in for one.
func ofLevel(w *ecs.World, id ecs.ID) bool {
	name, prefab := w.Name(id), w.Prefab(id)
	return w.Object(id) != nil || slices.ContainsFunc(w.Level.Objects, func(o asset.Object) bool { return o.Name == name && o.Prefab == prefab })
}
