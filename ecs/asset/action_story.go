package asset

var (
	_ = NewAction("secret", "Counts a secret as found. Each name counts once in a level.", Secret{}).
		WithExample(`name = "The cave"`)
	_ = NewAction("figure", "Adds to one of the figures that are shown at the end.", AddToFigure{}).
		WithExample(`name = "Eggs saved"`)
)

// Secret is the action "secret".
type Secret struct {
	Name string `cbor:"Name" key:"name,required" help:"What it is called."`
}

// AddToFigure is the action "figure".
type AddToFigure struct {
	Name string  `key:"name,required" help:"Its label. A new one makes a new figure."`
	Add  float64 `key:"add" default:"1" range:"-1000000000,1000000000" help:"What is added to it."`
	Of   float64 `key:"of" range:"-1000000000,1000000000" help:"What is added to the most that it could be, as in 2 of 5."`
}
