package war

import (
	"quarrel/internal/game"
	"quarrel/internal/games/war/manual"
	"quarrel/internal/games/war/rules"
)

// LessonView is one rule in the Rules dialog.
type LessonView struct {
	Title   string       `json:"title"`
	Text    string       `json:"text"`
	Diagram *DiagramView `json:"diagram,omitempty"`
}

// DiagramView is a small board that shows a rule. It has the rule set's pieces, but ground of its own.
type DiagramView struct {
	View   View              `json:"view"`
	Ground map[string]Ground `json:"ground,omitempty"`
	Focus  string            `json:"focus"`         // the piece whose moves are marked
	Aim    string            `json:"aim,omitempty"` // the target of the move that is drawn
}

// Lessons makes the rules a game.Teacher.
func (r Rules) Lessons() any {
	return game.Map(manual.Lessons(r.Set), func(lesson manual.Lesson) LessonView {
		return LessonView{Title: lesson.Title, Text: lesson.Text, Diagram: diagramView(lesson.Diagram)}
	})
}

func diagramView(d *manual.Diagram) *DiagramView {
	if d == nil {
		return nil
	}
	diagram := &DiagramView{
		View: newState(d.Rules.Start(), nil, 0).view(), Ground: groundOf(d.Rules), Focus: d.Focus.String(),
	}
	if d.Aim != rules.NoTile {
		diagram.Aim = d.Aim.String()
	}
	// A warning about a royal piece would draw the eye away from the lesson.
	for _, c := range game.Colors {
		diagram.View.Armies[c].Attackers = []string{}
	}
	return diagram
}
