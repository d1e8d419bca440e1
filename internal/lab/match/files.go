package match

// Files are where the games of a run are saved for other programs.
type Files struct {
	PGN *PGNFile // nil for none
	// Comments gives each move of the PGN its score, depth and time.
	Comments bool
	Data     *DataFile // nil for none
}

// KeepsSearches reports whether the files need what each search has found.
func (f Files) KeepsSearches() bool { return f.Comments || f.Data != nil }

// Formatted has a task's game made ready for Write. It fills in the heading's round.
func (f Files) Formatted(task Task, heading Heading) Task {
	heading.Round = task.Job.Index + 1
	heading.Comments = f.Comments
	if f.PGN != nil {
		task.Format = heading.PGN
	}
	if f.Data != nil {
		task.FormatData = heading.Data
	}
	return task
}

// Write takes each game of the run in order, also those from its checkpoint.
func (f Files) Write(g Game) error {
	if f.PGN != nil {
		if err := f.PGN.add(g.Text); err != nil {
			return err
		}
	}
	if f.Data != nil {
		return f.Data.add(g.Data)
	}
	return nil
}

// Finish refuses a file that goes on after the run's last game.
func (f Files) Finish() error {
	if f.PGN != nil {
		if err := f.PGN.finish(); err != nil {
			return err
		}
	}
	if f.Data != nil {
		return f.Data.finish()
	}
	return nil
}
