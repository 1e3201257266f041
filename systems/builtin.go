package systems

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/systems/actions"
	"github.com/cycad-engine/cycad/systems/arm"
	"github.com/cycad-engine/cycad/systems/attach"
	"github.com/cycad-engine/cycad/systems/combat"
	"github.com/cycad-engine/cycad/systems/foley"
	"github.com/cycad-engine/cycad/systems/locomotion"
	"github.com/cycad-engine/cycad/systems/mind"
	"github.com/cycad-engine/cycad/systems/navigation"
	"github.com/cycad-engine/cycad/systems/parts"
	"github.com/cycad-engine/cycad/systems/physics"
	"github.com/cycad-engine/cycad/systems/player"
	"github.com/cycad-engine/cycad/systems/props"
	"github.com/cycad-engine/cycad/systems/propulsion"
	"github.com/cycad-engine/cycad/systems/ragdoll"
	"github.com/cycad-engine/cycad/systems/script"
	"github.com/cycad-engine/cycad/systems/senses"
	"github.com/cycad-engine/cycad/systems/story"
	"github.com/cycad-engine/cycad/systems/trigger"
	"github.com/cycad-engine/cycad/systems/venom"
)

// DefaultPlugins returns the built-in game, for a program to edit. A tick runs the phases in order,
// and within each phase the plugins' systems from the top of this list down.
func DefaultPlugins() Plugins {
	onPhysics := []string{"physics"}
	return Plugins{
		// Move: rigid bodies, walkers and doors.
		{Name: "physics", Build: buildPhysics},
		// Sense: what each animal sees, hears and smells, and whether it is awake.
		{Name: "senses", Needs: onPhysics, Build: buildSenses},
		// Steer: paths. They are laid before locomotion follows them.
		{Name: "navigation", Needs: onPhysics, Build: buildNavigation},
		// Steer: the player's walk. Pose: the eye.
		{Name: "player", Needs: onPhysics, Build: buildPlayer, Controls: playerControls(), Tips: playerTips},
		// Steer: animals' speed and heading. Pose: their legs, necks and tails.
		{Name: "locomotion", Needs: onPhysics, Build: buildLocomotion},
		// Steer: the way of what flies and swims. Pose: its whole body or, while locomotion walks it, its wings.
		{Name: "propulsion", Needs: []string{"physics", "locomotion"}, Build: buildPropulsion},
		// Steer and Move: stops an animal that would walk or be jostled off a drop or out of its depth. It does nothing without navigation.
		{Name: "brinks", Build: buildBrinks},
		// Steer: dead and sedated animals go limp, and woken ones get up. Pose: their skeletons, over whatever else posed them.
		{Name: "ragdoll", Needs: onPhysics, Build: buildRagdoll},
		// Steer and Pose: riders and whatever is carried, at their joints. The arm hangs from where a rider then is.
		{Name: "carry", Needs: onPhysics, Build: buildCarry},
		// Steer: the hand's target. Pose: the arm, which hangs from where the eye now is.
		{Name: "arm", Needs: []string{"physics", "player"}, Build: buildArm, Controls: armControls(), Tips: armTips},
		// Pose: frills and the like, over the pose of the body.
		{Name: "parts", Build: buildParts},
		// Pose: things fixed to others, once those are posed.
		{Name: "attach", Needs: onPhysics, Build: buildAttach},
		// Judge: spat venom, whose harm combat then does.
		{Name: "venom", Needs: onPhysics, Build: buildVenom},
		// Judge: shots, blows and harm. Conclude: death.
		{Name: "combat", Needs: onPhysics, Build: buildCombat},
		// Judge: what breaks, blows up or is marked by that harm.
		{Name: "props", Needs: onPhysics, Build: buildProps},
		// Sense: the camera's path, and which controls work. Steer: things on paths. Judge: the other effects of actions that last, such as texts and flip-books.
		{Name: "actions", Build: buildActions},
		// Steer and Move: who sweeps through a zone. Judge: triggers, which see this tick's harm and can undo it before it kills.
		{Name: "triggers", Needs: onPhysics, Build: buildTriggers},
		// Sense: what the difficulty leaves out, and needed things. Report: notes and tapes, before their sound. Conclude: figures and checkpoints.
		{Name: "story", Needs: onPhysics, Build: buildStory},
		// Report: the sounds that this tick made.
		{Name: "sound", Needs: onPhysics, Build: buildSound},
		// Think: the Lua of mods and the level.
		{Name: "scripts", Needs: onPhysics, Build: buildScripts},
		// No phase: fits a loaded save to a level that has changed since.
		{Name: "migration", Needs: onPhysics, Build: buildMigration},
	}
}

func buildPhysics(g *Game) error {
	if err := physics.Check(g.World.Level); err != nil {
		return err
	}
	world := physics.New(g.World)
	Provide(g, world)
	g.Add(Move, world.System())
	return nil
}

func buildSenses(g *Game) error {
	actions.BindMinds(g.World)
	g.Add(Sense, senses.New(g.World, g.Physics(), g.Environment), mind.New(g.World))
	return nil
}

func buildNavigation(g *Game) error {
	navigator := navigation.New(g.World, g.Physics())
	Provide(g, navigator)
	g.Add(Steer, navigator.System())
	return nil
}

func buildBrinks(g *Game) error {
	if navigator := g.Navigator(); navigator != nil {
		before, after := navigator.Guard()
		g.Add(Steer, before)
		g.Add(Move, after)
	}
	return nil
}

func buildPlayer(g *Game) error {
	p := player.New(g.World, g.Physics())
	g.Add(Steer, p.Steer())
	g.Add(Pose, p.Look())
	return nil
}

func buildLocomotion(g *Game) error {
	steer, pose := locomotion.New(g.World, g.Physics())
	g.Add(Steer, steer)
	g.Add(Pose, pose)
	return nil
}

func buildPropulsion(g *Game) error {
	steer, pose, show := propulsion.New(g.World, g.Physics())
	g.Show(show)
	g.Add(Steer, steer)
	g.Add(Pose, pose)
	return nil
}

func buildRagdoll(g *Game) error {
	steer, pose := ragdoll.New(g.World, g.Physics())
	g.Add(Steer, steer)
	g.Add(Pose, pose)
	return nil
}

// armPhysics gives the arm the one fact about links that it needs.
type armPhysics struct{ *physics.World }

func (p armPhysics) Tethered(id ecs.ID) bool { return len(p.Links(id)) > 0 }

func buildArm(g *Game) error {
	actions.BindArm(g.World)
	limb := arm.New(g.World, armPhysics{g.Physics()})
	Provide(g, limb)
	g.Add(Steer, limb.Steering())
	g.Add(Pose, limb.Posing())
	g.Show(limb.Show)
	return nil
}

func buildParts(g *Game) error {
	g.Add(Pose, parts.New(g.World))
	return nil
}

func buildCarry(g *Game) error {
	lead, settle := attach.Carry(g.World, g.Physics())
	g.Add(Steer, lead)
	g.Add(Pose, settle)
	return nil
}

func buildAttach(g *Game) error {
	lead, settle := attach.New(g.World, g.Physics())
	g.Add(Steer, lead)
	g.Add(Pose, settle)
	return nil
}

func buildVenom(g *Game) error {
	v := venom.New(g.World, g.Physics())
	g.Add(Judge, v.System())
	g.Show(v.Show)
	return nil
}

func buildCombat(g *Game) error {
	actions.BindCombat(g.World)
	harm := combat.New(g.World, g.Physics())
	Provide(g, harm)
	if limb := Resource[*arm.Arm](g); limb != nil {
		limb.AimWith(harm.Range)
	}
	g.Add(Judge, harm.System())
	g.Add(Conclude, harm.Verdict())
	g.Show(harm.Show)
	return nil
}

func buildProps(g *Game) error {
	p := props.New(g.World, g.Physics())
	g.Add(Judge, p.System())
	g.Show(p.Show)
	return nil
}

func buildActions(g *Game) error {
	effects := actions.New(g.World)
	Provide(g, effects)
	g.Add(Judge, effects.System())
	g.Show(effects.Show)
	stage := actions.NewStage(g.World)
	g.Add(Sense, stage.System())
	g.Show(stage.Show)
	if g.Physics() != nil {
		g.Add(Steer, actions.BindPhysics(g.World, g.Physics()), actions.BindMotion(g.World, g.Physics()))
	}
	return nil
}

func buildTriggers(g *Game) error {
	triggers := trigger.New(g.World, g.Physics(), g.Options().Log)
	Provide(g, triggers)
	before, after := triggers.Sweep()
	g.Add(Steer, before)
	g.Add(Move, after)
	g.Add(Judge, triggers.System())
	return nil
}

func buildStory(g *Game) error {
	s := story.New(g.World, func(tag string) bool {
		director := Resource[*foley.Director](g)
		return director != nil && director.Playing(tag)
	})
	keeper := story.NewKeeper(g.World, g.Physics())
	keeper.Fired, keeper.Inherit = g.Fired, func(heirs map[ecs.ID]ecs.ID) { g.Scripts().Inherit(heirs) }
	if navigator := g.Navigator(); navigator != nil {
		keeper.Ways = navigator
	}
	g.Add(Sense, s.Opening(), keeper.System())
	g.Add(Report, s.Reading())
	g.Add(Conclude, s.Closing())
	return nil
}

func buildSound(g *Game) error {
	actions.BindSound(g.World)
	director := foley.NewDirector(g.World, g.Options().Log)
	Provide(g, director)
	g.Add(Report, director.System())
	return nil
}

func buildScripts(g *Game) error {
	if g.Options().NoScripts {
		return nil
	}
	host := script.New(g.World, g.Physics(), g.Options().Log)
	if err := host.Declare(g.Options().Plugins.Lua()...); err != nil {
		return err
	}
	host.ChooseOptions(g.Options().ModOptions)
	if harm := Resource[*combat.Combat](g); harm != nil {
		harm.Filter = host.FilterHarm
	}
	host.LevelID, host.Backdrop = g.Options().LevelID, g.Options().Backdrop
	host.UseNavigator(g.Navigator())
	host.Environment = g.Environment
	Provide(g, host)
	g.Show(host.Show)
	think, load := host.Systems()
	g.Add(Think, think)
	g.Add(Report, load)
	return nil
}
