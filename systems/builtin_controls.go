package systems

import "github.com/cycad-engine/cycad/ecs"

const playerTips = "The mouse looks round."

const armTips = "There are no gauges: look down at the tattoo on your chest to see how hurt you are, and listen as you count your rounds aloud."

func playerControls() []Control {
	return []Control{
		{ecs.Jump, "Jump or swim up", []string{"Space", "Pad A"}},
		{ecs.Crouch, "Crouch or dive", []string{"C", "Ctrl", "Pad B"}},
		{ecs.Sprint, "Sprint", []string{"Shift", "X", "Pad LS"}},
		{ecs.Walk, "Walk slowly", []string{"Z", "Pad RS"}},
	}
}

func armControls() []Control {
	return []Control{
		{ecs.Grab, "Take or drop", []string{"E", "Middle mouse", "Pad X"}},
		{ecs.Use, "Fire, swing or press", []string{"Left mouse", "Pad RT"}},
		{ecs.Reach, "Aim or reach", []string{"Right mouse", "Pad LT"}},
		{ecs.Throw, "Throw", []string{"F", "Pad RB"}},
		{ecs.Stow, "Stow or draw", []string{"Q", "Pad Y"}},
		{ecs.Wrist, "Bend the wrist", []string{"V", "Pad LB"}},
		{ecs.Roll, "Roll the wrist", []string{"R", "Pad Left"}},
		{ecs.ArmMode, "Switch arm mode", []string{"Tab", "Pad Back"}},
	}
}
