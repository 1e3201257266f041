package asset

// Handling is how a prefab is held and used.
type Handling struct{}

// Avatar is the player's body.
type Avatar struct{}

// Vitals is how much harm a creature takes and does.
type Vitals struct{}
