package sandbox

import "testing"

func BenchmarkCall(b *testing.B) {
	for _, c := range []struct{ name, body string }{
		{"empty", ""},
		{"store", "S.board[at] = seat"},
		{"read", "return S.pot == seat"},
		{"read by metatable", "return S.board[at] == seat"},
		{"record", "return {x = at}"},
		{"arithmetic", "local n = 0 for i = 1, 100 do n = n + i % 7 * at end return n"},
	} {
		b.Run(c.name, func(b *testing.B) {
			vm, hook := loadHook(b, "local S = S function hook(seat, at) "+c.body+" end")
			b.ReportAllocs()
			for b.Loop() {
				vm.Refill()
				vm.results(hook, Int(1), Int(2))
				if err := vm.Call(2, 0); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkNew(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		New(Config{})
	}
}
