package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"golang.org/x/term"
)

// progressLine counts matches on one line of a terminal. It uses no control sequence but a return.
type progressLine struct {
	to      io.Writer
	began   time.Time
	planned float64
	// width is that of the longest text shown.
	width int
}

func (p *progressLine) show(played int64) {
	line := fmt.Sprintf("%d of %.0f games (%d%%)", played, p.planned, int(100*float64(played)/p.planned))
	if rate := float64(played) / time.Since(p.began).Seconds(); rate > 0 {
		const longest = 10 * 365 * 24 * time.Hour
		left := time.Duration(min((p.planned-float64(played))/rate+1, longest.Seconds())) * time.Second
		decimals := 0
		if rate < 10 {
			decimals = 2
		}
		line += fmt.Sprintf(", %.*f a second, %s left", decimals, rate, left)
	}
	p.width = max(p.width, len(line))
	// A line that wraps could not be written over.
	if file, ok := p.to.(*os.File); ok {
		if columns, _, err := term.GetSize(int(file.Fd())); err == nil && columns > 0 {
			p.width = min(p.width, columns-1)
		}
	}
	fmt.Fprintf(p.to, "\r%-*.*s", p.width, p.width, line)
}

func (p *progressLine) erase() {
	if p.width > 0 {
		// The terminal may have echoed ^C after the text.
		fmt.Fprint(p.to, "\r"+strings.Repeat(" ", p.width+len("^C"))+"\r")
	}
}
