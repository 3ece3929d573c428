package report

import "github.com/skillcheck/skillcheck/internal/result"

// skipped lists the first few of the files and rows that were not read as labelled prompts.
func (t *terminal) skipped(all []result.Skipped) {
	const few = 5
	if len(all) == 0 {
		return
	}
	t.line("%s", dim.paint("Skipped: "+countSkipped(all)))
	for _, s := range all[:min(len(all), few)] {
		place := s.Path
		if s.Rows > 0 {
			place = count(s.Rows, "row") + " of " + place
		}
		t.line("  %s", dim.paint(place+": "+s.Reason))
	}
	t.line("")
}

func countSkipped(all []result.Skipped) string {
	files, rows := 0, 0
	for _, s := range all {
		rows += s.Rows
		if s.Rows == 0 {
			files++
		}
	}
	switch {
	case rows == 0:
		return count(files, "file")
	case files == 0:
		return count(rows, "row")
	}
	return count(files, "file") + " and " + count(rows, "row")
}

// skippedTally returns what follows a count of labelled prompts, or "".
func skippedTally(all []result.Skipped) string {
	if len(all) == 0 {
		return ""
	}
	return ", " + countSkipped(all) + " skipped"
}
