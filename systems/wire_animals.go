package systems

type animals struct{}

func wireAnimals(*Game) error { return nil }
