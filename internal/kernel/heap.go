package kernel

// These are the Lua tables of compiled code. They live in a heap of words that is never freed,
// only started afresh. They keep the sandbox's rules for which keys lie in the list part, so that
// the length of a table with holes, and the order of pairs, come out the same.

// Nil is the word that stands for no value.
const Nil = 1<<63 - 1

// HeapTop is the word that holds the first free one.
const HeapTop = 2

// The words of a table's header. Hashed is 0 or the place of its other keys.
const (
	Length = iota
	Capacity
	Items
	Hashed
	HeaderWords
)

// The other keys are a count, a capacity, that many keys each with its value, oldest first, and
// then an index of twice that many places of keys.
const (
	EntryCount = iota
	entryCapacity
	Entries
)

// Allocate returns the place of so many new words.
func Allocate(heap []int64, words int64) int64 {
	at := heap[HeapTop]
	if at+words > int64(len(heap)) {
		panic("the heap is full")
	}
	heap[HeapTop] = at + words
	return at
}

// LookUp returns the value of a key that is not in a table's list part.
func LookUp(heap []int64, table, key int64) int64 {
	if entry := findEntry(heap, table, key); entry != 0 {
		return heap[entry+1]
	}
	return Nil
}

func findEntry(heap []int64, table, key int64) int64 {
	if hashed := heap[table+Hashed]; hashed != 0 {
		return heap[indexOf(heap, hashed, key)]
	}
	return 0
}

// indexOf returns the word of the index that has a key's place, or would have it.
func indexOf(heap []int64, hashed, key int64) int64 {
	size := 2 * heap[hashed+entryCapacity]
	index := hashed + Entries + size
	for i := int64(uint64(key) * goldenGamma >> 40); ; i++ {
		at := index + i&(size-1)
		if entry := heap[at]; entry == 0 || heap[entry] == key {
			return at
		}
	}
}

// Put is table[key] = value. A whole number joins the list part if it leaves no wider gap than given.
func Put(heap []int64, table, key, value, gap int64) {
	length := heap[table+Length]
	if key > length && key-length <= gap && value != Nil && (key == length+1 || LookUp(heap, table, key) == Nil) {
		Extend(heap, table, key)
	} else if key < 1 || key > length {
		putHashed(heap, table, key, value)
		return
	}
	heap[heap[table+Items]+key-1] = value
	Trim(heap, table)
}

// Trim keeps the list part from ending in nil.
func Trim(heap []int64, table int64) {
	for heap[table+Length] > 0 && heap[heap[table+Items]+heap[table+Length]-1] == Nil {
		heap[table+Length]--
	}
}

// Extend lengthens the list part to a size, and on through any keys that follow.
func Extend(heap []int64, table, size int64) {
	for length := heap[table+Length]; ; length++ {
		entry, value := findEntry(heap, table, length+1), int64(Nil)
		if entry != 0 {
			value = heap[entry+1]
		}
		if length >= size && value == Nil {
			heap[table+Length] = length
			return
		}
		if entry != 0 {
			heap[entry], heap[entry+1] = Nil, Nil
		}
		if length == heap[table+Capacity] {
			capacity := max(size, 4*length, 8)
			items, old := Allocate(heap, capacity), heap[table+Items]
			for i := range length {
				heap[items+i] = heap[old+i]
			}
			heap[table+Items], heap[table+Capacity] = items, capacity
		}
		heap[heap[table+Items]+length] = value
	}
}

func putHashed(heap []int64, table, key, value int64) {
	if entry := findEntry(heap, table, key); entry != 0 {
		heap[entry+1] = value
	} else if value != Nil {
		hashed := heap[table+Hashed]
		if hashed == 0 || heap[hashed+EntryCount] == heap[hashed+entryCapacity] {
			hashed = regrow(heap, hashed)
			heap[table+Hashed] = hashed
		}
		addEntry(heap, hashed, key, value)
	}
}

// regrow copies a table's other keys, if it has any, to a larger place.
func regrow(heap []int64, old int64) int64 {
	count := int64(0)
	if old != 0 {
		count = heap[old+EntryCount]
	}
	capacity := max(4*count, 8)
	hashed := Allocate(heap, Entries+4*capacity)
	heap[hashed+EntryCount], heap[hashed+entryCapacity] = 0, capacity
	for i := range 2 * capacity {
		heap[hashed+Entries+2*capacity+i] = 0
	}
	for i := range count {
		if entry := old + Entries + 2*i; heap[entry] != Nil {
			addEntry(heap, hashed, heap[entry], heap[entry+1])
		}
	}
	return hashed
}

func addEntry(heap []int64, hashed, key, value int64) {
	entry := hashed + Entries + 2*heap[hashed+EntryCount]
	heap[entry], heap[entry+1] = key, value
	heap[indexOf(heap, hashed, key)] = entry
	heap[hashed+EntryCount]++
}

// InsertItem is table.insert at a place within the list part.
func InsertItem(heap []int64, table, place, value int64) {
	end := heap[table+Length]
	Extend(heap, table, end+1)
	items := heap[table+Items]
	for i := end; i >= place; i-- {
		heap[items+i] = heap[items+i-1]
	}
	heap[items+place-1] = value
	Trim(heap, table)
}

// RemoveItem is table.remove at a place within the list part.
func RemoveItem(heap []int64, table, place int64) int64 {
	items, last := heap[table+Items], heap[table+Length]
	removed := heap[items+place-1]
	for i := place; i < last; i++ {
		heap[items+i-1] = heap[items+i]
	}
	heap[items+last-1] = Nil
	Trim(heap, table)
	return removed
}
