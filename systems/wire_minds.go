package systems

type minds struct{}

func wireMinds(*Game) error { return nil }
