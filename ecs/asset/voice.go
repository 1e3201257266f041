package asset

// Voice is how a species sounds. The zero value is a voice that suits the body's mass.
type Voice struct {
	Pitch   float64             `cbor:"Pitch" key:"pitch" unit:"hertz" range:"15,4000" help:"That of an ordinary call."`
	Tract   float64             `cbor:"Tract" key:"tract" unit:"metres" range:"0.02,3" help:"The length of the throat and mouth: the longer, the darker the voice."`
	Rasp    float64             `cbor:"Rasp" key:"rasp" range:"0,1" help:"How rough and torn it is."`
	Breath  float64             `cbor:"Breath" key:"breath" range:"0,1" help:"How much of it is hiss."`
	Horn    float64             `cbor:"Horn" key:"horn" range:"0,1" help:"Makes it ring like a trumpet, as through a hollow crest."`
	Bark    float64             `cbor:"Bark" key:"bark" range:"0,1" help:"Breaks its calls into short syllables."`
	Gain    float64             `cbor:"Gain" key:"gain" unit:"decibels" range:"-40,12" help:"Its loudness, above the usual for its size."`
	Samples map[string][]string `cbor:"Samples" key:"sounds" names:"sound" help:"For each kind of call, recordings to play in its place."`
	Foot    string              `cbor:"Foot" key:"foot" help:"What a level's pack of collision sounds calls its feet."`
}
