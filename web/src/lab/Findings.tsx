import { FlaskConical, Pencil, Play } from "lucide-preact";
import { type ComponentChildren, render } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { parse } from "smol-toml";
import type { GameInfo, RuleSet, StudyState } from "../api/wire";
import { Button } from "../ui/Button";
import { playRules, saveAndEdit, startStudy } from "./actions";
import { Boards } from "./Boards";

function AnswerActions({ game, rules, original }: { game: GameInfo; rules: RuleSet; original: string }) {
  return (
    <>
      <Button look="primary" icon={Play} onClick={() => playRules(game, rules)}>
        Play
      </Button>
      <Button icon={Pencil} onClick={() => saveAndEdit(rules, String(parse(original).name))}>
        Edit
      </Button>
      <Button icon={FlaskConical} onClick={() => startStudy(rules, { againstText: original })}>
        Study
      </Button>
    </>
  );
}

/** The server draws the charts, so that they are the same as in the report. It escapes every name in them. */
export function Findings({ study, games }: { study: StudyState; games: GameInfo[] }) {
  const { findings, design, boards = [], answers = [], finished } = study;
  const place = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const root = place.current;
    if (!root) return;
    root.innerHTML = findings;
    const filled: Element[] = [];
    function fill(selector: string, content: ComponentChildren) {
      for (const element of root?.querySelectorAll(selector) ?? []) {
        render(content, element);
        filled.push(element);
      }
    }
    fill("#boards", <Boards game={design.game} boards={boards} />);
    const game = games.find(({ id }) => id === design.game);
    answers.forEach(({ name, text, boards }, i) => {
      fill(`[data-boards="${i}"]`, <Boards game={design.game} boards={boards} />);
      const rules = { game: design.game, name, text };
      if (game) fill(`[data-actions="${i}"]`, <AnswerActions {...{ game, rules }} original={design.ruleText} />);
    });
    return () => {
      for (const element of filled) render(null, element);
    };
  }, [findings, finished]);
  return <div ref={place} />;
}
