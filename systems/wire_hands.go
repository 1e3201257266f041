package systems

type hands struct{}

func wireHands(*Game) error { return nil }
