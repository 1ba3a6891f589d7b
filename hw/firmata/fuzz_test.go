package firmata

import (
	"bytes"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/turnrun/turnrun/hw"
	"github.com/turnrun/turnrun/internal/fuzztest"
	"github.com/turnrun/turnrun/internal/text"
)

// frames is the protocol's grammar for the messages that the driver uses, with a character for each byte.
var frames = regexp.MustCompile(`[\x{90}-\x{9F}\x{F9}][\x00-\x7F]{2}|\x{F0}[\x00-\x7F]+\x{F7}`)

func FuzzFrames(f *testing.F) {
	add := fuzztest.Adder(f, 200)
	add([]byte{0x92, 0x05, 0x01, 0xE0, 1, 2, 0xF0, 0x62, 0x0A, 3, 0xF7, 0xF0, 0xF7, 0x91, 1, 0xF9, 2, 8, 9})
	add(noise(300))
	f.Fuzz(func(t *testing.T, stream []byte) {
		var p parser
		var got, want []string
		for _, b := range stream {
			if m, complete := p.feed(b); complete {
				got = append(got, characters(append([]byte{m.kind}, m.data...)))
			}
		}
		for _, frame := range frames.FindAllString(characters(stream), -1) {
			if frame = strings.Trim(frame, "\u00F0\u00F7"); len(frame) <= maxSysex {
				want = append(want, frame)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("the messages are %+q, not %+q", got, want)
		}
	})
}

func characters(data []byte) string {
	var all strings.Builder
	for _, b := range data {
		all.WriteRune(rune(b))
	}
	return all.String()
}

// FuzzBoard has a board send anything: at first, and then over and over while it is being used.
func FuzzBoard(f *testing.F) {
	add := fuzztest.Adder(f, 50)
	pin := []byte{modePullUp, 1, modeOutput, 1, modeStepper, 21, 0x7F}
	greeting := slices.Concat([]byte{reportVersion, 2, 8}, sysex(sysexFirmware, 3, 4, 'F', 0), sysex(sysexCapabilities, bytes.Repeat(pin, 6)...))
	add(greeting, slices.Concat([]byte{portLevels, 4, 0, reportVersion, 2, 8}, sysex(sysexStepper, stepperDone, 0)))
	add(greeting, []byte{reportVersion, 2, 8})
	add(greeting, noise(50))
	add(sysex(sysexFirmware, 3, 4, 0x1B, 0), sysex(sysexCapabilities, modeOutput))
	f.Fuzz(func(t *testing.T, first, repeated []byte) {
		synctest.Test(t, func(t *testing.T) {
			c, began := newCable(), time.Now()
			go func() { _, _ = io.Copy(io.Discard, c.far) }()
			go func() {
				for _, err := c.far.Write(first); err == nil; _, err = c.far.Write(repeated[:min(len(repeated), 100)]) {
					time.Sleep(heartbeat)
				}
			}()
			if err := useEveryKindOfPin(c); err != nil && (text.Printable(err.Error()) != err.Error() || !strings.Contains(err.Error(), "COM7") &&
				!strings.Contains(err.Error(), "pin") && !strings.Contains(err.Error(), "no steppers")) {
				t.Errorf("the error %q names no place, or is not printable", err)
			}
			if took := time.Since(began); took > handshakeTime+time.Minute {
				t.Errorf("it took %v", took)
			}
			time.Sleep(heartbeat)
		})
	})
}

func useEveryKindOfPin(c *cable) error {
	board, err := connect("COM7", c, defaultBaud)
	if err != nil {
		return err
	}
	defer board.Close()
	if _, err := board.Input("2", hw.PullUp); err != nil {
		return err
	}
	if _, err := board.Output("3", true); err != nil {
		return err
	}
	motor, err := board.Stepper(hw.StepDirection, []string{"4", "5"})
	if err == nil {
		err = motor.Move(10, 100)
	}
	if err != nil {
		return err
	}
	for motor.Moving() {
		time.Sleep(heartbeat)
	}
	return board.Err()
}
