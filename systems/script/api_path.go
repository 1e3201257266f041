package script

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/mods/sandbox"
	"github.com/cycad-engine/cycad/systems/navigation"
	"github.com/cycad-engine/cycad/systems/navigation/navmesh"
)

const (
	// A search costs searchFuel instructions, and one more for each workPerFuel of the work that it does in the call.
	searchFuel, workPerFuel = 200, 6
	// maxZones is the most places that one path avoids.
	maxZones = 32
	// maxCoverRange and maxFloorsRange are how far a script can look for cover and list floors, in metres.
	maxCoverRange, maxFloorsRange = 100.0, 30.0
	// maxFloors is the most floors that one list has.
	maxFloors = 2000
)

// wayfinder is how scripts find paths.
type wayfinder struct {
	// navigator is the game's, if it has one.
	navigator *navigation.Navigator
	// private is for whatever must leave no trace in the game, such as a pilot. It is made when first needed.
	private *navmesh.Mesh
}

// UseNavigator makes the searches of mods share a navigator's tiles, and its allowance of work. It may be nil.
func (h *Host) UseNavigator(n *navigation.Navigator) { h.ways.navigator = n }

func (h *Host) privateMesh() *navmesh.Mesh {
	if h.ways.private == nil {
		h.ways.private = navmesh.New(h.world, h.physics)
	}
	return h.ways.private
}

func pathAPI() section {
	return section{thingType, "An animal's paths", "These look for a way without taking it. A search that outlasts its share of a tick goes on in the next: " +
		"its status is then `pending`, and the same call later gets the answer. It starts `from` where the animal is, unless told. See [finding the way](navigation.md).", []function{
		{"find_path", "place: Place, options?: {within?: number, avoid?: table[], from?: Point}", "path: table?, status: string", reads,
			"A list of corners, each with `x`, `y`, `z` and the `move` that gets there, and their `length`. The status is `found`, `partial`, `unreachable` or `pending`.", findPath},
		{"find_cover", "place: Place, options?: {within?: number, avoid?: table[], from?: Point}", "x: number?, y: number|string, z: number?", reads,
			"The nearest spot that it can get to, `within` (30) metres, where it cannot be seen from a place. Otherwise nil, and `none` or `pending`.", findCover},
		{"nearest_reachable", "", "x: number?, y: number?, z: number?", reads, "While it is `unreachable`, the point of the floor nearest to its goal that it can get to.",
			func(c *call) int {
				if at, failed := navigation.Nearest(c.world, c.thing()); failed {
					return c.point(at)
				}
				return c.give(lua.LNil)
			}},
		{"walkable", "place: Place, options?: {within?: number, spacing?: number}", "floors: table?, status: string", reads,
			"Points, about `spacing` (2) metres apart, of every floor `within` (10) metres of a place that it could stand on. The status is `found` or `pending`.", walkable},
	}}
}

// traceless reports whether a call must leave the game as it was. A replay has no pilot, and a top level runs again after an edit.
func (c *call) traceless() bool { return c.ways.navigator == nil || c.role != modRole || c.loading }

// walkingBody reads a thing that walks, and returns a request for it to go from where it is.
func (c *call) walkingBody() (ecs.ID, navmesh.Request) {
	id := c.thing()
	body, walks := navmesh.BodyOf(c.world, id)
	if !walks {
		c.fail("%s does not walk", c.nameOf(sandbox.Handle(id)))
	}
	return id, navmesh.Request{Body: body, From: c.position(id).XY().At(ecs.Walkers.Get(c.world, id).Feet)}
}

func (c *call) ask(id ecs.ID, request navmesh.Request) (answer navigation.Answer) {
	c.charge(searchFuel)
	if c.traceless() {
		answer.Path, answer.Work = c.privateMesh().Find(request)
		answer.Ready = true
	} else {
		answer = c.ways.navigator.Ask(id, request)
	}
	c.charge(answer.Work / workPerFuel)
	return answer
}

// distance reads a length that may be no more than a limit.
func (o options) distance(key string, fallback, limit float64) float64 {
	metres := o.number(key, fallback)
	if metres < 0 || metres > limit {
		o.c.fail("%s must be from 0 to %g metres, not %g", key, limit, metres)
	}
	return metres
}

// floor reads a table of two or three coordinates, and returns the floor that is there.
func (o options) floor(key string, fallback geom.Vec3) geom.Vec3 {
	t, given := o.get(key, lua.LTTable).(*lua.LTable)
	if !given {
		return fallback
	}
	at, count := coordinatesIn(t)
	if count == 0 || !(max(math.Abs(at.X), math.Abs(at.Y), math.Abs(at.Z)) <= farthest) {
		o.c.fail("%s must be a table such as {x = 1, y = 2} or {1, 2, 3}, within %d metres of the origin", key, farthest)
	}
	if count == 2 {
		at.Z, _ = o.c.groundAt(at.XY())
	}
	return navigation.GoalAt(o.c.physics, at, false, 0).At
}

// zones reads a list of places to avoid, each as {x, y, radius} or {thing, radius}.
func (o options) zones(key string) (zones []navmesh.Zone) {
	list, given := o.get(key, lua.LTTable).(*lua.LTable)
	if !given {
		return nil
	}
	if list.Len() > maxZones {
		o.c.fail("%s may list %d places, not %d", key, maxZones, list.Len())
	}
	o.c.charge(4 * list.Len())
	for i := range list.Len() {
		zone, ok := o.c.zone(list.RawGetInt(i + 1))
		if !ok {
			o.c.fail("%s must be a list of {x, y, radius} or {thing, radius}, and its item %d is %s", key, i+1, o.c.box.Show(list.RawGetInt(i+1), 1, o.c.nameOf))
		}
		zones = append(zones, zone)
	}
	return zones
}

func (c *call) zone(value lua.LValue) (zone navmesh.Zone, ok bool) {
	t, ok := value.(*lua.LTable)
	if !ok {
		return zone, false
	}
	field := func(name string, index int) float64 {
		n, named := t.RawGetString(name).(lua.LNumber)
		if !named {
			n, named = t.RawGetInt(index).(lua.LNumber)
		}
		ok = ok && named && n >= -farthest && n <= farthest
		return float64(n)
	}
	if handle, isThing := sandbox.Unwrap(t.RawGetInt(1)); !isThing {
		zone = navmesh.Zone{Centre: geom.V3(field("x", 1), field("y", 2), 0), Radius: field("radius", 3)}
	} else if ok = c.world.Exists(ecs.ID(handle)); ok {
		zone = navmesh.Zone{Centre: c.position(ecs.ID(handle)), Radius: field("radius", 2)}
	}
	return zone, ok && zone.Radius >= 0
}

func findPath(c *call) int {
	id, request := c.walkingBody()
	to, o := c.place(), c.options("within", "avoid", "from")
	request.From = o.floor("from", request.From)
	request.Goal = navigation.GoalAt(c.physics, to.at, to.onGround, max(o.distance("within", 0, farthest), navigation.NearEnough*request.Body.Hip))
	request.Avoid = o.zones("avoid")
	answer := c.ask(id, request)
	if !answer.Ready {
		return c.give(lua.LNil, lua.LString("pending"))
	}
	list, from, length := c.l.CreateTable(len(answer.Path.Corners), 1), request.From, 0.0
	for _, corner := range answer.Path.Corners {
		t := c.placeTable(corner.At)
		t.RawSetString("move", lua.LString(corner.Move.String()))
		list.Append(t)
		from, length = corner.At, length+from.Dist(corner.At)
	}
	list.RawSetString("length", lua.LNumber(length))
	switch {
	case answer.Path.Unreachable:
		return c.give(list, lua.LString("unreachable"))
	case answer.Path.Partial:
		return c.give(list, lua.LString("partial"))
	default:
		return c.give(list, lua.LString("found"))
	}
}

func findCover(c *call) int {
	const defaultRange = 30.0 // metres
	id, request := c.walkingBody()
	threat, o := c.place(), c.options("within", "avoid", "from")
	request.From = o.floor("from", request.From)
	eye := navigation.EyeOf(c.world, threat.thing, threat.at, threat.onGround)
	request = navigation.CoverFrom(request.Body, request.From, eye, o.distance("within", defaultRange, maxCoverRange), o.zones("avoid"))
	switch answer := c.ask(id, request); {
	case !answer.Ready:
		return c.give(lua.LNil, lua.LString("pending"))
	case answer.Path.Unreachable:
		return c.give(lua.LNil, lua.LString("none"))
	default:
		return c.point(answer.Path.End(request.From))
	}
}

func walkable(c *call) int {
	const defaultRange, defaultSpacing = 10.0, 2.0 // metres
	_, request := c.walkingBody()
	centre, o := c.place().at.XY(), c.options("within", "spacing")
	radius, spacing := o.distance("within", defaultRange, maxFloorsRange), o.distance("spacing", defaultSpacing, maxFloorsRange)
	if radius*radius > maxFloors/4*spacing*spacing {
		c.fail("within %g metres at a spacing of %g there would be over %d points", radius, spacing, maxFloors)
	}
	var points []geom.Vec3
	visit := func(f navmesh.Floor) {
		if f.Centre().XY().Dist(centre) <= radius {
			points = append(points, f.Centre())
		}
	}
	low, high := centre.Sub(geom.V2(radius, radius)), centre.Add(geom.V2(radius, radius))
	var complete bool
	var work int
	c.charge(searchFuel)
	if c.traceless() {
		complete, work = c.privateMesh().Floors(request.Body.Size, low, high, spacing, navmesh.Unlimited, visit)
	} else {
		complete, work = c.ways.navigator.Floors(request.Body.Size, low, high, spacing, visit)
	}
	c.charge(work / workPerFuel)
	if !complete {
		return c.give(lua.LNil, lua.LString("pending"))
	}
	list := c.l.CreateTable(len(points), 0)
	for _, p := range points {
		list.Append(c.placeTable(p))
	}
	return c.give(list, lua.LString("found"))
}
