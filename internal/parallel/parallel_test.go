package parallel

import (
	"fmt"
	"slices"
	"testing"
)

func TestEachTaskIsDoneOnce(t *testing.T) {
	for _, n := range []int{0, 1, 2, 9999} {
		done, byJob := make([]int, n), make([]int, 3)
		err := Do(n, len(byJob), func(job, task int) error {
			done[task]++
			byJob[job]++
			return nil
		})
		if err != nil || !slices.Equal(done, slices.Repeat([]int{1}, n)) || byJob[0]+byJob[1]+byJob[2] != n {
			t.Errorf("of %d tasks the jobs did %v, with error %v", n, byJob, err)
		}
	}
}

func TestTheLowestFailureCountsThoughItComesLast(t *testing.T) {
	later := make(chan struct{})
	err := Do(3, 2, func(_, task int) error {
		if task == 0 {
			<-later
		} else {
			defer close(later) // Task 2 is skipped, or this would panic.
		}
		return fmt.Errorf("task %d", task)
	})
	if fmt.Sprint(err) != "task 0" {
		t.Errorf("got %v", err)
	}
}
