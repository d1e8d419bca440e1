package game

// Map converts each item of a list, as an adapter does between its concrete moves and the contract's.
// The result is never nil, so it is a list in JSON.
func Map[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
