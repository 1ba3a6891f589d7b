package firmata

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/turnrun/turnrun/hw"
	"github.com/turnrun/turnrun/hw/firmata/firmatatest"
	"github.com/turnrun/turnrun/hw/internal/hwtest"
)

func noise(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{1}).Read(data) // cannot fail
	return data
}

func TestParserRecoversFromGarbage(t *testing.T) {
	valid := []byte{0x92, 0x05, 0x01, 0xE0, 1, 2, 0xF0, 0x62, 0x0A, 3, 0xF7, 0xF0, 0xF7, 0xF9, 2, 8}
	want := []message{{0x92, []byte{5, 1}}, {0x62, []byte{0x0A, 3}}, {0xF9, []byte{2, 8}}}
	endless := append([]byte{startSysex}, make([]byte, 3*maxSysex)...)
	for _, garbage := range [][]byte{nil, {0x91, 1}, {startSysex, 0x79}, endless, noise(100_000)} {
		var p parser
		for _, b := range garbage {
			if p.feed(b); len(p.unfinished.data) > maxSysex {
				t.Fatal("the parser grows without bound")
			}
		}
		var got []message
		for _, b := range valid {
			if m, complete := p.feed(b); complete {
				got = append(got, m)
			}
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("after %d bytes of garbage: %v", len(garbage), got)
		}
	}
}

func TestHandshakeLeavesTheBootLoaderAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newCable()
		go func() {
			_ = c.far.SetReadDeadline(time.Now().Add(1500 * time.Millisecond))
			if n, _ := c.far.Read(make([]byte, 1)); n > 0 {
				t.Error("the boot loader was spoken to")
			}
			_ = c.far.SetReadDeadline(time.Now().Add(3 * time.Second))
			_, _ = io.Copy(io.Discard, c.far)
			_ = c.far.SetReadDeadline(time.Time{})
			c.run(t, &firmatatest.Firmware{Pins: new(bench)})
		}()
		hwtest.Check(t, hwtest.Must(connect("COM7", c, defaultBaud))(t).Close())
	})
}

// A board that does not restart never greets, and its first answers may be lost or late.
func TestHandshakeAsksAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newCable()
		c.hold()
		go c.run(t, &firmatatest.Firmware{Pins: new(bench)})
		hwtest.Must(c.Read(make([]byte, 1000)))(t)
		go func() {
			time.Sleep(3700 * time.Millisecond)
			c.resume(t)
		}()
		board := hwtest.Must(connect("COM7", c, defaultBaud))(t)
		time.Sleep(5 * time.Second)
		hwtest.Check(t, board.Err())
		hwtest.Check(t, board.Close())
	})
}

func TestFailedHandshakes(t *testing.T) {
	greeting := sysex(sysexFirmware, 2, 3, 'O', 0, 'l', 0, 0x1B, 0, 'd', 0)
	for want, sent := range map[string][]byte{
		"no answer at 9600 baud":         nil,
		"the baud rate is wrong":         noise(2000),
		"Old 2.3 does not list its pins": greeting,
		"Old 2.3 is too old":             slices.Concat(greeting, []byte{reportVersion, 2, 3}, sysex(sysexCapabilities, 0x7F)),
	} {
		synctest.Test(t, func(t *testing.T) {
			c, start := newCable(), time.Now()
			go func() { _, _ = io.Copy(io.Discard, c.far) }()
			go func() { _, _ = io.Copy(c.far, bytes.NewReader(sent)) }()
			hwtest.WantError(t, hwtest.ErrOf(connect("COM7", c, 9600)), want)
			if took := time.Since(start); took > handshakeTime {
				t.Errorf("gave up after %v", took)
			}
		})
	}
}

func TestLossIsNoticedWithinASecond(t *testing.T) {
	for want, mishap := range map[string]func(*cable){
		"COM7: the board is disconnected":   func(c *cable) { c.far.Close() },
		"COM7: the board stopped answering": (*cable).hold,
		"COM7: the board restarted":         func(c *cable) { _, _ = c.far.Write([]byte{0xF9, 2, 8, 0xF0, 0x79, 3, 4, 0xF7}) },
	} {
		onBench(t, &firmatatest.Firmware{Pins: new(bench)}, func(t *testing.T, b hw.Board, c *cable) {
			time.Sleep(5 * time.Second)
			hwtest.Check(t, b.Err())
			mishap(c)
			time.Sleep(time.Second)
			hwtest.WantError(t, b.Err(), want)
			hwtest.WantError(t, hwtest.ErrOf(b.Input("2", hw.PullUp)), want)
			hwtest.Check(t, b.Close())
		})
	}
}

func TestSilenceEndsEveryWait(t *testing.T) {
	for _, wait := range []func(hw.Board, hw.Output) error{
		func(b hw.Board, _ hw.Output) error { return hwtest.ErrOf(b.Input("3", hw.PullUp)) },
		func(b hw.Board, _ hw.Output) error { return b.Close() },
		func(_ hw.Board, led hw.Output) (err error) {
			for i := 0; i < maxBacklog && err == nil; i++ {
				err = led.Set(true)
			}
			return err
		},
	} {
		onBench(t, &firmatatest.Firmware{Pins: new(bench)}, func(t *testing.T, b hw.Board, c *cable) {
			led := hwtest.Must(b.Output("2", false))(t)
			c.hold()
			hwtest.WantError(t, wait(b, led), "stopped answering")
		})
	}
}

func TestStrayReportsAreIgnored(t *testing.T) {
	onBench(t, &firmatatest.Firmware{Pins: new(bench)}, func(t *testing.T, b hw.Board, c *cable) {
		hwtest.Must(c.far.Write(slices.Concat([]byte{0x9F, 0x7F, 0x7F, 0xF9, 2, 8, 1, 2, 3},
			sysex(sysexStepper), sysex(sysexStepper, stepperDone, 99), sysex(sysexStepper, stepperDone, 4))))(t)
		synctest.Wait()
		if !hwtest.Must(b.Input("2", hw.PullUp))(t).High() {
			t.Error("a pulled-up input is low")
		}
	})
}

func TestBurstsFitTheBoardsBuffer(t *testing.T) {
	pins := new(bench)
	onBench(t, &firmatatest.Firmware{Pins: pins}, func(t *testing.T, b hw.Board, c *cable) {
		led := hwtest.Must(b.Output("2", false))(t)
		c.hold()
		pins.take()
		var want []string
		for i := range 100 {
			hwtest.Check(t, led.Set(i%3 == 0))
			want = append(want, fmt.Sprint("2 ", i%3 == 0))
		}
		if sent := c.resume(t); sent > 63 {
			t.Errorf("%d bytes were sent to a busy board", sent)
		}
		synctest.Wait()
		pins.expect(t, want...)
	})
}
