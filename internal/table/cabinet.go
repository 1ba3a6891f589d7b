package table

import (
	"math"
	"slices"
	"time"

	"github.com/turnrun/turnrun/hw"
	"github.com/turnrun/turnrun/hw/sim"
	"github.com/turnrun/turnrun/internal/bots"
	"github.com/turnrun/turnrun/internal/cabinet"
	"github.com/turnrun/turnrun/interpreter"
)

// simulation is a match's simulated cabinet. Requests touch only its controls and look only at its lamps
// and discs, so all between those and the match is as with real pins.
type simulation struct {
	needs  []hw.Need
	wiring *hw.Wiring
	sim    *sim.Cabinet
	// hands holds the token that last moved each control.
	hands map[string]string
	// polled is nil while the cabinet is switched off.
	polled *cabinet.Polled
	// moving says that the change in hand came from the controls. Any other sets the switches, as a bot has no hand to.
	moving bool
}

type cabinetPicture struct {
	Type    string          `json:"type"`
	Remark  string          `json:"remark,omitempty"`
	Devices []devicePicture `json:"devices"`
}

type devicePicture struct {
	Name     string   `json:"name"`
	Kind     hw.Kind  `json:"kind"`
	Digits   int      `json:"digits,omitempty"`
	Notches  int      `json:"notches,omitempty"`
	Readings []string `json:"readings,omitempty"`
	Reading  string   `json:"reading,omitempty"`
	Lit      bool     `json:"lit,omitempty"`
	Text     string   `json:"text,omitempty"`
	Turned   float64  `json:"turned,omitempty"`
	Moving   bool     `json:"moving,omitempty"`
}

// needSimulation builds the cabinet as the match has it, as if it had been left standing. Each disc's sensor
// is put where the disc is, so that homing takes a moment instead of a revolution.
func (m *match) needSimulation() *simulation {
	if m.simulation != nil {
		return m.simulation
	}
	outputs, _ := m.now.session.Host().Outputs() // Switching on reports a fault.
	needs := cabinet.Needs(m.game.Game)
	wiring, angles := sim.Wire(needs), map[string]float64{}
	for i, need := range needs {
		if need.Kind == hw.Motor {
			angles[need.Name] = angleOf(need, outputs)
			wiring.Devices[i].Offset = -int(math.Round(angles[need.Name] * float64(wiring.Devices[i].Steps)))
		}
	}
	b := &simulation{needs: needs, wiring: wiring, sim: sim.New(wiring), hands: map[string]string{}}
	for name, angle := range angles {
		b.sim.Nudge(name, angle-b.sim.Turned(name))
	}
	b.setSwitches(outputs)
	m.simulation = b
	return b
}

// angleOf returns where the outputs have a motor, in revolutions from 0 to below 1.
func angleOf(motor hw.Need, outputs interpreter.Outputs) float64 {
	return math.Mod(math.Mod(outputs.Motors[motor.Name]/float64(max(motor.Notches, 1)), 1)+1, 1)
}

func readingOf(required interpreter.RequiredSwitch) string {
	if required.On {
		return hw.SwitchOn
	}
	return hw.SwitchOff
}

func (b *simulation) setSwitches(outputs interpreter.Outputs) {
	for _, required := range outputs.Switches {
		b.sim.Set(required.Name, readingOf(required))
	}
}

func (m *match) openCabinet() error {
	b := m.needSimulation()
	outputs, err := m.now.session.Host().Outputs()
	if err != nil || !reserve(m.server.cabinets) {
		return err
	}
	b.polled, err = cabinet.OpenPolled(cabinet.Config{Wiring: b.wiring, Needs: b.needs, Connect: b.sim.Connect}, outputs)
	if err != nil {
		<-m.server.cabinets
	}
	return err
}

func (m *match) isCabinetOn() bool { return m.simulation != nil && m.simulation.polled != nil }

func (m *match) closeCabinet() {
	if m.isCabinetOn() {
		_ = m.simulation.polled.Close() // A simulated board has nothing to lose.
		m.simulation = nil
		<-m.server.cabinets
	}
}

func (m *match) showOnCabinet() {
	if !m.isCabinetOn() {
		m.simulation = nil
		return
	}
	outputs, err := m.now.session.Host().Outputs()
	if m.halted = err; err != nil {
		return
	}
	m.simulation.polled.Show(outputs)
	if !m.simulation.moving {
		m.simulation.setSwitches(outputs)
	}
}

// pollCabinet makes the move of the devices, if they have one.
func (d *driver) pollCabinet() (botMayMove bool, err error) {
	if !d.isCabinetOn() {
		return false, d.openCabinet()
	}
	polled := d.simulation.polled
	decision, waiting := d.now.session.Match().Next()
	switch {
	case polled.Err() != nil:
		return false, polled.Err()
	case !waiting || *d.card.Setup.Paused || d.card.Setup.Seats[decision.Seat()-1].Kind == bots.Human:
		polled.Idle()
	case !d.isPersons(decision):
		return polled.LetsBotMove(decision), nil
	default:
		if move, made := polled.Move(decision); made {
			b := d.simulation
			b.moving = true
			defer func() { b.moving = false }()
			return false, d.play(decision.Seat(), move)
		}
	}
	return false, nil
}

// stillPicture shows the devices as the state has them, for a replay or a match with nobody at the cabinet.
// It is nil if there are none, or their outputs fail.
func stillPicture(match *interpreter.Match) *cabinetPicture {
	needs := cabinet.Needs(match.Game())
	outputs, err := match.Outputs()
	if len(needs) == 0 || err != nil {
		return nil
	}
	readings := map[string]string{}
	for _, required := range outputs.Switches {
		readings[required.Name] = readingOf(required)
	}
	picture := &cabinetPicture{Type: "cabinet"}
	for _, need := range needs {
		light := outputs.Lights[need.Name]
		picture.Devices = append(picture.Devices, devicePicture{
			Name: need.Name, Kind: need.Kind, Digits: need.Digits, Notches: need.Notches, Reading: readings[need.Name],
			Lit: light != "" && light != string(hw.Off), Text: outputs.Texts[need.Name], Turned: angleOf(need, outputs),
		})
	}
	return picture
}

// cabinetPicture returns nil if nobody plays at the cabinet.
func (m *match) cabinetPicture() *cabinetPicture {
	if !m.hasCabinet || m.now.session == nil {
		return nil
	}
	b, picture := m.needSimulation(), &cabinetPicture{Type: "cabinet"}
	if b.polled != nil {
		picture.Remark = b.polled.Remark()
	} else if len(m.server.cabinets) == cap(m.server.cabinets) {
		picture.Remark = "All of the server's cabinets are in use. This one starts when another is left."
	}
	for _, need := range b.needs {
		name := need.Name
		picture.Devices = append(picture.Devices, devicePicture{
			Name: name, Kind: need.Kind, Digits: need.Digits, Notches: need.Notches, Readings: need.Kind.Readings(),
			Reading: b.sim.Reading(name), Lit: b.sim.Lit(name), Text: b.sim.Text(name),
			Turned: math.Mod(math.Round(b.sim.Turned(name)*1e4)/1e4, 1), Moving: b.sim.Moving(name),
		})
	}
	return picture
}

func (v *visitor) input() (any, error) {
	var body hw.Event
	if err := readBody(v.w, v.r, &body); err != nil {
		return nil, err
	}
	var polled *cabinet.Polled
	if _, err := v.lock(func() (any, error) {
		if err := v.checkInput(body); err != nil {
			return nil, err
		}
		v.simulation.sim.Set(body.Device, body.Reading)
		v.simulation.hands[body.Device], polled = v.token, v.simulation.polled
		return nil, nil
	}); err != nil {
		return nil, err
	}
	// A release that followed at once would be taken for the contact's bounce.
	const longestBounce = time.Second
	for began := time.Now(); polled != nil && polled.Read(body.Device) != body.Reading && time.Since(began) < longestBounce; {
		time.Sleep(time.Millisecond)
	}
	return struct{}{}, nil
}

func (v *visitor) checkInput(input hw.Event) error {
	isAtCabinet := func(seat int) bool { return v.card.Setup.Seats[seat-1].Kind == bots.Cabinet }
	if !slices.ContainsFunc(v.mine, isAtCabinet) {
		return forbidden("this link has no seat at a cabinet")
	}
	b := v.needSimulation()
	at := slices.IndexFunc(b.needs, func(need hw.Need) bool {
		return need.Name == input.Device && slices.Contains(need.Kind.Readings(), input.Reading)
	})
	if at < 0 {
		return refused("the cabinet has no such control with such a reading")
	}
	kind := b.needs[at].Kind
	lettingGo := kind != hw.Switch && input.Reading == kind.Readings()[0] && b.hands[input.Device] == v.token
	if d, waiting := v.now.session.Match().Next(); waiting && isAtCabinet(d.Seat()) && !slices.Contains(v.mine, d.Seat()) && !lettingGo {
		return refused("it is another player's turn at the cabinet")
	}
	return nil
}
