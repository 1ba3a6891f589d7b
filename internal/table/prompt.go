package table

import (
	"slices"
	"sort"

	"github.com/turnrun/turnrun/interpreter"
)

// maxListed is the most moves of one action, or values of one argument, in an answer.
const maxListed = 2_000

type prompt struct {
	Seat     int           `json:"seat"`
	Count    int           `json:"count,omitempty"`
	CanPass  bool          `json:"can_pass,omitempty"`
	Sealed   bool          `json:"sealed,omitempty"`
	Offers   []offerInfo   `json:"offers"`
	Triggers []triggerInfo `json:"triggers,omitempty"`
}

// triggerInfo is a way in which the cabinet can make a move now.
type triggerInfo struct {
	Action  string `json:"action"`
	Args    []any  `json:"args,omitempty"`
	Device  string `json:"device,omitempty"`
	Reading string `json:"reading,omitempty"`
}

func describeTriggers(game *interpreter.Game, d interpreter.Decision) (described []triggerInfo) {
	for _, t := range d.Triggers() {
		action, args := game.Describe(t.Move)
		described = append(described, triggerInfo{action, args, t.Device, t.Reading})
	}
	return described
}

type offerInfo struct {
	Action       string      `json:"action"`
	Help         string      `json:"help,omitempty"`
	Secret       bool        `json:"secret,omitempty"`
	Params       []paramInfo `json:"params"`
	Count        int         `json:"count"`
	Moves        [][]any     `json:"moves,omitempty"`
	Unrestricted bool        `json:"unrestricted,omitempty"`
}

// describePrompt lists either the seat's own moves or the admin commands.
func describePrompt(game *interpreter.Game, d interpreter.Decision, admin bool) *prompt {
	p := &prompt{Seat: d.Seat(), Offers: []offerInfo{}}
	if !admin {
		p.Count, p.CanPass, p.Sealed = d.Len(), d.CanPass(), d.Sealed()
	}
	for _, o := range d.Offers() {
		if o.Admin != admin {
			continue
		}
		info := offerInfo{Action: o.Name, Help: o.Help, Secret: o.Secret, Params: describeParams(o.Params), Count: o.Count, Unrestricted: o.Unrestricted}
		for i := 0; i < o.Count && o.Count <= maxListed; i++ {
			_, args := game.Describe(o.Move(i))
			info.Moves = append(info.Moves, args)
		}
		p.Offers = append(p.Offers, info)
	}
	return p
}

func (v *visitor) values() (any, error) {
	turn, asked := v.now.session.Turn(v.viewer())
	if !asked {
		return nil, v.stale("this seat is not being asked")
	}
	query, offers := v.r.URL.Query(), turn.Offers()
	at := slices.IndexFunc(offers, func(o interpreter.Offer) bool {
		return o.Name == query.Get("action") && (!o.Admin || v.role == roleHost)
	})
	if at < 0 || len(query["arg"]) >= len(offers[at].Params) {
		return nil, refused("no such action is on offer with a further argument")
	}
	offer := offers[at]
	var begun []int32
	for i, typed := range query["arg"] {
		value, ok := offer.Params[i].Parse(typed)
		if !ok {
			return nil, refused("argument %d must be %s", i+1, offer.Params[i].Describe())
		}
		begun = append(begun, value)
	}
	values, more := nextValues(offer, begun)
	return map[string]any{"values": values, "more": more}, nil
}

// nextValues searches, as moves are sorted by their arguments and there may be a million.
func nextValues(offer interpreter.Offer, begun []int32) (values []any, more bool) {
	n := len(begun)
	compare := func(i int, start []int32) int {
		args := offer.Move(i).Args
		return slices.Compare(args[:len(start)], start)
	}
	values = []any{}
	for i := firstSuch(0, offer.Count, func(i int) bool { return compare(i, begun) >= 0 }); i < offer.Count && compare(i, begun) == 0; {
		if len(values) == maxListed {
			return values, true
		}
		args := offer.Move(i).Args
		values = append(values, offer.Params[n].Plain(args[n]))
		i = firstSuch(i+1, offer.Count, func(i int) bool { return compare(i, args[:n+1]) > 0 })
	}
	return values, false
}

// firstSuch is [sort.Search] from a start, in doubling strides, as the answer is most likely near.
func firstSuch(start, end int, holds func(int) bool) int {
	stride := 1
	for start+stride <= end && !holds(start+stride-1) {
		start, stride = start+stride, 2*stride
	}
	return start + sort.Search(min(stride-1, end-start), func(i int) bool { return holds(start + i) })
}
