import type { ComponentChildren } from "preact";
import type { Look } from "../Figure";
import { OptionDiagram } from "./OptionDiagram";
import type { Option } from "./options";

interface Props {
  option?: Option;
  /** The piece that the diagram shows at work. */
  piece?: Look;
  /** The option's field. */
  children?: ComponentChildren;
}

/** A field, with the sentence and the diagram that explain it if it has any. */
export function OptionRow({ option, piece, children }: Props) {
  if (!option) return children;
  return (
    <div class="option">
      {children}
      <p class="note">{option.text}</p>
      <OptionDiagram sketch={option.sketch} piece={piece} />
    </div>
  );
}
