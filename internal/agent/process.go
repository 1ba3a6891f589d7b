package agent

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"sync/atomic"
	"time"
)

// grace is how long a program has to exit once its input has ended.
const grace = 2 * time.Second

var errStopped = errors.New("was stopped")

// process is a running program that writes one line when it is asked to, and no other. Its first
// failure kills it, with all that it has started.
type process struct {
	limit         time.Duration
	input, output *os.File
	kill          func()

	asked   atomic.Bool
	answers chan []byte
	// health is cancelled with the first failure.
	health context.Context
	cancel context.CancelCauseFunc
	// status is set before exited is closed.
	exited chan struct{}
	status *os.ProcessState
}

func startProcess(command Command) (*process, error) {
	theirInput, input, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirInput.Close()
	output, theirOutput, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, input.Close())
	}
	defer theirOutput.Close()
	program := exec.Command(command.words[0], command.words[1:]...)
	program.Stdin, program.Stdout, program.Stderr = theirInput, theirOutput, os.Stderr
	killGroup, err := startGroup(program)
	if err != nil {
		return nil, errors.Join(err, input.Close(), output.Close())
	}
	p := newProcess(command.limit, input, output, func() {
		killGroup()
		_ = program.Process.Kill() // It may have left its group.
	})
	go func() {
		_ = program.Wait()
		p.status = program.ProcessState
		p.kill() // Its children could keep the pipes open.
		close(p.exited)
		// So could one that has left the group, and then the reader would never see the end.
		time.AfterFunc(grace, func() { p.fail(p.earlyExit()) })
	}()
	return p, nil
}

// newProcess begins to read a program's output. The caller closes exited.
func newProcess(limit time.Duration, input, output *os.File, kill func()) *process {
	p := &process{limit: limit, input: input, output: output, kill: sync.OnceFunc(kill), answers: make(chan []byte, 1), exited: make(chan struct{})}
	p.health, p.cancel = context.WithCancelCause(context.Background())
	go func() { p.fail(p.read()) }()
	return p
}

func (p *process) earlyExit() error { return fmt.Errorf("exited too early (%s)", p.status) }

// read passes answers on until something is amiss.
func (p *process) read() error {
	lines := bufio.NewScanner(p.output)
	for lines.Scan() {
		line := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\uFEFF")))
		if len(line) == 0 {
			continue
		}
		if !p.asked.Swap(false) {
			return &nonsense{problem: "wrote a line that was not asked for" + useStderr, line: string(line)}
		}
		p.answers <- bytes.Clone(line)
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("wrote a line longer than %d bytes", bufio.MaxScanTokenSize)
	}
	select {
	case <-p.exited:
		return p.earlyExit()
	case <-time.After(grace):
		return errors.New("closed its standard output")
	}
}

func (p *process) fail(err error) {
	p.cancel(err)
	p.kill()
	p.input.Close()
	p.output.Close()
}

// send writes a line and, if it is a question, returns the answer.
func (p *process) send(line []byte, question bool) ([]byte, error) {
	if p.limit > 0 {
		defer time.AfterFunc(p.limit, func() {
			p.fail(fmt.Errorf("did not answer in %s; it must read every line and flush its output, and exec:TIME:COMMAND gives it longer", p.limit))
		}).Stop()
	}
	p.asked.Store(question)
	// A write fails when the program has gone, and the reader is about to say how.
	if _, err := p.input.Write(line); err != nil {
		select {
		case <-p.health.Done():
		case <-time.After(2 * grace):
			p.fail(errors.New("closed its standard input"))
		}
	} else if !question {
		return nil, nil
	}
	select {
	case answer := <-p.answers:
		return answer, nil
	case <-p.health.Done():
	}
	// A last answer counts, however soon the program exits after it.
	if len(p.answers) > 0 {
		return <-p.answers, nil
	}
	return nil, context.Cause(p.health)
}

// stop ends the input of a program that is not thinking, and then makes sure that it has gone.
func (p *process) stop() {
	if !p.asked.Load() {
		p.input.Close()
		select {
		case <-p.exited:
		case <-time.After(grace):
		}
	}
	p.fail(errStopped)
	<-p.exited
}
