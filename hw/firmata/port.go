package firmata

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"go.bug.st/serial"

	"github.com/turnrun/turnrun/hw"
)

// likelyPorts lists the serial ports that may be USB boards.
func likelyPorts() []string {
	if runtime.GOOS == "windows" {
		ports, _ := serial.GetPortsList() // a failure leaves none to choose from
		return slices.DeleteFunc(ports, func(port string) bool { return port == "COM1" })
	}
	// Here serial.GetPortsList would open every built-in port and change its speed.
	var ports []string
	for _, pattern := range []string{"ttyACM*", "ttyUSB*", "cu.*usb*"} {
		matches, _ := filepath.Glob("/dev/" + pattern) // fails only for a bad pattern
		ports = append(ports, matches...)
	}
	return ports
}

func onlyPort(ports []string) (string, error) {
	switch len(ports) {
	case 0:
		return "", fmt.Errorf("%w: there is no USB serial port; plug the board in with a data cable, or name its port", hw.ErrAbsent)
	case 1:
		return ports[0], nil
	}
	return "", fmt.Errorf("there are several serial ports; name the board's: %s", strings.Join(ports, ", "))
}

// explainOpen gives the cause and the cure of a failure to open a port.
func explainOpen(err error) error {
	var portErr *serial.PortError
	is := func(code serial.PortErrorCode) bool { return errors.As(err, &portErr) && portErr.Code() == code }
	switch {
	case is(serial.PortNotFound), errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENXIO), errors.Is(err, syscall.ENODEV):
		cure := "plug the board in, and check the port's name"
		if ports := likelyPorts(); len(ports) > 0 {
			cure += " (found " + strings.Join(ports, ", ") + ")"
		}
		return fmt.Errorf("%w: %s", hw.ErrAbsent, cure)
	case is(serial.PortBusy):
		return errors.New("the port is busy: close the program that has it open, such as a serial monitor or ModemManager")
	case is(serial.PermissionDenied), errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("%w: join the port's group (sudo usermod -aG dialout $USER; uucp on Arch) and log in again", fs.ErrPermission)
	case is(serial.InvalidSerialPort):
		return fmt.Errorf("not a serial port, or not one with this baud rate: %w", err)
	}
	return err
}
