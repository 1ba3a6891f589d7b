package main

import "golang.org/x/sys/windows"

// The older console prints control sequences as text unless asked, so it would not clear a seat's secrets.
func init() {
	var mode uint32
	if windows.GetConsoleMode(windows.Stdout, &mode) == nil {
		_ = windows.SetConsoleMode(windows.Stdout, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) // Every Windows that Go runs on has it.
	}
}
