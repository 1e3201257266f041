package props

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
)

const (
	// maxPieces is how many lie about at once. The oldest go first.
	maxPieces = 200
	// wallShare is the thickness of a hollow thing's sides, as a share of its least width.
	wallShare = 0.035
	// pieceFit is the share of its cell that a piece's collider fills, so that pieces start apart.
	pieceFit = 0.9
	// tumble is the fastest that a new piece spins, in radians a second.
	tumble = 7.0
	// lightestPiece is in kilograms.
	lightestPiece = 0.05
	// breakRange is how far animals hear a thing break, in metres.
	breakRange = 40.0
)

// pieces are on what broken things have fallen into.
var pieces = ecs.NewComponent[piece]("piece")

type piece struct {
	// Model is that of the whole, and Cell the part of its space that the piece was.
	Model *asset.Model `cbor:"Model"`
	Cell  geom.Box     `cbor:"Cell"`
	// Until is the tick at which it goes.
	Until int64 `cbor:"Until"`
}

func (p *Props) breakThings(call *ecs.ActionCall, a asset.Break) error {
	for _, id := range call.Things(a.Things...) {
		p.shatter(id, p.breakable(id), geom.Vec3{}, knock)
	}
	return nil
}

// breakable returns how a thing breaks, if it is made to.
func (p *Props) breakable(id ecs.ID) ecs.Breakable {
	if own := ecs.Breakables.Get(p.world, id); own != nil {
		return *own
	}
	return schema.Default[ecs.Breakable]()
}

// shatter replaces a solid thing by pieces, which have its motion, a push, and a speed away from its middle.
func (p *Props) shatter(id ecs.ID, how ecs.Breakable, push geom.Vec3, burst float64) {
	w := p.world
	collider := ecs.Colliders.Get(w, id)
	if collider.Bounds().Empty() || ecs.Walkers.Has(w, id) {
		return
	}
	shape, at, chance := *collider, *ecs.Transforms.Get(w, id), dice(uint64(id), uint64(w.Tick()))
	cells, volume := split(&shape, how, chance), 0.0
	for _, cell := range cells {
		volume += volumeOf(cell)
	}
	whole, part := ecs.Body{Mass: asset.DefaultDensity * volume}, piece{Until: w.Tick() + int64(how.Seconds*ecs.TickRate)}
	if body := ecs.Bodies.Get(w, id); body != nil {
		whole = *body
	}
	if drawing := ecs.Drawings.Get(w, id); drawing != nil {
		part.Model = drawing.Model
	}
	middle, material := at.Apply(shape.Bounds().Centre()), shape.MaterialOf(0)
	w.Remove(id)
	report := ecs.Break{ID: id, Point: middle, Size: shape.Bounds().Size().Scale(at.Scale), Material: material}
	for _, cell := range cells {
		place := at.Mul(geom.Pose(cell.Centre, cell.Rotation))
		arm := place.Position.Sub(middle)
		scatter := arm.Normalize().Scale(chance.Float64()).Add(inBall(chance).Scale(0.5))
		body := ecs.Body{
			Mass: max(lightestPiece, whole.Mass*volumeOf(cell)/volume), Floats: whole.Floats, Spin: inBall(chance).Scale(tumble),
			Velocity: whole.Velocity.Add(whole.Spin.Cross(arm)).AddScaled(push, 0.5+chance.Float64()).AddScaled(scatter, burst),
		}
		box := asset.Collider{Box: geom.Box{Rotation: geom.IdentityQuat(), Half: cell.Half.Scale(pieceFit)}}
		part.Cell, report.Size = cell, cell.Half.Scale(2*at.Scale)
		solid := asset.Shape{Boxes: []asset.Collider{box}, Material: material, Friction: shape.Friction}
		if _, err := w.Create("", place, ecs.Colliders.With(solid), ecs.Bodies.With(body), pieces.With(part)); err != nil {
			break // the thing was nowhere finite
		}
	}
	ecs.Breaks.Send(w, report)
	ecs.Noises.Send(w, ecs.Noise{Kind: "impact", Position: middle, Range: breakRange})
}

func volumeOf(box geom.Box) float64 {
	const least = 1e-12 // so that flat things have shares too
	return max(least, 8*box.Half.X*box.Half.Y*box.Half.Z)
}

// split cuts a shape into cells, by cutting the largest across its length again and again.
func split(shape *asset.Shape, how ecs.Breakable, chance *rand.Rand) (cells []geom.Box) {
	switch {
	case how.Pieces == 0:
		return nil
	case how.Hollow:
		cells = walls(shape.Bounds().Box())
	case len(shape.Boxes) > how.Pieces:
		cells = []geom.Box{shape.Bounds().Box()}
	default:
		for _, c := range shape.Boxes {
			cells = append(cells, c.Box)
		}
	}
	for len(cells) < how.Pieces {
		slices.SortStableFunc(cells, func(a, b geom.Box) int { return cmp.Compare(volumeOf(b), volumeOf(a)) })
		cell, share := cells[0], geom.Lerp(0.35, 0.65, chance.Float64())
		axis := sides(cell.Half)[0]
		if how.Hollow {
			axis = sides(cell.Half)[1] // along the length, into boards
		}
		along := cell.Half.Mul(axis)
		cells[0] = geom.Box{Centre: cell.Centre.AddScaled(cell.Rotation.Rotate(along), share-1), Rotation: cell.Rotation, Half: cell.Half.AddScaled(along, share-1)}
		cells = append(cells, geom.Box{Centre: cell.Centre.AddScaled(cell.Rotation.Rotate(along), share), Rotation: cell.Rotation, Half: cell.Half.AddScaled(along, -share)})
	}
	return cells
}

// sides returns the axes of a box, from its longest side to its shortest.
func sides(half geom.Vec3) []geom.Vec3 {
	axes := []geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}}
	slices.SortStableFunc(axes, func(a, b geom.Vec3) int { return cmp.Compare(b.Dot(half), a.Dot(half)) })
	return axes
}

// walls returns the six sides of an upright box, which do not overlap.
func walls(box geom.Box) (cells []geom.Box) {
	half := wallShare * min(box.Half.X, box.Half.Y, box.Half.Z)
	for _, axis := range []geom.Vec3{{Z: 1}, {Y: 1}, {X: 1}} {
		out := box.Half.Dot(axis) - half
		for _, side := range []float64{-out, out} {
			cells = append(cells, geom.Box{Centre: box.Centre.AddScaled(axis, side), Rotation: box.Rotation, Half: box.Half.AddScaled(axis, -out)})
		}
		box.Half = box.Half.AddScaled(axis, -2*half)
	}
	return cells
}

// expirePieces removes the pieces that are too old or too many, but for one in the player's hand.
func (p *Props) expirePieces() {
	w, held := p.world, ecs.None
	if arm := ecs.Arms.Get(w, ecs.PlayerID); arm != nil {
		held = arm.Held
	}
	for id, part := range pieces.All(w) {
		if id != held && (w.Tick() >= part.Until || pieces.Len(w) > maxPieces) {
			w.Remove(id)
		}
	}
}
