package interpreter

import (
	"fmt"
	"strconv"

	"github.com/turnrun/turnrun/internal/text"
)

// Param is the type of an argument or option: the whole numbers from Min to Max.
type Param struct {
	// Name is optional, and tells people what the value is for.
	Name     string
	Min, Max int32
	// Form gives the values their text. If it is nil, they are written as numbers.
	Form Form
}

// Form is the way that a Param's values are written and typed.
type Form interface {
	Format(value int32) string
	// Parse should forgive letter case and spacing.
	Parse(typed string) (value int32, ok bool)
	// Describe completes "must be …".
	Describe() string
}

// Range returns the Param of the numbers from lowest to highest.
func Range(lowest, highest int32) Param { return Param{Min: lowest, Max: highest} }

// Names returns a Param whose values 0, 1, … have the given names.
func Names(names ...string) Param {
	form := nameForm{names: names, values: make(map[string]int32, 2*len(names))}
	// Where two names are typed alike, the more exact spelling wins.
	for _, spelling := range []func(string) string{typedKey, text.Key, text.Name} {
		for i, name := range names {
			form.values[spelling(name)] = int32(i)
		}
	}
	return Param{Max: int32(len(names) - 1), Form: form}
}

// Size returns the number of values.
func (p Param) Size() int64 { return int64(p.Max) - int64(p.Min) + 1 }

// Has reports whether the value is one of the Param's.
func (p Param) Has(value int32) bool { return p.Min <= value && value <= p.Max }

// Format writes a value as a player would type it.
func (p Param) Format(value int32) string {
	if p.Form != nil {
		return p.Form.Format(value)
	}
	return strconv.Itoa(int(value))
}

// Parse reads a typed value.
func (p Param) Parse(typed string) (int32, bool) {
	if p.Form != nil {
		value, ok := p.Form.Parse(typed)
		return value, ok && p.Has(value)
	}
	value, err := strconv.ParseInt(text.Name(typed), 10, 32)
	return int32(value), err == nil && p.Has(int32(value))
}

// Describe completes "must be …".
func (p Param) Describe() string {
	if p.Form != nil {
		return p.Form.Describe()
	}
	return fmt.Sprintf("a number from %d to %d", p.Min, p.Max)
}

// Usage is Describe, after the Name if there is one.
func (p Param) Usage() string {
	if p.Name == "" {
		return p.Describe()
	}
	return p.Name + ": " + p.Describe()
}

// Plain returns the value as events carry it: an int, or its text if the Param has a Form.
func (p Param) Plain(value int32) any {
	if p.Form != nil {
		return p.Form.Format(value)
	}
	return int(value)
}

type nameForm struct {
	names  []string
	values map[string]int32
}

func (f nameForm) Format(value int32) string { return f.names[value] }
func (f nameForm) Describe() string          { return "one of " + text.List(f.names) }

func (f nameForm) Parse(typed string) (int32, bool) {
	value, ok := f.values[text.Name(typed)]
	if !ok {
		value, ok = f.values[text.Key(typed)]
	}
	return value, ok
}
