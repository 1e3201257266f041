package editor

// Tool is what the left button does in the view.
type Tool uint8

// The tools. The first three also select, those from Road to Doorway draw, and all from Raise on are brushes.
const (
	Move Tool = iota
	Turn
	Scale
	Place
	Trigger
	Road
	River
	Fence
	Wall
	Zone
	Patrol
	Room
	Doorway
	Raise
	Lower
	Smooth
	Flatten
	Height
	Ramp
	Hole
	Paint
	Scatter
	ToolCount
)

var toolNames = [ToolCount]string{
	"Move", "Turn", "Scale", "Place", "Trigger", "Road", "River", "Fence", "Wall", "Zone", "Patrol", "Room", "Doorway",
	"Raise", "Lower", "Smooth", "Flatten", "Height", "Ramp", "Hole", "Paint", "Scatter",
}

func (t Tool) String() string { return toolNames[t] }

// Selects reports whether the tool selects things and has handles.
func (t Tool) Selects() bool { return t <= Scale }

// sketches reports whether the tool makes a line of the points that are clicked.
func (t Tool) sketches() bool { return t >= Road && t <= Patrol }

// IsBrush reports whether the tool works on the ground within a circle.
func (t Tool) IsBrush() bool { return t >= Raise }

// Snap gives the steps that handles move by. Zero is none.
type Snap struct {
	Grid    float64 // metres
	Degrees float64
	Scale   float64
}

// Settings are the tool in hand, its options, and what the view shows.
type Settings struct {
	Tool  Tool
	Snap  Snap
	Brush Brush
	// Asset is what [Place] and [Scatter] put down, and Texture what [Paint] does.
	Asset, Texture Asset
	// FencePiece and WallPiece make up rows. Filling, if it has a name, is put in each [Doorway].
	FencePiece, WallPiece, Filling Asset
	// Heading is that at which things are placed, in radians, and Opening the width of an empty doorway, in metres.
	Heading, Opening float64

	// ShowMarkers shows triggers and the like, and lets them be picked, even when they are not selected.
	ShowMarkers, ShowColliders bool
	// Walker, if it is set, is the species for which the view shows the ground that can be walked.
	Walker string
}

var defaultSettings = Settings{
	Snap: Snap{Grid: 0.25, Degrees: 15, Scale: 0.1}, Brush: Brush{Radius: 6, Strength: 0.5}, Opening: 1.5,
	Asset: Asset{"base:crate", PrefabAsset}, Texture: Asset{"base:dirt", TextureAsset},
	FencePiece: Asset{"base:fence", PrefabAsset}, WallPiece: Asset{"base:wall", PrefabAsset}, ShowMarkers: true,
}

// choice returns where the tool in hand keeps its asset. That of a tool which takes none is [Place]'s.
func (s *Settings) choice() *Asset {
	switch s.Tool {
	case Paint:
		return &s.Texture
	case Fence:
		return &s.FencePiece
	case Wall:
		return &s.WallPiece
	case Doorway:
		return &s.Filling
	default:
		return &s.Asset
	}
}

// TakesAsset reports whether the tool in hand works with one.
func (s *Settings) TakesAsset() bool {
	return s.Tool == Place || s.Tool == Scatter || s.choice() != &s.Asset
}

// Chosen returns the asset of the tool in hand.
func (s *Settings) Chosen() Asset { return *s.choice() }

// AssetKinds returns those that can be chosen for the tool in hand.
func (s *Settings) AssetKinds() []AssetKind {
	switch {
	case s.Tool == Paint:
		return []AssetKind{TextureAsset}
	case s.Tool != Place && s.TakesAsset():
		return []AssetKind{PrefabAsset}
	}
	return []AssetKind{SpeciesAsset, PrefabAsset, ModelAsset}
}

// Choose gives an asset to the tool in hand or, if that takes none, takes up [Place] with it.
func (t *Tools) Choose(a Asset) {
	if !t.TakesAsset() {
		t.Use(Place)
	}
	*t.choice() = a
	t.status.Show(a.Name)
}
