package state

// names finds a field or method by name. Hooks do little else, so most names are kept where three of
// their bytes lead, which spares a map's hashing.
type names[T any] struct {
	quick [64]named[T]
	all   map[string]T
}

type named[T any] struct {
	name  string
	value T
}

func quickSlot(name string) int {
	return (len(name)*11 + int(name[0])*5 + int(name[len(name)-1]) + int(name[len(name)/2])*3) % 64
}

func (n *names[T]) add(name string, value T) {
	if n.all == nil {
		n.all = map[string]T{}
	}
	if n.all[name] = value; name != "" {
		n.quick[quickSlot(name)] = named[T]{name, value}
	}
}

func (n *names[T]) find(name string) (T, bool) {
	if name != "" {
		if slot := &n.quick[quickSlot(name)]; slot.name == name {
			return slot.value, true
		}
	}
	value, ok := n.all[name]
	return value, ok
}
