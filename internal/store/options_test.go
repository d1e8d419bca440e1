package store

import "testing"

func TestEachSaveIsFlushedToTheDisk(t *testing.T) {
	s, err := Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	const full = 2
	for pragma, want := range map[string]int{"synchronous": full, "fullfsync": 1} {
		var got int
		if err := s.writer.QueryRow("PRAGMA " + pragma).Scan(&got); err != nil || got != want {
			t.Errorf("%s is %d, %v", pragma, got, err)
		}
	}
}
