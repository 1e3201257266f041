package ecs

import "github.com/cycad-engine/cycad/ecs/asset"

var (
	// Notes are on things that can be read.
	Notes = NewComponent[Note]("note", Excludes(Creatures), Help("A page that is shown while the player holds the thing."))
	// Tapes are on things that can be played.
	Tapes = NewComponent[Tape]("tape", Excludes(Creatures), Help("A recording that plays when the player first takes the thing. Using it stops it, or plays it again."))
	// Needed is on things without which a level cannot be won.
	Needed = NewComponent[Need]("needed", Excludes(Creatures),
		Help("Brings a thing back to where it started if it is destroyed, sinks, falls out of the world or lies where the player cannot get to it."))
	// Carried is on things that go from level to level.
	Carried = NewComponent[Luggage]("carried", Excludes(Creatures), Help("Lets the player take a thing, held or stowed, into the next level of a campaign. Guns go without it."))
	// Presences are on things that some difficulties leave out.
	Presences = NewComponent[Presence]("difficulty", Help("The difficulties on which a thing is in the level. On any other it is removed as the level starts."))

	// Readings report the first time that each note is read or tape is played.
	Readings = NewEvent[Reading]("reading")
	// Discoveries report each secret as it is found.
	Discoveries = NewEvent[asset.Secret]("discovery")
	// Returns report each needed thing that has come back.
	Returns = NewEvent[Return]("return")
)

// Note is a page of text.
type Note struct {
	Title string `cbor:"Title" key:"title" help:"Its heading."`
	Text  string `cbor:"Text" key:"text" help:"Its words. Lines are wrapped to the page, and each line break is kept."`
	Style string `cbor:"Style" key:"style" choices:"typed,written" default:"typed" help:"Whether it is typed on white paper, or written on ruled."`
	Read  bool   `cbor:"Read" key:"read,fixed" help:"Set once the player has held it."`
}

// Tape is a recording.
type Tape struct {
	Title  string `cbor:"Title" key:"title" help:"What its label says."`
	Sound  string `cbor:"Sound" key:"sound" names:"sound" help:"What it plays, as speech."`
	Text   string `cbor:"Text" key:"text" help:"Subtitles, in place of the sound's own captions. They are shown a sentence at a time, even if there is no sound."`
	Played bool   `cbor:"Played" key:"played,fixed" help:"Set once it has begun to play."`
}

// Need is when a thing counts as lost.
type Need struct {
	Until   string  `cbor:"Until" key:"until" names:"trigger" help:"A trigger after whose firing it is needed no more."`
	Seconds float64 `cbor:"Seconds" key:"seconds" unit:"seconds" default:"5" range:"0,3600" help:"How long it must have been lost."`
}

// Luggage marks a thing that goes with the player.
type Luggage struct{}

// Presence says on which difficulties a thing is there.
type Presence struct {
	Easy   bool `cbor:"Easy" key:"easy" default:"true" help:"Whether it is there on easy."`
	Normal bool `cbor:"Normal" key:"normal" default:"true" help:"Whether it is there on normal."`
	Hard   bool `cbor:"Hard" key:"hard" default:"true" help:"Whether it is there on hard."`
}

// Reading is a note or a tape that the player has come to.
type Reading struct {
	Thing ID     `cbor:"Thing"`
	Title string `cbor:"Title"`
}

// Return is a needed thing that is back. Lost is the id that it had, which differs if it was destroyed.
type Return struct {
	Thing ID `cbor:"Thing"`
	Lost  ID `cbor:"Lost"`
}
