package asset

// The actions on bodies.
var (
	_ = NewAction("set_scale", "Changes the size of things. An animal's mass, pace, health, damage and voice follow.", SetScale{}).
		WithExample(`target = "raptor", scale = 0.5`)
	_ = NewAction("sedate", "Makes a creature or the player lie limp for a time, or wakes it.", Sedate{Seconds: 60}).
		WithExample(`target = "raptor", seconds = 30`)
)

// The scales that [SetScale] takes.
const (
	MinPlayScale = 0.05
	MaxPlayScale = 20
)

// SetScale is the action "set_scale".
type SetScale struct {
	Things []string `key:"target,required" names:"thing" help:"What changes. The player cannot."`
	Scale  float64  `key:"scale,required" range:"0.05,20" help:"Its size, as a multiple of its prefab's."`
}

// MaxSedationSeconds is the longest that [Sedate] keeps a creature down.
const MaxSedationSeconds = 1e6

// Sedate is the action "sedate".
type Sedate struct {
	Thing   string  `key:"target" names:"creature" help:"The creature. Left out, the player."`
	Seconds float64 `key:"seconds" unit:"seconds" range:"0,1000000" help:"How long from now. At 0 it wakes."`
}
