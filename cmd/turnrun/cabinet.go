package main

import (
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/spf13/cobra"
	"github.com/turnrun/turnrun/hw"
	"github.com/turnrun/turnrun/hw/sim"
	"github.com/turnrun/turnrun/internal/bots"
	"github.com/turnrun/turnrun/internal/cabinet"
	"github.com/turnrun/turnrun/internal/panel"
	"github.com/turnrun/turnrun/internal/play"
	"github.com/turnrun/turnrun/internal/terminal"
	"github.com/turnrun/turnrun/interpreter"
)

// bench is the way to a board, with the streams that go with it: a simulated one takes over the terminal.
type bench struct {
	connect    func() (hw.Board, error)
	in         io.Reader
	out        io.Writer
	unattended bool
}

func openBench(cmd *cobra.Command, atEnd *cleanup, wiring *hw.Wiring, needs []hw.Need, mayDraw bool) (*bench, error) {
	b := &bench{connect: cabinet.Connector(wiring), in: cmd.InOrStdin(), out: cmd.OutOrStdout()}
	if wiring.Driver != hw.DriverSim {
		return b, nil
	}
	simulated := sim.New(wiring)
	b.connect, b.unattended = simulated.Connect, !mayDraw || !isTerminal(b.in) || !isTerminal(b.out)
	if b.unattended {
		return b, nil
	}
	drawn, err := panel.Open(simulated, needs, b.in.(*os.File), b.out.(*os.File), atEnd.interrupt)
	if err == nil {
		b.in, b.out = drawn.Commands(), drawn
		atEnd.add(drawn.Close)
	}
	return b, err
}

// checkWiring reads a wiring file, and checks it against the needs that it turns out to have.
func checkWiring(path string, needs func(*hw.Wiring) ([]hw.Need, error)) (*hw.Wiring, interpreter.Findings, error) {
	wiring, findings, err := cabinet.ReadWiring(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil, usageError{err}
	} else if err != nil || wiring == nil {
		return nil, findings, err
	}
	needed, err := needs(wiring)
	if err == nil && needed != nil {
		findings = append(findings, cabinet.Findings(path, wiring.Check(needed))...)
	}
	findings.Sort()
	return wiring, findings, err
}

// usableWiring is checkWiring for going on to use it: errors stop that, and warnings are printed.
func usableWiring(cmd *cobra.Command, path string, needs []hw.Need) (*hw.Wiring, error) {
	wiring, findings, err := checkWiring(path, func(*hw.Wiring) ([]hw.Need, error) { return needs, nil })
	if err = errors.Join(err, findings.Err()); err == nil && len(findings) > 0 {
		cmd.PrintErrln(findings.Error())
	}
	return wiring, err
}

func needsOf(game *interpreter.Game) ([]hw.Need, error) {
	needs := cabinet.Needs(game)
	if len(needs) == 0 {
		return nil, usagef("%s declares no device(…), so it cannot be played on a cabinet", game.Title())
	}
	return needs, nil
}

func (r *run) openCabinet(screen terminal.Config, kinds []string) (*terminal.Terminal, play.Front, error) {
	needs, err := needsOf(screen.Game)
	if err != nil {
		return nil, nil, err
	}
	wiring := sim.Wire(needs)
	if r.wiring != hw.DriverSim {
		if wiring, err = usableWiring(r.cmd, r.wiring, needs); err != nil {
			return nil, nil, err
		}
	}
	b, err := openBench(r.cmd, r.atEnd, wiring, needs, !screen.JSON)
	if err != nil {
		return nil, nil, err
	}
	screen.In, screen.Out = b.in, b.out
	config := cabinet.Config{Wiring: wiring, Needs: needs, Connect: b.connect, Screen: terminal.New(screen), Unattended: b.unattended}
	for _, kind := range kinds {
		config.Seats = append(config.Seats, kind == bots.Cabinet)
	}
	front, err := cabinet.Open(config)
	if err != nil {
		return nil, nil, err
	}
	r.atEnd.add(front.Close)
	return config.Screen, front, nil
}
