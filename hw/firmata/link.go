package firmata

import (
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// An AVR holds 63 received bytes and drops the rest, which a burst of writes would overrun
	// while the motors keep it busy.
	window     = 60
	probeEvery = window / 3
	maxBacklog = 2048

	heartbeat   = 100 * time.Millisecond
	missedBeats = 8
)

var (
	errClosed    = errors.New("the board is closed")
	errSilent    = errors.New("the board stopped answering: check its cable and its power")
	errRestarted = errors.New("the board restarted: check its power, which motors must not share")
)

// serialPort is the part of serial.Port that a link needs.
type serialPort interface {
	io.ReadWriteCloser
	ResetOutputBuffer() error
}

// link carries messages to and from a board. Firmata acknowledges nothing, but it answers in order,
// so the link mixes version queries ("probes") into the stream. An answer confirms that all before
// it was carried out, which serves as flow control, heartbeat and barrier.
type link struct {
	name     string
	port     serialPort
	incoming chan message
	heard    atomic.Bool // any byte at all
	lost     chan struct{}

	writer, readers sync.WaitGroup

	mu      sync.Mutex
	changed *sync.Cond
	err     error
	backlog []byte
	// These are positions in the outgoing stream.
	queued, written, probed, confirmed int64
	unanswered                         []int64
}

func newLink(name string, port serialPort) *link {
	l := &link{name: name, port: port, incoming: make(chan message), lost: make(chan struct{})}
	l.changed = sync.NewCond(&l.mu)
	l.readers.Go(l.read)
	return l
}

// start follows the handshake. From then on, handle gets the board's reports, one at a time.
func (l *link) start(handle func(message)) {
	l.writer.Go(l.writeBacklog)
	l.readers.Go(func() { l.watch(handle) })
}

func (l *link) read() {
	var p parser
	buffer := make([]byte, 256)
	for {
		n, err := l.port.Read(buffer)
		if err != nil {
			l.disconnected(err)
			return
		}
		for _, b := range buffer[:n] {
			l.heard.Store(true)
			if m, complete := p.feed(b); complete {
				select {
				case l.incoming <- m:
				case <-l.lost:
					return
				}
			}
		}
	}
}

// watch counts beats instead of reading the clock, so that a suspended program does not blame the board.
func (l *link) watch(handle func(message)) {
	beat := time.Tick(heartbeat)
	for missed := 0; missed <= missedBeats; {
		select {
		case <-l.lost:
			return
		case <-beat:
			if !l.awaitsAnswer() {
				l.probe()
			}
			missed++
		case m := <-l.incoming:
			switch m.kind {
			case reportVersion:
				l.confirm()
				missed = 0
			case sysexFirmware: // sent unasked only at boot
				l.lose(errRestarted)
			default:
				handle(m)
			}
		}
	}
	l.lose(errSilent)
}

func (l *link) write(data []byte) {
	for len(data) > 0 {
		n, err := l.port.Write(data)
		if err != nil {
			l.disconnected(err)
			return
		}
		data = data[n:]
	}
}

func (l *link) writeBacklog() {
	for {
		var batch []byte
		err := l.await(func() bool {
			n := min(int64(len(l.backlog)), window-(l.written-l.confirmed))
			batch, l.backlog = l.backlog[:n], l.backlog[n:]
			l.written += n
			return n > 0
		})
		if err != nil {
			return
		}
		l.write(batch)
	}
}

// send queues one message, and never waits.
func (l *link) send(data ...byte) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.err != nil {
		return l.err
	}
	l.enqueue(data...)
	if l.queued-l.probed >= probeEvery {
		l.enqueueProbe()
	}
	return nil
}

// probe returns a position that is confirmed once the board has carried out all sent so far.
func (l *link) probe() int64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.enqueueProbe()
	return l.probed
}

func (l *link) enqueue(data ...byte) {
	l.backlog = append(l.backlog, data...)
	l.queued += int64(len(data))
	l.changed.Broadcast()
}

func (l *link) enqueueProbe() {
	l.enqueue(reportVersion)
	l.probed = l.queued
	l.unanswered = append(l.unanswered, l.probed)
}

func (l *link) confirm() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.unanswered) > 0 && l.unanswered[0] <= l.written {
		l.confirmed, l.unanswered = l.unanswered[0], l.unanswered[1:]
		l.changed.Broadcast()
	}
}

func (l *link) awaitsAnswer() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.unanswered) > 0
}

func (l *link) isConfirmed(position int64) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.confirmed >= position
}

// flush waits until the board has carried out all sent so far, and its replies have been handled.
func (l *link) flush() error {
	position := l.probe()
	return l.await(func() bool { return l.confirmed >= position })
}

// awaitRoom holds back a caller that writes faster than the board reads.
func (l *link) awaitRoom() error {
	return l.await(func() bool { return l.queued-l.confirmed < maxBacklog })
}

// await waits until the link is lost or done, which runs under the lock, returns true.
func (l *link) await(done func() bool) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	for l.err == nil && !done() {
		l.changed.Wait()
	}
	return l.err
}

func (l *link) disconnected(cause error) {
	l.lose(fmt.Errorf("the board is disconnected (%w): check its cable", cause))
}

// lose ends the link. The first cause is kept.
func (l *link) lose(cause error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.err == nil {
		l.err = onPort(l.name, cause)
		close(l.lost)
		l.changed.Broadcast()
	}
}

func (l *link) failure() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.err
}

func (l *link) close() error {
	l.lose(errClosed)
	// Bytes that a dead board never takes would hold up the writer, and the system's close.
	_ = l.port.ResetOutputBuffer()
	l.writer.Wait()
	err := l.port.Close()
	l.readers.Wait()
	return err
}

func onPort(name string, err error) error { return fmt.Errorf("%s: %w", name, err) }
