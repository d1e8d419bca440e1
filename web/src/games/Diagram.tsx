import type { ComponentChildren } from "preact";
import { api } from "../api/client";
import type { Preview, Ref } from "../api/wire";
import { useLoad } from "../ui/useLoad";
import { gameUI } from ".";
import type { Scene } from "./contract";
import "./games.css";

export function sceneOf({ frame, rules }: Pick<Preview, "frame" | "rules">): Scene<unknown, unknown> {
  return { frame, view: frame.view, rules: rules.view };
}

/** A still board that the server works out, so that a picture can never disagree with the rules. */
export function Diagram({ board, focus }: { board: Ref; focus?: string }) {
  const preview = useLoad((signal) => api.preview(board, signal), board).value;
  const { Picture } = gameUI(board.game);
  return <div class="diagram">{preview && <Picture {...sceneOf(preview)} focus={focus} />}</div>;
}

interface LessonProps {
  title: string;
  board: Ref;
  focus?: string;
  children: ComponentChildren;
}

/** One rule of a manual, beside its diagram. */
export function Lesson({ title, board, focus, children }: LessonProps) {
  return (
    <section class="lesson">
      <Diagram board={board} focus={focus} />
      <div>
        <h3>{title}</h3>
        <p>{children}</p>
      </div>
    </section>
  );
}
