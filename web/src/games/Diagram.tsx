import type { ComponentChildren } from "preact";
import { api } from "../api/client";
import type { Ref } from "../api/wire";
import { useLoad } from "../ui/useLoad";
import { type GameUI, type Scene, sceneOf } from "./contract";
import "./games.css";

interface DiagramProps<View, Rules> {
  /** How the game draws a board. It is passed in, since the games' own manuals use diagrams. */
  Picture: GameUI<View, Rules>["Picture"];
  gameRef: Ref;
  focus?: string;
}

/** A still board that the server works out, so that a picture can never disagree with the rules. */
export function Diagram<View, Rules>({ Picture, gameRef, focus }: DiagramProps<View, Rules>) {
  const preview = useLoad((signal) => api.preview(gameRef, signal), gameRef).value;
  const scene = preview && (sceneOf(preview) as Scene<View, Rules>);
  return <div class="diagram">{scene && <Picture {...scene} focus={focus} />}</div>;
}

interface LessonProps<View, Rules> extends DiagramProps<View, Rules> {
  title: string;
  children: ComponentChildren;
}

/** One rule of a manual, beside its diagram. */
export function Lesson<View, Rules>({ title, children, ...diagram }: LessonProps<View, Rules>) {
  return <LessonSection {...{ title, children }} diagram={<Diagram {...diagram} />} />;
}

/** A lesson without its diagram. */
export function BareLesson<View, Rules>({ title, children }: LessonProps<View, Rules>) {
  return <LessonSection {...{ title, children }} diagram={null} />;
}

interface SectionProps {
  title: string;
  diagram: ComponentChildren;
  children: ComponentChildren;
}

export function LessonSection({ title, diagram, children }: SectionProps) {
  return (
    <section class="lesson">
      {diagram}
      <div>
        <h3>{title}</h3>
        <p>{children}</p>
      </div>
    </section>
  );
}
